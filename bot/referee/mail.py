"""The outbox, as front ends use it. Delivery is at least once, in order for each destination."""

import re
from collections.abc import Iterable
from functools import partial

import msgspec

from bot.referee import followers
from bot.referee.history import exports
from bot.referee.library import Edition, Library
from bot.referee.messages import ChronicleFile, Document, File, MapFile, Message, MoveFile
from bot.referee.state.snapshot import Snapshot
from bot.referee.workers import LONG, Workers, lane_of
from bot.render.maps import draw, forget
from bot.render.wording import REFEREE, with_and_without_theirs
from bot.store.ledgers import Ledger, Ledgers
from bot.store.outbox import Letter, Outbox

MENTION = re.compile(r"<@!?([^<>\s\u200b]+)>")
"""Only the referee's own: in what a user wrote, a space of no width follows every `@`."""


def letter(message: Message, slot: str | None = None) -> Letter:
    """Of a game's status messages only the latest is kept."""
    if message.status_of:
        slot = f"status of {message.status_of}" + (f" for {message.user}" if message.user else "")
    stored = msgspec.json.encode(message).decode()
    return Letter(
        *(message.nonce, message.destination, stored, message.channel, slot),
        is_copy=bool(message.copy_of),
        state="sent" if followers.is_unread(message.destination) else "due",
    )


def letters(messages: Iterable[Message], ledger: str, users: set[str]) -> list[Letter]:
    """A ledger's messages, each with its copies for any of these users who need one."""
    return [letter(each) for m in messages for each in (m, *followers.copies(m, ledger, users))]


def audience_of(ledger: Ledger) -> set[str]:
    return followers.audience(ledger.channel, Snapshot.load(ledger.snapshot).match)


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

    async def announce(self, id: str, message: Message) -> None:
        """`post` a public message about a ledger, with its copies."""
        if ledger := await self.ledgers.get(id):
            await self._outbox.add(*letters([message], id, audience_of(ledger)))

    async def tell_unreachable(self, user: str, once: str) -> None:
        """Tell a follower's running games that his messages no longer reach him."""
        name = (await self.ledgers.followers.names([user])).get(user, "")
        text, bare = with_and_without_theirs(REFEREE("invitations.unreachable", name))
        for ledger in filter(lambda x: x.is_open, await self.ledgers.played_by(user)):
            others = audience_of(ledger) - {user}
            message = Message(
                channel=ledger.channel,
                text=text,
                bare_text=bare,
                pings=sorted(others),
                nonce=f"unreachable-{ledger.id}-{user}-{once}",
            )
            await self._outbox.add(*letters([message], ledger.id, others))

    async def names(self, message: Message) -> dict[str, str]:
        """The nicknames of those whom it mentions, if they are followers or seated in its game."""
        if not (users := set(MENTION.findall(message.text))):
            return {}
        ledger = await self.ledgers.get(message.ledger) if message.ledger else None
        match = ledger and Snapshot.load(ledger.snapshot).match
        seats = match.taken_seats.values() if match else ()
        seated = {seat.user: seat.name for seat in seats if seat.name and seat.user in users}
        return await self.ledgers.followers.names(users) | seated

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
        """As it is to be sent. Its link or code is made only now, so that no outbox holds one."""
        if message.invitation:
            code = await self.ledgers.invitations.make_code(message.invitation)
            text = f"{message.text}\n{REFEREE('invitations.code_line', code)}"
            return msgspec.structs.replace(message, text=text, bare_text=None, invitation=None)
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
    if edition.changes:  # Its worker is idle for most of the time, and would hold 30 MB more.
        forget()
    return Document(file.name, png)
