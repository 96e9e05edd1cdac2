"""How far some faces are from what fair dice would show, and how often that happens by chance."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import comb, erfc, exp, lgamma, log, sqrt

from msgspec import Struct

MOST_BARS = 12
_WORKED_EXACTLY = 100
"""Up to this many dice. The sum of more is as good as normal."""
_FEWEST_IN_A_BAR = 5


class Bar(Struct, frozen=True):
    low: int
    high: int
    count: int
    expected: float


class Luck(Struct, frozen=True):
    sides: int
    rolled: int
    mean: float
    bars: list[Bar]
    as_far: float
    """The chance that fair dice give a total at least this far from the average, either way."""
    as_uneven: float | None
    """The chance that they fall at least this unevenly, if there are enough to tell."""

    @property
    def fair_mean(self) -> float:
        return (self.sides + 1) / 2


def measure(faces: Sequence[int], sides: int) -> Luck:
    n, counts, groups = len(faces), Counter(faces), sides if sides <= MOST_BARS else 10
    bars = [
        Bar(a + 1, b, sum(c for face, c in counts.items() if a < face <= b), n * (b - a) / sides)
        for a, b in pairwise(sides * i // groups for i in range(groups + 1))
    ]
    enough = all(bar.expected >= _FEWEST_IN_A_BAR for bar in bars)
    uneven = chi_square((bar.count, bar.expected) for bar in bars) if enough else None
    return Luck(sides, n, sum(faces) / n, bars, _as_far(sum(faces), n, sides), uneven)


def chi_square(counted_and_expected: Iterable[tuple[int, float]]) -> float:
    """The p-value of Pearson's test."""
    terms = [(count - expected) ** 2 / expected for count, expected in counted_and_expected]
    half, freedom = sum(terms) / 2, len(terms) - 1
    if not half:
        return 1.0
    # The upper tail is a finite sum, for a whole number of degrees of freedom.
    powers = [k + freedom % 2 / 2 for k in range(freedom // 2)]
    tail = sum(exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return tail + (erfc(sqrt(half)) if freedom % 2 else 0)


def _as_far(total: int, n: int, sides: int) -> float:
    low = min(total, n * (sides + 1) - total)
    if n > _WORKED_EXACTLY:
        distance = n * (sides + 1) / 2 - low - 0.5
        return min(1.0, erfc(distance / sqrt(n * (sides**2 - 1) / 6)))
    # The ways to throw at most `low`, by inclusion and exclusion of dice that show too much.
    ways: int = sum(
        (-1) ** k * comb(n, k) * comb(low - k * sides, n) for k in range((low - n) // sides + 1)
    )
    return min(1.0, float(2 * ways / sides**n))
