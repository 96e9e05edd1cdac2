"""Takes what a user sent, by whatever means, to the referee, and sees to the answer."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from math import ceil

import aiohttp
import discord
from discord.ext.commands import CooldownMapping
from discord.utils import utcnow
from msgspec.structs import replace

from bot.chat.discord import chat, limits
from bot.chat.discord.addressing import Addressed, Manner
from bot.chat.discord.buttons import COLLECT
from bot.chat.discord.delivery import Delivery
from bot.chat.discord.notices import notice
from bot.chat.discord.sender import Response, is_direct
from bot.referee.messages import Button, Command, Document, Message, Reply
from bot.referee.pipeline import parse
from bot.referee.pipeline.verb import Verb
from bot.referee.pipeline.verbs import VERB_NAMED, file_taker
from bot.referee.referee import Referee

log = logging.getLogger(__name__)

COMMANDS_A_MINUTE = 60
TAPS_A_MINUTE = 120
"""On a message that is edited in place, where one order takes several. They are counted apart."""
SECONDS_BETWEEN_HINTS = 600

_UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, OSError)

Attachments = Sequence[discord.Attachment]


def command_from(source: discord.Message | discord.Interaction, text: str) -> Command:
    if isinstance(source, discord.Message):
        user, channel, seen = source.author, source.channel.id, source.guild is not None
        direct = not seen
    else:
        user, channel, seen = source.user, source.channel_id or 0, False
        direct = is_direct(source)
    thread = source.channel if isinstance(source.channel, discord.Thread) else None
    return Command(
        id=str(source.id),
        at=source.created_at,
        user=str(user.id),
        name=user.display_name,
        channel=str(channel),
        text=text,
        server=str(source.guild.id) if source.guild else None,
        private=not seen,
        direct=direct,
        parent=str(thread.parent_id) if thread else None,
        moderator=isinstance(user, discord.Member) and user.guild_permissions.manage_messages,
    )


class Incoming:
    def __init__(self, referee: Referee, courier: Delivery, heard: Callable[[], None]) -> None:
        self._referee, self._delivery, self._heard = referee, courier, heard
        self._commands = _allowance(COMMANDS_A_MINUTE)
        self._taps = _allowance(TAPS_A_MINUTE)
        self._warnings = _allowance(1)
        self._hints = _allowance(1, SECONDS_BETWEEN_HINTS)

    async def take_said(self, message: discord.Message, said: Addressed) -> None:
        """A message that is addressed to the bot, or may be."""
        command = command_from(message, said.text)
        if hint := chat.reason_not_to_run(said):
            if hints := self._hint(command, hint):
                self._delivery.add(*hints)
                await self._delivery.sweep()
            return
        may_be_chat = said.manner is not Manner.COMMAND
        await self.take_message(command, message.attachments, may_be_chat=may_be_chat)

    async def take_edit(self, message: discord.Message) -> None:
        """An edit never runs, or a roll could be changed once it was seen. Its author is told."""
        command = command_from(message, "")
        did_something = await self._referee.ledgers.answer_to(command.id, command.channel, None)
        if not did_something and not _spend(self._commands, replace(command, at=utcnow())):
            # The outbox keeps one message for each nonce, so this is said once.
            once = replace(_answer(command, notice("edited")), nonce=f"edited{command.id}")
            await self._referee.mail.post(once)
            await self._delivery.sweep()

    async def take_message(
        self, command: Command, attachments: Attachments, *, may_be_chat: bool = False
    ) -> None:
        if wait := _spend(self._commands, command):
            await self.tell(command, notice("too_fast", COMMANDS_A_MINUTE, wait))
            return
        await self._take(command, attachments, may_be_chat=may_be_chat)

    async def take_interaction(
        self,
        interaction: discord.Interaction,
        command: Command,
        attachments: Attachments = (),
        *,
        typed: bool = False,
        in_place: bool = False,
    ) -> None:
        """Always deferred in private: a public response would show what was typed."""
        if wait := _spend(self._taps if in_place else self._commands, command):
            most = TAPS_A_MINUTE if in_place else COMMANDS_A_MINUTE
            await refuse(interaction, notice("too_fast", most, wait))
            return
        response: Response | None = None
        with suppress(*_UNREACHABLE):  # The command still counts, and is answered another way.
            await interaction.response.defer(ephemeral=not command.direct, thinking=not in_place)
            response = Response(interaction, in_place=in_place)
        await self._take(command, attachments, response, typed=typed)
        if response:
            await response.finish()

    async def tell(self, command: Command, text: str) -> None:
        """Turn a message away, once a minute at most, so that a flood is not answered with one."""
        if not _spend(self._warnings, command):
            self._delivery.add(Message(channel=command.channel, text=text))
            await self._delivery.deliver(command.channel)

    async def _take(
        self,
        command: Command,
        attachments: Attachments,
        response: Response | None = None,
        *,
        typed: bool = False,
        may_be_chat: bool = False,
    ) -> None:
        # Holding the user keeps his commands in order, and their private answers out of a sweep,
        # which would send them as direct messages.
        user = f"@{command.user}"
        async with self._delivery.hold(user):
            reply = await self._ask_referee(command, attachments)
            self._heard()
            self._delivery.add(
                *self._unstored(command, reply, typed=typed, may_be_chat=may_be_chat)
            )
            if response and reply.entry:
                response.spend()
            if command.private or any(message.destination == user for message in reply.messages):
                await self._confide(user, response)
        await self._publish(command, reply, response)
        await self._delivery.sweep()

    def _unstored(
        self, command: Command, reply: Reply, *, typed: bool, may_be_chat: bool
    ) -> list[Message]:
        """What is to be said besides what the referee has left in the outbox."""
        if reply.entry:
            here = (command.channel, f"@{command.user}")
            places = [message.destination for message in reply.messages]
            if reply.stored and places and not set(places) & set(here):
                return [_answer(command, notice("answered_in", reply.messages[-1].channel))]
            return []
        if may_be_chat and not reply.ok:
            return chat.softened(command, reply) or self._hint(command, notice("taken_for_chat"))
        if typed and not reply.ok:
            reply.messages[-1].buttons += _second_try(command)
        return reply.messages

    def _hint(self, command: Command, text: str) -> list[Message]:
        """People who are only chatting should seldom be interrupted by the same words."""
        hinted = replace(command, user=f"{command.user} {text}")
        return [] if _spend(self._hints, hinted) else [Message(channel=command.channel, text=text)]

    async def _ask_referee(self, command: Command, attachments: Attachments) -> Reply:
        if command.text == COLLECT:
            kept = await self._referee.mail.unsent(f"@{command.user}")
            return Reply(ok=True, messages=[] if kept else [_answer(command, notice("none_kept"))])
        if attachments and (verb := file_taker(command.text)):
            if len(attachments) > 1:
                return Reply(ok=False, messages=[_answer(command, notice("one_file"))])
            try:
                command = replace(command, attachment=await _download(attachments[0], verb))
            except _UNREACHABLE:
                return Reply(ok=False, messages=[_answer(command, notice("file_lost"))])
        elif attachments:  # The referee needs only the names, to say that they were not used.
            names = ", ".join(file.filename for file in attachments)
            command = replace(command, attachment=Document(names, b""))
        return await self._referee.handle(command)

    async def _confide(self, user: str, response: Response | None) -> None:
        """Show the user all that waits for him, any parked direct messages included."""
        if response:
            try:
                await self._delivery.hand_over(user, response)
                return
            except Exception:
                log.warning("Cannot respond to %s", user, exc_info=True)
        await self._delivery.deliver_held(user)

    async def _publish(self, command: Command, reply: Reply, response: Response | None) -> None:
        """Any command is a reason to try its channel again. The user is told of each one shut."""
        public = [message.channel for message in reply.messages if not message.user]
        channels = list({command.channel, *public[-1:]})
        delivered = await asyncio.gather(*map(self._delivery.deliver, channels))
        shut = [each for each, is_open in zip(channels, delivered, strict=True) if not is_open]
        if not shut:
            return
        async with self._delivery.hold(user := f"@{command.user}"):
            for channel in shut:
                warning = notice("channel_shut", channel)
                self._delivery.add(Message(channel=channel, text=warning, user=command.user))
            await self._confide(user, response)
        if response and command.channel in shut:
            try:
                async with self._delivery.hold(command.channel):
                    await self._delivery.hand_over(command.channel, response.in_public)
            except Exception:
                log.warning("Cannot follow up in %s", command.channel, exc_info=True)


async def refuse(interaction: discord.Interaction, text: str) -> None:
    with suppress(*_UNREACHABLE):
        await interaction.response.send_message(text, ephemeral=True)


def _answer(command: Command, text: str) -> Message:
    user = command.user if command.private else None
    return Message(channel=command.channel, text=text, user=user)


def _second_try(command: Command) -> list[Button]:
    """Discord throws away what was typed in a slash command or a form, so we offer it back."""
    sentence = parse.read(command.text)
    if not 0 < limits.length(sentence.rest) <= limits.FORM_TEXT or sentence.verb not in VERB_NAMED:
        return []
    return [Button(notice("edit"), command.text, command.ledger, form=True)]


async def _download(file: discord.Attachment, verb: Verb) -> Document:
    """One that is too large is never fetched: the referee needs only its size to refuse it."""
    if file.size > verb.largest_file:
        return Document(file.filename, bytes(verb.largest_file + 1))
    return Document(file.filename, await file.read())


def _allowance(most: int, seconds: int = 60) -> CooldownMapping[Command]:
    return CooldownMapping.from_cooldown(most, seconds, lambda command: command.user)


def _spend(allowance: CooldownMapping[Command], command: Command) -> int:
    """The seconds to wait, if the user's allowance has run out."""
    return ceil(allowance.update_rate_limit(command, command.at.timestamp()) or 0)
