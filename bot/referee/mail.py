"""The outbox, as front ends use it. Delivery is at least once, in order for each destination."""

from functools import partial

import msgspec

from bot.referee.history import exports
from bot.referee.library import Edition, Library
from bot.referee.messages import ChronicleFile, Document, File, MapFile, Message, MoveFile
from bot.referee.state.snapshot import Snapshot
from bot.referee.workers import LONG, Workers, lane_of
from bot.render.maps import draw
from bot.store.ledgers import Ledgers
from bot.store.outbox import Letter, Outbox


def letter(message: Message, slot: str | None = None) -> Letter:
    """Of a game's status messages only the latest is kept."""
    if message.status_of:
        slot = f"status of {message.status_of}"
    stored = msgspec.json.encode(message).decode()
    return Letter(message.nonce, message.destination, stored, message.channel, slot)


def opened(stored: list[str]) -> list[Message]:
    return [msgspec.json.decode(message, type=Message) for message in stored]


class Mail:
    def __init__(
        self, outbox: Outbox, ledgers: Ledgers, library: Library, workers: Workers | None = None
    ) -> None:
        self._workers = workers or Workers(library)
        self._outbox, self.ledgers, self._library = outbox, ledgers, library
        self.notes = ledgers.notes

    async def destinations(self) -> list[str]:
        """Where messages are due. See `Message.destination`."""
        return await self._outbox.destinations()

    async def unsent(self, destination: str) -> list[Message]:
        return opened(await self._outbox.unsent(destination))

    async def unsent_from(self, channel: str) -> list[Message]:
        """A channel's messages, and those about it for one user's eyes."""
        return opened(await self._outbox.unsent_from(channel))

    async def mark_sent(self, *messages: Message) -> None:
        await self._outbox.mark_sent([message.nonce for message in messages])

    async def post(self, message: Message) -> None:
        """Keep a message that no entry caused, unless one with its nonce is kept already."""
        await self._outbox.add(letter(message))

    async def remember(self, message: Message) -> None:
        """Keep a message that the front end sends itself, so that it can `recall` its buttons.

        Of those that are edited in place, a user has one for each game in each channel.
        """
        slot = None
        if message.in_place:
            buttons = [*message.buttons, *(item for menu in message.menus for item in menu.items)]
            game = next((button.ledger for button in buttons if button.ledger), "")
            slot = f"{message.destination} in {message.channel} on {game}"
        await self._outbox.remember(letter(message, slot))

    async def recall(self, nonce: str) -> Message | None:
        return next(iter(opened(await self._outbox.recall(nonce))), None)

    async def park(self, message: Message) -> None:
        """Keep this message, and all others for its destination, until `resume`."""
        await self.post(message)
        await self._outbox.mark_unsent(message.destination, "parked")

    async def resume(self, destination: str) -> None:
        await self._outbox.mark_unsent(destination, "due")

    async def with_link(self, message: Message) -> Message:
        """As it is to be sent. Its link is made only now, so that no outbox holds one."""
        links = self.ledgers.links
        if not (message.link and links.address):
            return message
        # What follows `#` is sent to no server, and is in no referrer.
        address = f"{links.address}board#{await links.make(message.link)}"
        return msgspec.structs.replace(message, text=f"{message.text}\n<{address}>", link=None)

    async def attachments(self, message: Message) -> list[Document]:
        """The message's files, with its maps drawn and its chronicles written."""
        made = [await self._make(file) for file in message.files]
        return [document for document in made if document]

    async def _make(self, file: File) -> Document | None:
        if isinstance(file, MoveFile):
            content = await self.ledgers.files.get(file.ledger, file.n)
            return Document(file.name, content) if content else None
        if isinstance(file, ChronicleFile):
            telling = await exports.telling(self.ledgers, self._library, file)
            return Document(file.name, await self._workers.queue(telling, file.ledger, LONG))
        return await self._draw(file) if isinstance(file, MapFile) else file

    async def _draw(self, file: MapFile) -> Document:
        ledger = await self.ledgers.get(file.ledger)
        match = ledger and Snapshot.load(ledger.snapshot).match
        assert match, "only a game has maps"
        edition = self._library.edition_for(match)
        return await self._workers.queue(
            partial(_picture, edition, file), file.ledger, lane_of(edition)
        )


def _picture(edition: Edition, file: MapFile) -> Document:
    png = draw(
        edition.board(file.view.board),
        file.view,
        close_up=file.close_up,
        around=file.around,
        overview=file.overview,
        lit=file.lit,
    )
    return Document(file.name, png)
