"""Finding space on the board for one more thing."""

from collections.abc import Iterable, Iterator
from copy import copy
from math import cos, pi, sin

from bot.engine.board import Box, Point

# Right, left, below and above read best, then the places in between.
# fmt: off
SIDES = (
    (1, 0), (-1, 0), (0, 1), (0, -1), (1, -0.5), (1, 0.5), (-1, -0.5), (-1, 0.5),
    (0.5, 1), (-0.5, 1), (0.5, -1), (-0.5, -1), (0.9, -0.9), (0.9, 0.9), (-0.9, -0.9), (-0.9, 0.9),
)
# fmt: on
COMPASS = [(sin(pi * n / 8), cos(pi * n / 8)) for n in range(16)]


class FreeSpace:
    """What is still free inside some bounds. Each row of pixels is a number, a bit to a pixel."""

    def __init__(self, bounds: Box) -> None:
        self._left, self._top = bounds.left, bounds.top
        self._width, self._height = bounds.size
        self._rows = [0] * self._height

    def copy(self) -> "FreeSpace":
        space = copy(self)
        space._rows = self._rows.copy()
        return space

    def take_line(self, points: Iterable[Point], width: int) -> None:
        for point in points:
            self.take(Box.around(point, width, width))

    def take(self, box: Box) -> None:
        left, right = max(box.left - self._left, 0), max(box.right - self._left, 0)
        bits = (1 << right) - (1 << left)
        rows = slice(max(box.top - self._top, 0), max(box.bottom - self._top, 0))
        self._rows[rows] = map(bits.__or__, self._rows[rows])

    def is_free(self, box: Box) -> bool:
        return self._fits(box.left - self._left, box.top - self._top, *box.size)

    def vacancies(self, width: int, height: int, centres: Iterable[Point]) -> Iterator[Box]:
        """The boxes of this size, around each centre in turn, that are free."""
        across, down = self._left + width / 2, self._top + height / 2
        for x, y in centres:
            left, top = round(x - across), round(y - down)
            if self._fits(left, top, width, height):
                left, top = left + self._left, top + self._top
                yield Box(left, top, left + width, top + height)

    def _fits(self, left: int, top: int, width: int, height: int) -> bool:
        if not (0 <= left <= self._width - width and 0 <= top <= self._height - height):
            return False
        bits = ((1 << width) - 1) << left
        # Most tries fail, and the middle row is the likeliest to say so.
        rows = self._rows
        return not (
            bits & rows[top + height // 2] or any(map(bits.__and__, rows[top : top + height]))
        )


def outwards(centre: Point, limit: int) -> Iterator[Point]:
    """A point, and then ever wider rings around it."""
    yield centre
    for radius in range(5, limit, 5):
        for across, down in COMPASS[:: 1 if radius > 15 else 2]:
            yield centre[0] + across * radius, centre[1] + down * radius


def beside(box: Box, width: int, height: int, gaps: range) -> Iterator[Point]:
    """Centres for something of this size that stands next to a box, ever further off."""
    (x, y), (wide, high) = box.centre, box.size
    for gap in gaps:
        for across, down in SIDES:
            yield x + across * ((wide + width) / 2 + gap), y + down * ((high + height) / 2 + gap)
