"""A view's title and tallies: a panel on the whole board, and a banner over a close-up."""

from PIL.Image import Image

from bot.engine.board import Board
from bot.engine.view import View
from bot.render.maps.pen import INK, PAPER, Face, Pen

BANNER = 30


def panel(board: Board, view: View, zoom: int) -> Image:
    width, height = board.cartouche.size
    pen = Pen(width, height, zoom, oversample=1)
    pen.text((width / 2, 40), view.title, Face.SERIF, _fitted(view.title, 28, width), INK)
    names = list(dict.fromkeys(tally.name for tally in view.tallies))
    rows = {name: 98 + 21 * row for row, name in enumerate(names)}
    columns = {side: width - 160 + 96 * column for column, side in enumerate(board.liveries)}
    for side, livery in board.liveries.items():
        x = columns[side]
        pen.plate((x - 44, 55, x + 44, 77), 11 if livery.shape == "round" else 0, livery.colour)
        pen.text((x, 71), side.title(), Face.SANS, 14, PAPER)
    for name, y in rows.items():
        pen.text((26, y), name, Face.SANS, 14, INK, anchor="ls")
        if name != names[-1]:
            pen.plate((24, y + 5, width - 20, y + 6), 0, "#d9cdae")
    for tally in view.tallies:
        at = columns[tally.side], rows[tally.name]
        pen.text(at, str(tally.value), Face.SANS, 16, board.liveries[tally.side].colour)
    return pen.finish()


def banner(view: View, width: int, zoom: int) -> Image:
    pen = Pen(width, BANNER, zoom, oversample=1)
    pen.plate((0, 0, width, BANNER), 0, INK)
    pen.text((width / 2, 21.5), view.title, Face.SERIF, _fitted(view.title, 20, width), PAPER)
    return pen.finish()


def _fitted(title: str, size: int, width: int) -> int:
    """The size, or less if the title would not fit."""
    return min(size, int((width - 30) / max(Face.SERIF.width(title, 1), 1)))
