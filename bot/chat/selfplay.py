"""Plays whole games through the referee with nobody at the keyboard."""

from collections.abc import AsyncIterator, Collection
from contextlib import AbstractAsyncContextManager
from datetime import UTC, datetime, timedelta
from itertools import count, groupby
from random import Random

from msgspec import Struct

from bot.dice.ledger.audit import Unsound
from bot.engine.players import pick
from bot.referee import replay
from bot.referee.messages import Command, Reply, Waiting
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
    return open_referee(None, lambda: keys.randbytes(32), relays=())


class SelfPlay:
    """One game. A side that is not the computer's has a random player, named for it."""

    def __init__(
        self,
        referee: Referee,
        game: str,
        scenario: str,
        seed: int,
        doctrine: str | None = None,
        computers: Collection[str] = (),
        easy: Collection[str] = (),
    ) -> None:
        """Of the `computers`, those that are not `easy` are strong."""
        self._referee, self._game, self._scenario = referee, game, scenario
        self._luck, self._numbers, self._now = Random(seed), count(1), _FIRST_DAY
        self._doctrine, self._computers, self._easy = doctrine, computers, easy
        self._last: str | None = None
        self.outcome = Outcome()

    async def play(self) -> AsyncIterator[Reply]:
        sides = self._referee.library.boxes[self._game].game.sides
        people = [side for side in sides if side not in self._computers]
        opening = [(sides[0], f"new {self._game} {self._scenario}")]
        opening += [(side, f"join {side}") for side in people]
        opening += [
            ((people or sides)[0], f"computer {side}{' easy' if side in self._easy else ''}")
            for side in sides
            if side not in people
        ]
        opening += [(side, f"standing {self._doctrine}") for side in people if self._doctrine]
        for user, text in opening:
            yield (reply := await self.send(user, text))
        while not reply.winner:
            if any(waiting.side in self._computers for waiting in reply.waiting):
                before = reply
                async for reply in self._referee.catch_up(self._now):
                    yield self._count(reply)
                if reply is before:
                    raise Stuck("The computer does not play.")
            else:
                yield self._count(reply := await self._play_at_random(reply.waiting))
        assert reply.entry
        self.outcome.winner = reply.winner
        self.outcome.turns = reply.entry.result["events"][-1]["view"]["turn"]

    async def _play_at_random(self, waiting: list[Waiting]) -> Reply:
        if not waiting:
            raise Stuck("Nobody has won, and nobody is to play.")
        # Whoever is at the table goes on, where both are asked at once.
        asked = min(waiting, key=lambda each: each.side != self._last)
        return await self.send(asked.user, f"order {pick(asked.options, self._luck)}")

    def _count(self, reply: Reply) -> Reply:
        if not reply.ok or not reply.entry:
            raise Stuck(reply.messages[-1].text)
        side = reply.entry.result["side"]
        self.outcome.orders += 1
        self.outcome.waits += side != self._last
        self._last = side
        return reply

    async def verified_export(self) -> bytes:
        """The finished game's ledger. Raises `Stuck` unless every entry of it replays."""
        (message,) = (await self.send("reader", "export ledger")).messages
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
        self._now += timedelta(hours=1)
        reply = await self._referee.handle(
            Command(
                id=str(next(self._numbers)),
                at=self._now,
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
