"""The bot: what it listens for, and how it starts and stops."""

import asyncio
import logging
from datetime import datetime, timedelta
from typing import Any, cast

import discord
from msgspec.structs import replace

from bot.chat.discord import buttons, chat
from bot.chat.discord.addressing import Addressed, addressed
from bot.chat.discord.delivery import Delivery
from bot.chat.discord.elsewhere import is_on_discord
from bot.chat.discord.incoming import Incoming, command_from, refuse
from bot.chat.discord.notices import notice
from bot.chat.discord.slash import slash_command
from bot.referee.background import outages
from bot.referee.background.clock import Clock
from bot.referee.pipeline.verbs import VERBS
from bot.referee.referee import Referee

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    attach_files=True,
    pin_messages=True,
    send_messages_in_threads=True,
)
GRACE = 5
"""Seconds for which commands in hand may go on after a call to stop. Docker allows ten."""

_JUST_NOW = timedelta(minutes=1)


class Fetial(discord.AutoShardedClient):
    def __init__(
        self,
        referee: Referee,
        prefix: str | None = None,
        clock: Clock | None = None,
        last_heard: datetime | None = None,
    ) -> None:
        """A prefix, such as `!`, needs the privileged intent to read every message.

        A clock that is shared with other front ends is run by whoever made it. `last_heard` is
        when the bot was last listening, if that is known.
        """
        super().__init__(
            intents=discord.Intents(guilds=True, messages=True, message_content=bool(prefix)),
            allowed_mentions=discord.AllowedMentions.none(),
            activity=discord.CustomActivity(notice("activity")),
            max_messages=None,
        )
        self._referee, self._prefix = referee, prefix
        self._delivery = Delivery(self, referee.mail)
        self.clock = clock or _OwnClock(referee, self)
        self.clock.attach(self, is_on_discord)
        self._incoming = Incoming(referee, self._delivery, self.clock.wake)
        self._background: list[asyncio.Task[None]] = []
        self._in_hand: set[asyncio.Task[Any]] = set()
        self._offline_shards: dict[int, datetime] = {}
        self._last_heard, self._has_connected = last_heard, False
        self._outage: datetime | None = None
        """When an outage began that games have yet to be told of."""
        self.tree = _Tree(
            self,
            # Installed for a user alone, the bot would be in no channel and could post nothing.
            allowed_installs=discord.app_commands.AppInstallationType(guild=True, user=False),
            allowed_contexts=discord.app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=False
            ),
        )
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
        return self._has_connected and not self._offline_shards and not self.is_closed()

    async def deliver_due(self) -> None:
        if since := self._outage:
            self._outage, referee = None, self._referee
            outage = outages.Outage(int(since.timestamp()))
            for id, channel in (await referee.ledgers.running_games()).items():
                if is_on_discord(channel):
                    await outages.tell_game(referee.mail, id, referee.uptime.downtime, outage)
        await self._delivery.sweep()

    async def setup_hook(self) -> None:
        await self.tree.sync()
        await self._delivery.sweep()
        if isinstance(self.clock, _OwnClock):
            self._background.append(asyncio.create_task(self.clock.run()))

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
        if said := self._addressed(message):
            self.take_in_hand()
            await self._incoming.take_said(message, said)

    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        """Discord also sends this for a pin or a link's preview, which leave `edited_at` alone."""
        message, said = event.message, self._addressed(event.message)
        is_new = message.edited_at and discord.utils.utcnow() - message.edited_at < _JUST_NOW
        if is_new and said and not chat.reason_not_to_run(said):
            self.take_in_hand()
            await self._incoming.take_edit(message)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Buttons, menus and forms. The tree sees to slash commands."""
        data = cast(dict[str, Any], interaction.data or {})
        if "custom_id" not in data:
            return
        self.take_in_hand()
        (id,) = data.get("values") or [data["custom_id"]]
        in_place = id.startswith(buttons.IN_PLACE)
        button = await buttons.read(id, self._referee.mail, str(interaction.user.id))
        if not button:
            await refuse(interaction, notice("button_lost"))
        elif button.form:
            await interaction.response.send_modal(buttons.form(button, in_place=in_place))
        else:
            written = [label["component"]["value"] for label in data.get("components", ())]
            command = command_from(interaction, " ".join([button.command, *written]))
            command = replace(command, ledger=button.ledger, question=button.question)
            await self._incoming.take_interaction(
                interaction, command, typed=bool(written), in_place=in_place
            )

    async def on_shard_disconnect(self, shard: int) -> None:
        self._offline_shards.setdefault(shard, discord.utils.utcnow())
        self.clock.wake()

    async def on_shard_connect(self, shard: int) -> None:
        """A new session, to which Discord replays nothing that was said since the last."""
        since, self._last_heard = self._offline_shards.get(shard, self._last_heard), None
        if since and discord.utils.utcnow() - since > timedelta(seconds=outages.SHORTEST):
            self._outage = self._outage or since
        self._has_connected = True
        await self.on_shard_resumed(shard)

    async def on_shard_resumed(self, shard: int) -> None:
        log.info("Shard %d is listening", shard)
        self._offline_shards.pop(shard, None)
        self.clock.wake()

    def _addressed(self, message: discord.Message) -> Addressed | None:
        assert self.user
        return addressed(message, self.user.id, self._prefix)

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
