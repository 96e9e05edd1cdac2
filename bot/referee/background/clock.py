"""Ticks the referee whenever something falls due, for all the front ends that share it."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime, timedelta
from typing import Protocol

from bot.referee.background.outages import Carries
from bot.referee.background.timers import Background
from bot.referee.referee import Referee

log = logging.getLogger(__name__)

_AFTER_A_FAILED_TICK = timedelta(seconds=10)


class FrontEnd(Protocol):
    @property
    def hears_players(self) -> bool:
        """While this is false it is told nothing, and no deadline runs in its players' games.

        Call `Clock.wake` when it changes.
        """

    async def deliver_due(self) -> None:
        """The outbox may hold new messages. The next tick waits for this, so it must be quick."""


class Clock:
    """Front ends `attach` themselves and `wake` it after each command. One task awaits `run`."""

    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._front_ends: list[tuple[FrontEnd, Carries | None]] = []
        self._woken = asyncio.Event()

    def attach(self, front_end: FrontEnd, carries: Carries | None = None) -> None:
        """`carries` picks out its users. With none, every game waits while it cannot hear.

        It takes the place of an earlier front end for the same users.
        """
        others = [each for each in self._front_ends if not carries or each[1] is not carries]
        self._front_ends = [*others, (front_end, carries)]

    def hears(self, users: Carries) -> bool:
        return any(each.hears_players for each, carries in self._front_ends if carries is users)

    def wake(self) -> None:
        """A command may have set an alarm, or left messages for another front end."""
        self._woken.set()

    async def run(self) -> None:
        """Keep time until cancelled. No alarm, roll or delivery waits for the computer to think."""
        async with asyncio.TaskGroup() as turns:
            await self._keep_time(
                lambda turn: turns.create_task(turn).add_done_callback(lambda _: self.wake())
            )

    async def _keep_time(self, background: Background) -> None:
        while True:
            self._woken.clear()
            hearing = [each for each, _ in self._front_ends if each.hears_players]
            deaf = [carries for each, carries in self._front_ends if not each.hears_players]
            # The referee counts a gap between ticks as downtime, which costs no player his time.
            due = await self._tick(list(filter(None, deaf)), background) if all(deaf) else None
            await asyncio.gather(*map(_tell, hearing))
            seconds = (due - self.now()).total_seconds() if due else None
            if self._woken.is_set() or (seconds is not None and seconds <= 0):
                await asyncio.sleep(0)
                continue
            with suppress(TimeoutError):
                await self.sleep(seconds)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Keep time in the background, for the length of a block."""
        ticking = asyncio.create_task(self.run())
        try:
            yield
        finally:
            ticking.cancel()
            await asyncio.wait([ticking])

    def now(self) -> datetime:
        return datetime.now(UTC)

    async def sleep(self, seconds: float | None) -> None:
        """Return when woken, or raise `TimeoutError` after so many seconds."""
        async with asyncio.timeout(seconds):
            await self._woken.wait()

    async def _tick(self, unheard: list[Carries], background: Background) -> datetime | None:
        try:
            return await self._referee.tick(self.now(), unheard, background)
        except Exception:
            log.exception("A tick failed")
            return self.now() + _AFTER_A_FAILED_TICK


async def _tell(front_end: FrontEnd) -> None:
    try:
        await front_end.deliver_due()
    except Exception:
        log.exception("%s could not deliver", type(front_end).__name__)
