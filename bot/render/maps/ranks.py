"""Sets out the counters of a battlefield, each place's in its own tray."""

from collections import defaultdict
from collections.abc import Iterator
from math import ceil

from PIL import ImageDraw
from PIL.Image import Image

from bot.engine.board import Box, Field, Tray
from bot.engine.view import Arrow, Counter, View
from bot.render.maps import arrows, lettering, symbols, units
from bot.render.maps.frame import Frame
from bot.render.maps.pen import FLAME

ARROW_WEIGHT = 2.3
EMBER = "#f8cf9a"
# A leader's height, as a share of a unit's width: alone, and in a crowd.
LEADER, CROWDED_LEADER = 0.3, 0.25

Stand = tuple[Counter, Box]


def draw(picture: Image, field: Field, view: View, frame: Frame) -> None:
    stands = set_out(field, view)
    held = {counter.place for counter in view.counters}
    for clash in view.clashes:
        glow = frame.pixels(field.trays[clash.place].box.grown(3))
        ImageDraw.Draw(picture).rectangle(glow, EMBER, FLAME, width=6)
    for arrow in view.arrows:
        if course := _course(field, arrow, stands):
            course.draw(picture, frame)
    for clash in (clash for clash in view.clashes if clash.place not in held):
        burst = symbols.battle(2)
        frame.paste(picture, burst, Box.around(field.spots[clash.place], *burst.size))
    for counter, box in stands:
        if box.overlaps(frame.box):
            livery, band = field.liveries[counter.side], field.formations.get(counter.formation)
            frame.paste(picture, units.face(counter, livery, band, box.size), box)


def number(picture: Image, field: Field, view: View, frame: Frame) -> None:
    """Letter each empty place with what players type for it."""
    held = {counter.place for counter in view.counters}
    for place, label in field.numbers.items():
        if place not in held and frame.box.holds(label.points[0]):
            image = lettering.number(label.text, label.size, frame.zoom)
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
    share = CROWDED_LEADER if len(troops) > 1 else LEADER
    height = min(round(unit * share), (bottom - top) // len(counters)) if troops else 0
    height = height or min(unit // 2, (bottom - top) // len(leaders))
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


def _course(field: Field, arrow: Arrow, stands: list[Stand]) -> arrows.Course | None:
    """It stops at the counters where it ends."""
    goal = [box for counter, box in stands if counter.place == arrow.path[-1]]
    return arrows.plot(field, arrow, lambda head: not any(map(head.overlaps, goal)), ARROW_WEIGHT)
