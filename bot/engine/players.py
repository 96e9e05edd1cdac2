"""Players that are not people. They see a copy of the game with blind dice, and no secret."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, Literal

from msgspec import Struct

from bot.engine.steps import Order, Question


class Advice(Struct, frozen=True):
    """One message of orders, and why."""

    orders: Sequence[Order]
    reason: str = ""
    """The macro in the game's `reasons` template that says why in one line."""
    facts: dict[str, object] = {}

    @property
    def text(self) -> str:
        return "; ".join(map(str, self.orders))


Player = Callable[[Any, Question[Any], Random], Advice]
"""Answers a question in a war. It keeps nothing between calls, so a restart costs it nothing."""

Level = Literal["easy", "strong"]
"""How well the computer plays."""


def pick(options: Sequence[str], luck: Random) -> str:
    """A kind of order first, so that the many marches do not crowd out the one `done`."""
    verb = luck.choice(sorted({option.split()[0] for option in options}))
    return luck.choice([option for option in options if option.split()[0] == verb])


def at_random(war: Any, question: Question[Any], luck: Random) -> Advice:
    options = {str(order): order for order in (*question.options(war), *question.bids(war))}
    return Advice([options[pick(list(options), luck)]])
