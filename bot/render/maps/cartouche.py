"""A view's title and tallies: a panel on a whole chart, and a banner over any other picture."""

from PIL.Image import Image

from bot.engine.board import Board, Chart, Field
from bot.engine.view import View
from bot.render.maps.frame import CLOSE_UP
from bot.render.maps.pen import INK, PAPER, Face, Pen, corner


def panel(board: Chart, view: View, zoom: int) -> Image:
    width, height = board.cartouche.size
    pen = Pen(width, height, zoom, oversample=1)
    pen.text(
        (width / 2, 40), view.title, Face.SERIF, Face.SERIF.fitted(view.title, 28, width - 30), INK
    )
    names = list(dict.fromkeys(tally.name for tally in view.tallies))
    rows = {name: 98 + 21 * row for row, name in enumerate(names)}
    columns = {side: width - 160 + 96 * column for column, side in enumerate(board.liveries)}
    for side, livery in board.liveries.items():
        x = columns[side]
        pen.plate((x - 44, 55, x + 44, 77), corner(livery, 11), livery.colour)
        pen.text((x, 71), side.title(), Face.SANS, 14, PAPER)
    for name, y in rows.items():
        pen.text((26, y), name, Face.SANS, 14, INK, anchor="ls")
        if name != names[-1]:
            pen.plate((24, y + 5, width - 20, y + 6), 0, "#d9cdae")
    for tally in view.tallies:
        at = columns[tally.side], rows[tally.name]
        pen.text(at, str(tally.value), Face.SANS, 16, board.liveries[tally.side].colour)
    return pen.finish()


def banner(board: Board, view: View, width: int) -> Image:
    """In proportion to its width. A field has no panel, so its tallies go here too."""
    unit, tallied = width / CLOSE_UP, isinstance(board, Field) and bool(view.tallies)
    height = round(unit * (52 if tallied else 30))
    pen = Pen(width, height, 1, oversample=2 if tallied else 1)
    pen.plate((0, 0, width, height), 0, INK)
    size = Face.SERIF.fitted(view.title, 20 * unit, width - 30 * unit)
    pen.text((width / 2, 21.5 * unit), view.title, Face.SERIF, size, PAPER)
    for column, (side, livery) in enumerate(board.liveries.items() if tallied else ()):
        left, right = (6 + 216 * column) * unit, (218 + 216 * column) * unit
        radius = corner(livery, 9.5 * unit)
        pen.rimmed((left, 29 * unit, right, 48 * unit), radius, livery.colour, PAPER, unit / 2)
        figures = [f"{tally.name} {tally.value}" for tally in view.tallies if tally.side == side]
        text = "  ·  ".join([side.upper(), *figures])
        size = Face.NARROW.fitted(text, 14 * unit, 198 * unit)
        pen.text(((left + right) / 2, 43.4 * unit), text, Face.NARROW, size, "#ffffff")
    return pen.finish()
