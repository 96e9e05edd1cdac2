"""Counters, settlements and battles, each as a small image."""

from functools import lru_cache
from math import ceil, cos, pi, sin

from PIL.Image import Image

from bot.engine.board import Livery, Outline, Point
from bot.render.maps.pen import GOLD, INK, PAPER, Face, Pen, Rectangle

NEUTRAL = Livery(colour="#6f6550", tint=PAPER, shape="round")
FLAME = "#e8641b"

# Emblems are about 12 pixels across, around the origin.
# fmt: off
TOWER = (
    (-5, -5.5), (-2.8, -5.5), (-2.8, -3.5), (-1.1, -3.5), (-1.1, -5.5), (1.1, -5.5), (1.1, -3.5),
    (2.8, -3.5), (2.8, -5.5), (5, -5.5), (5, -1.5), (3.8, -0.5), (4.4, 5.5), (1.3, 5.5), (1.3, 2),
    (0, 1), (-1.3, 2), (-1.3, 5.5), (-4.4, 5.5), (-3.8, -0.5), (-5, -1.5),
)
HULL = ((-7.5, -1), (-5, 2.4), (5, 2.4), (7.5, -1), (6.5, 4), (4, 6), (-4, 6), (-6.5, 4))
SAIL = ((-3.8, -6), (3.4, -6), (4.6, -2.5), (3.6, 1.2), (-3.6, 1.2), (-2.8, -2.5))
SWORD = (
    (0, -7), (1.6, -4.6), (1.6, 1.6), (4, 1.6), (4, 3.2), (0.9, 3.2), (0.9, 5.2), (1.7, 6.6),
    (-1.7, 6.6), (-0.9, 5.2), (-0.9, 3.2), (-4, 3.2), (-4, 1.6), (-1.6, 1.6), (-1.6, -4.6),
)
# fmt: on
EMBLEMS: dict[str, tuple[Outline, ...]] = {
    "army": (SWORD,),
    "garrison": (TOWER,),
    "fleet": (HULL, SAIL),
}


@lru_cache(maxsize=512)
def counter(livery: Livery, kind: str, strength: int, leader: str, rating: int, zoom: int) -> Image:
    """An emblem and a strength, with any leader's name above and a star for each of his rating."""
    fill, ink = {"garrison": (PAPER, livery.colour), "fleet": ("#bfe6f5", livery.colour)}.get(
        kind, (livery.colour, "#ffffff")
    )
    size = 14 if kind == "garrison" else 17
    figure = str(strength) if strength or not leader else ""
    troops = 15 + Face.SANS.width(figure, size) if figure else 0
    row = troops + 8.5 * rating + (2 if troops and rating else 0)
    padding = 14 if livery.shape == "round" else 11
    width = ceil(max(row, Face.SANS.width(leader, 11.5)) + padding)
    height = size + 8 + (12 if leader else 0)

    pen = Pen(width + 1, height + 2, zoom)
    radius = 13 if livery.shape == "round" else 1.5
    pen.plate((1, 2, width + 1, height + 2), radius, "#33291c70")
    rim = INK if fill == livery.colour else livery.colour
    _rimmed(pen, (0, 0, width, height), radius, fill, rim, 1 if rim == INK else 2)
    if leader:
        pen.text((width / 2, 14), leader, Face.SANS, 11.5, ink)
    x, y = (width - row) / 2, height - size / 2 - 4
    if figure:
        for outline in EMBLEMS[kind]:
            pen.polygon(outline, ink, at=(x + 6.5, y))
        pen.text((x + 15, y + size * 0.365), figure, Face.SANS, size, ink, anchor="ls")
    for star in range(rating):
        at = (x + row - 4.2 - 8.5 * star, y)
        pen.polygon(_star(5, 4.6, 2), GOLD if fill == livery.colour else ink, at)
    return pen.finish()


@lru_cache(maxsize=128)
def settlement(rank: int, holder: Livery | None, besieged: bool, zoom: int) -> Image:
    """In its holder's shape and colour. A siege rings it with a palisade."""
    livery = holder or NEUTRAL
    half = 3.5 + 2.5 * rank
    middle = ceil(half + 7 if besieged else half)
    at = (middle, middle)
    pen = Pen(2 * middle, 2 * middle, zoom)
    if besieged:
        pen.plate((0, 0, 2 * middle, 2 * middle), middle, INK)
        for x, y in _star(6, middle - 2.8, middle - 2.8):
            pen.line([(middle + x, middle + y)], 2.8, PAPER)
    box = (middle - half, middle - half, middle + half, middle + half)
    radius = half if livery.shape == "round" else 1
    fill, mark = (livery.colour, PAPER) if holder else (PAPER, INK)
    _rimmed(pen, box, radius, fill, mark, 1.2)
    if rank == 2:
        pen.polygon([(x * 0.8, y * 0.8) for x, y in TOWER], mark, at)
    elif rank == 3:
        pen.polygon(_star(5, 8, 3.3), GOLD if holder else mark, at)
    return pen.finish()


@lru_cache(maxsize=4)
def battle(zoom: int) -> Image:
    """Crossed swords on a burst."""
    pen, at = Pen(30, 30, zoom), (15, 15)
    pen.polygon(_star(10, 15, 10.5), INK, at)
    pen.polygon(_star(10, 13.4, 9.4), FLAME, at)
    pen.polygon(_star(10, 10.5, 8), GOLD, at)
    for lean in (0.8, -0.8):
        pen.polygon([(0.55 * x - lean * y, lean * x * 0.7 + 0.8 * y) for x, y in SWORD], INK, at)
    return pen.finish()


def _rimmed(pen: Pen, box: Rectangle, radius: float, fill: str, rim: str, width: float) -> None:
    left, top, right, bottom = box
    pen.plate(box, radius, rim)
    pen.plate((left + width, top + width, right - width, bottom - width), radius - width, fill)


def _star(points: int, outer: float, inner: float) -> list[Point]:
    radii = [outer, inner] * points
    return [(r * sin(pi * n / points), -r * cos(pi * n / points)) for n, r in enumerate(radii)]
