"""What the computer knows of a map before any piece is on it."""

from collections.abc import Iterator
from functools import lru_cache

from bot.engine.routes import Exits, explore
from bot.games.hannibal.areas import AreaMap

_DECAY = 0.85
"""How much of a prize's pull is left for each action point on the way to it."""
_DELAY = 2
"""Added to the cost of a voyage, for the trouble of finding ships."""
_EMBARKING = 1 + _DELAY
_FAR = 99


class Distances:
    """Action points between any two areas, were nobody in the way."""

    def __init__(self, board: AreaMap) -> None:
        self._board = board
        self.land = {area: self._from(area, self._roads) for area in board.area}
        self.any = {area: self._from(area, self._roads_and_lanes) for area in board.area}
        self._with_ships = {
            area: {
                to: cost if cost == self.land[area][to] else cost - _DELAY
                for to, cost in costs.items()
            }
            for area, costs in self.any.items()
        }
        self._nearest = [
            {
                area: sorted((cost, to) for to, cost in costs.items())
                for area, costs in table.items()
            }
            for table in (self.land, self._with_ships)
        ]
        self.pull = {
            area: {to: _DECAY**cost for to, cost in costs.items()}
            for area, costs in self.any.items()
        }

    def between(self, *, by_sea: bool) -> dict[str, dict[str, int]]:
        """By land alone or, for an army that has the ships, by sea where that is shorter."""
        return self._with_ships if by_sea else self.land

    def nearest(self, start: str, *, by_sea: bool = False) -> list[tuple[int, str]]:
        """Every area and its distance, the nearest first."""
        return self._nearest[by_sea][start]

    def _from(self, start: str, exits: Exits) -> dict[str, int]:
        found = {path[-1]: cost for cost, path in explore(start, exits)}
        return {area: found.get(area, _FAR) for area in self._board.area}

    def _roads(self, area: str) -> Iterator[tuple[str, int]]:
        return ((to, route.cost) for to, route in self._board.land[area].items())

    def _roads_and_lanes(self, place: str) -> Iterator[tuple[str, int]]:
        """The water off an area is a place of its own, which costs something to take to."""
        area = place.removeprefix("off ")
        if area == place:
            yield from self._roads(area)
            yield f"off {area}", _EMBARKING
        else:
            yield from ((f"off {to}", route.cost) for to, route in self._board.sea[area].items())
            yield area, 1


distances = lru_cache(maxsize=8)(Distances)
