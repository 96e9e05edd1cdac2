"""Which part of the board a picture shows, and how large."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil, floor

from PIL.Image import Image

from bot.engine.board import Board, Box, Chart, Field, Grid, Point
from bot.engine.view import View
from bot.render.maps.events import ranked

# A chart for a phone is laid out this wide, so that its lettering can be read at 400 pixels.
CLOSE_UP = 440
CLOSE_UP_ZOOM = 2
SHORTEST, TALLEST = 340, 520
# From this scale up, a chart shows everything. Below it counters are small, a name is left out if
# it has no space, and there are no hex numbers.
FULL = 0.75
# What a frame is to hold keeps this far from its edges, to leave space for counters of each size.
MARGIN, SMALL_MARGIN = 56, 34
# A close-up shrinks the chart this far to hold its main event, and only to FULL for the others.
MAIN_SCALE = 0.45
# A war that fits at this scale is local, and its overview leaves out the rest of the chart.
LOCAL_SCALE = 0.35
# The chart's printed border, which only the whole board shows.
BORDER = 14
FEWEST_SQUARES = 7


@dataclass(frozen=True)
class Frame:
    """The board is shrunk by `scale`, pieces are laid out in `box`, and all is enlarged by `zoom`.

    So pieces and lettering keep their size, however much of the board is shown.
    """

    box: Box
    zoom: int = 1
    scale: float = 1

    @property
    def size(self) -> tuple[int, int]:
        width, height = self.box.size
        return width * self.zoom, height * self.zoom

    @property
    def covers(self) -> Box:
        """The part of the board that it shows, at the board's own scale."""
        return Box(*(round(edge / self.scale) for edge in self.box))

    def scaled(self, point: Point) -> Point:
        return point[0] * self.scale, point[1] * self.scale

    def shows(self, point: Point) -> bool:
        return self.box.holds(self.scaled(point))

    def pixel(self, point: Point) -> Point:
        """Where a point of the layout falls in the picture."""
        return (point[0] - self.box.left) * self.zoom, (point[1] - self.box.top) * self.zoom

    def pixels(self, box: Box) -> Box:
        return Box.of(map(self.pixel, box.corners))

    def paste(self, picture: Image, image: Image, box: Box) -> None:
        left, top = (box.left - self.box.left) * self.zoom, (box.top - self.box.top) * self.zoom
        picture.paste(image, (left, top, left + image.width, top + image.height), image)


def whole(board: Board) -> Frame:
    return Frame(Box(0, 0, board.width, board.height))


def overview(board: Board, view: View) -> Frame:
    """Every piece and move; and every settlement, unless the war is local."""
    places = [counter.place for counter in view.counters]
    places += [place for arrow in view.arrows for place in arrow.path]
    if isinstance(board, Field):
        return holding(board, [*places, *board.landmarks])
    assert isinstance(board, Chart)
    capitals = [place for place, site in board.sites.items() if site.name and site.rank == 3]
    if _scale(board, [*places, *capitals]) >= LOCAL_SCALE:
        return holding(board, [*places, *capitals])
    towns = (site.at for site in board.sites.values() if site.name)
    box = Box.of([*towns, *(board.spots[place] for place in places)]).grown(70)
    width = box.within(whole(board).box.grown(-BORDER)).size[0]
    return _chart_frame(board, box.centre, CLOSE_UP / width, TALLEST)


def close_up(
    board: Board, view: View, around: str | None = None, *, smallest: float = MAIN_SCALE
) -> Frame:
    """Of a theater, around a place, or else of the turn's main event and what fits beside it."""
    if around:
        return holding(board, board.theaters.get(around, [around]))
    main, *others = ranked(board, view) or [()]
    if not isinstance(board, Chart):
        # A field is narrow enough that a close-up can hold every move and attack.
        moved = [place for event in (main, *others) for place in event]
        quiet = not (view.arrows or view.clashes)
        return overview(board, view) if quiet else holding(board, moved)
    held = list(main[:1])
    for place in main[1:]:
        if _scale(board, [*held, place]) < smallest:
            break
        held.append(place)
    least = min(_scale(board, held), FULL)
    for event in others:
        if _scale(board, [*held, event[0]]) >= least:
            held.append(event[0])
    return holding(board, held)


def holding(board: Board, places: Sequence[str]) -> Frame:
    """The closest frame that shows all these places."""
    if isinstance(board, Chart):
        box, scale = _bounds(board, places), _scale(board, places)
        height = round(box.size[1] * scale) + 2 * MARGIN
        shortest = CLOSE_UP if scale == 1 else SHORTEST
        return _chart_frame(board, box.centre, scale, min(max(height, shortest), TALLEST))
    if isinstance(board, Field) and board.grid:
        return Frame(_squares(board.grid, _bounds(board, places)))
    return whole(board)


def _bounds(board: Board, places: Iterable[str]) -> Box:
    return Box.of([board.spots[place] for place in places] or [whole(board).box.centre])


def _scale(chart: Chart, places: Iterable[str]) -> float:
    """The largest at which these places fit, in steps of a fortieth."""
    width, height = (max(length, 1) for length in _bounds(chart, places).size)

    def fitting(margin: int) -> float:
        return (
            floor(40 * min((CLOSE_UP - 2 * margin) / width, (TALLEST - 2 * margin) / height)) / 40
        )

    scale = min(1, fitting(MARGIN))
    if scale < FULL:
        scale = min(fitting(SMALL_MARGIN), FULL - 0.05)
    return max(scale, CLOSE_UP / (chart.width - 2 * BORDER))


def _chart_frame(chart: Chart, centre: Point, scale: float, height: int) -> Frame:
    inner = whole(chart).box.grown(-BORDER)
    bounds = Box(*(round(edge * scale) for edge in inner))
    middle = centre[0] * scale, centre[1] * scale
    box = _slid(middle, CLOSE_UP, min(height, bounds.size[1]), bounds)
    return Frame(box, CLOSE_UP_ZOOM, scale)


def _squares(grid: Grid, held: Box) -> Box:
    """Whole squares and the margin. On a phone each column shrinks the counters."""
    square = grid.square
    columns, rows = (ceil(size / square) + 1 for size in held.size)
    height = min(max(rows + 2, FEWEST_SQUARES) * square, grid.box.size[1])
    # A phone shrinks a picture that is much taller than it is wide.
    columns = max(columns, FEWEST_SQUARES, height // square * 3 // 4)
    width = min(columns * square, grid.box.size[0])
    box = _slid(held.centre, width, height, grid.box)
    left = (box.left - grid.box.left) // square * square
    top = (box.top - grid.box.top) // square * square
    return Box(left, top, grid.box.left + left + width, grid.box.top + top + height)


def _slid(centre: Point, width: int, height: int, bounds: Box) -> Box:
    """Around a point, but slid back if it would overhang."""
    x = min(max(centre[0], bounds.left + width / 2), bounds.right - width / 2)
    y = min(max(centre[1], bounds.top + height / 2), bounds.bottom - height / 2)
    return Box.around((x, y), width, height)
