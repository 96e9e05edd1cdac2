"""The forces, settlements and battles of a campaign, each as a small image."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil, cos, pi, sin

from PIL.Image import Image

from bot.engine.board import Livery, Point
from bot.render.maps.pen import FLAME, GOLD, INK, PAPER, SHADOW, Face, Pen, corner, inset

NEUTRAL = Livery(colour="#6f6550", tint=PAPER, shape="round")
WATER = "#bfe6f5"
NAME, LINE, STAR = 11.5, 12, 8.5

Leader = tuple[str, int]
"""A name and a rating."""


@lru_cache(maxsize=512)
def force(livery: Livery, kind: str, strength: int, leaders: Sequence[Leader], zoom: int) -> Image:
    """An emblem and a strength. The commander's name is above, and other leaders' are below."""
    fills = {"garrison": PAPER, "fleet": WATER}
    fill, ink = (fills[kind], livery.colour) if kind in fills else (livery.colour, "#ffffff")
    gilt = ink if kind in fills else GOLD
    size = 14 if kind == "garrison" else 17
    figure = str(strength) if strength or not leaders else ""
    (commander, rating), *others = leaders if figure and leaders else [("", 0), *leaders]
    row = 17 + Face.SANS.width(figure, size) + STAR * rating if figure else 0
    lines = [Face.SANS.width(name, NAME) + STAR * stars + 2 for name, stars in others]
    padding = 14 if livery.shape == "round" else 10
    width = ceil(max(row, Face.SANS.width(commander, NAME), *lines) + padding)
    below = (size if figure else 0) + (LINE if commander else 0) + 4
    height = below + LINE * len(others) + 4

    pen, radius = Pen(width + 1, height + 2, zoom), corner(livery, min(13, height / 2))
    pen.plate((1, 2, width + 1, height + 2), radius, SHADOW)
    pen.rimmed((0, 0, width, height), radius, fill, *((ink, 2) if kind in fills else (INK, 1)))
    pen.text((width / 2, 14), commander, Face.SANS, NAME, ink)
    if figure:
        x, y = (width - row) / 2, below - size / 2
        pen.emblem(kind, (x + 7.5, y), 16, ink)
        pen.text((x + 16, y + size * 0.365), figure, Face.SANS, size, ink, anchor="ls")
        _stars(pen, rating, (x + row, y), gilt)
    for n, ((name, stars), line) in enumerate(zip(others, lines, strict=True)):
        x, y = (width - line) / 2, below + LINE * (n + 0.5)
        pen.text((x, y + 4), name, Face.SANS, NAME, ink, anchor="ls")
        _stars(pen, stars, (x + line, y), gilt)
    return pen.finish()


@lru_cache(maxsize=128)
def settlement(rank: int, holder: Livery | None, besieged: bool, zoom: int) -> Image:
    """In its holder's shape and colour. A siege rings it with a palisade."""
    livery = holder or NEUTRAL
    half = 3.5 + 2.5 * max(rank, 1)
    middle = ceil(half + 7 if besieged else half)
    at = (middle, middle)
    pen = Pen(2 * middle, 2 * middle, zoom)
    if besieged:
        pen.plate((0, 0, 2 * middle, 2 * middle), middle, INK)
        for x, y in star(6, middle - 2.8, middle - 2.8):
            pen.line([(middle + x, middle + y)], 2.8, PAPER)
    box = (middle - half, middle - half, middle + half, middle + half)
    radius = half if livery.shape == "round" else 1
    fill, mark = (livery.colour, PAPER) if holder else (PAPER, INK)
    pen.rimmed(box, radius, fill, mark, 1.2)
    if rank == 0:
        pen.plate(inset(box, 3.4), radius - 3.4, mark)
    elif rank == 2:
        pen.emblem("garrison", at, 13, mark)
    elif rank == 3:
        pen.polygon(star(5, 8, 3.3), GOLD if holder else mark, at)
    return pen.finish()


@lru_cache(maxsize=4)
def battle(zoom: int) -> Image:
    """Crossed swords on a burst."""
    pen, at = Pen(30, 30, zoom), (15, 15)
    pen.polygon(star(10, 15, 10.5), INK, at)
    pen.polygon(star(10, 13.4, 9.4), FLAME, at)
    pen.polygon(star(10, 10.5, 8), GOLD, at)
    pen.emblem("clash", at, 17, INK)
    return pen.finish()


def _stars(pen: Pen, count: int, end: Point, fill: str) -> None:
    for n in range(count):
        pen.polygon(star(5, 4.6, 2), fill, (end[0] - STAR * (n + 0.5), end[1]))


def star(points: int, outer: float, inner: float) -> list[Point]:
    radii = [outer, inner] * points
    return [(r * sin(pi * n / points), -r * cos(pi * n / points)) for n, r in enumerate(radii)]
