"""Plays whole games through the referee with nobody at the keyboard."""

from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager
from datetime import UTC, datetime, timedelta
from itertools import count, groupby
from random import Random

from msgspec import Struct

from bot.dice.audit import Unsound
from bot.referee import replay
from bot.referee.messages import Command, Reply
from bot.referee.referee import Referee, open_referee
from bot.render.story import events_of

_FIRST_DAY = datetime(2026, 1, 1, tzinfo=UTC)


class Stuck(Exception):
    """The referee refused an order that it had offered, or left nobody to play."""


class Outcome(Struct):
    winner: str = ""
    turns: int = 0
    orders: int = 0
    waits: int = 0
    """Each time that the game turned to a different player for an answer."""
    changes: int = 1
    """Each time that the other side became the active one: the fewest waits there could be."""


def seeded_referee(seed: int) -> AbstractAsyncContextManager[Referee]:
    """In memory, with keys that follow from the seed: for games to repeat, never to trust."""
    keys = Random(f"keys {seed}")
    return open_referee(None, lambda: keys.randbytes(32))


def random_order(options: list[str], luck: Random) -> str:
    """A kind of order first, so that the many marches do not crowd out the one `done`."""
    verb = luck.choice(sorted({option.split()[0] for option in options}))
    return luck.choice([option for option in options if option.split()[0] == verb])


class SelfPlay:
    """One game between two random players, each named for his side."""

    def __init__(
        self, referee: Referee, game: str, scenario: str, seed: int, doctrine: str | None = None
    ) -> None:
        self._referee, self._game, self._scenario = referee, game, scenario
        self._luck, self._numbers = Random(seed), count(1)
        self._doctrine = doctrine
        self.outcome = Outcome()

    async def play(self) -> AsyncIterator[Reply]:
        sides = self._referee.library.boxes[self._game].game.sides
        yield await self.send(sides[0], f"new {self._game} {self._scenario}")
        for side in sides:
            yield (reply := await self.send(side, f"join {side}"))
        for side in sides if self._doctrine else ():
            yield (reply := await self.send(side, f"standing {self._doctrine}"))
        last = None
        while not reply.winner:
            if not reply.waiting:
                raise Stuck("Nobody has won, and nobody is to play.")
            # Whoever is at the table goes on, where both are asked at once.
            asked = min(reply.waiting, key=lambda waiting: waiting.user != last)
            self.outcome.orders += 1
            self.outcome.waits += asked.user != last
            last, order = asked.user, random_order(asked.options, self._luck)
            yield (reply := await self.send(asked.user, f"order {order}"))
        assert reply.entry
        self.outcome.winner = reply.winner
        self.outcome.turns = reply.entry.result["events"][-1]["view"]["turn"]

    async def verified_export(self) -> bytes:
        """The finished game's ledger. Raises `Stuck` unless every entry of it replays."""
        (message,) = (await self.send("reader", "export")).messages
        export = (await self._referee.mail.attachments(message))[0].content
        try:
            findings = replay.verify(export.decode(), self._referee.library)
        except Unsound as unsound:
            raise Stuck(replay.describe(unsound)) from unsound
        if findings.unreplayed:
            raise Stuck(replay.describe(findings))
        active = [
            e["side"]
            for e in events_of(findings.entries)
            if e["event"].endswith("Began") and "side" in e
        ]
        self.outcome.changes = len(list(groupby(active))) or 1
        return export

    async def send(self, user: str, text: str) -> Reply:
        number = next(self._numbers)
        at = _FIRST_DAY + timedelta(hours=number)
        reply = await self._referee.handle(
            Command(
                id=str(number),
                at=at,
                user=user,
                name=user,
                channel="selfplay",
                text=text,
                private=True,
            )
        )
        if not reply.ok:
            raise Stuck(f"`{text}` was refused: {reply.messages[-1].text}")
        return reply
