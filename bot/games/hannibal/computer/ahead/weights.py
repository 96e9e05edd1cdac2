"""How much each thing counts, which depends on how long the war has yet to run.

Late in a war, cities are all that will be counted. Even early on a unit is worth less than a point
of recruiting limit, which replaces it. The figures were found by play against the easy player.
"""

from typing import NamedTuple


class Weights(NamedTuple):
    unit: float
    """What a unit is worth, where a point of recruiting limit is worth one."""
    reply: float
    """How much the enemy's best reply counts. Until the last year, some of it can be undone."""
    next_turn: float
    """What a raid that will be in reach next turn is worth now."""
    stopped: float
    """The share of its next raid that an army loses by being beaten."""
    station: float
    """How much it counts that an area lies well for the years after that."""


_BY_YEARS_LEFT = {
    0: Weights(unit=0.15, reply=0.8, next_turn=0, stopped=0.3, station=2),
    1: Weights(unit=0.4, reply=0.4, next_turn=0.5, stopped=0.35, station=1.3),
    2: Weights(unit=0.65, reply=0.45, next_turn=0.35, stopped=0.35, station=2.3),
    3: Weights(unit=0.6, reply=0.45, next_turn=0.3, stopped=0.55, station=1.2),
    4: Weights(unit=0.6, reply=0.45, next_turn=0.3, stopped=0.7, station=0.6),
}


def with_years_left(years: int) -> Weights:
    return _BY_YEARS_LEFT[min(years, max(_BY_YEARS_LEFT))]
