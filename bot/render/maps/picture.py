"""Putting a picture together, from the bare board up."""

from io import BytesIO
from threading import Lock

from PIL import Image

from bot.engine.board import Board, Box, Point
from bot.engine.view import View
from bot.render.maps import arrows, cartouche
from bot.render.maps.frame import Frame, centred, on_the_action, whole
from bot.render.maps.layout import Layout, Placed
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
        png = BytesIO()
        picture.quantize(method=Image.Quantize.FASTOCTREE).save(png, "PNG", compress_level=2)
        return png.getvalue()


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
    for arrow in view.arrows + board.specimens.arrows:
        if points := arrows.course(board, arrow):
            arrows.draw(picture, frame, points, arrow.kind, board.liveries[arrow.side].colour)
    pieces = Layout(board, view, frame).arrange()
    pieces += Layout(board, board.specimens, frame).arrange_key()
    pieces.append(Placed(view.title, cartouche.panel(board, view, frame.zoom), board.cartouche))
    for piece in pieces:
        if piece.tied_to:
            end = _nearest(piece.box, piece.tied_to)
            arrows.thread(picture, frame, piece.tied_to, end, piece.colour)
    for piece in pieces:
        x, y = frame.pixel((piece.box.left, piece.box.top))
        picture.paste(piece.image, (int(x), int(y)), piece.image)
    return picture


def _nearest(box: Box, point: Point) -> Point:
    """A little inside the box, so that a thread meets even a rounded corner."""
    x = min(max(point[0], box.left + 6), box.right - 6)
    return x, min(max(point[1], box.top + 6), box.bottom - 6)
