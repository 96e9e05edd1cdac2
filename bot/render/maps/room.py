"""Finding room on the board for one more thing."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from math import cos, pi, sin

from bot.engine.board import Box, Point

CELL = 64
# Right, left, below and above read best, then the places in between.
# fmt: off
SIDES = (
    (1, 0), (-1, 0), (0, 1), (0, -1), (1, -0.5), (1, 0.5), (-1, -0.5), (-1, 0.5),
    (0.5, 1), (-0.5, 1), (0.5, -1), (-0.5, -1), (0.9, -0.9), (0.9, 0.9), (-0.9, -0.9), (-0.9, 0.9),
)
# fmt: on
COMPASS = [(sin(pi * n / 8), cos(pi * n / 8)) for n in range(16)]


class Room:
    """What is still free inside some bounds. Boxes are filed by the grid cells that they touch."""

    def __init__(self, bounds: Box) -> None:
        self._bounds = bounds
        self._taken: defaultdict[tuple[int, int], list[Box]] = defaultdict(list)

    def take(self, box: Box) -> None:
        for cell in _cells(box):
            self._taken[cell].append(box)

    def find(self, width: int, height: int, centres: Iterable[Point]) -> Box | None:
        """The first of these positions that is free."""
        for centre in centres:
            if self._is_free(box := Box.around(centre, width, height)):
                return box
        return None

    def _is_free(self, box: Box) -> bool:
        left, top, right, bottom = box
        if not (self._bounds.holds((left, top)) and self._bounds.holds((right, bottom))):
            return False
        for cell in _cells(box):
            for west, north, east, south in self._taken[cell]:
                if west < right and left < east and north < bottom and top < south:
                    return False
        return True


def outwards(centre: Point, limit: int) -> Iterator[Point]:
    """A point, and then ever wider rings around it."""
    yield centre
    for radius in range(5, limit, 5):
        for across, down in COMPASS:
            yield centre[0] + across * radius, centre[1] + down * radius


def beside(box: Box, width: int, height: int, gaps: range) -> Iterator[Point]:
    """Centres for something of this size that stands next to a box, ever further off."""
    (x, y), (wide, high) = box.centre, box.size
    for gap in gaps:
        for across, down in SIDES:
            yield x + across * ((wide + width) / 2 + gap), y + down * ((high + height) / 2 + gap)


def _cells(box: Box) -> list[tuple[int, int]]:
    return [
        (column, row)
        for column in range(box.left // CELL, box.right // CELL + 1)
        for row in range(box.top // CELL, box.bottom // CELL + 1)
    ]
