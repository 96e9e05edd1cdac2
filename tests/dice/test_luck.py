from itertools import product

import pytest

from bot.dice.luck import chi_square, measure


@pytest.mark.parametrize(
    ("statistic", "cells"), [(3.841, 2), (5.991, 3), (11.070, 6), (124.34, 101)]
)
def test_the_five_percent_points_of_chi_square(statistic, cells):
    terms = [(0, statistic), *[(1, 1)] * (cells - 1)]
    assert chi_square(terms) == pytest.approx(0.05, abs=0.0001)


@pytest.mark.parametrize("faces", [(6, 6, 6, 6), (1, 2, 1, 3), (3, 4, 3, 4), (6, 5, 2, 4)])
def test_the_chance_of_straying_so_far_agrees_with_enumeration(faces):
    throws = list(product(range(1, 7), repeat=4))
    as_far = sum(abs(sum(throw) - 14) >= abs(sum(faces) - 14) for throw in throws)
    assert measure(faces, 6).as_far == pytest.approx(as_far / len(throws))


def test_the_normal_curve_takes_over_smoothly():
    hundred = [4] * 90 + [3] * 10
    more = measure([*hundred, 3, 4], 6)
    assert more.as_far == pytest.approx(measure(hundred, 6).as_far, rel=0.1)


def test_an_average_total_can_still_be_uneven():
    luck = measure([1, 6] * 30, 6)
    assert luck.as_far == 1
    assert luck.as_uneven < 1e-9


def test_a_large_die_is_counted_in_bands():
    bars = measure([1, 2, 25], 25).bars
    assert (bars[0].count, bars[-1].count, bars[-1].high) == (2, 1, 25)
    assert sum(bar.expected for bar in bars) == pytest.approx(3)
