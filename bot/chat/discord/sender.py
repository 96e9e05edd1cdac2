"""The one path by which a message reaches Discord, and what is done when Discord refuses it."""

import asyncio
import logging
import sqlite3
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord
from msgspec.structs import replace

from bot.chat.discord import buttons, limits
from bot.chat.discord.elsewhere import is_on_discord, spelt_out
from bot.chat.discord.notices import notice
from bot.chat.discord.parts import Part, pack
from bot.referee.mail import Mail
from bot.referee.messages import Document, Message

log = logging.getLogger(__name__)

Outlet = Callable[[Part], Awaitable[object]]

UNKNOWN_MESSAGE = 10008

_PASSING = {
    20016: "slow mode",
    20028: "the channel is written in too fast",
    20029: "the server is written in too fast",
    40003: "direct messages are opened too fast",
    40004: "sending is disabled for a time",
    130000: "Discord is overloaded",
}
_NO_PERMISSION, _INVALID = 50013, 50035
_AUTOMOD = {200000, 240000}
_SHUT = {
    10003: "the channel was deleted",
    10013: "there is no such user",
    10015: "the interaction has expired",
    10062: "the interaction has expired",
    40060: "the interaction was answered",
    50001: "no access",
    50007: "direct messages are closed",
    50027: "the interaction has expired",
    50083: "the thread is archived",
    50278: "no server is shared",
    160005: "the thread is locked",
}
_RECEIPT = "-# #"


class Shut(Exception):
    """Nothing can be sent there until someone changes something. Other failures may pass."""


def is_direct(interaction: discord.Interaction) -> bool:
    """Only the bot's own direct messages are private. Two people's, or a group's, are not."""
    return interaction.guild_id is None and interaction.context.dm_channel


def outlet_to(
    client: discord.Client, destination: str
) -> Callable[[Part], Awaitable[discord.Message]]:
    """A channel or thread, which need not be cached, or a user's direct messages."""

    async def send(part: Part) -> discord.Message:
        if not is_on_discord(destination):
            raise Shut("it is not on Discord")
        channel: discord.abc.Messageable = (
            await client.create_dm(discord.Object(destination[1:]))
            if destination.startswith("@")
            else client.get_partial_messageable(int(destination))
        )
        return await channel.send(nonce=part.nonce, **part.arguments())

    return send


class Response:
    """An outlet that answers a deferred interaction, for its user's eyes only.

    Its first message is either "Fetial is thinking" or, `in_place`, the one that was tapped.
    """

    def __init__(self, interaction: discord.Interaction, *, in_place: bool = False) -> None:
        self._interaction = interaction
        self._first_is_spent, self._first_is_replaced = not in_place, False

    async def __call__(self, part: Part) -> None:
        if (self._first_is_spent or part.in_place) and not self._first_is_replaced:
            try:
                await self._interaction.edit_original_response(**part.arguments("attachments"))
            except discord.NotFound as error:
                if error.code != UNKNOWN_MESSAGE:
                    raise
            else:
                self._first_is_replaced = True
                return
        is_shared = not is_direct(self._interaction)
        await self._interaction.followup.send(ephemeral=is_shared, **part.arguments())

    async def in_public(self, part: Part) -> None:
        """An outlet that needs no permission. Discord keeps it private if it is the first used."""
        await self._interaction.followup.send(ephemeral=False, **part.arguments())

    def spend(self) -> None:
        """The message that was tapped has done its work, and is to be replaced or deleted."""
        self._first_is_spent = True

    async def finish(self) -> None:
        """Take away the first message, if all the answer was public."""
        if self._first_is_spent and not self._first_is_replaced:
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
        if kept := buttons.to_remember(message):
            with suppress(sqlite3.Error):  # Better a dead button than no answer.
                await self._mail.remember(kept)
        message = await spelt_out(await self._mail.with_link(message), self._mail)
        try:
            files = await self._mail.attachments(message)
        except Exception:
            log.exception("Cannot make the files for %s", message.destination)
            message, files = _without_files(message, "files_failed"), []
        while True:
            try:
                return await self._send_parts(message, files, outlet)
            except discord.HTTPException as error:
                if _may_pass(error):
                    raise
                message = _plainer(message, error.code)
                files = files if message.files else []
                log.warning("Error %d in %s: sending less", error.code, message.destination)

    def forget(self, messages: list[Message]) -> None:
        for message in messages:
            self._gone.pop(message.nonce, None)

    async def _send_parts(self, message: Message, files: list[Document], outlet: Outlet) -> None:
        # A file that is too large is zipped, which is slow.
        is_slow = any(len(file.content) > limits.FILE_BYTES for file in files)
        parts = await asyncio.to_thread(pack, message, files) if is_slow else pack(message, files)
        for part in parts:
            if part.nonce not in self._gone.get(message.nonce, ()):
                await outlet(part)
                self._gone[message.nonce].add(part.nonce)


def _may_pass(error: discord.HTTPException) -> bool:
    is_outage = error.status in (401, 429) or error.status >= 500
    return is_outage or not error.code or error.code in _PASSING


def _plainer(message: Message, code: int) -> Message:
    """Each step leaves something out. Text is given up only if Discord objects to the text."""
    if code in _SHUT:
        raise Shut(_SHUT[code])
    if code in _AUTOMOD and message.bare_text:
        return replace(message, text=message.bare_text, bare_text=None)
    if message.files and code not in _AUTOMOD:
        return _without_files(
            message, "files_forbidden" if code == _NO_PERMISSION else "files_refused"
        )
    if code == _INVALID and (message.buttons or message.menus):
        return replace(message, buttons=[], menus=[])
    receipts = [line for line in message.text.split("\n") if line.startswith(_RECEIPT)]
    least = "\n".join([notice("message_refused"), *receipts])
    if code not in (_INVALID, *_AUTOMOD) or message.text == least:
        raise Shut("no permission" if code == _NO_PERMISSION else f"error {code}")
    return replace(message, text=least, bare_text=None, buttons=[], menus=[], files=[])


def _without_files(message: Message, why: str) -> Message:
    note = f"\n{notice(why)}"
    bare_text = message.bare_text and message.bare_text + note
    return replace(message, text=message.text + note, bare_text=bare_text, files=[])
