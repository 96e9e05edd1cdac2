"""The counters of a battlefield, each drawn to the size that its tray allows."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace
from PIL.Image import Image

from bot.engine.board import Livery, Outline
from bot.engine.view import Counter
from bot.render.maps.pen import GOLD, INK, PAPER, SHADOW, Face, Pen, Rectangle, corner, inset
from bot.render.maps.symbols import star

LOST = {"fled": 1, "destroyed": 2, "fallen": 2}
"""The states of counters that are out of the fight, and how far to the rear they stand."""
SHAKEN = ("disorganized", "out of command")

WHITE, ASH, GREY = "#ffffff", "#cfc8b6", "#8b8574"
MARGIN = 1.5
# A leader who has less height than this shows a star in place of his name.
SHORTEST_NAMED = 16


class Look(NamedTuple):
    fill: str
    ink: str
    rim: str
    band: str
    lettering: str


def face(counter: Counter, livery: Livery, band: str | None, size: tuple[int, int]) -> Image:
    """It looks the same wherever it stands, so one drawing serves."""
    return _face(replace(counter, place=""), livery, band or PAPER, size)


@lru_cache(maxsize=256)
def _face(counter: Counter, livery: Livery, band: str, size: tuple[int, int]) -> Image:
    pen, look = Pen(*size, 1, oversample=2), _look(counter.state, livery, band)
    body, wedge = _body(counter.facing, size)
    left, top, right, bottom = body
    radius = corner(livery, min(20, (bottom - top) / 2))
    if counter.state not in LOST:
        pen.plate((left + 1.5, top + 2, right + 1.5, bottom + 2), radius, SHADOW)
    if wedge:
        pen.line((*wedge, wedge[0]), 2, INK)
        pen.polygon(wedge, GOLD)
    if counter.kind == "leader":
        _leader(pen, counter, inset((0, 0, *size), 0.5), radius + 2, look, livery)
    else:
        pen.rimmed(body, radius, look.fill, look.rim, 1.5 if look.rim == INK else 3)
        (_upright if bottom - top > 56 else _strip)(pen, counter, inset(body, 2.5), radius, look)
    if LOST.get(counter.state) == 2:
        left, top, right, bottom = inset(body, 8)
        pen.line([(left, top), (right, bottom)], 3, INK)
        pen.line([(left, bottom), (right, top)], 3, INK)
    return pen.finish()


def _look(state: str, livery: Livery, band: str) -> Look:
    if state in LOST:
        return Look(ASH, GREY, livery.colour if state == "fled" else GREY, ASH, GREY)
    if state in SHAKEN:
        return Look(WHITE, livery.colour, livery.colour, band, INK)
    if state == "acted":
        return Look(livery.colour, WHITE, INK, INK, band)
    return Look(livery.colour, WHITE, INK, band, INK)


def _body(facing: str, size: tuple[int, int]) -> tuple[Rectangle, Outline]:
    """A counter that faces one way gives up that edge to a wedge."""
    left, top, right, bottom = inset((0, 0, *size), MARGIN)
    x, y, wide, high = size[0] / 2, size[1] / 2, size[0] * 0.34, size[1] * 0.34
    depth = min(11, min(size) / 8)
    match facing:
        case "north":
            top += depth
            wedge: Outline = (x - wide, top + 1), (x, 1.5), (x + wide, top + 1)
        case "south":
            bottom -= depth
            wedge = (x - wide, bottom - 1), (x, size[1] - 1.5), (x + wide, bottom - 1)
        case "west":
            left += depth
            wedge = (left + 1, y - high), (1.5, y), (left + 1, y + high)
        case "east":
            right -= depth
            wedge = (right - 1, y - high), (size[0] - 1.5, y), (right - 1, y + high)
        case _:
            wedge = ()
    return (left, top, right, bottom), wedge


def _upright(pen: Pen, counter: Counter, box: Rectangle, radius: float, look: Look) -> None:
    """The name on its formation's colour; the emblem, strength and morale; a pip for each step."""
    left, top, right, bottom = box
    waist = top + min(31, (bottom - top) * (0.44 if counter.name else 0.3))
    _band(pen, counter, (left, top, right, waist), radius, look)
    bottom = _pips(pen, counter, (left, waist, right, bottom), look)
    y, size = (waist + bottom) / 2, bottom - waist
    if not counter.strength:
        pen.emblem(counter.kind, ((left + right) / 2, y), size * 0.9, look.ink)
        return
    pen.emblem(counter.kind, (left + (right - left) * 0.22, y), min(size, 34), look.ink)
    size = min(size * 1.25, 40)
    foot = y + size * 0.35
    pen.text(
        (left + (right - left) * 0.56, foot), str(counter.strength), Face.NARROW, size, look.ink
    )
    if counter.morale:
        # In another colour, or the two would read as one number.
        gilt = GOLD if look.ink == WHITE else INK
        pen.text((right - 11, foot), str(counter.morale), Face.NARROW, min(size, 29), gilt)


def _strip(pen: Pen, counter: Counter, box: Rectangle, radius: float, look: Look) -> None:
    """For a crowded place: the name, strength and morale abreast, as large as they will go."""
    left, top, right, bottom = box
    waist = left + (right - left) * 0.54
    _band(pen, counter, (left, top, waist, bottom), radius, look)
    bottom = _pips(pen, counter, (waist + 1, top, right - radius / 4, bottom + 1), look)
    y, height = (top + bottom) / 2, bottom - top
    if not counter.strength:
        pen.emblem(counter.kind, ((waist + right) / 2, y), min(height, right - waist), look.ink)
        return
    size = min(height * 1.32, 39)
    foot, gilt = y + size * 0.35, GOLD if look.ink == WHITE else INK
    pen.text(
        (waist + (right - waist) * 0.27, foot), str(counter.strength), Face.NARROW, size, look.ink
    )
    # Morale is smaller and raised, or the two would read as one number.
    at = waist + (right - waist) * 0.78, foot - size * 0.1
    pen.text(at, str(counter.morale or ""), Face.NARROW, min(size * 0.85, 26), gilt)


def _band(pen: Pen, counter: Counter, box: Rectangle, radius: float, look: Look) -> None:
    left, top, right, bottom = box
    pen.plate(box, min(radius - 3, (bottom - top) / 2, 13), look.band)
    text = counter.name or (counter.state if counter.state == "fled" else counter.grade)
    size = Face.NARROW.fitted(text, (bottom - top) * 1.2, right - left - 4)
    at = (left + right) / 2, (top + bottom) / 2 + size * (0.35 if counter.name else 0.3)
    pen.text(at, text, Face.NARROW, size, INK if text == "fled" else look.lettering)


def _pips(pen: Pen, counter: Counter, box: Rectangle, look: Look) -> float:
    """Along the bottom of the box, bright for each step left. Gives the top of them."""
    left, top, right, bottom = box
    if not counter.full_steps:
        return bottom
    height = min(7, (bottom - top) / 7)
    pitch = min(17, (right - left) / counter.full_steps)
    for step in range(counter.full_steps):
        x = (left + right + pitch * (2 * step - counter.full_steps)) / 2
        lost = INK if look.ink == WHITE else ASH
        pip = x + 1.2, bottom - height - 0.5, x + pitch - 1.2, bottom - 0.5
        pen.plate(pip, 1, look.ink if step < counter.steps else lost)
    return bottom - height - 1


def _leader(
    pen: Pen, counter: Counter, box: Rectangle, radius: float, look: Look, livery: Livery
) -> None:
    """His name on his formation's colour, and a star for each of his rating."""
    left, top, right, bottom = box
    pen.rimmed(box, radius, look.band, GREY if counter.state in LOST else livery.colour, 2)
    y, height = (top + bottom) / 2, bottom - top
    if height < SHORTEST_NAMED:
        pen.polygon(star(5, height * 0.48, height * 0.22), look.lettering, ((left + right) / 2, y))
        return
    # Side by side if there is room, and else one above another.
    abreast = right - left > 4.5 * height
    reach = height / 4 if abreast else min(4.6, height / 5.4)
    right -= 3 + radius / 8
    for n in range(counter.rating):
        x = right - reach * (2 * n + 1 if abreast else 1)
        down = 0 if abreast else reach * 0.85 * (2 * n + 1 - counter.rating)
        pen.polygon(star(5, reach, reach * 0.45), look.lettering, (x, y + down))
    left += 3 + radius / 8
    right -= 2 * reach * (counter.rating if abreast else min(counter.rating, 1))
    size = Face.NARROW.fitted(counter.leader, min(height * 0.9, 34), right - left - 1)
    at = (left + right) / 2, y + size * 0.32
    pen.text(at, counter.leader, Face.NARROW, size, look.lettering)
