"""Which part of the board a picture shows."""

from dataclasses import dataclass

from PIL.Image import Image

from bot.engine.board import Board, Box, Point
from bot.engine.view import View

# Small enough that the lettering of a close-up can be read when it is shown 400 pixels wide.
CLOSE_UP = 440
CLOSE_UP_ZOOM = 2
# The action keeps this far from the edges, to leave room for its counters.
ELBOW_ROOM = 70


@dataclass(frozen=True)
class Frame:
    box: Box
    zoom: int = 1

    @property
    def size(self) -> tuple[int, int]:
        width, height = self.box.size
        return width * self.zoom, height * self.zoom

    def pixel(self, point: Point) -> Point:
        """Where a point of the board falls in the picture."""
        return (point[0] - self.box.left) * self.zoom, (point[1] - self.box.top) * self.zoom

    def paste(self, picture: Image, image: Image, box: Box) -> None:
        x, y = self.pixel((box.left, box.top))
        picture.paste(image, (int(x), int(y)), image)


def whole(board: Board) -> Frame:
    return Frame(Box(0, 0, board.width, board.height))


def centred(board: Board, point: Point) -> Frame:
    """A close-up, slid back onto the board if it would overhang."""
    half = CLOSE_UP / 2
    x = min(max(point[0], half), board.width - half)
    y = min(max(point[1], half), board.height - half)
    return Frame(Box.around((x, y), CLOSE_UP, CLOSE_UP), CLOSE_UP_ZOOM)


def on_the_action(board: Board, view: View) -> Frame:
    """The close-up of the busiest place, with as much of the rest as fits around it."""
    events = [(board.spots[place], weight) for place, weight in _interest(view)]
    if not events:
        return centred(board, whole(board).box.centre)
    span = CLOSE_UP - 2 * ELBOW_ROOM

    def bustle(event: tuple[Point, float]) -> float:
        nearby = Box.around(event[0], 2 * span, 2 * span)
        return event[1] * sum(weight for point, weight in events if nearby.holds(point))

    # Of equals, the latest comes first.
    events.reverse()
    left, top = right, bottom = max(events, key=bustle)[0]
    for (x, y), _ in sorted(events, key=lambda event: -event[1]):
        if max(right, x) - min(left, x) <= span and max(bottom, y) - min(top, y) <= span:
            left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
    return centred(board, ((left + right) / 2, (top + bottom) / 2))


def _interest(view: View) -> list[tuple[str, float]]:
    """Battles matter most, then where moves end, then the way they came."""
    action: list[tuple[str, float]] = [(clash.place, 10) for clash in view.clashes]
    for arrow in view.arrows:
        action += [(place, 0.01) for place in arrow.path[:-1]] + [(arrow.path[-1], 1)]
    return action or [(counter.place, counter.strength**2) for counter in view.counters]
