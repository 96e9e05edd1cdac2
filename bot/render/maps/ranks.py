"""Sets out the counters of a battlefield, each place's in its own tray."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from math import ceil

from PIL import ImageDraw
from PIL.Image import Image

from bot.engine.board import Box, Field, Tray
from bot.engine.view import Arrow, Counter, View
from bot.render.maps import arrows, lettering, units
from bot.render.maps.frame import Frame
from bot.render.maps.pen import FLAME

ARROW_WEIGHT = 2.3
EMBER = "#f8cf9a"
# A leader's height as a share of a unit's width: with no units, with one, and with more.
LEADER = (0.5, 0.3, 0.26)

Stand = tuple[Counter, Box]


def draw(picture: Image, field: Field, view: View, frame: Frame) -> None:
    stands = set_out(field, view)
    taken = {
        place: Box.of(corner for _, box in group for corner in box.corners)
        for place, group in groupby(stands, key=lambda stand: stand[0].place)
    }
    for clash in view.clashes:
        glow = frame.pixels(field.trays[clash.place].box.grown(3))
        ImageDraw.Draw(picture).rectangle(glow, EMBER, FLAME, width=6)
    # An arrow passes under a place's counters, and does not show between them.
    covered = [frame.pixels(box.grown(2)) for box in taken.values()]
    ground = [(box, picture.crop(box)) for box in covered]
    courses = [_course(field, arrow, taken.get(arrow.path[-1])) for arrow in view.arrows]
    arrows.draw(picture, frame, [course for course in courses if course])
    for box, patch in ground:
        picture.paste(patch, box)
    for counter, box in stands:
        if box.overlaps(frame.box):
            livery, band = field.liveries[counter.side], field.formations.get(counter.formation)
            frame.paste(picture, units.face(counter, livery, band, box.size), box)
    for place, label in field.numbers.items():
        if place not in taken:
            image = lettering.number(label.text, label.size, 1)
            frame.paste(picture, image, Box.around(label.points[0], *image.size))


def set_out(field: Field, view: View) -> list[Stand]:
    places = defaultdict(list)
    for counter in view.counters:
        places[counter.place].append(counter)
    return [
        stand
        for place, counters in places.items()
        for stand in _fill(field.trays[place], counters, field.unit)
    ]


def _fill(tray: Tray, counters: list[Counter], unit: int) -> Iterator[Stand]:
    """Leaders go along the bottom, and units in ranks in the rest, the lost ones rearmost."""
    left, top, right, bottom = tray.box
    leaders = [counter for counter in counters if counter.kind == "leader"]
    troops = [counter for counter in counters if counter.kind != "leader"]
    share = LEADER[min(len(troops), 2)]
    height = min(round(unit * share), (bottom - top) // len(counters))
    for leader in leaders:
        yield leader, Box(left, bottom - height, right, bottom)
        bottom -= height
    if troops:
        troops.sort(key=lambda counter: units.LOST.get(counter.state, 0))
        boxes = _ranks(Box(left, top, right, bottom), len(troops), unit, upwards=tray.upwards)
        yield from zip(troops, boxes, strict=True)


def _ranks(box: Box, count: int, unit: int, *, upwards: bool) -> Iterator[Box]:
    def size(files: int) -> tuple[int, int]:
        width = min(unit, box.size[0] // files)
        return width, min(width, box.size[1] // ceil(count / files))

    # The largest counters, and of those the widest front.
    files = max(range(count, 0, -1), key=lambda files: size(files)[0] * size(files)[1])
    width, height = size(files)
    for n in range(count):
        rank, file = divmod(n, files)
        abreast = min(files, count - rank * files)
        left = round(box.centre[0] - abreast * width / 2) + file * width
        top = box.bottom - (rank + 1) * height if upwards else box.top + rank * height
        yield Box(left, top, left + width, top + height)


def _course(field: Field, arrow: Arrow, goal: Box | None) -> arrows.Course | None:
    """It stops at the counters where it ends."""
    return arrows.plot(field, arrow, lambda head: not (goal and goal.overlaps(head)), ARROW_WEIGHT)
