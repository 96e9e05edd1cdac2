"""Slow or untrusted work, done away from the event loop and shared fairly between users."""

import asyncio
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar, cast
from weakref import WeakValueDictionary

from bot.engine.refusals import Refusal
from bot.referee.library import Library
from bot.referee.workers import pickling
from bot.referee.workers.process import Exhausted, Pool

T = TypeVar("T")

MOST_WAITING = 4
"""One user's jobs in one lane. A person waits for his answer, so only a script has more."""


@dataclass(frozen=True)
class Lane:
    """A kind of job, which has workers of its own so that no other kind can keep it waiting."""

    name: str
    workers: int
    seconds: float
    """Of processor time, for one job."""
    megabytes: int
    """That one job may add to its worker."""


QUICK = Lane("quick", workers=2, seconds=10, megabytes=100)
"""Players' files, previews and hints."""


class Workers:
    def __init__(self, library: Library, *, isolated: bool = False) -> None:
        """Only if `isolated` are jobs done in other processes, with their caps.

        Otherwise they are done in threads, which suits one user and any library.
        """
        self._library, self._pool = library, Pool() if isolated else None
        self._lanes: dict[Lane, asyncio.Semaphore] = {}
        self._turns: WeakValueDictionary[tuple[Lane, str], asyncio.Lock] = WeakValueDictionary()
        self._waiting = Counter[tuple[Lane, str]]()

    async def run(self, work: Callable[[], T], user: str, lane: Lane = QUICK) -> T:
        """`work` is pickled, so it is a `partial` of a function that has a name."""
        if self._waiting[lane, user] >= MOST_WAITING:
            raise Refusal("too_much_at_once")
        self._waiting[lane, user] += 1
        try:
            return await self.queue(work, user, lane)
        finally:
            self._waiting -= Counter([(lane, user)])

    async def queue(self, work: Callable[[], T], owner: str, lane: Lane) -> T:
        """As `run`, however many are waiting. An owner has one of a lane's workers at a time."""
        turn = self._turns.setdefault((lane, owner), asyncio.Lock())
        async with turn, self._lanes.setdefault(lane, asyncio.Semaphore(lane.workers)):
            try:
                return cast(T, await asyncio.to_thread(self._do, work, lane))
            except (Exhausted, MemoryError) as error:
                raise Refusal("too_much_work") from error

    def close(self) -> None:
        if self._pool:
            self._pool.close()

    def _do(self, work: Callable[[], object], lane: Lane) -> object:
        job = pickling.dumps(work)
        if not self._pool:
            return pickling.outcome_of(pickling.perform(job, self._library), self._library)
        answer = self._pool.perform(job, lane.name, lane.seconds, lane.megabytes)
        return pickling.outcome_of(answer, self._library)
