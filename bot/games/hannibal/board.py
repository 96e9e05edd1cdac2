"""The map of areas and routes, laid out as a board to be drawn."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from math import cos, dist, pi, sin

import msgspec

from bot.engine.board import (
    LIVERIES,
    Area,
    Board,
    Box,
    Chart,
    Label,
    Outline,
    Point,
    Projection,
    Site,
    between,
    curve,
)
from bot.engine.map_key import key_spots, specimens
from bot.engine.view import Flag
from bot.games.hannibal import areas, geography
from bot.games.hannibal.battle_board import BATTLE_BOARD
from bot.games.hannibal.data import Data

PROJECTION = Projection(west=-9.85, north=47.1, across=77, down=100)
WIDTH, HEIGHT = 2600, 1270
PEAK_SPACING = 21
DISTRICT = 190
"""How far from an area the land is tinted for its holder, at most."""
BENDS = {
    (kind, *ends): tuple(PROJECTION(*bend) for bend in bends)
    for kind, ways in (("voyage", geography.SEA_LANES), ("march", geography.COAST_ROADS))
    for pair, line in ways.items()
    for ends, bends in ((pair, line), (pair[::-1], line[::-1]))
}

# The key lies in the Bay of Biscay. Its template letters a caption beside each of these spots.
KEY = Box(28, 28, 508, 312)
KEY_SPOTS = {
    **key_spots(army=113, garrison=150, fleet=179, march=209, voyage=233, retreat=257, battle=286),
    "country": (254.0, 104.0),
    "town": (273.0, 104.0),
    "city": (295.0, 104.0),
    "capital": (321.0, 104.0),
    "blockade": (292.0, 159.0),
}
KEY_SITES = {"country": 0, "town": 1, "city": 2, "capital": 3, "blockade": 1}
SPECIMENS = specimens(
    army=15,
    fleet=4,
    flags=(Flag("city", "carthage"), Flag("capital", "rome"), Flag("blockade", "rome", True)),
)


def board(data: Data, name: str) -> Board:
    if name == "battle":
        return BATTLE_BOARD
    return _chart(msgspec.json.encode(data.map))


@lru_cache(maxsize=8)
def _chart(encoded: bytes) -> Chart:
    """One for all the scenarios that share a map, which is encoded so that it can be a key."""
    area_map = msgspec.json.decode(encoded, type=areas.AreaMap)
    sites = {area.name: _site(area) for area in area_map.areas}
    routes = {
        way: [curve(sites[a].at, BENDS.get((_arrow(way), a, b), ()), sites[b].at) for a, b in pairs]
        for way, pairs in area_map.routes.items()
    }
    # A route's cost is printed halfway along it, unless that is 1.
    tolls = [
        (between(line[len(line) // 2 - 1], line[len(line) // 2], 0.5), area_map.costs[way])
        for way, lines in routes.items()
        for line in lines
        if area_map.costs[way] != 1
    ]
    marks = [site.at for site in sites.values()] + [at for at, _ in tolls]
    return Chart(
        template="hannibal/board.svg.j2",
        context={
            "routes": routes,
            "costs": area_map.costs,
            "peaks": [peak for peak in _peaks() if min(dist(peak[0], at) for at in marks) > 24],
        },
        width=WIDTH,
        height=HEIGHT,
        coastline="mediterranean-land.geojson",
        projection=PROJECTION,
        liveries=LIVERIES,
        spots={name: site.at for name, site in sites.items()} | KEY_SPOTS,
        bends=BENDS | _retreats(area_map),
        reach=42,
        sites=sites | {spot: Site("", KEY_SPOTS[spot], rank) for spot, rank in KEY_SITES.items()},
        areas={
            name: Area((_projected(outline),), Label(name, _projected(lettering), 26))
            for name, (outline, lettering) in geography.THEATERS.items()
        },
        waters=tuple(Label(name, _projected([at]), 22) for name, at in geography.WATERS.items()),
        printed=(),
        costs=tuple(Label(str(cost), (at,), 11) for at, cost in tolls),
        routes=tuple(line for lines in routes.values() for line in lines),
        cartouche=Box(WIDTH - 356, 28, WIDTH - 28, 206),
        key=KEY,
        specimens=SPECIMENS,
        districts=_districts(area_map, sites),
        theaters=_theaters(area_map),
        related=(BATTLE_BOARD,),
    )


def _retreats(area_map: areas.AreaMap) -> dict[tuple[str, str, str], Outline]:
    """A retreat follows the road if there is one, and otherwise the sea lane."""
    return {
        ("retreat", here, there): bends
        for (kind, here, there), bends in BENDS.items()
        if (kind == "march") == (there in area_map.land.get(here, ()))
    }


def _theaters(area_map: areas.AreaMap) -> dict[str, list[str]]:
    theaters = {
        name: [area.name for area in area_map.areas if area.theater == name]
        for name in geography.THEATERS
    }
    parts = {
        name: [a for a in part if a in area_map.area] for name, part in geography.PARTS.items()
    }
    return theaters | parts


def _districts(area_map: areas.AreaMap, sites: dict[str, Site]) -> dict[str, tuple[Outline, ...]]:
    """Each area's share of its theater: the land that is near it, and nearer to no other."""
    centres = [
        (area, at)
        for area in area_map.areas
        for at in (sites[area.name].at, *_projected(geography.OUTLYING.get(area.name, ())))
    ]
    districts: dict[str, tuple[Outline, ...]] = {area.name: () for area in area_map.areas}
    for area, (x, y) in centres:
        rivals = [at for other, at in centres if other.theater == area.theater and at != (x, y)]
        angles = (pi * n / 12 for n in range(24))
        rivals += [(x + 2 * DISTRICT * cos(a), y + 2 * DISTRICT * sin(a)) for a in angles]
        outline = _projected(geography.THEATERS[area.theater][0])
        for rival in rivals:
            outline = tuple(_nearer(outline, (x, y), rival))
        districts[area.name] += (outline,) if outline else ()
    return {name: outlines for name, outlines in districts.items() if outlines}


def _nearer(outline: Outline, here: Point, rival: Point) -> Iterator[Point]:
    """The part of a polygon that is nearer to one point than to another."""
    for a, b in pairwise((*outline, *outline[:1])):
        lead_a, lead_b = (dist(at, rival) ** 2 - dist(at, here) ** 2 for at in (a, b))
        if lead_a >= 0:
            yield a
        if (lead_a >= 0) != (lead_b >= 0):
            yield between(a, b, lead_a / (lead_a - lead_b))


def _arrow(way: areas.Way) -> str:
    return "voyage" if way in areas.SEA_WAYS else "march"


def _site(area: areas.Area) -> Site:
    at = PROJECTION(*geography.DISPLACED.get(area.name, (area.lon, area.lat)))
    if not (city := area.city):
        return Site(area.name, at, 0, f"· {area.recruits} ·" if area.recruits else "")
    rank = 1 + city.size // 3
    return Site(area.name, at, rank, f"{city.size}·{area.recruits}·{city.fortress}")


def _peaks() -> Iterator[tuple[Point, bool]]:
    """Zigzagging along each range, and whether there is snow on them."""
    for name, ridge in geography.RANGES.items():
        for start, end in pairwise(_projected(ridge)):
            count = round(dist(start, end) / PEAK_SPACING)
            for n in range(count):
                x, y = between(start, end, n / count)
                yield (x + n % 3 * 6 - 6, y + n % 2 * 16 - 8), name.endswith("Alps")


def _projected(line: geography.Line) -> tuple[Point, ...]:
    return tuple(PROJECTION(lon, lat) for lon, lat in line)
