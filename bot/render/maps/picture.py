"""Putting a picture together, from the bare board up."""

from collections.abc import Iterable
from threading import Lock

from msgspec.structs import replace
from PIL import Image

from bot.engine.board import Board, Box, Chart, Field, Grid
from bot.engine.view import Arrow, Lights, View
from bot.render.maps import background, battlefield, footer, frame, headings, lights, png
from bot.render.maps.frame import Frame
from bot.render.maps.layout import UNLIT, Layout

# One picture at a time, so that memory stays bounded.
_LOCK = Lock()


def draw(
    board: Board,
    view: View,
    *,
    close_up: bool = False,
    around: str | None = None,
    overview: bool = False,
    lit: Lights | None = None,
) -> bytes:
    """A PNG of the whole board, or one for a phone.

    That is of the `lit` places; or `around` a place or theater; or a `close_up` of the turn's main
    event; or an `overview` of the whole game, simplified.
    """
    lit = _on_the_board(board, lit or UNLIT)
    if lit.places:
        ends = lit.origin, lit.chosen
        if any(ends):
            # Any move but the chosen one would be taken for part of the choice.
            view = replace(view, arrows=_chosen_moves(board, view, lit), clashes=())
        way = [place for arrow in view.arrows for place in arrow.path]
        shown = frame.holding(board, [*filter(None, ends), *way] if lit.chosen else lit.places)
    elif close_up or around:
        shown = frame.close_up(board, view, around)
    else:
        shown = frame.overview(board, view) if overview else frame.whole(board)
    with _LOCK:
        return png.encode(_picture(board, view, shown, lit, overview=overview))


def paint(board: Board, view: View) -> Image.Image:
    """The whole board in full colour, so that what has not changed has the same pixels."""
    with _LOCK:
        return _picture(board, view, frame.whole(board))


def focus(board: Board, view: View) -> Box:
    """The part of `paint`'s picture that holds the main event, and can be read on a phone."""
    left, top, right, bottom = frame.close_up(board, view, smallest=frame.FULL).covers
    if isinstance(board, Chart):
        return Box(left, top, right, bottom)
    with _LOCK:
        banner = headings.banner(board, view, board.width).height
    return Box(left, top + banner if top else 0, right, bottom + banner)


def prepare(boards: Iterable[Board]) -> None:
    """Draw these boards now, so that no player waits for a first map. Maps are served meanwhile."""
    for board in boards:
        for each in (board, *board.related):
            background.prepare(each)


def _chosen_moves(board: Board, view: View, lit: Lights) -> tuple[Arrow, ...]:
    """A march may go on from an earlier one, and a preview may stop before it arrives."""
    ends = lit.origin, lit.chosen
    if whole := tuple(arrow for arrow in view.arrows if (arrow.path[0], arrow.path[-1]) == ends):
        return whole
    last = view.arrows[-1] if view.arrows and lit.chosen and isinstance(board, Chart) else None
    if last and lit.origin in last.path[:-1]:
        return (replace(last, path=last.path[last.path.index(lit.origin) :]),)
    return ()


def _on_the_board(board: Board, lit: Lights) -> Lights:
    def known(*places: str) -> tuple[str, ...]:
        return tuple(place for place in places if place in board.spots)

    origin, chosen = ("".join(known(place)) for place in (lit.origin, lit.chosen))
    return Lights(origin, known(*lit.reach), known(*lit.targets), chosen)


def _picture(
    board: Board, view: View, shown: Frame, lit: Lights = UNLIT, *, overview: bool = False
) -> Image.Image:
    picture = background.bare(board, shown)
    is_whole, every_tally = shown == frame.whole(board), overview and isinstance(board, Chart)
    notes = [] if is_whole else footer.notes(board, view, shown)
    if isinstance(board, Chart):
        _campaign(picture, board, view, shown, lit)
        if is_whole:
            return picture
        notes += footer.holdings(board, view, shown) if overview else ()
    elif isinstance(board, Field):
        _battle(picture, board, view, shown, lit)
    parts = [headings.banner(board, view, picture.width, every_tally=every_tally), picture]
    parts += [footer.draw(board, notes, shown)] if notes else []
    joined, top = Image.new("RGB", (picture.width, sum(part.height for part in parts))), 0
    for part in parts:
        joined.paste(part, (0, top))
        top += part.height
    return joined


def _campaign(picture: Image.Image, chart: Chart, view: View, shown: Frame, lit: Lights) -> None:
    held = [(tint.area, tint.side) for tint in view.tints]
    held += [(flag.place, flag.side) for flag in view.flags if flag.place in chart.districts]
    for area, side in held:
        background.tint(picture, chart, shown, area, chart.liveries[side].tint)
    if lit.places:
        lights.shade(picture, chart, lit, shown)
        lights.outline(picture, chart, lit, shown)
    Layout.of_view(chart, view, shown, lit).draw(picture, shown)
    if shown == frame.whole(chart):
        background.panels(picture, chart)
        Layout.of_key(chart, shown.zoom).draw(picture, shown)
        shown.paste(picture, headings.panel(chart, view, shown.zoom), chart.cartouche)


def _battle(picture: Image.Image, field: Field, view: View, shown: Frame, lit: Lights) -> None:
    key = field.specimens
    keyed = replace(
        view,
        counters=view.counters + key.counters,
        arrows=view.arrows + key.arrows,
        clashes=view.clashes + key.clashes,
    )
    if lit.places:
        lights.shade(picture, field, lit, shown)
    battlefield.draw(picture, field, keyed, shown)
    lights.outline(picture, field, lit, shown)
    if field.grid:
        _margins(picture, field, field.grid, shown.box)
    battlefield.badges(picture, field, keyed, lit, shown)


def _margins(picture: Image.Image, field: Field, grid: Grid, shown: Box) -> None:
    """The grid's letters and numbers stay in sight, whichever part of it is shown."""
    across, down = grid.box[:2]
    for margin in (
        Box(shown.left, 0, shown.right, down),
        Box(0, shown.top, across, min(shown.bottom, grid.box.bottom)),
        Box(0, 0, across, down),
    ):
        picture.paste(background.bare(field, Frame(margin)))
