"""Putting a picture together, from the bare board up."""

from io import BytesIO
from threading import Lock

from PIL import Image

from bot.engine.board import Board
from bot.engine.view import View
from bot.render.maps import cartouche
from bot.render.maps.frame import Frame, centred, on_the_action, whole
from bot.render.maps.layout import Layout
from bot.render.maps.sheet import Sheet, close_sheet, whole_sheet

# One picture at a time: memory stays bounded, and no board is printed twice over.
_EASEL = Lock()


def draw(board: Board, view: View, *, close_up: bool = False, around: str | None = None) -> bytes:
    """A PNG of the whole board, a close-up of the action, or a close-up around a place."""
    with _EASEL:
        if around is not None:
            picture = _close_up(board, view, centred(board, board.spots[around]))
        elif close_up:
            picture = _close_up(board, view, on_the_action(board, view))
        else:
            frame = whole(board)
            picture = _paint(whole_sheet(board, frame), board, view, frame)
        return _png(picture)


def _close_up(board: Board, view: View, frame: Frame) -> Image.Image:
    banner = cartouche.banner(view, frame.box.size[0], frame.zoom)
    picture = Image.new("RGB", (banner.width, banner.height + frame.size[1]))
    picture.paste(banner)
    picture.paste(_paint(close_sheet(board, frame), board, view, frame), (0, banner.height))
    return picture


def _paint(sheet: Sheet, board: Board, view: View, frame: Frame) -> Image.Image:
    picture = sheet.image.copy()
    for tint in view.tints:
        sheet.tint(picture, tint.area, board.liveries[tint.side].tint)
    _lay(picture, Layout.of_view(board, view, frame), frame)
    if frame.box.overlaps(board.key):
        _lay(picture, Layout.of_key(board, Frame(board.key, frame.zoom)), frame)
    if frame.box.overlaps(board.cartouche):
        frame.paste(picture, cartouche.panel(board, view, frame.zoom), board.cartouche)
    return picture


def _lay(picture: Image.Image, layout: Layout, frame: Frame) -> None:
    for course in layout.courses:
        course.draw(picture, frame)
    for thread in layout.threads:
        thread.draw(picture, frame)
    for piece in layout.placed:
        frame.paste(picture, piece.image, piece.box)


def _png(picture: Image.Image) -> bytes:
    # Choosing the palette from a sample of the pixels is several times faster than from all.
    step = max(picture.width // 600, 1)
    size = picture.width // step, picture.height // step
    palette = picture.resize(size, Image.Resampling.NEAREST).quantize(
        method=Image.Quantize.FASTOCTREE
    )
    png = BytesIO()
    picture.quantize(palette=palette, dither=Image.Dither.NONE).save(png, "PNG", compress_level=2)
    return png.getvalue()
