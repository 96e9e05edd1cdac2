"""Slow or untrusted work, done away from the event loop and shared fairly between users."""

import asyncio
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import TypeVar, cast
from weakref import WeakValueDictionary

from bot.engine.refusals import Refusal
from bot.referee.library import Library
from bot.referee.workers import pickling
from bot.referee.workers.process import Caps, Exhausted, Pool

T = TypeVar("T")

MOST_WAITING = 4
"""One user's jobs. A person waits for his answer, so only a script has more."""


@dataclass(frozen=True)
class Crew:
    """Processes that share some kinds of job, and so fill their caches with the same things."""

    name: str
    size: int
    largest: int
    """Megabytes. One that has grown to this is replaced, since Python seldom gives memory back."""


@dataclass(frozen=True)
class Lane:
    """A kind of job, and its caps."""

    crew: Crew
    at_once: int
    seconds: float
    """Of processor time, for one job."""
    megabytes: int
    """That one job may add to its worker."""


_GENERAL = Crew("general", size=4, largest=100)

QUICK = Lane(_GENERAL, at_once=4, seconds=10, megabytes=100)
"""Players' files, the computer's turns, and whatever reads a position or part of a ledger."""
LONG = Lane(_GENERAL, at_once=2, seconds=300, megabytes=300)
"""Whatever reads a whole ledger. It always leaves workers for the quick jobs."""
MAPS = Lane(Crew("maps", size=1, largest=300), at_once=1, seconds=60, megabytes=300)
OWN_MAPS = Lane(Crew("own maps", size=1, largest=200), at_once=1, seconds=60, megabytes=300)
"""Of players' own scenarios. A new board takes seconds, for which no other game should wait."""


class Workers:
    def __init__(self, library: Library, *, isolated: bool = False) -> None:
        """Only if `isolated` are jobs done in other processes, with their caps.

        Otherwise they are done in threads, which suits one user and any library.
        """
        self.library, self._pool = library, Pool() if isolated else None
        self.is_isolated = isolated
        self._places: dict[Lane | Crew, asyncio.Semaphore] = {}
        self._turns: WeakValueDictionary[tuple[Crew, str], asyncio.Lock] = WeakValueDictionary()
        self._waiting = Counter[str]()
        # The event loop's own few threads must not all be taken up with waiting for workers.
        self._threads = ThreadPoolExecutor(max_workers=8)

    async def run(self, work: Callable[[], T], user: str, lane: Lane = QUICK) -> T:
        """`work` is pickled, so it is a `partial` of a function that has a name."""
        if self._waiting[user] >= MOST_WAITING:
            raise Refusal("too_much_at_once")
        self._waiting[user] += 1
        try:
            return await self.queue(work, user, lane)
        finally:
            self._waiting -= Counter([user])

    async def queue(self, work: Callable[[], T], owner: str, lane: Lane = QUICK) -> T:
        """As `run`, however many are waiting. An owner has one of a crew's workers at a time."""
        async with (
            self._turns.setdefault((lane.crew, owner), asyncio.Lock()),
            self._places.setdefault(lane, asyncio.Semaphore(lane.at_once)),
            self._places.setdefault(lane.crew, asyncio.Semaphore(lane.crew.size)),
        ):
            try:
                return cast(
                    T, await asyncio.wrap_future(self._threads.submit(self._do, work, lane))
                )
            except (Exhausted, MemoryError) as error:
                raise Refusal("too_much_work") from error

    def close(self) -> None:
        if self._pool:
            self._pool.close()
        self._threads.shutdown(wait=False, cancel_futures=True)

    def _do(self, work: Callable[[], object], lane: Lane) -> object:
        job = pickling.dumps(work)
        if not self._pool:
            return pickling.outcome_of(pickling.perform(job, self.library), self.library)
        answer = self._pool.perform(
            job, lane.crew.name, Caps(lane.seconds, lane.megabytes, lane.crew.largest)
        )
        return pickling.outcome_of(answer, self.library)
