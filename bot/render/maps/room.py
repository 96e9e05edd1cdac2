"""Finding room on the board for one more thing."""

from collections.abc import Iterable, Iterator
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


class Room:
    """What is still free inside some bounds. Each row of pixels is a number, a bit to a pixel."""

    def __init__(self, bounds: Box) -> None:
        self._left, self._top = bounds.left, bounds.top
        self._width, self._height = bounds.size
        self._rows = [0] * self._height

    def take(self, box: Box) -> None:
        left, right = max(box.left - self._left, 0), max(box.right - self._left, 0)
        bits = (1 << right) - (1 << left)
        for row in range(max(box.top - self._top, 0), min(box.bottom - self._top, self._height)):
            self._rows[row] |= bits

    def is_free(self, box: Box) -> bool:
        return any(self.vacancies(*box.size, [box.centre]))

    def vacancies(self, width: int, height: int, centres: Iterable[Point]) -> Iterator[Box]:
        """The boxes of this size, around each centre in turn, that are free."""
        span = (1 << width) - 1
        for x, y in centres:
            left, top = round(x - width / 2) - self._left, round(y - height / 2) - self._top
            if 0 <= left <= self._width - width and 0 <= top <= self._height - height:
                bits = span << left
                if not any(map(bits.__and__, self._rows[top : top + height])):
                    yield Box.around((x, y), width, height)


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
