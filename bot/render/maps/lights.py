"""Picks out places for a player who is choosing: the rest of the ground is darkened."""

from math import cos, pi, sin

from PIL import ImageDraw, ImageFilter
from PIL.Image import Image, new

from bot.engine.board import Board, Box, Chart, Field, Outline, Point
from bot.engine.view import Lights
from bot.render.maps.frame import CLOSE_UP, Frame
from bot.render.maps.pen import FLAME, GOLD, INK

SHADE, SHADE_OPACITY = "#1c2230", 112
# A place with no outline of its own is lit as a disc, of at least this radius.
SMALLEST_DISC = 13
# On a small scale a symbol hides its hex. So if only a few are lit, each is at least this large.
FEW, FEW_DISC = 8, 20


def shade(picture: Image, board: Board, lit: Lights, frame: Frame) -> None:
    """Darken all but the lit places, and draw a white line round them."""
    inside = new("L", picture.size)
    draw = ImageDraw.Draw(inside)
    for place in lit.places:
        edges = [_closed(board, place, frame)]
        if isinstance(board, Chart) and len(lit.places) <= FEW:
            edges.append(_in_picture(_disc(board.spots[place], FEW_DISC / frame.scale), frame))
        for edge in edges:
            # The line closes the cracks between neighbours.
            draw.line(edge, 255, 3)
            draw.polygon(edge, 255)
    soft = inside.filter(ImageFilter.BoxBlur(picture.width / CLOSE_UP))
    picture.paste(SHADE, mask=soft.point(lambda level: (255 - level) * SHADE_OPACITY // 255))
    picture.paste("#ffffff", mask=soft.point(lambda level: min(255, 4 * min(level, 255 - level))))


def outline(picture: Image, board: Board, lit: Lights, frame: Frame) -> None:
    """Ring the piece's own place, its targets, and the place that has been chosen."""
    colours = {lit.origin: "#ffffff"} | dict.fromkeys(lit.targets, FLAME) | {lit.chosen: GOLD}
    unit, draw = picture.width / CLOSE_UP, ImageDraw.Draw(picture)
    for place, colour in colours.items():
        if not place:
            continue
        strokes = [_closed(board, place, frame)]
        if colour == FLAME and isinstance(board, Chart):
            strokes += _cross_hairs(Box.of(strokes[0]), 6 * unit)
        for fill, width in ((INK, 4.4), (colour, 2.8)):
            for stroke in strokes:
                draw.line(stroke, fill, round(width * unit), joint="curve")


def _cross_hairs(box: Box, length: float) -> list[Outline]:
    """A short stroke out from each side."""
    (x, y), (width, height) = box.centre, box.size
    return [
        tuple(
            (x + across * (width / 2 + out), y + down * (height / 2 + out)) for out in (0, length)
        )
        for across, down in ((1, 0), (-1, 0), (0, 1), (0, -1))
    ]


def _closed(board: Board, place: str, frame: Frame) -> Outline:
    """A place's edge in the picture."""
    if isinstance(board, Field) and place in board.trays:
        left, top, right, bottom = board.trays[place].box.grown(2)
        edge: Outline = (left, top), (right, top), (right, bottom), (left, bottom)
    elif isinstance(board, Chart) and place in board.cells:
        edge = board.cells[place]
    else:
        edge = _disc(board.spots[place], max(36, SMALLEST_DISC / frame.scale))
    return _in_picture(edge, frame)


def _disc(centre: Point, radius: float) -> Outline:
    angles = (pi * n / 18 for n in range(36))
    return tuple((centre[0] + radius * cos(a), centre[1] + radius * sin(a)) for a in angles)


def _in_picture(edge: Outline, frame: Frame) -> Outline:
    """It goes on past its start, so that every corner has a joint."""
    return tuple(frame.pixel(frame.scaled(point)) for point in (*edge, *edge[:2]))
