"""Distances and routes. The map never changes, so each is worked out once and remembered."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import pairwise, takewhile
from typing import Concatenate, ParamSpec, TypeVar
from weakref import ref

from bot.engine.routes import Exits, Path, explore
from bot.games.punic_wars.data import Data
from bot.games.punic_wars.hexmap import Hex, Settlement

P = ParamSpec("P")
T = TypeVar("T")
Hexes = frozenset[Hex]
NOWHERE: Hexes = frozenset()

_MAPS_KEPT = 32
_CHARTS_KEPT = 512
_SEARCHES_KEPT = 64
# How far out of its way a route goes to avoid a hex that it shuns.
_SHUNNED = 100


def _remembered(
    most: int,
) -> Callable[[Callable[Concatenate[Data, P], T]], Callable[Concatenate[Data, P], T]]:
    """As `lru_cache`, which would keep alive the data of every scenario file in its keys."""

    def decorate(find: Callable[Concatenate[Data, P], T]) -> Callable[Concatenate[Data, P], T]:
        kept: Callable[..., T] = lru_cache(most)(lambda held, *a, **k: find(held(), *a, **k))
        return lambda data, /, *a, **k: kept(ref(data), *a, **k)

    return decorate


@_remembered(_MAPS_KEPT)
def roads(data: Data) -> dict[Hex, dict[Hex, int]]:
    """Rule 7.3: what each step by land costs."""
    hexmap, costs = data.map, data.costs.movement

    def cost(here: Hex, there: Hex) -> int:
        if hexmap.is_ferry(here, there):
            return costs.ferry
        return costs.mountain if there in hexmap.mountains else costs.clear

    return {here: {to: cost(here, to) for to in ways} for here, ways in hexmap.by_land.items()}


@_remembered(_CHARTS_KEPT)
def by_land(data: Data, start: Hex, barred: Hexes = NOWHERE) -> dict[Hex, int]:
    """The movement points to every hex that an army can reach, nearest first."""
    return {path[-1]: cost for cost, path in explore(start, overland(data, barred))}


@_remembered(_CHARTS_KEPT)
def by_sea(data: Data, start: Hex) -> dict[Hex, int]:
    """The hexes of sailing to every coast, nearest first."""
    paths = explore(start, oversea(data))
    return {path[-1]: hexes for hexes, path in paths if path[-1] in data.map.coast}


@_remembered(_CHARTS_KEPT)
def settlements_within(data: Data, start: Hex, moves: int) -> tuple[Settlement, ...]:
    """Those that can be taken in this war, within a march of so many MP, nearest first."""
    near = takewhile(lambda found: found[0] <= moves, explore(start, overland(data)))
    return tuple(data.prizes[path[-1]] for _, path in near if path[-1] in data.prizes)


@_remembered(_CHARTS_KEPT)
def watch(data: Data, station: Hex) -> Hexes:
    """Rule 10.4: the hexes within a fleet's reach, by water."""
    reach = data.costs.sea.intercept_range
    near = takewhile(lambda found: found[0] <= reach, explore(station, oversea(data)))
    return frozenset(path[-1] for _, path in near)


def road(
    data: Data, stops: Path, alps: int = 0, barred: Hexes = NOWHERE, shunned: Hexes = NOWHERE
) -> Path | None:
    """Through each stop in turn. It goes `alps` out of its way to avoid a hex of the Alps."""
    return _through(stops, lambda start: _roads_from(data, start, alps, barred, shunned))


def course(data: Data, stops: Path, open_sea: int = 0, shunned: Hexes = NOWHERE) -> Path | None:
    """Through each stop in turn. It goes `open_sea` out of its way to avoid a hex of that."""
    return _through(stops, lambda start: _courses_from(data, start, open_sea, shunned))


def _through(stops: Path, paths_from: Callable[[Hex], dict[Hex, Path]]) -> Path | None:
    whole = stops[:1]
    for here, there in pairwise(stops):
        if not (leg := paths_from(here).get(there)):
            return None
        whole += leg[1:]
    return whole


# A leader's choices ask for the way to every hex, so one search from his own serves them all.
@_remembered(_SEARCHES_KEPT)
def _roads_from(
    data: Data, start: Hex, alps: int, barred: Hexes, shunned: Hexes
) -> dict[Hex, Path]:
    return {path[-1]: path for _, path in explore(start, overland(data, barred, alps, shunned))}


@_remembered(_SEARCHES_KEPT)
def _courses_from(data: Data, start: Hex, open_sea: int, shunned: Hexes) -> dict[Hex, Path]:
    return {path[-1]: path for _, path in explore(start, oversea(data, open_sea, shunned))}


def overland(data: Data, barred: Hexes = NOWHERE, alps: int = 0, shunned: Hexes = NOWHERE) -> Exits:
    steps, peaks = roads(data), data.map.alps

    def exits(here: Hex) -> Iterator[tuple[Hex, int]]:
        for there, cost in steps[here].items():
            if there not in barred:
                yield there, cost + alps * (there in peaks) + _SHUNNED * (there in shunned)

    return exits


def oversea(data: Data, open_sea: int = 0, shunned: Hexes = NOWHERE) -> Exits:
    steps, sea = data.map.by_sea, data.map.sea

    def exits(here: Hex) -> Iterator[tuple[Hex, int]]:
        for there in steps[here]:
            yield there, 1 + open_sea * (there in sea) + _SHUNNED * (there in shunned)

    return exits
