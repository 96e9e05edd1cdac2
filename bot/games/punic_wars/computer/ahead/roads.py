"""What a march costs among the enemy's armies, estimated without searching the map again."""

from functools import lru_cache
from itertools import takewhile

from bot.engine.routes import Path, explore
from bot.games.punic_wars import atlas
from bot.games.punic_wars.computer.ahead.sites import Sites
from bot.games.punic_wars.data import Data
from bot.games.punic_wars.hexmap import Hex

_KEPT = 1 << 12
_LONGEST_DETOUR = 8


def cost(data: Data, sites: Sites, start: Hex, goal: Hex, troops: int) -> int | None:
    """With a detour round each army that would stop so many troops. None, if there is no way."""
    if not (path := _path(data, start, goal)):
        return None
    moves = atlas.by_land(data, start)[goal]
    for n, hex in enumerate(path[1:-1], start=1):
        if hex in sites and sites[hex].theirs.field * data.costs.movement.overrun > troops:
            if (detour := _detour(data, *path[n - 1 : n + 2])) is None:
                return None
            moves += detour
    return moves


def towards(data: Data, start: Hex, goal: Hex, moves: int) -> Hex:
    """The last hex of the road that can be reached with so many moves, but not in the Alps."""
    costs, path = atlas.by_land(data, start), _path(data, start, goal) or ()
    halts = (hex for hex in reversed(path) if costs[hex] <= moves and hex not in data.map.alps)
    return next(halts, start)


@lru_cache(_KEPT)
def _path(data: Data, start: Hex, goal: Hex) -> Path | None:
    """Traced back from the costs, which are remembered for more places than the routes are."""
    costs, roads, path = atlas.by_land(data, start), atlas.roads(data), [goal]
    if goal not in costs:
        return None
    while (hex := path[-1]) != start:
        path.append(next(x for x in roads[hex] if costs[x] + roads[x][hex] == costs[hex]))
    return tuple(reversed(path))


@lru_cache(_KEPT)
def _detour(data: Data, before: Hex, barred: Hex, after: Hex) -> int | None:
    """What it adds to a march to go round a hex, if there is a way."""
    direct = atlas.roads(data)[before][barred] + atlas.roads(data)[barred][after]
    found = explore(before, atlas.overland(data, frozenset({barred})))
    near = takewhile(lambda each: each[0] <= direct + _LONGEST_DETOUR, found)
    return next((cost - direct for cost, path in near if path[-1] == after), None)
