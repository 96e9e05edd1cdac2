"""Sets out the counters of a battlefield, each place's in its own tray."""

from collections import defaultdict
from collections.abc import Container, Iterator
from itertools import groupby, pairwise
from math import ceil, dist

from PIL import ImageDraw, ImageOps
from PIL.Image import Image

from bot.engine.board import Box, Field, Tray, between
from bot.engine.view import Arrow, Counter, Lights, View
from bot.render.maps import background, lettering, lines, symbols, units
from bot.render.maps.frame import Frame, whole
from bot.render.maps.pen import FLAME, INK, PAPER

ARROW_WEIGHT = 2.3
ATTACKED = "#f8cf9a"
# A leader's height as a share of a unit's width: with no units, with one, and with more.
LEADER = (0.5, 0.3, 0.26)
# With more columns than this, a phone cannot read a leader's name, so he shrinks to a bar.
MOST_COLUMNS, LEADER_BAR = 9, 0.15
BADGE = 32
SMALL_HEAD = 15

Stand = tuple[Counter, Box]


def is_wide(field: Field, frame: Frame) -> bool:
    """Whether this is a picture for a phone that shows too many columns for small lettering."""
    columns = frame.box.size[0] // field.grid.square if field.grid else 0
    return columns > MOST_COLUMNS and frame != whole(field)


def draw(picture: Image, field: Field, view: View, frame: Frame) -> None:
    stands = set_out(field, view, wide=is_wide(field, frame))
    taken = {
        place: Box.of(corner for _, box in group for corner in box.corners)
        for place, group in groupby(stands, key=lambda stand: stand[0].place)
    }
    for clash in view.clashes:
        glow = frame.pixels(field.trays[clash.place].box.grown(3))
        ImageDraw.Draw(picture).rectangle(glow, ATTACKED, FLAME, width=6)
    for place, label in field.numbers.items():
        if place not in taken:
            image = lettering.number(label.text, label.size, 1)
            frame.paste(picture, image, Box.around(label.points[0], *image.size))
    plotted = [_plot(field, arrow, taken.get(arrow.path[-1])) for arrow in view.arrows]
    # An arrow is broad only in the open. It does not show between a place's counters.
    covered = [frame.pixels(box.grown(2)) for box in taken.values()]
    ground = [(box, picture.crop(box)) for box in covered]
    lines.draw(picture, frame, [drawn for drawn in plotted if drawn])
    for box, patch in ground:
        picture.paste(patch, box)
    for counter, box in stands:
        if box.overlaps(frame.box):
            livery, band = field.liveries[counter.side], field.formations.get(counter.formation)
            frame.paste(picture, units.face(counter, livery, band, box.size), box)
    for arrow in view.arrows if field.grid else ():
        _between_counters(picture, field, arrow, taken, frame)


def badges(picture: Image, field: Field, view: View, lit: Lights, frame: Frame) -> None:
    """At the corners of places: the ground that counters hide, battles, targets and the choice."""
    occupied = {counter.place for counter in view.counters}
    for place in sorted(field.features & occupied):
        if frame.shows(field.spots[place]):
            _feature(picture, field, place, frame)
    marks = {clash.place: symbols.battle(1, 1.3) for clash in view.clashes}
    marks |= dict.fromkeys(lit.targets, symbols.target(2)) | {lit.chosen: symbols.tick(2)}
    for place, image in marks.items():
        if place in field.trays and frame.shows(field.spots[place]):
            tray = field.trays[place].box
            frame.paste(picture, image, Box.around((tray.right - 4, tray.top + 4), *image.size))


def _feature(picture: Image, field: Field, place: str, frame: Frame) -> None:
    """A small copy of the ground that a place's counters hide, at their corner."""
    tray = field.trays[place].box
    ground = background.bare(field, Frame(tray.grown(-22).moved(0, 2))).resize((BADGE, BADGE))
    image = ImageOps.expand(ground, 2, INK).convert("RGBA")
    frame.paste(picture, image, Box.around((tray.left + 6, tray.top + 6), *image.size))


def _between_counters(
    picture: Image, field: Field, arrow: Arrow, taken: Container[str], frame: Frame
) -> None:
    """Where an arrow goes from one counter to the next, a small head on the border shows it."""
    colour = field.liveries[arrow.side].colour
    for here, there in pairwise(arrow.path):
        if here in taken and there in taken and here != there:
            start, end = field.spots[here], field.spots[there]
            half = SMALL_HEAD / 2 / dist(start, end)
            head = lines.head(between(start, end, 0.5 - half), between(start, end, 0.5 + half))
            for fill, width in ((INK, 8), (PAPER, 6), (colour, 1)):
                lines.stroke(picture, frame, (*head, head[0]), width, fill)


def set_out(field: Field, view: View, *, wide: bool = False) -> list[Stand]:
    places = defaultdict(list)
    for counter in view.counters:
        places[counter.place].append(counter)
    return [
        stand
        for place, counters in places.items()
        for stand in _fill(field.trays[place], counters, field.unit, wide=wide)
    ]


def _fill(tray: Tray, counters: list[Counter], unit: int, *, wide: bool) -> Iterator[Stand]:
    """Leaders go along the bottom, and units in ranks in the rest, the lost ones rearmost."""
    left, top, right, bottom = tray.box
    leaders = [counter for counter in counters if counter.kind == "leader"]
    troops = [counter for counter in counters if counter.kind != "leader"]
    share = LEADER_BAR if wide and troops else LEADER[min(len(troops), 2)]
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


def _plot(field: Field, arrow: Arrow, goal: Box | None) -> lines.DrawnArrow | None:
    """It stops at the counters where it ends."""
    return lines.plot(field, arrow, lambda head: not (goal and goal.overlaps(head)), ARROW_WEIGHT)
