"""The dice by which a table is read, and the exact chance of each roll."""

import re
from collections import Counter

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
        ways = Counter({0: 1})
        for _ in range(self.count):
            before, ways = ways, Counter()
            for so_far, count in before.items():
                for value in self.die.values:
                    ways[so_far + value] += count
        return {self.total(shown, modifier): ways[shown] for shown in sorted(ways)}


D6 = Throw(1, die_of("6"))
