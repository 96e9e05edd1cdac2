"""The cards in a file or a message: a sheet if it has headings, and otherwise a plain list."""

import csv
import re
from io import BytesIO, StringIO
from zipfile import is_zipfile

from bot.dice import card_sheets
from bot.dice.card_sheets import Sheet, header_in, read_sheet
from bot.dice.decks import read_cards
from bot.dice.tables.layout import Grid
from bot.engine.names import fold
from bot.engine.refusals import Refusal
from bot.referee.tabletop.spreadsheets import FENCE, text_of, worksheets

Where = tuple[str, str] | None
"""A heading and a value, which choose some of a sheet's rows."""

_ROLLS = re.compile(r"\b(?:die|dice|roll|dr|result|\d*d\d+)\b", re.IGNORECASE)
_END = "\uffff"


def cards_in_file(name: str, content: bytes, deck: str, where: Where = None) -> Sheet | list[str]:
    """Of several worksheets, this reads the one that is named as the deck is."""
    if not is_zipfile(BytesIO(content)):
        text = text_of(content)
        if not name.lower().endswith((".csv", ".tsv")):
            return cards_in_text(text, where)
        return read_sheet(grid, where) if (grid := _cells(text)) else _one_column(text, where)
    grids = worksheets(content, card_sheets.MOST_ROWS, card_sheets.MOST_COLUMNS)
    sheets = {title: grid for title, grid in grids.items() if header_in(grid) is not None}
    named = [title for title in sheets if fold(title) == fold(deck)]
    if len(titles := named or list(sheets)) > 1:
        raise Refusal("several_card_sheets", names=titles)
    return read_sheet(sheets[titles[0]] if titles else [], where)


def is_of_cards(content: bytes) -> bool:
    """Whether a file has a heading for names, and none for rolls as a table of results has."""
    if is_zipfile(BytesIO(content)):
        grids = list(worksheets(content, card_sheets.MOST_ROWS, card_sheets.MOST_COLUMNS).values())
    else:
        grids = [_cells(text_of(content))]
    headers = [grid[n] for grid in grids if (n := header_in(grid)) is not None]
    return any(not _ROLLS.search(next(filter(None, header))) for header in headers)


def cards_in_text(text: str, where: Where = None) -> Sheet | list[str]:
    """A single line is a list, even if a card in it is called `Event`."""
    grid = _cells(text) if "\n" in text.strip().replace("\r", "\n") else []
    return read_sheet(grid, where) if grid or where else read_cards(text)


def _cells(text: str) -> Grid:
    """Cut at whichever separator gives the most headings. Empty if none gives any."""
    best: tuple[int, Grid] = (0, [])
    for separator in ",;\t|":
        grid = _cut(text, separator)
        if (header := header_in(grid)) is not None and len(grid[header]) > best[0]:
            best = (len(grid[header]), grid)
    grid = best[1]
    if grid and grid[-1] != [_END]:
        raise Refusal("quote_not_closed", row=len(grid))
    # The rule under the headings of a Markdown table is no row.
    return [row if "".join(row).strip("-: ") else [] for row in grid[:-1]]


def _cut(text: str, separator: str) -> Grid:
    """The last row is `_END`, unless an open quotation mark has swallowed it."""
    lines = StringIO(f"{FENCE.sub('', text)}\n{_END}", newline=None)
    try:
        return list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return []


def _one_column(text: str, where: Where) -> list[str]:
    """With no headings, only a list of names can be understood."""
    grids = [[list(filter(None, row)) for row in _cut(text, each)[:-1]] for each in ",;\t"]
    for rows in ([row for row in grid if row] for grid in grids):
        if where or (len(rows) > 1 and 2 * sum(len(row) > 1 for row in rows) > len(rows)):
            raise Refusal("no_name_column")
    return read_cards("\n".join(", ".join(row) for row in grids[0]) or text)
