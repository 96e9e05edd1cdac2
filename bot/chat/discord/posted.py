"""Keeps a game's earlier messages current: its one status message, and its prompts' buttons.

Their ids are kept with the ledger, so this carries on after a restart.
"""

import logging
from contextlib import suppress

import discord
import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.chat.discord import buttons, limits
from bot.chat.discord.buttons import Select
from bot.chat.discord.parts import Part
from bot.chat.discord.sender import UNKNOWN_MESSAGE, Sender, outlet_to
from bot.referee.messages import Button, Message
from bot.referee.state.snapshot import Snapshot
from bot.store.ledgers import Ledgers

log = logging.getLogger(__name__)

MOST_PROMPTS = 10
"""For each game. A button on an older one stays, and is refused as stale when it is pressed."""

_STATUS, _PROMPTS = "discord status", "discord prompts"
_TOO_OLD_TO_EDIT, _ANOTHER_AUTHOR = 30046, 50005


class Place(Struct, frozen=True):
    """Where a message is. This is stored format."""

    channel: int
    message: int

    def on(self, client: discord.Client) -> discord.PartialMessage:
        return client.get_partial_messageable(self.channel).get_partial_message(self.message)


class Prompt(Struct, frozen=True):
    """A message with buttons for one question, and what outlasts them. This is stored format."""

    place: Place
    question: int
    buttons: dict[str, Button]
    menus: list[Select]


class StatusMessages:
    def __init__(self, client: discord.Client, ledgers: Ledgers, sender: Sender) -> None:
        self._client, self._ledgers, self._sender = client, ledgers, sender

    async def show(self, message: Message) -> None:
        """Unless the game has left its channel, or the computer is about to outdate it."""
        ledger = await self._ledgers.get(message.status_of or "")
        if not ledger or ledger.channel != message.channel:
            return
        match = Snapshot.load(ledger.snapshot).match
        noted = await self._ledgers.notes.get(ledger.id, _STATUS)
        if noted and ledger.is_open and match and match.awaits_computer:
            return
        place = msgspec.json.decode(noted, type=Place) if noted else None

        async def outlet(part: Part) -> None:
            nonlocal place
            if not (place and await self._edit(place, message.channel, part)):
                place = await self._post(ledger.id, message.channel, part, old=place)

        await self._sender.send(
            replace(message, text=limits.split(message.text)[0], pings=[]), outlet
        )
        if place and not ledger.is_open:
            with suppress(discord.HTTPException):
                await place.on(self._client).unpin()

    async def _edit(self, place: Place, channel: str, part: Part) -> bool:
        if str(place.channel) != channel:
            return False
        try:
            await place.on(self._client).edit(**part.arguments("attachments"))
        except discord.HTTPException as error:
            if error.code in (UNKNOWN_MESSAGE, _TOO_OLD_TO_EDIT, _ANOTHER_AUTHOR):
                return False
            raise
        return True

    async def _post(self, ledger: str, channel: str, part: Part, old: Place | None) -> Place:
        sent = await outlet_to(self._client, channel)(part)
        place = Place(int(channel), sent.id)
        await self._ledgers.notes.put(ledger, _STATUS, msgspec.json.encode(place).decode())
        with suppress(discord.HTTPException):  # A server need not let the bot pin.
            await sent.pin()
        if old:
            with suppress(discord.HTTPException):
                await old.on(self._client).delete()
        return place


class Prompts:
    """Removes the buttons of questions that have been answered."""

    def __init__(self, client: discord.Client, ledgers: Ledgers) -> None:
        self._client, self._ledgers = client, ledgers

    async def update(self, posted: list[tuple[Part, Place]], ledgers: set[str]) -> None:
        """After parts about these ledgers were posted. A failure only leaves a stale button."""
        for id in ledgers:
            new = [prompt for part, place in posted if (prompt := _prompt(id, part, place))]
            try:
                await self._update(id, new)
            except Exception:
                log.warning("Cannot remove the spent buttons of %s", id, exc_info=True)

    async def _update(self, id: str, new: list[Prompt]) -> None:
        noted = await self._ledgers.notes.get(id, _PROMPTS)
        old = msgspec.json.decode(noted, type=list[Prompt]) if noted else []
        if not (old or new) or not (ledger := await self._ledgers.get(id)):
            return
        match = Snapshot.load(ledger.snapshot).match
        asked = match.asked if match and ledger.is_open else None
        live = [prompt for prompt in old + new if prompt.question == asked][-MOST_PROMPTS:]
        if live != old:
            await self._ledgers.notes.put(id, _PROMPTS, msgspec.json.encode(live).decode())
        for spent in (prompt for prompt in old + new if prompt.question != asked):
            with suppress(discord.HTTPException):
                view = buttons.view(spent.buttons, spent.menus)
                await spent.place.on(self._client).edit(view=view)


def _prompt(ledger: str, part: Part, place: Place) -> Prompt | None:
    every = [*part.buttons.values(), *(item for menu in part.menus for item in menu.items.values())]
    asked = [each.question for each in every if each.ledger == ledger and each.question is not None]
    if not asked:
        return None
    menus = [Select(menu.title, items) for menu in part.menus if (items := _lasting(menu.items))]
    return Prompt(place, asked[0], _lasting(part.buttons), menus)


def _lasting(by_id: dict[str, Button]) -> dict[str, Button]:
    return {id: button for id, button in by_id.items() if button.question is None}
