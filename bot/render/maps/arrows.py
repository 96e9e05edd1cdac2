"""Marches, voyages and retreats, and the threads that tie a piece to its place."""

from itertools import pairwise
from math import dist

from PIL.Image import Image

from bot.engine.board import Board, Box, Point
from bot.engine.view import Arrow
from bot.render.maps.frame import Frame
from bot.render.maps.pen import INK, PAPER, Pen

# A course is a point every STEP pixels. A stroke is its width, then steps inked and steps in all.
STEP = 3
STROKES = {"march": (5.0, 1, 1), "voyage": (5.0, 0, 3), "retreat": (3.0, 2, 4)}
HEAD_STEPS = 4
# An arrow stops this many steps short, clear of the counter that made the move.
SHORTFALL = 6


def course(board: Board, arrow: Arrow) -> list[Point]:
    """Evenly spaced points along a smooth curve, or none if the move is too short to show."""
    points = [board.spots[place] for place in arrow.path]
    for _ in range(3):
        cut = [_between(a, b, share) for a, b in pairwise(points) for share in (0.25, 0.75)]
        points = [points[0], *cut, points[-1]]
    even, ahead = [], 0.0
    for a, b in pairwise(points):
        length = dist(a, b)
        while ahead < length:
            even.append(_between(a, b, ahead / length))
            ahead += STEP
        ahead -= length
    return even[:-SHORTFALL] if len(even) > SHORTFALL + HEAD_STEPS else []


def head(points: list[Point]) -> list[Point]:
    (x, y), tip = points[-1 - HEAD_STEPS], points[-1]
    across, down = (tip[1] - y) * 0.6, (x - tip[0]) * 0.6
    return [tip, (x + across, y + down), (x - across, y - down)]


def draw(picture: Image, frame: Frame, points: list[Point], kind: str, colour: str) -> None:
    width, inked, period = STROKES[kind]
    shaft = points[: 1 - HEAD_STEPS]
    if inked == period:
        # In short lengths, as a long diagonal would need a canvas the size of the board.
        strokes = [shaft[start : start + 25 : 2] for start in range(0, len(shaft), 24)]
    else:
        strokes = [shaft[start : start + inked + 1] for start in range(0, len(shaft), period)]
    tip = head(points)
    for fill, edge in ((PAPER, 2.0), (colour, 0.0)):
        for stroke in strokes:
            _stroke(picture, frame, stroke, width + edge, fill)
        _stroke(picture, frame, [*tip, tip[0]], 1 + edge, fill, filled=True)


def thread(picture: Image, frame: Frame, start: Point, end: Point, colour: str = INK) -> None:
    _stroke(picture, frame, [start, end], 3.2, PAPER)
    _stroke(picture, frame, [start, end], 1.4, colour)
    _stroke(picture, frame, [start], 4.5, colour)


def bounds(points: list[Point], margin: int) -> Box:
    xs, ys = zip(*points, strict=True)
    left, top, right, bottom = map(round, (min(xs), min(ys), max(xs), max(ys)))
    return Box(left - margin, top - margin, right + margin, bottom + margin)


def _stroke(
    picture: Image, frame: Frame, points: list[Point], width: float, fill: str, filled: bool = False
) -> None:
    box = bounds(points, round(width / 2) + 1)
    pen, at = Pen(*box.size, frame.zoom), (-box.left, -box.top)
    pen.line(points, width, fill, at)
    if filled:
        pen.polygon(points, fill, at)
    stroke = pen.finish()
    x, y = frame.pixel((box.left, box.top))
    picture.paste(stroke, (int(x), int(y)), stroke)


def _between(a: Point, b: Point, share: float) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share
