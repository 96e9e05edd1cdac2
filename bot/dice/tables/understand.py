"""Understands a printed table, or names the cell that it cannot be sure of."""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from math import inf, isfinite

from msgspec import Struct

from bot.dice.notation.die import D66
from bot.dice.readings import READING
from bot.dice.refusal import Refusal
from bot.dice.tables import headings
from bot.dice.tables.headings import Span
from bot.dice.tables.layout import Grid, Layout, Line, lay_out, rolls_in
from bot.dice.tables.printed import Across, Column, OwnChart, Row, Table
from bot.dice.tables.throws import Throw

NO_EFFECT = "–"

_USUAL = ("d6", "2d6", "d10", "d10-1", "3d6", "d20", "d66", "d100", "2d10", "d4", "d3", "d2")
_NOTES = re.compile("(?:note|remark|comment)s?", re.IGNORECASE)
_TWO_PART = re.compile(r"(\d{1,4})[-–.](\d{1,4})")
SPREADSHEET_ERROR = re.compile(r"#(?:NAME\?|VALUE!|REF!|DIV/0!|N/A|ERROR!|#+)|Err:\d+")


class Reading(Struct, frozen=True):
    table: Table
    guessed_dice: bool
    empty_cells: list[str]
    left_out: list[str]

    @property
    def throw(self) -> Throw:
        return OwnChart(self.table).throw


def understand(grid: Grid, throw: Throw | None = None, reading: int = READING) -> Reading:
    layout = lay_out(grid, reading)
    header, width = layout.header, _width(layout)
    across, columns = _columns(header, width) if header else ("names", [Column("Result")])
    rows = _in_order(layout.rows)
    throw = throw or (_dice_named_in(header.cells[0]) if header else None)
    dice = _dice(rows, throw)
    printed = [
        Row(
            headings.before_it_was_a_date(line.cells[0]) or line.cells[0],
            int(rolls.high) if isfinite(rolls.high) else None,
            [_result(line, n) for n in range(1, width)],
        )
        for rolls, line in rows
    ]
    empty = [line.place(n) for line in layout.rows for n in range(width) if not line.cells[n]]
    left_out = layout.left_out + (header.cells[width:] if header else [])
    return Reading(Table(str(dice), across, columns, printed), not throw, empty, left_out)


def _width(layout: Layout) -> int:
    """Without a last column of notes, or one that prints the rolls again."""
    width, header = len(layout.rows[0].cells), layout.header
    repeated = all(line.cells[-1] == line.cells[0] for line in (*layout.rows, header) if line)
    notes = header and _NOTES.fullmatch(header.cells[-1])
    return width - 1 if (repeated or notes) and width > 2 else width


def _result(line: Line, n: int) -> str:
    text = line.cells[n]
    if headings.before_it_was_a_date(text):
        raise Refusal("made_a_date", cell=line.place(n), text=text)
    if SPREADSHEET_ERROR.fullmatch(text):
        raise Refusal("made_a_formula", cell=line.place(n), text=text)
    # With no seconds, `6:00` may well be a time of day.
    return headings.before_it_was_a_time(text) if text.count(":") == 2 else text or NO_EFFECT


def _columns(header: Line, width: int) -> tuple[Across, list[Column]]:
    if width == 2:
        return "names", [Column(header.cells[1])]
    if "" in header.cells[1:width]:
        raise Refusal("no_heading", cell=header.place(header.cells.index("", 1)))
    texts = [headings.before_it_was_a_time(_result(header, n)) for n in range(1, width)]
    spans, odds = list(map(headings.span, texts)), list(map(headings.odds, texts))
    points = [None if each is None else Span(float(each), float(each)) for each in odds]
    if _misplaced(spans) is None:
        lows = [Fraction(s.low) if s and isfinite(s.low) else None for s in spans]
        return "numbers", list(map(_column, texts, lows))
    if _misplaced(points) is None:
        return "odds", list(map(_column, texts, odds))
    if _are_numbered_names(texts):
        return "names", [Column(text) for text in texts]
    worded = sum(any(c.isalpha() for c in text) for text in texts)
    likeliest = min(points, spans, key=lambda found: found.count(None))
    if 2 * worded < len(texts) or 2 * likeliest.count(None) < len(texts):
        n = _misplaced(likeliest) or 0
        reason = "heading_out_of_order" if likeliest[n] else "not_a_heading"
        raise Refusal(reason, cell=header.place(n + 1), text=texts[n])
    folded = [text.lower() for text in texts]
    if twice := [n for n, text in enumerate(folded) if text in folded[:n]]:
        raise Refusal("heading_repeated", cell=header.place(twice[0] + 1), text=texts[twice[0]])
    return "names", [Column(text) for text in texts]


def _are_numbered_names(texts: list[str]) -> bool:
    """`1-1`, `1-2`, `2-1`, `2-2`: they count up as sections do. As odds they have no order."""
    found = [_TWO_PART.fullmatch(text) for text in texts]
    numbers = [(int(each[1]), int(each[2])) for each in found if each]
    steps = (b in ((a[0], a[1] + 1), (a[0] + 1, 1)) for a, b in pairwise(numbers))
    return all(found) and all(steps)


def _column(heading: str, least: Fraction | None) -> Column:
    return Column(heading, None if least is None else least.as_integer_ratio())


def _misplaced(spans: Sequence[Span | None]) -> int | None:
    """The first that is missing, or does not go on in the direction that the others take."""
    if None in spans:
        return spans.index(None)
    pairs = list(pairwise(filter(None, spans)))
    rising, falling = [a.high < b.low for a, b in pairs], [a.low > b.high for a, b in pairs]
    steps = max(rising, falling, key=sum)
    return None if all(steps) else steps.index(False) + 1


def _in_order(lines: list[Line]) -> list[tuple[Span, Line]]:
    spans = [rolls_in(line.cells[0]) for line in lines]
    if len(lines) > 1 and lines[-1].cells[0] == "00":
        spans[-1] = Span(100, 100)
    # The 0 of a d10 is its ten, where it is printed after the 9.
    if len(lines) > 2 and lines[-1].cells[0] == "0" and spans[0] and spans[-2]:
        spans[-1] = Span(10, 10) if spans[0].low < spans[-2].high == 9 else spans[-1]
    if (n := _misplaced(spans)) is not None:
        reason = "roll_out_of_order" if spans[n] else "not_a_roll"
        raise Refusal(reason, cell=lines[n].place(0), text=lines[n].cells[0])
    return sorted(zip(filter(None, spans), lines, strict=True), key=lambda row: row[0].low)


def _dice_named_in(corner: str) -> Throw | None:
    return next(filter(None, map(Throw.read, re.split(r"[\s()\\/:]", corner))), None)


def _dice(rows: list[tuple[Span, Line]], named: Throw | None) -> Throw:
    """Unless they are named, the usual dice whose rolls come nearest to the table's two ends."""
    in_sixes = _check_gaps(rows, may_be_d66=not named or named.die is D66)
    first, last = rows[0][0], rows[-1][0]
    low = first.high if first.low == -inf else first.low
    high = last.low if last.high == inf else last.high
    fits: list[tuple[float, int, Throw]] = []
    if named and (zeroed := named.from_zero) and first.low <= 0 and last.high == zeroed.ends[1]:
        named = zeroed
    for throw in [named] if named else filter(None, map(Throw.read, _USUAL)):
        least, most = throw.ends
        if first.low <= least and most <= last.high and (named or in_sixes == (throw.die is D66)):
            # Only a table that is printed from 0 to 9 exactly is taken to read its d10 so.
            doubt = 9 * bool(throw.offset and (first.low, last.high) != (least, most))
            small = len(throw.die.values) < 6 and (low, high) != (least, most)
            if named or not small:
                fits.append((abs(least - low) + abs(most - high) + doubt, len(fits), throw))
    if not fits:
        ends = [rows[n][1].cells[0] for n in (0, -1)]
        raise Refusal("rows_do_not_fit", dice=named and str(named), first=ends[0], last=ends[1])
    return min(fits)[2]


def _check_gaps(rows: list[tuple[Span, Line]], *, may_be_d66: bool) -> bool:
    """Whether the rows go from 16 to 21, as for d66. No other roll may be left out."""
    gaps = [(int(a.high), int(b.low), x) for (a, _), (b, x) in pairwise(rows) if b.low > a.high + 1]
    for after, before, line in gaps:
        if not (may_be_d66 and after % 10 == 6 and before == after + 5):
            raise Refusal("roll_missing", cell=line.place(0), roll=after + 1)
    return bool(gaps) or (rows[0][0].low, rows[-1][0].high) == (11, 66)
