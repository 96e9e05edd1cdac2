"""The hex map, laid out as a board to be drawn."""

from collections.abc import Iterable
from functools import cache
from math import cos, dist, radians, sin, sqrt
from statistics import fmean
from typing import get_args

from bot.engine.board import Area, Board, Box, Label, Livery, Outline, Point, Projection, Site
from bot.engine.view import Arrow, Clash, Counter, Flag, View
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

LIVERIES = {
    "rome": Livery(colour="#a8231f", tint="#e0452f", shape="square"),
    "carthage": Livery(colour="#3f3189", tint="#6a55d8", shape="round"),
}

# The key lies in the Bay of Biscay. Its template letters a caption beside each of these spots.
KEY = Box(28, 28, 470, 306)
KEY_SPOTS = {
    "army": (72.0, 112.0),
    "garrison": (72.0, 150.0),
    "fleet": (72.0, 178.0),
    "march": (44.0, 206.0),
    "march end": (118.0, 206.0),
    "voyage": (44.0, 230.0),
    "voyage end": (118.0, 230.0),
    "retreat": (44.0, 254.0),
    "retreat end": (118.0, 254.0),
    "battle": (72.0, 282.0),
    "town": (254.0, 104.0),
    "city": (272.0, 104.0),
    "major city": (295.0, 104.0),
    "siege": (276.0, 134.0),
}
KEY_SITES = {"town": 1, "city": 2, "major city": 3, "siege": 1}
SPECIMENS = View(
    title="",
    counters=(
        Counter("army", "carthage", "army", 12, "Hannibal", 3),
        Counter("garrison", "rome", "garrison", 2),
        Counter("fleet", "rome", "fleet", 5),
    ),
    flags=(Flag("city", "carthage"), Flag("major city", "rome"), Flag("siege", "rome", True)),
    arrows=(
        Arrow("carthage", "march", ("march", "march end")),
        Arrow("rome", "voyage", ("voyage", "voyage end")),
        Arrow("rome", "retreat", ("retreat", "retreat end")),
    ),
    clashes=(Clash("battle"),),
)


@cache
def board(hexmap: HexMap) -> Board:
    grid = hexmap.grid
    projection = _projection(grid)
    hexes = sorted({*hexmap.region_of, *hexmap.sea})
    width = round(2 * MARGIN + (1.5 * grid.columns + 0.5) * RADIUS)
    return Board(
        template="punic-wars/board.svg.j2",
        context=_terrain(hexmap, hexes),
        width=width,
        height=round(2 * MARGIN + (grid.rows + 0.5) * HEIGHT),
        coastline="mediterranean-land.geojson",
        projection=projection,
        liveries=LIVERIES,
        spots={hex: centre(hex) for hex in hexes} | KEY_SPOTS,
        reach=HEIGHT * 0.42,
        sites={town.hex: _site(town, projection) for town in hexmap.settlements}
        | {spot: Site("", KEY_SPOTS[spot], rank) for spot, rank in KEY_SITES.items()},
        numbers={hex: Label(hex, _near(hex, (0, -26), (0, 26))) for hex in hexes},
        areas={region.name: _area(region, hexmap) for region in hexmap.regions},
        waters=tuple(Label(water.name, _near(water.hex, (0, -9))) for water in hexmap.waters),
        cartouche=Box(width - 372, 28, width - 28, 206),
        key=KEY,
        specimens=SPECIMENS,
    )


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


def _near(hex: Hex, *offsets: Point) -> tuple[Point, ...]:
    x, y = centre(hex)
    return tuple((x + across, y + down) for across, down in offsets)


def _projection(grid: Grid) -> Projection:
    down = KM_PER_DEGREE * HEIGHT / grid.km
    across = down * cos(radians(grid.standard_parallel))
    x, y = centre("0101")
    return Projection(grid.west - x / across, grid.north + y / down, across, down)


def _site(settlement: Settlement, projection: Projection) -> Site:
    """At its real place, drawn in from the hexside far enough to leave no doubt of its hex."""
    (x, y), (real_x, real_y) = centre(settlement.hex), projection(settlement.lon, settlement.lat)
    rank = get_args(Size).index(settlement.size) + 1
    furthest = HEIGHT / 2 - 3 - 3 * rank
    share = furthest / max(furthest, dist((x, y), (real_x, real_y)))
    return Site(settlement.name, (x + (real_x - x) * share, y + (real_y - y) * share), rank)


def _area(region: Region, hexmap: HexMap) -> Area:
    """Its name goes as near the middle as there is room, and inland for choice."""
    xs, ys = zip(*map(centre, region.hexes), strict=True)
    middle = fmean(xs), fmean(ys)
    ranked = sorted(
        (dist(point, middle) + HEIGHT / 2 * (hex in hexmap.coast), point)
        for hex in region.hexes
        for point in _near(hex, (0, -9), (0, 9), (0, 24), (-18, -9), (18, -9), (-18, 9), (18, 9))
    )
    label = Label(region.name, tuple(point for _, point in ranked))
    return Area(tuple(map(corners, region.hexes)), label, region.value)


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
        "ferries": [(centre(a), centre(b)) for a, b in hexmap.ferries],
        "in_play": [corners(hex) for hex in hexes],
        "coast": [corners(hex) for hex in sorted(hexmap.coast)],
        "mountains": [centre(hex) for hex in sorted(hexmap.mountains - hexmap.alps)],
        "alps": [centre(hex) for hex in sorted(hexmap.alps)],
        "radius": RADIUS,
        "km": hexmap.grid.km,
    }


def _edges(hexsides: Iterable[Hexside]) -> list[Outline]:
    edges = []
    for here, there in hexsides:
        side = neighbours(here).index(there)
        edges.append((corners(here) * 2)[side : side + 2])
    return edges
