"""The strip under a picture, which points to the battles and forces that lie outside it."""

from collections import defaultdict
from collections.abc import Iterator
from math import atan2, cos, dist, sin
from typing import NamedTuple

from PIL.Image import Image

from bot.engine.board import Board, Chart, Field, Point
from bot.engine.view import Counter, View
from bot.render.maps import symbols
from bot.render.maps.battlefield import is_wide
from bot.render.maps.frame import CLOSE_UP, Frame
from bot.render.maps.layout import main_forces, stacks
from bot.render.maps.pen import INK, PAPER, Face, Pen, corner

ROW, TEXT, MOST_ROWS = 22, 14, 3
MOST_FORCES = 6
MOST_NAMES = 4
_POINTER = ((6, 0), (-4, 4.6), (-1.6, 0), (-4, -4.6))


class Note(NamedTuple):
    text: str
    side: str = ""
    """Empty for a battle."""
    emblem: str = ""
    at: Point | None = None
    """Where it lies, if that is outside the picture."""


def notes(board: Board, view: View, frame: Frame) -> list[Note]:
    """The most important first."""
    if isinstance(board, Chart):
        return list(_off_the_chart(board, view, frame))
    return list(_off_the_field(board, view, frame)) if isinstance(board, Field) else []


def holdings(chart: Chart, view: View, frame: Frame) -> Iterator[Note]:
    """For the overview of a local war: the greatest of each side's settlements that it omits."""
    for side in chart.liveries:
        held = (chart.sites[flag.place] for flag in view.flags if flag.side == side)
        omitted = sorted((s for s in held if not frame.shows(s.at)), key=lambda s: -s.rank)
        if omitted:
            yield Note(_listed([site.name for site in omitted], ", "), side, at=omitted[0].at)


def draw(board: Board, listed: list[Note], frame: Frame) -> Image:
    """In rows from the left, for as long as there is space."""
    spaces, x, row = [], 6.0, 0
    for note in listed:
        icons = bool(note.at) + bool(note.emblem or not note.side)
        width = Face.NARROW.width(note.text, TEXT) + 15 * icons + 12
        if x + width > CLOSE_UP - 6:
            x, row = 6, row + 1
        if row < MOST_ROWS:
            spaces.append((note, x, 4 + ROW * row, width))
        x += width + 4
    height = spaces[-1][2] + ROW + 1
    pen = Pen(CLOSE_UP, height, 2, oversample=2)
    pen.plate((0, 0, CLOSE_UP, height), 0, INK)
    for note, left, top, width in spaces:
        livery = board.liveries.get(note.side)
        fill, ink = (livery.colour, "#ffffff") if livery else (PAPER, INK)
        radius = corner(livery, 9.5) if livery else 4
        pen.rimmed((left, top, left + width, top + 19), radius, fill, PAPER, 0.5)
        x, y = left + 6, top + 9.5
        if note.at:
            pen.polygon(_pointer(frame.covers.centre, note.at), ink, (x + 6, y))
            x += 15
        if not livery:
            symbols.burst(pen, (x + 6, y), 0.58)
        elif note.emblem:
            pen.emblem(note.emblem, (x + 6, y), 13, ink)
        pen.text((left + width - 6, y + 4.8), note.text, Face.NARROW, TEXT, ink, anchor="rs")
    return pen.finish().resize((frame.size[0], round(height * frame.size[0] / CLOSE_UP)))


def _off_the_chart(chart: Chart, view: View, frame: Frame) -> Iterator[Note]:
    towns = [site for site in chart.sites.values() if site.name]

    def where(place: str) -> str:
        nearest = min(towns, key=lambda site: dist(site.at, chart.spots[place]))
        return chart.sites[place].name if place in chart.sites else f"near {nearest.name}"

    for clash in dict.fromkeys(view.clashes):
        if not frame.shows(at := chart.spots[clash.place]):
            yield Note(where(clash.place), at=at)
    moved = {(arrow.path[-1], arrow.side) for arrow in view.arrows}
    outside = stacks(c for c in view.counters if not frame.shows(chart.spots[c.place]))
    main = (force for force, _ in main_forces(outside) if force.strength)
    forces = [force for force in main if force.leader or force.kind != "garrison"]
    forces.sort(key=lambda force: (force.place, force.side) not in moved)
    for force in forces[:MOST_FORCES]:
        at = chart.spots[force.place]
        text = f"{force.leader} {force.strength}, {where(force.place)}".strip()
        yield Note(text, force.side, "" if force.leader else force.kind, at)


def _off_the_field(field: Field, view: View, frame: Frame) -> Iterator[Note]:
    """Pieces out of the picture, by formation; and the leaders in it, if it cannot name them."""
    outside = defaultdict[tuple[str, str, int], list[Counter]](list)
    inside = []
    for counter in view.counters:
        x, y = field.spots[counter.place]
        if counter.state == "fallen":
            continue
        if not frame.shows((x, y)):
            flank = (x > frame.box.right) - (x < frame.box.left)
            outside[counter.side, counter.formation, flank].append(counter)
        elif counter.leader and is_wide(field, frame):
            inside.append(Note(f"{counter.leader} {counter.place}", counter.side))
    for (side, _, _), group in outside.items():
        names = [each.leader or each.name for each in sorted(group, key=lambda c: not c.leader)]
        yield Note(_listed(names, " "), side, at=field.spots[group[0].place])
    yield from inside


def _listed(names: list[str], joint: str) -> str:
    more = f" +{len(names) - MOST_NAMES}" if len(names) > MOST_NAMES else ""
    return joint.join(names[:MOST_NAMES]) + more


def _pointer(start: Point, end: Point) -> list[Point]:
    angle = atan2(end[1] - start[1], end[0] - start[0])
    across, down = cos(angle), sin(angle)
    return [(x * across - y * down, x * down + y * across) for x, y in _POINTER]
