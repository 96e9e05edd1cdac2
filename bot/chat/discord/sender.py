"""The one path by which a message reaches Discord, and what is done when Discord refuses it."""

import logging
import sqlite3
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord
from msgspec.structs import replace

from bot.chat.discord import buttons
from bot.chat.discord.notices import notice
from bot.chat.discord.parts import Part, pack
from bot.referee.mail import Mail
from bot.referee.messages import Document, Message

log = logging.getLogger(__name__)

Outlet = Callable[[Part], Awaitable[None]]

_NO_PERMISSION, _TOO_LARGE = 50013, 40005
_AUTOMOD = {200000, 240000}
_SHUT = {
    10003: "the channel was deleted",
    10013: "there is no such user",
    10015: "the interaction has expired",
    10062: "the interaction has expired",
    40060: "the interaction was answered",
    50001: "no access",
    50007: "direct messages are closed",
    50013: "no permission",
    50083: "the thread is archived",
    50278: "no server is shared",
    160005: "the thread is locked",
}
_RECEIPT = "-# #"


class Shut(Exception):
    """Nothing can be sent there until someone changes something. Other failures may pass."""


def outlet_to(client: discord.Client, destination: str) -> Outlet:
    """A channel or thread, which need not be cached, or a user's direct messages."""

    async def send(part: Part) -> None:
        id = destination.removeprefix("@")
        if not id.isdecimal():
            raise Shut("it is not on Discord")
        channel: discord.abc.Messageable = (
            client.get_partial_messageable(int(id))
            if id == destination
            else await client.create_dm(discord.Object(id))
        )
        await channel.send(nonce=part.nonce, **part.arguments())

    return send


class Response:
    """An outlet that answers a deferred interaction, for its user's eyes only."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction, self._thinking = interaction, True

    async def __call__(self, part: Part) -> None:
        if self._thinking:
            await self._interaction.edit_original_response(**part.arguments("attachments"))
            self._thinking = False
        else:
            in_server = self._interaction.guild_id is not None
            await self._interaction.followup.send(ephemeral=in_server, **part.arguments())

    async def finish(self) -> None:
        """Take away "Fetial is thinking", if all the answer was public."""
        if self._thinking:
            with suppress(discord.HTTPException):
                await self._interaction.delete_original_response()


class Sender:
    def __init__(self, mail: Mail) -> None:
        self._mail = mail
        # For each message not yet marked as sent, its parts that have gone. Without this, a
        # full disk would repeat them at every attempt.
        self._gone: defaultdict[str, set[str]] = defaultdict(set)

    async def send(self, message: Message, outlet: Outlet) -> None:
        """If Discord objects to the message itself, a plainer one goes in its place."""
        if any(map(buttons.is_too_long, message.buttons)):
            with suppress(sqlite3.Error):  # Better a dead button than no answer.
                await self._mail.remember(message)
        try:
            files = await self._mail.attachments(message)
        except Exception:
            log.exception("Cannot make the files for %s", message.destination)
            message, files = _without_files(message, "files_failed"), []
        while True:
            try:
                return await self._send_parts(message, files, outlet)
            except discord.HTTPException as error:
                if error.status in (401, 429) or error.status >= 500 or not error.code:
                    raise
                message = _plainer(message, error.code)
                files = files if message.files else []
                log.warning("Error %d in %s: sending less", error.code, message.destination)

    def forget(self, messages: list[Message]) -> None:
        for message in messages:
            self._gone.pop(message.nonce, None)

    async def _send_parts(self, message: Message, files: list[Document], outlet: Outlet) -> None:
        for part in pack(message, files):
            if part.nonce not in self._gone.get(message.nonce, ()):
                await outlet(part)
                self._gone[message.nonce].add(part.nonce)


def _plainer(message: Message, code: int) -> Message:
    """Each step leaves something out, and the last keeps only the receipts."""
    if code in (_NO_PERMISSION, _TOO_LARGE) and message.files:
        return _without_files(message, "files_refused")
    if code in _SHUT:
        raise Shut(_SHUT[code])
    if code in _AUTOMOD and message.bare_text:
        return replace(message, text=message.bare_text, bare_text=None)
    receipts = [line for line in message.text.split("\n") if line.startswith(_RECEIPT)]
    least = "\n".join([notice("message_refused"), *receipts])
    if message.text == least:
        raise Shut(f"error {code}")
    return replace(message, text=least, bare_text=None, buttons=[], files=[])


def _without_files(message: Message, why: str) -> Message:
    note = f"\n{notice(why)}"
    bare_text = message.bare_text and message.bare_text + note
    return replace(message, text=message.text + note, bare_text=bare_text, files=[])
