"""How much one command may do, so that rules which never end are stopped.

Steps and dice are counted, not seconds, so the same command fares alike on every machine.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

MOST_STEPS = 5_000
MOST_DICE = 10_000


class Overrun(Exception):
    """The budget is spent. It is no `Refusal`, which the rules might catch and go on."""


@dataclass
class Budget:
    steps: int
    dice: int


_LEFT: ContextVar[Budget | None] = ContextVar("budget", default=None)
BETWEEN_STEPS: ContextVar[Callable[[], None] | None] = ContextVar("between steps", default=None)
"""Is called at each step, so that whoever runs the rules can give other work a turn."""


@contextmanager
def budget(commands: int = 1) -> Iterator[Budget]:
    """A fresh budget for all that is done within, on any copy of any game."""
    token = _LEFT.set(left := Budget(commands * MOST_STEPS, commands * MOST_DICE))
    try:
        yield left
    finally:
        _LEFT.reset(token)


def spend(*, steps: int = 0, dice: int = 0) -> None:
    if left := _LEFT.get():
        left.steps -= steps
        left.dice -= dice
        if left.steps < 0 or left.dice < 0:
            raise Overrun
    if steps and (give_way := BETWEEN_STEPS.get()):
        give_way()
