"""The hex map, laid out as a board to be drawn."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import cos, dist, radians, sin, sqrt
from statistics import fmean
from typing import get_args

import msgspec

from bot.engine.board import LIVERIES, Area, Box, Chart, Label, Outline, Point, Projection, Site
from bot.engine.map_key import key_spots, specimens
from bot.engine.view import Flag, Tally, View
from bot.games.punic_wars.hexmap import (
    Grid,
    Hex,
    HexMap,
    Hexside,
    Region,
    Settlement,
    Size,
    neighbours,
)

HEIGHT = 68
"""Of a hex, in pixels."""
RADIUS = HEIGHT / sqrt(3)
MARGIN = 14
KM_PER_DEGREE = 111.2

# The key lies in the Bay of Biscay. Its template letters a caption beside each of these spots.
KEY = Box(28, 28, 470, 306)
KEY_SPOTS = {
    **key_spots(army=113, garrison=150, fleet=178, march=206, voyage=230, retreat=254, battle=282),
    "town": (250.0, 104.0),
    "city": (271.0, 104.0),
    "major city": (296.0, 104.0),
    "chief": (260.0, 134.0),
    "siege": (292.0, 134.0),
}
KEY_SITES = {"town": 1, "city": 2, "major city": 3, "chief": 1, "siege": 1}
SPECIMENS = specimens(
    army=12,
    fleet=5,
    flags=(Flag("city", "carthage"), Flag("major city", "rome"), Flag("siege", "rome", True)),
)

# fmt: off
# Groups of regions that `map` shows by name.
THEATERS = {
    ("Italy", "Italia"): (
        "Cisalpina", "Etruria", "Umbria", "Latium", "Campania", "Samnium", "Apulia", "Lucania",
        "Bruttium",
    ),
    ("North Italy",): ("Cisalpina", "Etruria", "Umbria", "Latium"),
    ("South Italy",): ("Latium", "Campania", "Samnium", "Apulia", "Lucania", "Bruttium"),
    ("Spain", "Iberia"): (
        "Hispania", "Gades", "Tartessus", "Nova Carthago", "Saguntum", "Tarraconensis",
    ),
    ("Gaul",): ("Gallia", "Narbonensis", "Massilia", "Cisalpina"),
    ("Sicily",): ("Sicilia", "Syracusa"),
    ("Islands",): ("Sicilia", "Syracusa", "Sardinia", "Corsica"),
    ("Africa",): ("Carthago", "Massylii"),
    ("Numidia",): ("Massylii", "Massasylii"),
}
# fmt: on


@lru_cache(maxsize=8)
def board(hexmap: HexMap) -> Chart:
    grid = hexmap.grid
    projection = _projection(grid)
    hexes = sorted({*hexmap.region_of, *hexmap.sea})
    width = round(2 * MARGIN + (1.5 * grid.columns + 0.5) * RADIUS)
    sites = {town.hex: _site(town, hexmap, projection) for town in hexmap.settlements}
    ferries = [(centre(here), centre(there)) for here, there in hexmap.ferries]
    return Chart(
        template="punic-wars/board.svg.j2",
        context=_terrain(hexmap, hexes) | {"ferries": ferries},
        width=width,
        height=round(2 * MARGIN + (grid.rows + 0.5) * HEIGHT),
        coastline="mediterranean-land.geojson",
        projection=projection,
        liveries=LIVERIES,
        spots={hex: centre(hex) for hex in hexes} | KEY_SPOTS,
        reach=HEIGHT * 0.42,
        sites=sites
        | {
            spot: Site("", KEY_SPOTS[spot], rank, chief=spot == "chief")
            for spot, rank in KEY_SITES.items()
        },
        numbers={hex: Label(hex, _near(hex, (0, -26), (0, 26)), 10) for hex in hexes},
        areas={region.name: _area(region, hexmap) for region in hexmap.regions},
        waters=tuple(Label(water.name, _near(water.hex, (0, -9)), 22) for water in hexmap.waters),
        printed=tuple(Box.around(Box.of(ferry).centre, 14, 14) for ferry in ferries),
        cartouche=Box(width - 356, 28, width - 28, 227),
        key=KEY,
        specimens=SPECIMENS,
        cells={hex: corners(hex) for hex in hexes},
        open_sea=hexmap.sea,
        theaters=_theaters(hexmap),
        tallies=_tallies,
    )


class _Revenue(msgspec.Struct):
    side: str
    revenue: int
    opening_revenue: int


class _Revenues(msgspec.Struct):
    """What the score needs of a view's sheet, which may be a struct or its JSON."""

    sides: list[_Revenue]


def _tallies(view: View) -> list[Tally]:
    """Rule 14.3: the growth of revenue decides a war that runs its course, so it comes first."""
    sides = msgspec.convert(view.sheet, _Revenues, from_attributes=True).sides if view.sheet else []
    growth = [Tally("Growth", x.side, x.revenue - x.opening_revenue, signed=True) for x in sides]
    return [*growth, *view.tallies]


def _theaters(hexmap: HexMap) -> dict[str, tuple[Hex, ...]]:
    """A name that a region shares with a settlement is left to mean the settlement."""
    regions = {
        name: region.hexes
        for region in hexmap.regions
        for name in (region.name, *region.aliases)
        if region.name not in hexmap.settlement_named
    }
    towns = {name: tuple(t.hex for t in found) for name, found in hexmap.settlements_in.items()}
    return regions | {
        name: hexes
        for names, members in THEATERS.items()
        if (hexes := tuple(hex for member in members for hex in towns.get(member, ())))
        for name in names
    }


def centre(hex: Hex) -> Point:
    column, row = int(hex[:2]), int(hex[2:])
    return (
        MARGIN + (1.5 * column - 0.5) * RADIUS,
        MARGIN + (row - column % 2 / 2) * HEIGHT,
    )


def corners(hex: Hex) -> Outline:
    """Clockwise, so that the side facing the nth neighbour starts at the nth corner."""
    angles = map(radians, range(-120, 240, 60))
    return _near(hex, *((RADIUS * cos(angle), RADIUS * sin(angle)) for angle in angles))


@lru_cache(maxsize=8192)  # So that the boards of scenario files share their points.
def _near(hex: Hex, *offsets: Point) -> tuple[Point, ...]:
    x, y = centre(hex)
    return tuple((x + across, y + down) for across, down in offsets)


def _projection(grid: Grid) -> Projection:
    down = KM_PER_DEGREE * HEIGHT / grid.km
    across = down * cos(radians(grid.standard_parallel))
    x, y = centre("0101")
    return Projection(grid.west - x / across, grid.north + y / down, across, down)


def _site(settlement: Settlement, hexmap: HexMap, projection: Projection) -> Site:
    """At its real place, drawn in from the hexside far enough to leave no doubt of its hex."""
    (x, y), (real_x, real_y) = centre(settlement.hex), projection(settlement.lon, settlement.lat)
    rank = get_args(Size).index(settlement.size) + 1
    # A ferry needs the room between two hexes for itself.
    has_ferry = any(settlement.hex in hexside for hexside in hexmap.ferries)
    furthest = HEIGHT / (4 if has_ferry else 2) - 3 - 3 * rank
    share = furthest / max(furthest, dist((x, y), (real_x, real_y)))
    at = x + (real_x - x) * share, y + (real_y - y) * share
    chief = hexmap.region_of[settlement.hex].chief == settlement.name
    return Site(settlement.name, at, rank, chief=chief)


def _area(region: Region, hexmap: HexMap) -> Area:
    """Its name goes near the middle, and off mountains and other regions if it can."""
    xs, ys = zip(*map(centre, region.hexes), strict=True)
    middle = fmean(xs), fmean(ys)
    foreign = [centre(hex) for hex in _fringe(region) if hex in hexmap.region_of]
    half = 5 * len(region.name) + 8

    def awkwardness(hex: Hex, x: float, y: float) -> float:
        ends = (x - half, y), (x + half, y)
        trespasses = sum(dist(end, other) < HEIGHT / 2 for end in ends for other in foreign)
        return dist((x, y), middle) + HEIGHT * (trespasses + (hex in hexmap.mountains) * 0.7)

    ranked = sorted(
        (awkwardness(hex, *point), point)
        for hex in region.hexes
        for point in _near(hex, (0, -9), (0, 9), (0, 24), (-18, -9), (18, -9), (-18, 9), (18, 9))
    )
    size = min(13 + len(region.hexes) // 6, 20)
    label = Label(region.name, tuple(point for _, point in ranked), size)
    return Area((*map(corners, region.hexes), *_headlands(region, hexmap)), label, region.value)


def _fringe(region: Region) -> set[Hex]:
    return {near for hex in region.hexes for near in neighbours(hex)} - set(region.hexes)


def _headlands(region: Region, hexmap: HexMap) -> Iterator[Outline]:
    """The sixths of sea hexes nearest a region, so that no cape is left out of its tint."""
    for hex in sorted(hexmap.sea & _fringe(region)):
        shores = [hexmap.region_of.get(near) for near in neighbours(hex)]
        for side in range(6):
            if (shores[side] or shores[side - 1] or shores[side - 5]) is region:
                yield (centre(hex), *_edge(hex, side))


def _terrain(hexmap: HexMap, hexes: list[Hex]) -> dict[str, object]:
    region_of = hexmap.region_of
    hexsides = {(min(a, b), max(a, b)): (a, b) for a in hexes for b in neighbours(a)}.values()
    return {
        "hexsides": _edges(hexsides),
        "borders": _edges(
            (a, b)
            for a, b in hexsides
            if region_of.get(a) is not region_of.get(b) and not {a, b} & hexmap.sea
        ),
        "all_sea_hexsides": _edges(hexmap.all_sea_hexsides),
        "in_play": [corners(hex) for hex in hexes],
        "coast": [corners(hex) for hex in sorted(hexmap.coast)],
        "mountains": [centre(hex) for hex in sorted(hexmap.mountains - hexmap.alps)],
        "alps": [centre(hex) for hex in sorted(hexmap.alps)],
        "radius": RADIUS,
        "km": hexmap.grid.km,
    }


def _edges(hexsides: Iterable[Hexside]) -> list[Outline]:
    return [_edge(here, neighbours(here).index(there)) for here, there in hexsides]


def _edge(hex: Hex, side: int) -> Outline:
    return (corners(hex) * 2)[side : side + 2]
