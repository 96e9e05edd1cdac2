"""Reads what stands along a printed table's edges: `3:2`, `+2,+3`, `1-2`, `≤0`, `7+`."""

import re
from fractions import Fraction
from math import inf

from msgspec import Struct

from bot.dice.tables.lookup import plain_dashes

_OR_LESS = re.compile(
    r"(?:≤|<=|=<|up to) ?(.+)|(.+?) ?(?:-|(?:or|and|&) (?:less|lower|worse|below))"
)
_OR_MORE = re.compile(
    r"(?:≥|>=|=>) ?(.+)|(.+?) ?(?:\+|(?:or|and|&) (?:more|higher|better|above|up))"
)
_NUMBER = r"([-+]?\d{1,6})(?:\.0+)?"
_RANGE = re.compile(rf"{_NUMBER}(?: ?(?:-|to|\.\.\.?|…) ?{_NUMBER})?")
_BEYOND = re.compile(rf"([<>]) ?{_NUMBER}")
_LIST = re.compile(r" ?(?:,|/|&|or) ?")
_PART = r"(\d{1,4}(?:[.,]\d{1,2})?)"
_ODDS = re.compile(rf"{_PART} ?(?::|-|/|to) ?{_PART}|(\d{{1,4}})(?:%? ?- ?\d{{1,4}})? ?%")

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = "|".join(_MONTHS)
_DATE = re.compile(
    rf"(?:\d{{4}}[-/](\d\d?)[-/](\d\d?)|(\d\d?)[-/.](\d\d?)[-/.]\d{{4}}|(\d\d?)[/.](\d\d?)[/.]\d\d"
    rf"|(\d\d?)(?:[-/]|\. ?)({_MONTH})(?:-\d+)?|({_MONTH})-(\d\d?))(?:[ t]0?0:00(?::00)?)?"
)
_TIME = re.compile(r"(\d\d?):(\d\d):00(?: ?am)?|(\d\d?):(0\d)(?: ?am)?", re.IGNORECASE)


class Span(Struct, frozen=True):
    """Whole numbers. An open end is infinite."""

    low: float
    high: float


def span(text: str) -> Span | None:
    text = plain_dashes(text).lower()
    if found := _BEYOND.fullmatch(text):
        return Span(-inf, int(found[2]) - 1) if found[1] == "<" else Span(int(found[2]) + 1, inf)
    if (inner := _inside(_OR_LESS, text)) and (closed := _closed(inner)):
        return Span(-inf, closed.high)
    if (inner := _inside(_OR_MORE, text)) and (closed := _closed(inner)):
        return Span(closed.low, inf)
    return _closed(text)


def odds(text: str) -> Fraction | None:
    """The lowest odds that a column takes: none at all, if it is for anything worse."""
    text = plain_dashes(text).lower()
    worse = _inside(_OR_LESS, text) or (text[1:].strip() if text.startswith("<") else None)
    if not (found := _ODDS.fullmatch(worse or _inside(_OR_MORE, text) or text)):
        return None
    parts = (found[3], "100") if found[3] else (found[1], found[2])
    attacker, defender = (Fraction(part.replace(",", ".")) for part in parts)
    return Fraction(0) if worse else attacker / defender if defender else None


def before_it_was_a_time(text: str) -> str:
    """A spreadsheet makes `1:2` into 01:02:00."""
    found = _TIME.fullmatch(text)
    return ":".join(str(int(part)) for part in found.groups() if part) if found else text


def before_it_was_a_date(text: str) -> str | None:
    """A spreadsheet makes `1-2` into 2 January or 1 February. Which came first is lost."""
    if not (found := _DATE.fullmatch(text.lower())):
        return None
    parts = [_MONTHS.index(p) + 1 if p in _MONTHS else int(p) for p in found.groups() if p]
    return f"{min(parts)}-{max(parts)}"


def _closed(text: str) -> Span | None:
    if found := _RANGE.fullmatch(text):
        # On percentile dice, 00 is a hundred.
        low = int(found[1])
        high = 100 if found[2] == "00" else int(found[2] or low)
        return Span(min(low, high), max(low, high)) if low <= high or high < 0 or not low else None
    listed = _LIST.split(text)
    if not all(re.fullmatch(r"[-+]?\d{1,6}", each) for each in listed):
        return None
    numbers = sorted(map(int, listed), key=abs)
    in_a_row = sorted(numbers) == list(range(min(numbers), min(numbers) + len(numbers)))
    backwards = min(numbers) > 0 and numbers != list(map(int, listed))
    return Span(min(numbers), max(numbers)) if in_a_row and not backwards else None


def _inside(pattern: re.Pattern[str], text: str) -> str | None:
    found = pattern.fullmatch(text)
    return found[1] or found[2] if found else None
