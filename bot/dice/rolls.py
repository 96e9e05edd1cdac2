"""Dice that remember every face, and what it was rolled for."""

from collections.abc import Callable, Sequence
from typing import Annotated, TypeVar

from msgspec import Meta, Struct, field

from bot.dice.budget import spend
from bot.dice.stream import WORDS

T = TypeVar("T")
Faces = Callable[[int], int]
"""Gives the next face of a die of so many sides."""


class Roll(Struct, frozen=True):
    purpose: str = field(name="for")
    sides: Annotated[int, Meta(ge=1, le=WORDS)]
    faces: list[int]


class Modifier(Struct, frozen=True):
    reason: str
    amount: int


class Check(Struct, frozen=True):
    """A die, all that was added to it, and their sum."""

    face: int
    modifiers: tuple[Modifier, ...]
    total: int


class DieNeeded(Exception):
    """Blind dice were asked for a face."""


class Dice:
    def __init__(self, faces: Faces) -> None:
        self._faces = faces
        self.rolls: list[Roll] = []

    @classmethod
    def blind(cls) -> "Dice":
        """Dice for looking ahead: they stop whatever tries to roll them."""

        def refuse(sides: int) -> int:
            raise DieNeeded

        return cls(refuse)

    def roll(self, purpose: str, sides: int, count: int = 1) -> list[int]:
        spend(dice=count or 1)
        faces = [self._faces(sides) for _ in range(count)]
        self.rolls.append(Roll(purpose, sides, faces))
        return faces.copy()

    def d6(self, purpose: str, *modifiers: Modifier) -> Check:
        (face,) = self.roll(purpose, 6)
        return Check(face, telling(modifiers), face + net(modifiers))

    def draw(self, purpose: str, cup: Sequence[T]) -> T:
        """An open draw: face f takes the f-th thing in the cup."""
        (face,) = self.roll(purpose, len(cup))
        return cup[face - 1]


def net(modifiers: Sequence[Modifier]) -> int:
    return sum(modifier.amount for modifier in modifiers)


def telling(modifiers: Sequence[Modifier]) -> tuple[Modifier, ...]:
    """Those that change the roll."""
    return tuple(modifier for modifier in modifiers if modifier.amount)
