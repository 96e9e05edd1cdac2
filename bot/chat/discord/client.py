"""The bot: what it listens for, and the clock by which it prompts the referee."""

import asyncio
import logging
import re
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any, cast

import discord
from msgspec.structs import replace

from bot.chat.discord import buttons
from bot.chat.discord.courier import Courier
from bot.chat.discord.notices import notice
from bot.chat.discord.reception import Reception, command_from, refuse
from bot.chat.discord.slash import slash_command
from bot.referee.pipeline.verbs import VERBS
from bot.referee.referee import Referee

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    create_public_threads=True,
    send_messages_in_threads=True,
)
GRACE = 5
"""Seconds for which commands in hand may go on after a call to stop. Docker allows ten."""

_AFTER_A_FAILED_TICK = timedelta(seconds=10)


class Fetial(discord.AutoShardedClient):
    def __init__(self, referee: Referee, prefix: str | None = None) -> None:
        """A prefix, such as `!`, needs the privileged intent to read every message."""
        super().__init__(
            intents=discord.Intents(guilds=True, messages=True, message_content=bool(prefix)),
            allowed_mentions=discord.AllowedMentions.none(),
            activity=discord.CustomActivity(notice("activity")),
            max_messages=None,
        )
        self._referee, self._prefix = referee, prefix
        self._courier = Courier(self, referee.mail)
        self._reception = Reception(referee, self._courier, self._wake)
        self._clock: asyncio.Task[None] | None = None
        self._in_hand: set[asyncio.Task[Any]] = set()
        self._offline_shards: set[int] = set()
        self._woken = False
        self.tree = _Tree(self)
        for verb in VERBS:
            self.tree.add_command(slash_command(verb, self._reception, referee))

    @property
    def invite_link(self) -> str:
        assert self.application_id, "not logged in"
        return discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS, scopes=["bot"])

    @property
    def is_listening(self) -> bool:
        return self.is_ready() and not self._offline_shards

    async def setup_hook(self) -> None:
        await self.tree.sync()
        await self._courier.sweep()
        self._clock = asyncio.create_task(self._keep_time())

    async def wind_up(self) -> None:
        """Finish what is in hand if that is quick. What is left is in the outbox, or never ran."""
        if self._in_hand:
            await asyncio.wait(self._in_hand, timeout=GRACE)
        # Until they are gone: asyncio.wait_for can swallow a cancellation, and more can arrive.
        while tasks := [task for task in self._tasks() if not task.done()]:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks, timeout=1)

    def take_in_hand(self) -> None:
        """Have `wind_up` wait for the present task."""
        if task := asyncio.current_task():
            self._in_hand.add(task)
            task.add_done_callback(self._in_hand.discard)

    async def on_message(self, message: discord.Message) -> None:
        if message.author.bot or message.is_system():
            return
        role = message.guild.self_role if message.guild else None
        if (text := self._addressed_to_us(message, role)) is not None:
            self.take_in_hand()
            command = command_from(message, text or "help")
            await self._reception.take_message(command, message.attachments)
        elif role in message.role_mentions and not message.content:
            # Discord offers the bot's role under the bot's name, and then withholds the text.
            await self._reception.tell(command_from(message, ""), notice("role_mentioned"))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Buttons and forms. The tree sees to slash commands."""
        data = cast(dict[str, Any], interaction.data or {})
        if "custom_id" not in data:
            return
        self.take_in_hand()
        button = await buttons.read(data["custom_id"], self._referee.mail)
        if not button:
            await refuse(interaction, notice("button_lost"))
        elif button.form:
            await interaction.response.send_modal(buttons.form(button))
        else:
            written = [label["component"]["value"] for label in data.get("components", ())]
            command = command_from(interaction, " ".join([button.command, *written]))
            command = replace(command, ledger=button.ledger, question=button.question)
            await self._reception.take_interaction(interaction, command, typed=bool(written))

    async def on_shard_disconnect(self, shard: int) -> None:
        self._offline_shards.add(shard)

    async def on_shard_connect(self, shard: int) -> None:
        log.info("Shard %d is listening", shard)
        self._offline_shards.discard(shard)
        self._wake()

    on_shard_resumed = on_shard_connect

    def _addressed_to_us(self, message: discord.Message, role: discord.Role | None) -> str | None:
        """The command in a message that begins with our name or the prefix, or is direct."""
        assert self.user
        calls = [f"<@!?{self.user.id}>", *([role.mention] if role else [])]
        if self._prefix:
            calls.append(rf"{re.escape(self._prefix)}(?=\w)")
        if call := re.match(rf"\s*(?:{'|'.join(calls)})[\s:,]*", message.content):
            return message.content[call.end() :]
        return None if message.guild else message.content

    def _tasks(self) -> list[asyncio.Task[Any]]:
        return [*self._in_hand, *self._courier.rounds.values(), *filter(None, [self._clock])]

    def _wake(self) -> None:
        self._woken = True  # In case it comes during a tick, when nothing waits for the event.
        self.dispatch("wake")

    async def _keep_time(self) -> None:
        """While players cannot be heard there are no ticks, and so their clocks stand still."""
        while True:
            self._woken = False
            due = None if self._offline_shards else await self._tick()
            wait = (due - discord.utils.utcnow()).total_seconds() if due else None
            if self._woken or (wait is not None and wait <= 0):
                await asyncio.sleep(0)
                continue
            with suppress(TimeoutError):
                await self.wait_for("wake", timeout=wait)

    async def _tick(self) -> datetime | None:
        try:
            due = await self._referee.tick(discord.utils.utcnow())
            await self._courier.sweep()
        except Exception:
            log.exception("A tick failed")
            return discord.utils.utcnow() + _AFTER_A_FAILED_TICK
        return due


class _Tree(discord.app_commands.CommandTree[Fetial]):
    async def interaction_check(self, interaction: discord.Interaction[Fetial], /) -> bool:
        self.client.take_in_hand()
        return True
