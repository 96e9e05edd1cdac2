"""Every roll of a ledger, as CSV."""

import csv
import re
from functools import lru_cache
from io import BytesIO, TextIOWrapper
from itertools import takewhile
from math import inf

from bot.render.chronicle.tale import Tale

COLUMNS = ("entry", "at", "by", "command", "for", "sides", "faces", "sum", "set_aside", "receipt")

# Where the decimal mark is a comma, spreadsheets begin a new cell at a semicolon.
_CELL_BREAK = re.compile(r"[;\t\r\n]")
_CELL_START = re.compile(rf'(^|{_CELL_BREAK.pattern})([\s"]*)([=+\-@＝＋－＠])?')
_LONGEST_REPEATED = 400
"""A command can make a thousand rows, so a longer one is given whole only in its first."""


def sheet(tale: Tale, largest: float = inf) -> bytes:
    """It is given up once it has passed `largest` bytes."""
    # Excel needs the mark to read UTF-8.
    text = TextIOWrapper(file := BytesIO(), "utf-8-sig", newline="", write_through=True)
    rows = csv.writer(text)
    rows.writerow(COLUMNS)
    for passage in takewhile(lambda _: file.tell() <= largest, tale.passages):
        entry = passage.entry
        command = passage.text
        for roll in entry.rolls:
            written = (entry.at, passage.name or entry.by, command, roll.purpose)
            dice = (roll.sides, " ".join(map(str, roll.faces)), sum(roll.faces))
            rows.writerow(
                (entry.n, *map(_as_text, written), *dice, int(passage.set_aside), entry.receipt)
            )
            if len(command) > _LONGEST_REPEATED:
                command = command[: _LONGEST_REPEATED - 1] + "…"
    return file.getvalue()


@lru_cache(maxsize=8)
def _as_text(cell: str) -> str:
    """With an apostrophe wherever a spreadsheet could see a formula begin."""
    return _CELL_START.sub(_disarmed, cell)


def _disarmed(found: re.Match[str]) -> str:
    start, spaces, sign = found.groups()
    return start + "'" + _CELL_BREAK.sub(r"\g<0>'", spaces) + sign if sign else found[0]
