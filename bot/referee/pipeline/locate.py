"""Finds the ledger that a command is about, and lets one command at it at a time."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from bot.engine.refusals import Ambiguous, Refusal
from bot.referee.followers import channels_opened_by
from bot.referee.messages import Command
from bot.referee.pipeline.verb import About
from bot.store.ledgers import Ledger, Ledgers


class Locator:
    def __init__(self, ledgers: Ledgers) -> None:
        self._ledgers = ledgers
        self._locks: WeakValueDictionary[tuple[str, str], asyncio.Lock] = WeakValueDictionary()

    @property
    def is_busy(self) -> bool:
        """Whether any command is in hand, but for those that only read."""
        return any(lock.locked() for lock in self._locks.values())

    @asynccontextmanager
    async def hold(
        self, command: Command, about: About, game: str | None
    ) -> AsyncIterator[Ledger | None]:
        """The channel's lock guards new ledgers; the ledger's, against commands from elsewhere."""
        async with self._lock("channel", command.channel):
            writes, ledger = self._ledgers.writes, await self.find(command, about, game)
            while ledger:
                held = ledger.id
                async with self._lock("ledger", held):
                    # It may have been written in, or closed, while we waited.
                    if writes != self._ledgers.writes:
                        ledger = await self.find(command, about, game)
                    if ledger and ledger.id == held:
                        yield ledger
                        return
            yield None

    @asynccontextmanager
    async def hold_ledger(self, id: str) -> AsyncIterator[Ledger]:
        async with self._lock("ledger", id):
            ledger = await self._ledgers.get(id)
            assert ledger, "no ledger is erased while the referee runs"
            yield ledger

    async def find(self, command: Command, about: About, game: str | None) -> Ledger | None:
        if named := command.ledger or game:
            return await self._named(command, named)
        if about is About.OPEN:
            return await self._ledgers.open_in(command.channel)
        here = await self._ledgers.latest_in(command.channel, games_only=about is About.GAME)
        if not command.direct or (here and here.is_open):
            return here
        played = await self._ledgers.lately_played_by(command.user)
        running = [ledger for ledger in played if ledger.is_open]
        if len(running) > 1:
            raise Ambiguous("which_game", ledgers=running, text=command.text)
        return next(iter(running or played), here)

    async def _named(self, command: Command, beginning: str) -> Ledger:
        """A user can name the ledgers of the channel that he is in, and his own games."""
        own = channels_opened_by(command.user)
        found = await self._ledgers.named(beginning, command.channel, command.user, own)
        if len(found) != 1:
            raise Refusal("no_such_game")
        return found[0]

    def _lock(self, kind: str, id: str) -> asyncio.Lock:
        return self._locks.setdefault((kind, id), asyncio.Lock())
