"""Where a chart's land lies, and how a voyage keeps off it."""

from collections.abc import Iterable
from functools import lru_cache
from heapq import heappop, heappush
from importlib.resources import files
from math import hypot

import msgspec
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from bot.engine.board import Box, Chart, Outline, Point, smoothed

# A voyage is steered on a grid of cells this wide, and strays at most LEEWAY cells from its line.
CELL, LEEWAY = 8, 7
# A step over land costs as much as this many over open water.
OVERLAND = 40
_STEPS = [(x, y, hypot(x, y)) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]

Cell = tuple[int, int]


@lru_cache(maxsize=4)
def outlines(chart: Chart) -> list[Outline]:
    geojson = msgspec.json.decode((files("bot") / "data" / chart.coastline).read_bytes())
    return [
        tuple(chart.projection(lon, lat) for lon, lat in feature["geometry"]["coordinates"][0])
        for feature in geojson["features"]
    ]


@lru_cache(maxsize=1)
def mask(chart: Chart) -> Image.Image:
    return filled(outlines(chart), Box(0, 0, chart.width, chart.height))


def filled(polygons: Iterable[Outline], box: Box) -> Image.Image:
    """A mask of the part of these polygons that lies in a box."""
    image = Image.new("L", box.size)
    draw = ImageDraw.Draw(image)
    for polygon in polygons:
        draw.polygon([(x - box.left, y - box.top) for x, y in polygon], fill=255)
    return image


@lru_cache(maxsize=256)
def by_water(chart: Chart, line: Outline) -> Outline:
    """A line with the same ends that follows this one, but round every cape and island."""
    cells = [(int(x // CELL), int(y // CELL)) for x, y in line]
    costs = _costs(chart)
    corridor = Image.new("L", costs.size)
    draw = ImageDraw.Draw(corridor)
    draw.line(cells, 255, 2 * LEEWAY + 1)
    for cell in cells:
        draw.circle(cell, LEEWAY, 255)
    route = _cheapest(ImageChops.darker(costs, corridor), cells[0], cells[-1])
    middles: list[Point] = [((x + 0.5) * CELL, (y + 0.5) * CELL) for x, y in route[2:-2:3]]
    return smoothed((line[0], *middles, line[-1]))


@lru_cache(maxsize=4)
def _costs(chart: Chart) -> Image.Image:
    """Of entering each cell. The shallows cost a little more, so that a voyage stands off."""
    land = mask(chart).reduce(CELL)
    shallows = land.filter(ImageFilter.BoxBlur(2)).point(lambda level: 2 + level // 24)
    return ImageChops.add(land.point(lambda level: level * 2 * OVERLAND // 255), shallows)


def _cheapest(costs: Image.Image, start: Cell, goal: Cell) -> list[Cell]:
    """Dijkstra's search. A cell that costs nothing cannot be entered."""
    width, height = costs.size
    cost = costs.tobytes()
    came_from: dict[Cell, Cell] = {}
    queue = [(0.0, start, start)]
    while goal not in came_from:
        spent, here, before = heappop(queue)
        if here in came_from:
            continue
        came_from[here] = before
        for across, down, length in _STEPS:
            there = x, y = here[0] + across, here[1] + down
            inside = 0 <= x < width and 0 <= y < height
            if inside and there not in came_from and (step := cost[y * width + x]):
                heappush(queue, (spent + step * length, there, here))
    route = [goal]
    while route[-1] != start:
        route.append(came_from[route[-1]])
    return route[::-1]
