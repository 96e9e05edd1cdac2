"""A game in play: what is saved between commands, joined to what is not."""

from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Struct

from bot.dice.budget import spend
from bot.dice.readings import READING
from bot.dice.rolls import Dice
from bot.engine.events import Event
from bot.engine.steps import Procedure, Question, Step

P = TypeVar("P")
D = TypeVar("D")
S = TypeVar("S")

DRAW = "draw"


class Saved(Struct, Generic[P, S]):
    position: P
    stack: list[S]
    winner: str | None = None


@dataclass
class Play(Generic[P, D]):
    data: D
    dice: Dice
    position: P
    stack: list[Step[Any]]
    winner: str | None = None
    events: list[Event] = field(default_factory=list)
    thwarted: set[str] = field(default_factory=set)
    running: Step[Any] | None = None
    """The step last begun, which is where a preview stopped."""
    edition: int = 1
    """The rules version that the game began with. A rule that has changed branches on it."""
    reading: int = READING
    """How its orders are read. Words whose meaning has changed branch on it."""

    @property
    def question(self) -> Question[Any] | None:
        top = self.stack[-1] if self.stack else None
        return top if isinstance(top, Question) else None

    @property
    def questions(self) -> list[Question[Any]]:
        """All that are being asked: the one on top, or the sealed ones that were pushed with it."""
        sealed = takewhile(
            lambda step: isinstance(step, Question) and step.sealed, reversed(self.stack)
        )
        return [step for step in list(sealed) or self.stack[-1:] if isinstance(step, Question)]

    def record(self, event: Event) -> None:
        self.events.append(event)

    def push(self, *steps: Step[Any]) -> None:
        """These come next, in the order given."""
        self.stack.extend(reversed(steps))

    def pop(self) -> None:
        """The question being answered is settled."""
        self.stack.pop()

    def thwart(self, side: str) -> None:
        """The side's order did not finish as written, so its later lines must not run unasked."""
        self.thwarted.add(side)

    def end(self, winner: str) -> None:
        self.winner = winner
        self.stack.clear()

    def settle(self) -> None:
        """Run procedures until a question is on top, or the game is over."""
        while self.stack and isinstance(step := self.stack[-1], Procedure):
            spend(steps=1)
            self.running = self.stack.pop()
            step.run(self)

    def save(self) -> bytes:
        return msgspec.json.encode(Saved(self.position, self.stack, self.winner))
