"""Slow or untrusted work, done away from the event loop and shared fairly between users."""

import asyncio
import sys
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, cast
from weakref import WeakValueDictionary

from bot.dice.ledger import REFEREE
from bot.engine.refusals import Refusal
from bot.referee.library import Edition, Library
from bot.referee.workers import pickling
from bot.referee.workers.process import Exhausted, Pool, be_thrifty
from bot.referee.workers.process import Lane as Lane

T = TypeVar("T")

MOST_WAITING = 4
"""One user's jobs in one lane. A person waits for his answer, so only a script has more."""


QUICK = Lane("quick", workers=2, seconds=10, megabytes=80, largest=95, niceness=1, kept=2)
"""Players' files, and whatever reads a position or part of a ledger.

Its cap leaves 20 MB for what a forked worker copies from its parent."""
LONG = Lane("long", workers=2, seconds=300, megabytes=100, largest=100, niceness=15, kept=0)
"""Whatever reads a whole ledger."""
GAMES = Lane("games", workers=1, seconds=20, megabytes=300, largest=300, niceness=8)
"""Maps."""
OWN_GAMES = Lane("own games", workers=1, seconds=20, megabytes=300, largest=200, niceness=10)
"""The same for players' own scenarios, which can be slow: a new board takes seconds."""
THOUGHT = Lane("thought", workers=2, seconds=20, megabytes=100, largest=88, niceness=12)
"""The computer's turns, and hints."""
LANES = QUICK, LONG, GAMES, OWN_GAMES, THOUGHT


def lane_of(edition: Edition) -> Lane:
    return OWN_GAMES if edition.changes else GAMES


class Workers:
    def __init__(self, library: Library, *, isolated: bool = False) -> None:
        """Only if `isolated` are jobs done in other processes, with their caps.

        Otherwise they are done in threads, which suits one user and any library.
        """
        self.library, self._pool = library, Pool() if isolated else None
        self.is_isolated = isolated
        self._places: dict[Lane, asyncio.Semaphore] = {}
        self._turns: WeakValueDictionary[tuple[Lane, str], asyncio.Lock] = WeakValueDictionary()
        self._waiting = Counter[tuple[Lane, str]]()
        # The event loop's own few threads must not all be taken up with waiting for workers.
        self._threads = ThreadPoolExecutor(max_workers=sum(lane.workers for lane in LANES))

    async def run(self, work: Callable[[], T], user: str, lane: Lane = QUICK) -> T:
        """`work` is pickled, so it is a `partial` of a function that has a name."""
        if self._waiting[lane, user] >= MOST_WAITING:
            raise Refusal("too_much_at_once")
        self._waiting[lane, user] += 1
        try:
            return await self.queue(work, user, lane)
        finally:
            self._waiting -= Counter([(lane, user)])

    async def queue(self, work: Callable[[], T], owner: str, lane: Lane = QUICK) -> T:
        """As `run`, however many are waiting. An owner has one of a lane's workers at a time."""
        async with (
            self._turns.setdefault((lane, owner), asyncio.Lock()),
            self._places.setdefault(lane, asyncio.Semaphore(lane.workers)),
        ):
            try:
                return cast(
                    T, await asyncio.wrap_future(self._threads.submit(self._do, work, lane))
                )
            except (Exhausted, MemoryError) as error:
                raise Refusal("too_much_work") from error

    async def think(self, work: Callable[[], T], edition: Edition) -> T:
        """The computer's turns go one at a time, which leaves a worker for hints.

        Those in players' own scenarios can be slow, so they have a queue of their own.
        """
        return await self.queue(work, f"{REFEREE} {lane_of(edition).name}", THOUGHT)

    async def warm_up(self, work: Callable[[], object]) -> None:
        """Have workers do this before any user waits for them: all on Linux, or else the quick."""
        if self._pool and sys.platform == "linux":
            be_thrifty()
            await asyncio.to_thread(self._pool.prepare_to_fork, pickling.dumps(work))
        elif self._pool:
            await asyncio.gather(*(self.queue(work, f"start-up {n}") for n in range(QUICK.workers)))

    def close(self) -> None:
        if self._pool:
            self._pool.close()
        self._threads.shutdown(wait=False, cancel_futures=True)

    def _do(self, work: Callable[[], object], lane: Lane) -> object:
        job = pickling.dumps(work)
        if not self._pool:
            return pickling.outcome_of(pickling.perform(job, self.library), self.library)
        answer = self._pool.perform(job, lane)
        return pickling.outcome_of(answer, self.library)
