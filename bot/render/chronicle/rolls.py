"""Every roll of a ledger, as CSV."""

import csv
import re
from io import StringIO

from bot.render.chronicle.tale import Tale

COLUMNS = ("entry", "at", "by", "command", "for", "sides", "faces", "sum", "set_aside", "receipt")

# Where the decimal mark is a comma, spreadsheets begin a new cell at a semicolon.
_FORMULA = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*[=+\-@＝＋－＠])")


def sheet(tale: Tale) -> bytes:
    text = StringIO()
    rows = csv.writer(text)
    rows.writerow(COLUMNS)
    for passage in tale.passages:
        entry = passage.entry
        for roll in entry.rolls:
            written = (entry.at, passage.name or entry.by, passage.text, roll.purpose)
            dice = (roll.sides, " ".join(map(str, roll.faces)), sum(roll.faces))
            rows.writerow(
                (entry.n, *map(_as_text, written), *dice, int(passage.set_aside), entry.receipt)
            )
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read UTF-8.


def _as_text(cell: str) -> str:
    return _FORMULA.sub(r"\1'", cell)
