"""Tells open boards when their ledgers have grown."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from bot.chat.web.guard import TurnedAway
from bot.chat.web.lobby import is_local
from bot.referee.referee import Referee

LONGEST_WAIT = 25
"""Seconds, which is less than a proxy allows a silent request."""
MOST_WAITING, MOST_FOR_A_LINK = 5_000, 250


@dataclass
class _Watched:
    n: int
    grown: asyncio.Event = field(default_factory=asyncio.Event)


class Watch:
    """The board's place among the front ends that share a `Clock`."""

    hears_players = True

    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._watched: WeakValueDictionary[str, _Watched] = WeakValueDictionary()
        self._waiting: list[str] = []
        self._writes_seen = -1
        self._is_closed = False

    async def wait(self, ledger: str, after: int, link: str) -> None:
        """Return once the ledger has an entry past this one, or when it is time to ask again."""
        waiting = self._waiting
        if len(waiting) >= MOST_WAITING or waiting.count(link) >= MOST_FOR_A_LINK:
            raise TurnedAway(429, "too_fast")
        # Watching begins before the ledger is read, so that no entry can slip between the two.
        watched = self._watched.setdefault(ledger, _Watched(-1))
        waiting.append(link)
        try:
            await self._look([ledger])
            with suppress(TimeoutError):
                async with asyncio.timeout(LONGEST_WAIT):
                    while watched.n == after and not self._is_closed:
                        await watched.grown.wait()
        finally:
            waiting.remove(link)

    async def deliver_due(self) -> None:
        if (writes := self._referee.ledgers.writes) != self._writes_seen:
            self._writes_seen = writes
            await self._look(list(self._watched))
            await self._clear_local_mail()

    def close(self) -> None:
        self._is_closed = True
        for watched in self._watched.values():
            watched.grown.set()

    async def _look(self, ledgers: list[str]) -> None:
        for ledger, n in (await self._referee.ledgers.last_entries(ledgers)).items():
            if (watched := self._watched.get(ledger)) and n > watched.n:
                watched.grown.set()
                watched.n, watched.grown = n, asyncio.Event()

    async def _clear_local_mail(self) -> None:
        """A game with no channel is read from its ledger. Only whispers are kept, for the page."""
        mail = self._referee.mail
        for destination in filter(is_local, await mail.destinations()):
            messages = await mail.unsent(destination)
            if messages and messages[0].user:
                await mail.park(messages[0])
            else:
                await mail.mark_sent(*messages)
