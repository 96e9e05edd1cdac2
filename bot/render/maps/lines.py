"""Marches, voyages, charges and retreats, and the connectors that tie a piece to its place."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from math import dist

from PIL.Image import Image

from bot.engine.board import Board, Box, Chart, Outline, Point, between, smoothed
from bot.engine.view import Arrow
from bot.render.maps import land
from bot.render.maps.frame import Frame
from bot.render.maps.pen import GOLD, INK, PAPER, Pen

# An arrow of weight 1 has a point every STEP pixels.
STEP = 3
HEAD_STEPS = 4
SHORTFALL = 36
CORNER = 17


@dataclass(frozen=True)
class DrawnArrow:
    """An arrow as it is drawn."""

    kind: str
    colour: str
    points: Outline
    weight: float

    @property
    def head(self) -> Outline:
        return head(self.points[-1 - HEAD_STEPS], self.points[-1])

    @property
    def strokes(self) -> list[Outline]:
        shaft = self.points[: 1 - HEAD_STEPS]
        if self.kind == "voyage":
            return [(dot,) for dot in shaft[::3]]
        if self.kind == "retreat":
            return [shaft[n : n + 3] for n in range(0, len(shaft), 4)]
        # In short lengths, as one long diagonal would need a canvas the size of the board.
        return [shaft[n : n + 13 : 3] for n in range(0, len(shaft), 12)] + [shaft[-4:]]

    def ink(self, picture: Image, frame: Frame, fill: str, rim: float = 0) -> None:
        width = 3 if self.kind == "retreat" else 5
        for part in self.strokes:
            stroke(picture, frame, part, (width + rim) * self.weight, fill)
        stroke(picture, frame, (*self.head, self.head[0]), (1 + rim) * self.weight, fill)


@dataclass(frozen=True)
class Connector:
    """From a place to something of its own that stands off."""

    home: Point
    to: Box
    colour: str

    @property
    def line(self) -> Outline:
        # To a little inside the box, so as to meet even a rounded corner.
        (x, y), (left, top, right, bottom) = self.home, self.to.grown(-6)
        return self.home, (min(max(x, left), right), min(max(y, top), bottom))

    def in_sight(self, start: Box) -> list[Box]:
        """The space that it takes between the thing at its home and the thing at its end."""
        ends = start.grown(3), self.to.grown(3)
        points = evenly(self.line, STEP)
        return [Box.around(p, 3, 3) for p in points if not any(end.holds(p) for end in ends)]

    def draw(self, picture: Image, frame: Frame) -> None:
        stroke(picture, frame, self.line, 3.6, PAPER)
        stroke(picture, frame, self.line, 1.8, self.colour)
        stroke(picture, frame, (self.home,), 5, self.colour)


def draw(picture: Image, frame: Frame, arrows: Sequence[DrawnArrow]) -> None:
    """Every rim goes down first, so that none cuts through another arrow's head."""
    for arrow in arrows:
        for fill, rim in [(INK, 4.4), (GOLD, 3.4)] if arrow.kind == "charge" else [(PAPER, 2)]:
            arrow.ink(picture, frame, fill, rim)
    for arrow in arrows:
        arrow.ink(picture, frame, arrow.colour)


def plot(
    board: Board, arrow: Arrow, is_free: Callable[[Box], bool], weight: float = 1, scale: float = 1
) -> DrawnArrow | None:
    """The longest drawing whose head is in the open, or none if the arrow goes nowhere."""
    step = STEP * weight
    points = evenly(trail(board, arrow, weight, scale), step)
    colour = board.liveries[arrow.side].colour
    # To keep its head in sight it may stop short, but never so short as to point elsewhere.
    shortest = max(HEAD_STEPS, len(points) - SHORTFALL)
    drawings = [
        DrawnArrow(arrow.kind, colour, points[:length], weight)
        for length in range(len(points) - 1, shortest, -1)
        # Where the way turns back on itself, a head would fold up.
        if dist(points[length - 1 - HEAD_STEPS], points[length - 1]) > step * HEAD_STEPS / 2
    ]
    in_the_open = (drawn for drawn in drawings if is_free(Box.of(drawn.head).grown(-2)))
    return next(in_the_open, drawings[len(drawings) // 2]) if drawings else None


def trail(board: Board, arrow: Arrow, weight: float = 1, scale: float = 1) -> Outline:
    line = board.way(arrow.kind, arrow.path)
    if isinstance(board, Chart) and board.is_steered(arrow):
        first, last = (board.sites.get(arrow.path[end]) for end in (0, -1))
        ends = first.at if first else line[0], last.at if last else line[-1]
        line = land.by_water(board, (ends[0], *line[1:-1], ends[1]))
    else:
        line = smoothed(line, CORNER * max(weight, 1))
    return tuple((x * scale, y * scale) for x, y in line)


def head(base: Point, tip: Point) -> Outline:
    x, y = base
    across, down = (tip[1] - y) * 0.6, (x - tip[0]) * 0.6
    return tip, (x + across, y + down), (x - across, y - down)


def evenly(points: Outline, step: float) -> Outline:
    """A line, as points this far apart."""
    even, ahead = [], 0.0
    for a, b in pairwise(points):
        length = dist(a, b)
        while ahead < length:
            even.append(between(a, b, ahead / length))
            ahead += step
        ahead -= length
    return tuple(even)


def stroke(picture: Image, frame: Frame, points: Outline, width: float, fill: str) -> None:
    box = Box.of(points).grown(round(width / 2) + 1)
    if box.overlaps(frame.box):
        # To a third of a pixel, so that dots repeat and can be kept.
        shape = [(round((x - box.left) * 3) / 3, round((y - box.top) * 3) / 3) for x, y in points]
        frame.paste(picture, _inked(tuple(shape), box.size, width, fill, frame.zoom), box)


@lru_cache(maxsize=256)
def _inked(shape: Outline, size: tuple[int, int], width: float, fill: str, zoom: int) -> Image:
    """A line, which is filled in if it closes."""
    pen = Pen(*size, zoom)
    pen.line(shape, width, fill)
    if len(shape) > 2 and shape[0] == shape[-1]:
        pen.polygon(shape, fill)
    return pen.finish()
