"""The dice by which a table is read, and the exact chance of each roll."""

import re
from operator import add

from msgspec import Struct

from bot.dice.notation.die import D66, Die, die_of
from bot.dice.rolls import Dice

_THROW = re.compile(r"(10|[1-9])?d(100|[1-9][0-9]?|%|f)([-+][0-9])?", re.IGNORECASE)


class Throw(Struct, frozen=True):
    count: int
    die: Die
    offset: int = 0
    """`d10-1` is a d10 that is read from 0 to 9."""

    @classmethod
    def read(cls, text: str) -> "Throw | None":
        found = _THROW.fullmatch(text)
        return cls(int(found[1] or 1), die_of(found[2]), int(found[3] or 0)) if found else None

    def __str__(self) -> str:
        count, offset = self.count if self.count > 1 else "", self.offset and f"{self.offset:+}"
        return f"{count}{self.die.name}{offset or ''}"

    @property
    def from_zero(self) -> "Throw | None":
        """The same dice as they are printed, 0 to 9 or 00 to 99, if they are of that kind."""
        if len(self.die.values) not in (10, 100) or self.offset or self.count > 9:
            return None
        return Throw(self.count, self.die, -self.count)

    @property
    def is_from_zero(self) -> bool:
        return self == Throw(self.count, self.die).from_zero

    @property
    def ends(self) -> tuple[int, int]:
        """The lowest total and the highest."""
        values = self.die.values
        return self.total(self.count * values[0], 0), self.total(self.count * values[-1], 0)

    def roll(self, dice: Dice, purpose: str) -> list[int]:
        return self.die.roll(dice, purpose, self.count)

    def total(self, shown: int, modifier: int) -> int:
        if self.die is D66 and self.count == 1:
            # Counted in sixes, as games that use it do: 16 + 1 is 21.
            tens, units = divmod(D66.values.index(shown) + self.offset + modifier, 6)
            return 10 * (tens + 1) + units + 1
        return shown + self.offset + modifier

    def totals(self, modifier: int = 0) -> dict[int, int]:
        """Each total, lowest first, and in how many ways it can be thrown."""
        lowest, highest = self.die.values[0], self.die.values[-1]
        ways = [1]
        for _ in range(self.count):
            before, ways = ways, [0] * (len(ways) + highest - lowest)
            for value in self.die.values:
                reached = slice(value - lowest, value - lowest + len(before))
                ways[reached] = map(add, ways[reached], before)
        sums = enumerate(ways, start=self.count * lowest)
        return {self.total(shown, modifier): count for shown, count in sums if count}


D6 = Throw(1, die_of("6"))
