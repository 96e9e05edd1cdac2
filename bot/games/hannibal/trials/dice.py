"""Dice and counting for thousands of trial fights at once.

A set of trials is an integer with one bit for each, so that a single `&` or `|` applies a rule to
them all. The dice are fixed, so the same fight is always given the same chance.
"""

from collections.abc import Iterable
from functools import cache, reduce
from itertools import cycle
from operator import or_
from random import Random

Trials = int

NUMBER = 6**5
"""So many keep the standard error under 0.6 points in a hundred."""
EVERY: Trials = (1 << NUMBER) - 1


def union(sets: Iterable[Trials]) -> Trials:
    return reduce(or_, filter(None, sets), 0)


def without(trials: Trials, others: Trials) -> Trials:
    """Faster than `trials & ~others`, which goes by way of a negative number."""
    return trials ^ (trials & others)


def share(trials: Trials) -> float:
    return trials.bit_count() / NUMBER


def split(parts: int) -> list[Trials]:
    """Equal runs of trials."""
    size = NUMBER // parts
    return [((1 << size) - 1) << (size * n) for n in range(parts)]


class Counts:
    """A number for each trial, held as the set of trials for each of its binary digits."""

    def __init__(self, ones: Iterable[Trials] = ()) -> None:
        self._digits: list[Trials] = []
        for trials in ones:
            self.add(trials)

    def __bool__(self) -> bool:
        return any(self._digits)

    @property
    def mean(self) -> float:
        return sum(share(digit) * 2**n for n, digit in enumerate(self._digits))

    def add(self, trials: Trials) -> None:
        """Add one in these trials."""
        digits = self._digits
        for n, digit in enumerate(digits):
            if not trials:
                return
            digits[n], trials = digit ^ trials, digit & trials
        if trials:
            digits.append(trials)

    def take(self, trials: Trials) -> Trials:
        """Subtract one in those of these trials that have any left, and say which they are."""
        digits = self._digits
        taken = borrow = trials and trials & union(digits)
        for n, digit in enumerate(digits):
            if not borrow:
                break
            digits[n] = digit ^ borrow
            borrow &= digits[n]
        return taken

    def at_least(self, number: int) -> Trials:
        if number >> len(self._digits):
            return 0
        enough = EVERY
        for n, digit in enumerate(self._digits):
            enough = enough & digit if number >> n & 1 else enough | digit
        return enough


class TrialDice:
    """A die shows each face in exactly a sixth of the trials, so that much of the luck cancels.

    Every die is the same shuffled ring of faces, turned by a different amount.
    """

    def __init__(self) -> None:
        self._at_least, turns = _ring()
        self._turns = cycle(turns)

    def roll(self) -> int:
        """A die, for `shows`."""
        return next(self._turns)

    def shows(self, die: int, least: int, trials: Trials) -> Trials:
        """Those of the trials in which the die has this face or a higher."""
        if not trials or least <= 1:
            return trials
        return trials & (self._at_least[least] >> die) if least <= 6 else 0


@cache
def _ring() -> tuple[dict[int, int], list[int]]:
    """It is laid out twice over, so that a shift turns it.

    Only `Random.random` is promised to be the same in every version of Python.
    """
    rng = Random(0)
    places, turns = (sorted(range(NUMBER), key=lambda _: rng.random()) for _ in range(2))
    at_least = {
        least: int("".join("01"[place % 6 + 1 >= least] for place in places) * 2, 2)
        for least in range(2, 7)
    }
    return at_least, turns
