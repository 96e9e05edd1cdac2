"""Putting a picture together, from the bare board up."""

from threading import Lock

from msgspec.structs import replace
from PIL import Image

from bot.engine.board import Board, Box, Chart, Field, Grid
from bot.engine.view import View
from bot.render.maps import cartouche, frame, png, ranks, sheet
from bot.render.maps.frame import Frame
from bot.render.maps.layout import Layout

# One picture at a time: memory stays bounded, and no board is printed twice over.
_EASEL = Lock()


def draw(board: Board, view: View, *, close_up: bool = False, around: str | None = None) -> bytes:
    """A PNG of the whole board, a close-up of the action, or a close-up around a place."""
    shown = frame.close_up(board, view, around) if close_up or around else frame.whole(board)
    with _EASEL:
        return png.encode(_picture(board, view, shown))


def paint(board: Board, view: View) -> Image.Image:
    """The whole board in full colour, so that what has not changed has the same pixels."""
    with _EASEL:
        return _picture(board, view, frame.whole(board))


def focus(board: Board, view: View) -> Box:
    """The part of `paint`'s picture that a close-up shows."""
    left, top, right, bottom = frame.close_up(board, view).box
    if isinstance(board, Chart):
        return Box(left, top, right, bottom)
    with _EASEL:
        banner = cartouche.banner(board, view, board.width).height
    return Box(left, top + banner if top else 0, right, bottom + banner)


def _picture(board: Board, view: View, shown: Frame) -> Image.Image:
    picture = sheet.bare(board, shown)
    if isinstance(board, Chart):
        _campaign(picture, board, view, shown)
        if shown == frame.whole(board):
            return picture
    elif isinstance(board, Field):
        _battle(picture, board, view, shown)
    banner = cartouche.banner(board, view, picture.width)
    headed = Image.new("RGB", (picture.width, banner.height + picture.height))
    headed.paste(banner)
    headed.paste(picture, (0, banner.height))
    return headed


def _campaign(picture: Image.Image, chart: Chart, view: View, shown: Frame) -> None:
    for tint in view.tints:
        sheet.tint(picture, chart, shown, tint.area, chart.liveries[tint.side].tint)
    Layout.of_view(chart, view, shown).draw(picture, shown)
    if shown.box.overlaps(chart.key):
        Layout.of_key(chart, shown.zoom).draw(picture, shown)
    if shown.box.overlaps(chart.cartouche):
        shown.paste(picture, cartouche.panel(chart, view, shown.zoom), chart.cartouche)


def _battle(picture: Image.Image, field: Field, view: View, shown: Frame) -> None:
    key = field.specimens
    keyed = replace(
        view,
        counters=view.counters + key.counters,
        arrows=view.arrows + key.arrows,
        clashes=view.clashes + key.clashes,
    )
    ranks.draw(picture, field, keyed, shown)
    if field.grid:
        _rule(picture, field, field.grid, shown.box)


def _rule(picture: Image.Image, field: Field, grid: Grid, shown: Box) -> None:
    """The grid's letters and numbers stay in sight, whichever part of it is shown."""
    across, down = grid.box[:2]
    for margin in (
        Box(shown.left, 0, shown.right, down),
        Box(0, shown.top, across, min(shown.bottom, grid.box.bottom)),
        Box(0, 0, across, down),
    ):
        picture.paste(sheet.bare(field, Frame(margin)))
