"""A view's title and tallies: a panel on a whole chart, and a banner over any other picture."""

from PIL.Image import Image

from bot.engine.board import Board, Chart
from bot.engine.view import Tally, View
from bot.render.maps.frame import CLOSE_UP
from bot.render.maps.pen import INK, PAPER, Face, Pen, corner


def panel(board: Chart, view: View, zoom: int) -> Image:
    width, height = board.cartouche.size
    pen = Pen(width, height, zoom, oversample=1)
    pen.text(
        (width / 2, 40), view.title, Face.SERIF, Face.SERIF.fitted(view.title, 28, width - 30), INK
    )
    tallies = board.tallies(view)
    names = list(dict.fromkeys(tally.name for tally in tallies))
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
    for tally in tallies:
        at = columns[tally.side], rows[tally.name]
        pen.text(at, tally.figure, Face.SANS, 16, board.liveries[tally.side].colour)
    return pen.finish()


def banner(board: Board, view: View, width: int, *, every_tally: bool = False) -> Image:
    """In proportion to its width: the sides abreast with two tallies, or a row each with all."""
    unit, tallies = width / CLOSE_UP, board.tallies(view)
    rows = (len(board.liveries) if every_tally else 1) if tallies else 0
    height = round(unit * (30 + 22 * rows))
    pen = Pen(width, height, 1, oversample=2)
    pen.plate((0, 0, width, height), 0, INK)
    size = Face.SERIF.fitted(view.title, 20 * unit, width - 30 * unit)
    pen.text((width / 2, 21.5 * unit), view.title, Face.SERIF, size, PAPER)
    for n, (side, livery) in enumerate(board.liveries.items() if tallies else ()):
        left, right, top = (
            (6, 434, 29 + 22 * n) if every_tally else (6 + 216 * n, 218 + 216 * n, 29)
        )
        box = left * unit, top * unit, right * unit, (top + 19) * unit
        pen.rimmed(box, corner(livery, 9.5 * unit), livery.colour, PAPER, unit / 2)
        figures = [_worded(tally) for tally in tallies if tally.side == side]
        y = (top + 14.4) * unit
        if every_tally:
            for column, text in enumerate([side.upper(), *figures]):
                x = (left + 9 + column * 424 / (len(figures) + 1)) * unit
                pen.text((x, y), text, Face.NARROW, 14 * unit, "#ffffff", anchor="ls")
        else:
            text = " · ".join([side.upper(), *figures[:2]])
            size = Face.NARROW.fitted(text, 14 * unit, 198 * unit)
            pen.text(((left + right) / 2 * unit, y), text, Face.NARROW, size, "#ffffff")
    return pen.finish()


def _worded(tally: Tally) -> str:
    """A per cent sign in its name goes after its figure."""
    name, sign, _ = tally.name.partition("%")
    return f"{name.strip()} {tally.figure}{sign}"
