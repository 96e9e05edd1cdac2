"""Finds the table on a sheet: its headings and rows, among titles, notes and empty space."""

import re

from msgspec import Struct

from bot.dice.readings import READING
from bot.dice.refusal import Refusal
from bot.dice.tables import headings

MOST_ROWS = 200
MOST_COLUMNS = 50
LONGEST_CELL = 300

Grid = list[list[str]]

_UNSEEN = re.compile(r"[\x00-\x1f\x7f\u200b\u200e\u200f\ufeff]")
_RULED = re.compile(r":?[-=+]{3,}:?")
_CORNER = re.compile(r"(?:\d*d(?:\d+|%)|die|dice|roll|dr)(?![^\W_])", re.IGNORECASE)


class Line(Struct, frozen=True):
    number: int
    margin: int
    """How many empty columns stand to the left of the table."""
    cells: list[str]

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))

    @property
    def extent(self) -> int:
        """Up to its last cell that is filled."""
        return max(n for n, cell in enumerate(self.cells, start=1) if cell)

    @property
    def is_row(self) -> bool:
        return self.filled > 1 and rolls_in(self.cells[0]) is not None

    def place(self, index: int) -> str:
        """As a spreadsheet names the cell."""
        first, second = divmod(self.margin + index, 26)
        return f"{chr(64 + first) if first else ''}{chr(65 + second)}{self.number}"


class Layout(Struct, frozen=True):
    header: Line | None
    rows: list[Line]
    """All as wide as the header."""
    left_out: list[str]
    """Titles and notes."""


def rolls_in(text: str) -> headings.Span | None:
    return headings.span(headings.before_it_was_a_date(text) or text) if len(text) < 40 else None


def is_corner(text: str) -> bool:
    """Whether it heads the column of rolls, as `Die` or `2d6` does."""
    return bool(_CORNER.match(text))


def lines_of(grid: Grid) -> list[Line]:
    """Without empty or ruled lines, stray spaces, or a margin."""
    tidy = {n: list(map(_tidy, row)) for n, row in enumerate(grid, start=1)}
    written = {n: row for n, row in tidy.items() if any(c and not _RULED.fullmatch(c) for c in row)}
    starts = [next(i for i, cell in enumerate(row) if cell) for row in written.values()]
    broad = [i for i, row in zip(starts, written.values(), strict=True) if any(row[i + 1 :])]
    margin = min(broad, default=0)
    return [
        Line(n, min(margin, start), row[min(margin, start) :])
        for start, (n, row) in zip(starts, written.items(), strict=True)
    ]


def lay_out(grid: Grid, reading: int = READING) -> Layout:
    lines = lines_of(grid)
    if not (found := [n for n, line in enumerate(lines) if line.is_row]):
        raise Refusal("no_rows")
    cornerless = len(found) > 1 and _lacks_corner(lines[found[0]], lines[found[1]])
    if cornerless and not (reading >= 2 and _is_short_row(lines, found[0], found[1])):
        del found[0]
    above, rows, below = lines[: found[0]], lines[found[0] : found[-1] + 1], lines[found[-1] + 1 :]
    width = min(len(rows[0].cells), max(row.extent for row in rows))
    header = _header(above, width)
    if header:
        width = header.extent
    if header and reading >= 2:
        _check_first_roll(above, header)
        # A first row with no results must not pass for a title.
        rows[:0] = [x for x in above if x.number > header.number and rolls_in(x.cells[0])]
    # A last row with a slip in its roll, or with nothing after it, must not pass for a note.
    rows += [x for x in below if x.filled >= width > 2 or rolls_in(x.cells[0]) is not None]
    if len(rows) > MOST_ROWS or width - 1 > MOST_COLUMNS:
        raise Refusal("table_too_large", rows=MOST_ROWS, columns=MOST_COLUMNS)
    taken = {line.number for line in (*rows, header) if line}
    notes = [" ".join(filter(None, x.cells)) for x in (*above, *below) if x.number not in taken]
    return Layout(header and _cut(header, width), [_cut(row, width) for row in rows], notes)


def _tidy(cell: str) -> str:
    return " ".join(_UNSEEN.sub(" ", cell).split())


def _lacks_corner(first: Line, second: Line) -> bool:
    """Headings such as `1-2` or `+1` look like a roll, when nothing stands before them."""
    numeric = all(headings.span(x) or headings.odds(x) is not None for x in first.cells if x)
    return numeric and len(first.cells) + 1 == len(second.cells)


def _is_short_row(lines: list[Line], first: int, second: int) -> bool:
    """Numbers with one cell too few are a row, if headings stand above and the next roll below."""
    roll, next_roll = (rolls_in(lines[n].cells[0]) for n in (first, second))
    headed = first > 0 and lines[first - 1].filled >= lines[second].filled - 1 > 1
    return bool(headed and roll and next_roll and roll.high + 1 == next_roll.low)


def _header(above: list[Line], width: int) -> Line | None:
    """The last line above the rows that is more than a title. A list of events needs none."""
    broad = [line for line in above if any(line.cells[1:])]
    if width == 2:
        return broad[-1] if broad and not any(broad[-1].cells[2:]) else None
    if not broad:
        raise Refusal("no_headings")
    *earlier, header = broad
    rivals = [x for x in earlier if x.filled >= max(width - 1, 3) and not _is_title(x, header)]
    if second := next(iter(rivals), None):
        if is_corner(second.cells[0]) and not header.cells[0]:
            raise Refusal("no_roll", cell=header.place(0))
        raise Refusal("two_headers", first=second.number, second=header.number)
    if len(header.cells) == width - 1 and header.cells[0]:
        return Line(header.number, header.margin - 1, ["", *header.cells])
    return header


def _check_first_roll(above: list[Line], header: Line) -> None:
    """In a list under `Die,Event`, a first row with a slip in its roll is no second heading."""
    before = [line for line in above if line.number < header.number][-1:]
    headed = any(line.filled == header.extent == 2 and is_corner(line.cells[0]) for line in before)
    if headed and not is_corner(header.cells[0]):
        roll, cell = header.cells[0], header.place(0)
        raise Refusal("not_a_roll", cell=cell, text=roll) if roll else Refusal("no_roll", cell=cell)


def _is_title(line: Line, header: Line) -> bool:
    """As `Combat Results Table` is, when it is cut at its spaces above `Die 1:1 2:1`."""
    worded = not any(map(str.isdecimal, "".join(line.cells)))
    named = is_corner(header.cells[0]) and not is_corner(line.cells[0])
    return worded and named and bool(line.cells[0])


def _cut(line: Line, width: int) -> Line:
    if len(line.cells) < width or any(line.cells[width:]):
        cell = line.place(min(line.extent, width))
        raise Refusal(
            "ragged_row", line=line.number, found=line.extent - 1, columns=width - 1, cell=cell
        )
    if too_long := [n for n, cell in enumerate(line.cells) if len(cell) > LONGEST_CELL]:
        raise Refusal("cell_too_long", cell=line.place(too_long[0]), most=LONGEST_CELL)
    return Line(line.number, line.margin, line.cells[:width])
