"""The bot: what it listens for, and how it starts and stops."""

import asyncio
import logging
import re
from datetime import datetime
from typing import Any, cast

import discord
from msgspec.structs import replace

from bot.chat.discord import buttons
from bot.chat.discord.delivery import Delivery
from bot.chat.discord.incoming import Incoming, command_from, refuse
from bot.chat.discord.notices import notice
from bot.chat.discord.slash import slash_command
from bot.referee.background.clock import Clock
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


class Fetial(discord.AutoShardedClient):
    def __init__(
        self, referee: Referee, prefix: str | None = None, clock: Clock | None = None
    ) -> None:
        """A prefix, such as `!`, needs the privileged intent to read every message.

        A clock that is shared with other front ends is run by whoever made it.
        """
        super().__init__(
            intents=discord.Intents(guilds=True, messages=True, message_content=bool(prefix)),
            allowed_mentions=discord.AllowedMentions.none(),
            activity=discord.CustomActivity(notice("activity")),
            max_messages=None,
        )
        self._referee, self._prefix = referee, prefix
        self._delivery = Delivery(self, referee.mail)
        self._clock = clock or _OwnClock(referee, self)
        self._clock.attach(self)
        self._incoming = Incoming(referee, self._delivery, self._clock.wake)
        self._background: list[asyncio.Task[None]] = []
        self._in_hand: set[asyncio.Task[Any]] = set()
        self._offline_shards: set[int] = set()
        self.tree = _Tree(self)
        for verb in VERBS:
            self.tree.add_command(slash_command(verb, self._incoming, referee))

    @property
    def invite_link(self) -> str:
        assert self.application_id, "not logged in"
        return discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS, scopes=["bot"])

    @property
    def is_listening(self) -> bool:
        return self.is_ready() and not self._offline_shards

    @property
    def hears_players(self) -> bool:
        return not self._offline_shards

    async def deliver_due(self) -> None:
        await self._delivery.sweep()

    async def setup_hook(self) -> None:
        await self.tree.sync()
        await self._delivery.sweep()
        if isinstance(self._clock, _OwnClock):
            self._background.append(asyncio.create_task(self._clock.run()))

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
            await self._incoming.take_message(command, message.attachments)
        elif role in message.role_mentions and not message.content:
            # Discord offers the bot's role under the bot's name, and then withholds the text.
            await self._incoming.tell(command_from(message, ""), notice("role_mentioned"))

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
            await self._incoming.take_interaction(interaction, command, typed=bool(written))

    async def on_shard_disconnect(self, shard: int) -> None:
        self._offline_shards.add(shard)

    async def on_shard_connect(self, shard: int) -> None:
        log.info("Shard %d is listening", shard)
        self._offline_shards.discard(shard)
        self._clock.wake()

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
        return [*self._in_hand, *self._delivery.rounds.values(), *self._background]


class _OwnClock(Clock):
    """Takes its time and its waits from discord.py, so that a simulated Discord governs both."""

    def __init__(self, referee: Referee, client: discord.Client) -> None:
        super().__init__(referee)
        self._client = client

    def now(self) -> datetime:
        return discord.utils.utcnow()

    def wake(self) -> None:
        super().wake()
        self._client.dispatch("wake")

    async def sleep(self, seconds: float | None) -> None:
        await self._client.wait_for("wake", timeout=seconds)


class _Tree(discord.app_commands.CommandTree[Fetial]):
    async def interaction_check(self, interaction: discord.Interaction[Fetial], /) -> bool:
        self.client.take_in_hand()
        return True
