"""Empties the outbox: in order for each destination, and with none held up by another."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from weakref import WeakValueDictionary

import discord

from bot.chat.discord import buttons
from bot.chat.discord.elsewhere import is_on_discord
from bot.chat.discord.notices import notice
from bot.chat.discord.parts import Part
from bot.chat.discord.posted import Place, Prompts, StatusMessages
from bot.chat.discord.sender import Outlet, Sender, Shut, outlet_to
from bot.referee.mail import Mail
from bot.referee.messages import Button, Message

log = logging.getLogger(__name__)

FIRST_PAUSE, LONGEST_PAUSE = 1, 300


class Delivery:
    def __init__(self, client: discord.Client, mail: Mail) -> None:
        self._client, self._mail, self._sender = client, mail, Sender(mail)
        self._statuses = StatusMessages(client, mail.ledgers, self._sender)
        self._prompts = Prompts(client, mail.ledgers)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._loose: defaultdict[str, list[Message]] = defaultdict(list)
        self.rounds: dict[str, asyncio.Task[None]] = {}
        """For each destination with messages due, the task that keeps trying."""

    def hold(self, destination: str) -> asyncio.Lock:
        """Nothing else is sent there while this is held."""
        return self._locks.setdefault(destination, asyncio.Lock())

    def add(self, *messages: Message) -> None:
        """Take messages that record nothing, and so are in no outbox."""
        for message in messages:
            self._loose[message.destination].append(message)

    async def sweep(self) -> None:
        """Begin sending wherever messages are due, and do not wait for it."""
        for destination in [*await self._mail.destinations(), *self._loose]:
            if is_on_discord(destination):
                self._start(destination)

    async def deliver(self, destination: str) -> bool:
        """Try now, even if its messages are parked. False if the destination is shut."""
        async with self.hold(destination):
            return await self.deliver_held(destination)

    async def deliver_held(self, destination: str) -> bool:
        try:
            return await self._deliver_or_park(destination)
        except Exception:
            log.warning("Cannot deliver to %s yet", destination, exc_info=True)
            self._start(destination, FIRST_PAUSE)
            return True

    async def hand_over(self, destination: str, outlet: Outlet) -> None:
        """Send all that waits for a destination, which the caller holds, through an interaction.

        A status message is left out, since it could not be edited later.
        """

        async def send(message: Message) -> None:
            if not message.status_of:
                await self._sender.send(message, outlet)

        await self._empty(destination, send)

    async def _post(self, destination: str) -> None:
        """Send all that waits for a destination, and bring its earlier messages up to date."""
        posted: list[tuple[Part, Place]] = []
        ledgers: set[str] = set()

        async def outlet(part: Part) -> None:
            sent = await outlet_to(self._client, destination)(part)
            posted.append((part, Place(sent.channel.id, sent.id)))

        async def send(message: Message) -> None:
            if message.status_of:
                await self._statuses.show(message)
            else:
                await self._sender.send(message, outlet)
            if not message.user:
                about = [message.status_of, *(each.ledger for each in buttons.all_of(message))]
                ledgers.update(filter(None, about))

        try:
            await self._empty(destination, send)
        finally:
            await self._prompts.update(posted, ledgers)

    async def _empty(self, destination: str, send: Callable[[Message], Awaitable[None]]) -> None:
        stored, loose = await self._mail.unsent(destination), self._loose.get(destination, [])
        sent = []
        try:
            for message in stored:
                await send(message)
                sent.append(message)
            while loose:
                await send(loose[0])
                self._sender.forget([loose.pop(0)])
        finally:
            if not self._loose.get(destination):
                self._loose.pop(destination, None)
            if sent:
                await self._mail.mark_sent(*sent)
                self._sender.forget(sent)

    def _start(self, destination: str, pause: float = 0) -> None:
        if destination not in self.rounds:
            self.rounds[destination] = asyncio.create_task(self._keep_trying(destination, pause))

    async def _keep_trying(self, destination: str, pause: float) -> None:
        while True:
            if pause:
                # A shard that comes back is a sign that Discord has.
                with suppress(TimeoutError):
                    await self._client.wait_for("shard_resumed", timeout=pause)
            try:
                async with self.hold(destination):
                    if pause:  # The last failure was a passing one, so it may no longer be shut.
                        await self._mail.resume(destination)
                    due = await self._mail.destinations()
                    if destination not in due and destination not in self._loose:
                        del self.rounds[destination]
                        return
                    await self._deliver_or_park(destination)
                pause = 0
            except Exception:
                pause = min(2 * pause or FIRST_PAUSE, LONGEST_PAUSE)
                log.warning("Cannot deliver to %s for %d s", destination, pause, exc_info=True)

    async def _deliver_or_park(self, destination: str) -> bool:
        try:
            await self._post(destination)
        except Shut as shut:
            log.warning("Parked the messages for %s: %s", destination, shut)
            await self._park(destination)
            return False
        return True

    async def _park(self, destination: str) -> None:
        """A channel's loose messages would be stale by the time that it reopened, so they go."""
        stored, loose = await self._mail.unsent(destination), self._loose.pop(destination, [])
        self._sender.forget(loose)
        private = [message for message in (*stored, *loose) if message.user]
        if private:
            self.add(_offer_in_channel(private[-1]))
            await self.deliver(private[-1].channel)
        for message in [*stored[:1], *(loose if private else ())]:
            await self._mail.park(message)


def _offer_in_channel(private: Message) -> Message:
    assert private.user
    return Message(
        channel=private.channel,
        text=notice("dms_closed"),
        pings=[private.user],
        buttons=[Button(notice("collect"), buttons.COLLECT)],
    )
