"""The cells of a table that was pasted, or saved as CSV, TSV or xlsx."""

import re
import warnings
from collections.abc import Iterator
from datetime import datetime, time, timedelta
from io import BytesIO, StringIO
from zipfile import ZipFile, is_zipfile

from bot.dice.readings import READING
from bot.dice.refusal import Refusal
from bot.dice.tables.cutting import WIDEST_SHEET, cut, rows_in
from bot.dice.tables.layout import MOST_COLUMNS, MOST_ROWS, Grid

# A sheet may have titles, notes and empty space around the largest table.
_ROWS = 3 * MOST_ROWS
_LARGEST_UNZIPPED = 8_000_000
_MOST_SHEETS = 20
MOST_TEXT = 1_000_000
"""Characters in all of a workbook's cells. It stores a text once, however many cells show it."""

FENCE = re.compile(r"```(?:\w+$)?", re.MULTILINE)


def text_of(content: bytes) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise Refusal("not_utf8", line=content.count(b"\n", 0, error.start) + 1) from error


def cells_in_file(content: bytes) -> Grid:
    return _workbook(content) if is_zipfile(BytesIO(content)) else cells_in_text(text_of(content))


def cells_in_text(text: str, reading: int = READING) -> Grid:
    lines = list(StringIO(FENCE.sub("", text), newline=None))
    if any(line.strip(",;\t \n") for line in lines[_ROWS:]):
        raise Refusal("table_too_large", rows=MOST_ROWS, columns=MOST_COLUMNS)
    return _bounded(cut(lines[:_ROWS], reading))


def _bounded(grid: Grid) -> Grid:
    if any(map(any, grid[_ROWS:])) or any(any(row[WIDEST_SHEET:]) for row in grid):
        raise Refusal("table_too_large", rows=MOST_ROWS, columns=MOST_COLUMNS)
    return [row[:WIDEST_SHEET] for row in grid]


def worksheets(content: bytes, rows: int, columns: int) -> dict[str, Grid]:
    """By title. Each is read one row and one column further, so that too large a one is seen."""
    try:
        return dict(_sheets(content, rows, columns))
    except Refusal:
        raise
    except Exception as error:  # A damaged workbook can make openpyxl raise almost anything.
        raise Refusal("not_a_workbook") from error


def _workbook(content: bytes) -> Grid:
    sheets = worksheets(content, _ROWS, WIDEST_SHEET)
    tables = [name for name, grid in sheets.items() if rows_in(grid) > 1]
    if len(tables) > 1:
        raise Refusal("several_sheets", names=tables)
    return _bounded(sheets[tables[0]] if tables else [])


def _sheets(content: bytes, rows: int, columns: int) -> Iterator[tuple[str, Grid]]:
    from openpyxl import load_workbook  # It takes longer to import than most commands to run.

    with ZipFile(BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > _LARGEST_UNZIPPED:
            raise Refusal("table_too_large", rows=MOST_ROWS, columns=MOST_COLUMNS)
    with warnings.catch_warnings(action="ignore"):
        workbook = load_workbook(BytesIO(content), read_only=True, data_only=True)
    visible, room = [x for x in workbook.worksheets if x.sheet_state == "visible"], MOST_TEXT
    for sheet in visible[:_MOST_SHEETS]:
        cells = sheet.iter_rows(max_row=rows + 1, max_col=columns + 1)
        grid = [[_shown(c.value, c.number_format) for c in row] for row in cells]
        room -= sum(len(cell) for row in grid for cell in row)
        if room < 0:
            raise Refusal("too_much_text", most=MOST_TEXT)
        yield sheet.title, grid


def _shown(value: object, style: str | None) -> str:
    """As the sheet would save it in a CSV file."""
    match value:
        case None:
            return ""
        case datetime():
            return value.date().isoformat()
        case time():
            return f"{value.hour}:{value.minute:02}:00"
        case timedelta():
            return "{}:{:02}:00".format(*divmod(round(value.total_seconds() / 60), 60))
        case int() | float() if style and "%" in style:
            return f"{value * 100:g}%"
        case float():
            return f"{value:.10g}"
    return str(value)
