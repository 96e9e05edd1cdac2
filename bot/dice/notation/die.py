"""The kinds of die that players name: `d6`, `d%`, `d66` and `dF`."""

from bisect import bisect_left
from collections.abc import Sequence

from msgspec import Struct

from bot.dice.rolls import Dice


class Die(Struct, frozen=True):
    name: str
    values: Sequence[int]
    """What it can show, lowest first. All are equally likely."""

    @property
    def throws(self) -> int:
        """How many real dice one of these takes."""
        return 2 if self is D66 else 1

    def roll(self, dice: Dice, purpose: str, count: int) -> list[int]:
        if self is D66:
            faces = dice.roll(purpose, 6, 2 * count)
            return [10 * tens + units for tens, units in zip(faces[::2], faces[1::2], strict=True)]
        return [self.values[face - 1] for face in dice.roll(purpose, len(self.values), count)]

    def ways(self, wanted: range) -> int:
        """How many of its values are wanted."""
        return bisect_left(self.values, wanted.stop) - bisect_left(self.values, wanted.start)


D66 = Die("d66", tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7)))
_SPECIAL = {"66": D66, "%": Die("d%", range(1, 101)), "f": Die("dF", range(-1, 2))}


def die_of(sides: str) -> Die:
    """By what follows the `d`."""
    return _SPECIAL.get(sides.lower()) or Die(f"d{int(sides)}", range(1, int(sides) + 1))
