"""The forces, settlements and battles of a campaign, each as a small image."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil, cos, pi, sin

from PIL.Image import Image

from bot.engine.board import Livery, Point
from bot.render.maps.pen import FLAME, GOLD, INK, PAPER, SHADOW, Face, Pen, corner, inset

NEUTRAL = Livery(colour="#6f6550", tint=PAPER, shape="round")
FILLS = {"garrison": PAPER, "fleet": "#bfe6f5"}
NAME, LINE, STAR = 11.5, 12, 8.5

Leader = tuple[str, int]
"""A name and a rating."""


@lru_cache(maxsize=512)
def force(livery: Livery, kind: str, strength: int, leaders: Sequence[Leader], zoom: int) -> Image:
    """An emblem and a strength. The commander's name is above, and other leaders' are below."""
    fill, ink = (FILLS[kind], livery.colour) if kind in FILLS else (livery.colour, "#ffffff")
    gilt = ink if kind in FILLS else GOLD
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
    pen.rimmed((0, 0, width, height), radius, fill, *((ink, 2) if kind in FILLS else (INK, 1)))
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


@lru_cache(maxsize=256)
def small_force(
    livery: Livery, kind: str, strength: int, leaders: Sequence[Leader], zoom: int
) -> Image:
    """On one line: its commander, its emblem and its strength. A led army needs no emblem."""
    fill, ink = (FILLS[kind], livery.colour) if kind in FILLS else (livery.colour, "#ffffff")
    name, figure = leaders[0][0] if leaders else "", str(strength or "")
    padding = 5 if livery.shape == "round" else 3
    named = padding + Face.NARROW.width(name, 13.5)
    gap = 0 if not figure else 3 if name and kind == "army" else 13
    width = ceil(named + gap + Face.NARROW.width(figure, 15) + padding)
    pen = Pen(width, 17, zoom)
    pen.rimmed((0, 0, width, 17), corner(livery, 8.5), fill, ink, 1)
    pen.text((padding, 13.4), name, Face.NARROW, 13.5, ink, anchor="ls")
    pen.text((named + gap, 13.4), figure, Face.NARROW, 15, ink, anchor="ls")
    if gap > 3:
        pen.emblem(kind, (named + 6.5, 8.5), 11, ink)
    return pen.finish()


@lru_cache(maxsize=256)
def settlement(
    rank: int,
    holder: Livery | None,
    besieged: bool,
    zoom: int,
    chief: bool = False,
    size: float = 1,
) -> Image:
    """In its holder's shape and colour. A chief settlement has a gold rim; a siege, a palisade."""
    livery = holder or NEUTRAL
    half = (5 + 2 * max(rank, 1)) * size
    outer = half + 2.6 * size * chief
    middle = ceil(outer + 6 * size * besieged)
    at = (middle, middle)
    pen = Pen(2 * middle, 2 * middle, zoom)
    if besieged:
        pen.plate((0, 0, 2 * middle, 2 * middle), middle, INK)
        for x, y in star(6, middle - 2.6 * size, middle - 2.6 * size):
            pen.line([(middle + x, middle + y)], 2.8 * size, PAPER)
    box = (middle - half, middle - half, middle + half, middle + half)
    radius = half if livery.shape == "round" else 1
    fill, mark = (livery.colour, PAPER) if holder else (PAPER, INK)
    if chief:
        pen.rimmed(inset(box, half - outer), radius + outer - half, GOLD, INK, 0.9)
    pen.rimmed(box, radius, fill, GOLD if chief and holder else mark, 1.2 * size)
    if rank == 0:
        pen.plate(inset(box, 4.4 * size), radius - 4.4 * size, mark)
    elif rank == 2:
        pen.emblem("garrison", at, 13 * size, mark)
    elif rank == 3:
        pen.polygon(star(5, 8 * size, 3.3 * size), GOLD if holder else mark, at)
    return pen.finish()


@lru_cache(maxsize=8)
def battle(zoom: int, size: float = 1) -> Image:
    """Crossed swords on a burst."""
    pen = Pen(30 * size, 30 * size, zoom)
    burst(pen, (15 * size, 15 * size), size)
    return pen.finish()


def burst(pen: Pen, at: Point, size: float) -> None:
    for outer, inner, fill in ((15, 10.5, INK), (13.4, 9.4, FLAME), (10.5, 8, GOLD)):
        pen.polygon(star(10, outer * size, inner * size), fill, at)
    pen.emblem("clash", at, 17 * size, INK)


@lru_cache(maxsize=32)
def cost(text: str, zoom: int, size: float) -> Image:
    """What a route costs, on a diamond."""
    half = round(10 * size)
    pen = Pen(2 * half, 2 * half, zoom)
    pen.polygon(star(2, half, half), "#7a5428", (half, half))
    pen.polygon(star(2, half - 1.6, half - 1.6), PAPER, (half, half))
    pen.text((half, half + 4.2 * size), text, Face.SANS, 11.5 * size, INK)
    return pen.finish()


@lru_cache(maxsize=4)
def target(zoom: int) -> Image:
    """Cross hairs, for a place that can be attacked."""
    pen = Pen(20, 20, zoom)
    pen.rimmed((0, 0, 20, 20), 10, FLAME, INK, 1)
    pen.rimmed((4.5, 4.5, 15.5, 15.5), 5.5, FLAME, "#ffffff", 1.7)
    pen.line([(10, 2.6), (10, 17.4)], 1.6, "#ffffff")
    pen.line([(2.6, 10), (17.4, 10)], 1.6, "#ffffff")
    return pen.finish()


@lru_cache(maxsize=4)
def tick(zoom: int) -> Image:
    """For the place that has been chosen."""
    pen = Pen(20, 20, zoom)
    pen.rimmed((0, 0, 20, 20), 10, GOLD, INK, 1.4)
    pen.line([(5.5, 10.5), (8.7, 14), (14.5, 6.5)], 2.6, INK)
    return pen.finish()


def _stars(pen: Pen, count: int, end: Point, fill: str) -> None:
    for n in range(count):
        pen.polygon(star(5, 4.6, 2), fill, (end[0] - STAR * (n + 0.5), end[1]))


def star(points: int, outer: float, inner: float) -> list[Point]:
    radii = [outer, inner] * points
    return [(r * sin(pi * n / points), -r * cos(pi * n / points)) for n, r in enumerate(radii)]
