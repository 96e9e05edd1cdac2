"""A board and a view as shapes, for a browser to draw at any scale."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from bot.engine.board import Board, Box, Chart, Field, Label, Livery, Outline, Point, Site
from bot.engine.view import Counter, Flag, View
from bot.render.maps import battlefield, land, lines, rasterize
from bot.render.maps.frame import Frame
from bot.render.maps.layout import stacks
from bot.render.maps.symbols import Leader

LABEL_POINTS = 12
"""Of the hundreds of points where a name may stand, how many a browser is given to try."""
TITLE = 48
"""The height of the line under a grid."""


class Place(Struct, frozen=True, omit_defaults=True):
    at: Point
    edge: Outline = ()
    """Its outline, if it has one."""
    number: Label | None = None
    site: Site | None = None


class Lettering(Struct, frozen=True):
    kind: str
    label: Label
    value: int | None = None


class Ground(Struct, frozen=True):
    """All that never changes."""

    width: int
    height: int
    is_chart: bool
    svg: str
    liveries: Mapping[str, Livery]
    places: dict[str, Place]
    lettering: list[Lettering] = []
    lands: dict[str, str] = {}
    """SVG path data for each area or district that a side can hold."""


class Piece(Struct, frozen=True, omit_defaults=True):
    counter: Counter
    leaders: tuple[Leader, ...] = ()
    """On a chart: its commander, and any others who go with it."""
    box: Box | None = None
    """On a field: where it stands."""
    band: str | None = None
    """Its formation's colour."""


class Trail(Struct, frozen=True):
    side: str
    kind: str
    points: Outline


class Scene(Struct, frozen=True):
    board: str
    title: str
    pieces: list[Piece]
    held: dict[str, str]
    """The side that holds each land."""
    flags: dict[str, Flag]
    trails: list[Trail]
    clashes: list[str]


def ground(board: Board) -> Ground:
    """The key is left out: a touch tells what anything is."""
    real = board.spots.keys() - _key_spots(board)
    places = {id: _place(board, id) for id in board.spots if id in real}
    if not isinstance(board, Chart):
        return Ground(*_shown(board).size, False, svg(board), board.liveries, places)
    lettering = [
        *(Lettering("cost", label) for label in board.costs),
        *(Lettering("area", _few(area.label), area.value) for area in board.areas.values()),
        *(Lettering("water", label) for label in board.waters),
    ]
    outlines = {name: area.outlines for name, area in board.areas.items()} | dict(board.districts)
    lands = {name: _path(each) for name, each in outlines.items()}
    return Ground(*_shown(board).size, True, svg(board), board.liveries, places, lettering, lands)


def svg(board: Board) -> str:
    coasts = land.outlines(board) if isinstance(board, Chart) else []
    context = {"board": board, "frame": Frame(_shown(board)), "land": coasts, "panels": False}
    return rasterize.svg("maps/background.svg.j2", **board.context, **context)


def scene(board: Board, view: View) -> Scene:
    held = {flag.place: flag.side for flag in view.flags} | {t.area: t.side for t in view.tints}
    return Scene(
        board=view.board,
        title=view.title,
        pieces=_pieces(board, view),
        held=held,
        flags={flag.place: flag for flag in view.flags},
        trails=[Trail(a.side, a.kind, _rounded(lines.trail(board, a))) for a in view.arrows],
        clashes=list(dict.fromkeys(clash.place for clash in view.clashes)),
    )


def _shown(board: Board) -> Box:
    """A grid's key lies under it, and is cut off."""
    grid = board.grid if isinstance(board, Field) else None
    return Box(0, 0, board.width, grid.box.bottom + TITLE if grid else board.height)


def _pieces(board: Board, view: View) -> list[Piece]:
    if not isinstance(board, Field):
        return [Piece(stack.force, stack.leaders) for stack in stacks(view.counters)]
    stands = battlefield.set_out(board, view)
    if not board.grid:  # Its key is printed under it, and has room for these.
        stands += battlefield.set_out(board, board.specimens)
    return [Piece(c, box=box, band=board.formations.get(c.formation)) for c, box in stands]


def _key_spots(board: Board) -> set[str]:
    if isinstance(board, Chart):
        return {id for id, at in board.spots.items() if board.key.holds(at)} - set(board.cells)
    key = board.specimens
    if isinstance(board, Field) and board.grid:
        return {id for id, at in board.spots.items() if not board.grid.box.holds(at)}
    return {counter.place for counter in key.counters}


def _place(board: Board, id: str) -> Place:
    edge: Outline = ()
    site = None
    if isinstance(board, Chart):
        edge, site = board.cells.get(id, ()), board.sites.get(id)
    elif isinstance(board, Field) and id in board.trays:
        left, top, right, bottom = board.trays[id].box.grown(2)
        edge = (left, top), (right, top), (right, bottom), (left, bottom)
    (at,) = _rounded([board.spots[id]])
    number = board.numbers.get(id)
    return Place(at, _rounded(edge), number and _few(number, 1), site)


def _few(label: Label, most: int = LABEL_POINTS) -> Label:
    step = max(1, len(label.points) // (2 * most))
    return Label(label.text, _rounded(label.points[::step][:most]), label.size)


def _rounded(points: Iterable[Point]) -> Outline:
    return tuple((round(x, 1), round(y, 1)) for x, y in points)


def _path(outlines: Iterable[Outline]) -> str:
    return "".join("M" + " ".join(f"{x},{y}" for x, y in _rounded(o)) + "Z" for o in outlines)
