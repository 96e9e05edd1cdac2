"""Works a roll out again from its command and its entry's faces, to show it as chat did.

An entry holds only faces and totals. Each function gives None unless it arrives at the same.
"""

import re
from contextlib import suppress

from bot.dice import notation
from bot.dice.ledger import Entry
from bot.dice.refusal import Refusal
from bot.dice.rolls import Dice
from bot.dice.tables.attacks import look_up_each, resolve_each
from bot.dice.tables.lookup import Lookup, Resolution
from bot.dice.tables.printed import Cell, OwnChart

_TABLES_NAME = re.compile(r"^[\s`]*[^\s`:,]*[:,]? *")


def rolls_of(entry: Entry, words: str) -> notation.Rolls | None:
    dice = _loaded(entry)
    with suppress(Refusal):
        rolls = notation.roll(words, dice)
        return rolls if dice.rolls == entry.rolls else None
    return None


def attacks_of(
    entry: Entry, words: str, chart: OwnChart
) -> list[tuple[Lookup, Resolution, str]] | None:
    """Each with the words in its cell."""
    dice, result = _loaded(entry), entry.result
    with suppress(Refusal):
        lookups = look_up_each(chart, result["table"], _TABLES_NAME.sub("", words))
        rolled = resolve_each(lookups, dice)
        read = [(x, y, y.outcome.result) for x, y in rolled if isinstance(y.outcome, Cell)]
        ours = [(chart.headings[x.entrance.column], y.total, cell) for x, y, cell in read]
        held = [(x["column"], x["total"], x["result"]) for x in result.get("attacks", [result])]
        return read if (ours, dice.rolls) == (held, entry.rolls) else None
    return None


def _loaded(entry: Entry) -> Dice:
    faces = (face for roll in entry.rolls for face in roll.faces)
    return Dice(lambda sides: min(next(faces, 1), sides))
