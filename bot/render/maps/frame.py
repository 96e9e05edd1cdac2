"""Which part of the board a picture shows."""

from dataclasses import dataclass

from PIL.Image import Image

from bot.engine.board import Board, Box, Chart, Field, Grid, Point
from bot.engine.view import View

# Small enough that the lettering of a close-up can be read when it is shown 400 pixels wide.
CLOSE_UP = 440
CLOSE_UP_ZOOM = 2
# The action keeps this far from the edges, to leave room for its counters.
ELBOW_ROOM = 70
# Of a grid, likewise.
MOST_COLUMNS = 10
FEWEST_SQUARES = 8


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

    def pixels(self, box: Box) -> Box:
        return Box.of(map(self.pixel, box.corners))

    def paste(self, picture: Image, image: Image, box: Box) -> None:
        left, top = (box.left - self.box.left) * self.zoom, (box.top - self.box.top) * self.zoom
        picture.paste(image, (left, top, left + image.width, top + image.height), image)


def whole(board: Board) -> Frame:
    return Frame(Box(0, 0, board.width, board.height))


def close_up(board: Board, view: View, around: str | None = None) -> Frame:
    """Around a place, or else on the action."""
    if isinstance(board, Chart):
        span = CLOSE_UP - 2 * ELBOW_ROOM
        middle = board.spots[around] if around else _action(board, view, span, span).centre
        return Frame(_slid(middle, CLOSE_UP, CLOSE_UP, whole(board).box), CLOSE_UP_ZOOM)
    if isinstance(board, Field) and board.grid:
        return Frame(_squares(board, board.grid, view, around))
    return whole(board)


def _squares(board: Field, grid: Grid, view: View, around: str | None) -> Box:
    """Whole squares and the margin. On a phone each column shrinks the counters; rows do not."""
    square = grid.square
    action = (
        Box.of([board.spots[around]])
        if around
        else _action(board, view, (MOST_COLUMNS - 1) * square, grid.box.size[1])
    )
    columns, rows = (size // square + 1 for size in action.size)
    width = max(columns, FEWEST_SQUARES) * square
    height = min(max(rows + 2, FEWEST_SQUARES) * square, grid.box.size[1])
    box = _slid(action.centre, width, height, grid.box)
    left = (box.left - grid.box.left) // square * square
    top = (box.top - grid.box.top) // square * square
    return Box(left, top, grid.box.left + left + width, grid.box.top + top + height)


def _slid(centre: Point, width: int, height: int, bounds: Box) -> Box:
    """Around a point, but slid back if it would overhang."""
    x = min(max(centre[0], bounds.left + width / 2), bounds.right - width / 2)
    y = min(max(centre[1], bounds.top + height / 2), bounds.bottom - height / 2)
    return Box.around((x, y), width, height)


def _action(board: Board, view: View, width: int, height: int) -> Box:
    """Around the busiest place, and as much of the rest as fits in this size."""
    events = [(board.spots[place], weight) for place, weight in _interest(view)]
    if not events:
        return Box.of([whole(board).box.centre])

    def bustle(event: tuple[Point, float]) -> float:
        nearby = Box.around(event[0], 2 * width, 2 * height)
        return event[1] * sum(weight for point, weight in events if nearby.holds(point))

    # Of equals, the latest comes first.
    events.reverse()
    box = Box.of([max(events, key=bustle)[0]])
    for point, _ in sorted(events, key=lambda event: -event[1]):
        wider = Box.of([*box.corners, point])
        if wider.size[0] <= width and wider.size[1] <= height:
            box = wider
    return box


def _interest(view: View) -> list[tuple[str, float]]:
    """Battles matter most, then where moves end, the way they came, and the strongest forces."""
    action: list[tuple[str, float]] = [(clash.place, 10) for clash in view.clashes]
    for arrow in view.arrows:
        action += [(place, 0.1) for place in arrow.path[:-1]] + [(arrow.path[-1], 1)]
    return action + [(counter.place, (counter.strength / 1000) ** 2) for counter in view.counters]
