from collections import Counter

import pytest

from bot.dice.luck import chi_square
from bot.dice.stream import Stream


def stream():
    return Stream(bytes(range(32)), b"a seeded request")


@pytest.mark.parametrize(("sides", "rolls"), [(6, 1_000_000), (7, 20_000), (100, 20_000)])
def test_faces_are_even(sides, rolls):
    counts = Counter(map(stream(), [sides] * rolls))
    assert sorted(counts) == list(range(1, sides + 1))
    assert chi_square((count, rolls / sides) for count in counts.values()) > 0.001


def test_words_that_would_favour_low_faces_are_skipped():
    """With these sides, a plain remainder would fall in the first third half of the time."""
    third, draw = 2**30, stream()
    counts = Counter((draw(3 * third) - 1) // third for _ in range(9000))
    assert chi_square((counts[n], 3000) for n in range(3)) > 0.001
