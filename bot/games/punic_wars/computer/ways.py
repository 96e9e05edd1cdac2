"""How far it is from a place to every other, and how dangerous, with no enemy in the way."""

from functools import lru_cache
from typing import NamedTuple

from bot.dice.rolls import net
from bot.engine.routes import explore
from bot.games.punic_wars import atlas, voyages
from bot.games.punic_wars.data import Data
from bot.games.punic_wars.hexmap import Hex

_KEPT = 256
_OPEN_SEA = 2


class Passage(NamedTuple):
    empty: int
    """Its cost in movement points with no troops aboard."""
    laden: int
    peril: int
    """What it adds to the attrition roll."""

    def crossings(self, moves: int) -> int:
        """How many loads can be landed, going back empty for each."""
        return (moves + self.empty) // (self.laden + self.empty)


@lru_cache(_KEPT)
def passages(data: Data, start: Hex) -> dict[Hex, Passage]:
    """To every other coast. The referee's own course is never dearer and more perilous."""
    return {
        path[-1]: Passage(
            voyages.cost_of(data, len(path) - 1, troops=0),
            voyages.cost_of(data, len(path) - 1, troops=1),
            net(voyages.perils(data, path)),
        )
        for cost, path in explore(start, atlas.oversea(data, _OPEN_SEA))
        if cost and path[-1] in data.map.coast
    }


@lru_cache(_KEPT)
def beyond_the_alps(data: Data, start: Hex) -> atlas.Hexes:
    """The land that can be reached only through them."""
    this_side = atlas.by_land(data, start, data.map.alps)
    return frozenset(atlas.by_land(data, start).keys() - this_side.keys())
