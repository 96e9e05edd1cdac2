"""Any table that `resolve` and `odds` can read, and the words that enter one."""

import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from bot.dice.notation.labels import modifier_in
from bot.dice.notation.syntax import tidy_label
from bot.dice.readings import READING
from bot.dice.refusal import Refusal
from bot.dice.rolls import Dice
from bot.dice.tables import strengths
from bot.dice.tables.throws import D6, Throw

MOST_MODIFIERS = 30
"""With shifts, in one attack."""

STRENGTH = r"(\d{1,9}(?:\.\d{1,3})?)"
AGAINST = r"(?: ?(?::|/|vs?\.?|to|against) ?|-| )"
END = r"(?=[\s,+-]|$)[\s,]*"

_MODIFIER = re.compile(rf"(?:drm ?)?([-+] ?\d{{1,6}}|0)(?: ?drm)?{END}", re.IGNORECASE)
_COLUMNS = r"col(?:umn)?s?\b"
_SHIFT = re.compile(
    rf"(?:(?:shift |(?=\S++ {_COLUMNS}))(?P<signed>[-+]\d{{1,2}})(?: {_COLUMNS})?"
    rf"|(?:shift )?(?P<columns>\d{{1,2}})(?:(?: {_COLUMNS})? ?(?P<way>left|right)|(?P<letter>[lr]))"
    rf"|(?:shift )?(?P<first>left ?|right ?|l|r)(?P<then>\d{{1,2}})){END}",
    re.IGNORECASE,
)
# These count wherever they stand, since they are hardly ever anything else.
_PLAIN_CHANGE = re.compile(
    rf"(?<!\S)(?:shift [-+]\d|[-+]\d {_COLUMNS}|(?:shift )?\d(?:[lr]| {_COLUMNS} (?:left|right))"
    rf"|shift \d (?:left|right)|(?:drm ?)?[-+]\d\d?(?: ?drm)?)"
    r"(?! (?:shift|left|right)\b)(?=[\s,]|$)",
    re.IGNORECASE,
)
_BRACKETED_SHIFT = re.compile(r"[(\[](\d ?(?:[lr]|left|right))\b", re.IGNORECASE)
# In a label these would be left out of the sum, and nobody might notice.
_STRAY = re.compile(
    r"(?:^[-+.:/]?\d+|(?<!\S)(?:[-+]\d+|\d[lr]|shift"
    rf"|(?:one|two|three|\d) (?:{_COLUMNS}|left|right)))(?![^\W_])",
    re.IGNORECASE,
)
_DASHES = str.maketrans("−–—‐‑", "-----")


class Entrance(Struct, frozen=True):
    """Where a player's strengths, or his choice of column, enter a table."""

    column: int = 0
    strengths: tuple[str, ...] = ()
    """As he wrote them, if they are not simply the column's heading."""


class Outcome(Struct, frozen=True, tag_field="outcome"):
    """What a table gives. Its fields are entered in the ledger, and its tag names its wording."""


class Chart(ABC):
    throw: Throw = D6
    headings: Sequence[str] = ("",)

    @abstractmethod
    def enter(self, text: str) -> tuple[Entrance, str]:
        """What the beginning of the text picks, and the rest of the text."""

    def column_dice(self, text: str) -> tuple[Throw, str] | None:
        """The dice that choose the column, if the text begins by asking for that, and the rest."""
        return None

    def column_rolled(self, total: int) -> Entrance:
        """Where such dice enter the table."""
        return Entrance(total - 1)

    @abstractmethod
    def read(self, entrance: Entrance, roll: int) -> Outcome: ...

    @abstractmethod
    def grid(self) -> list[list[str]]:
        """As printed: the headings, and then each row after its roll."""


class Resolution(Struct, frozen=True):
    faces: list[int]
    total: int
    outcome: Outcome


class Chance(Struct, frozen=True):
    outcome: Outcome
    chance: Fraction


class Lookup(Struct, frozen=True):
    """All that is settled before the dice are rolled."""

    chart: Chart
    unshifted: Entrance
    shift: int
    """Columns to the right."""
    modifiers: list[int]
    label: str
    parts: list[list[str]] = []
    """Of each strength, if any were added up."""
    column_throw: Throw | None = None
    """The dice that choose the column, if it is rolled for too."""
    column_faces: list[int] = []

    @property
    def entrance(self) -> Entrance:
        """A shift stops at the table's edge."""
        column = max(0, min(self.unshifted.column + self.shift, len(self.chart.headings) - 1))
        return Entrance(column, self.unshifted.strengths)

    def with_column_rolled(self, dice: Dice) -> "Lookup":
        if not (throw := self.column_throw):
            return self
        faces = throw.roll(dice, f"{self.label} (column)".strip())
        entrance = self.chart.column_rolled(throw.total(sum(faces), 0))
        return replace(self, unshifted=entrance, column_faces=faces)

    def resolve(self, dice: Dice) -> Resolution:
        faces = self.chart.throw.roll(dice, self.label)
        total = self.chart.throw.total(sum(faces), sum(self.modifiers))
        return Resolution(faces, total, self.chart.read(self.entrance, total))

    def odds(self) -> list[Chance]:
        ways = Counter[Outcome]()
        rows = self.chart.throw.totals(sum(self.modifiers))
        for entrance, chances in self._entrances().items():
            for total, count in rows.items():
                ways[self.chart.read(entrance, total)] += chances * count
        return [Chance(outcome, Fraction(count, ways.total())) for outcome, count in ways.items()]

    def _entrances(self) -> Counter[Entrance]:
        if not self.column_throw:
            return Counter([self.entrance])
        ways = Counter[Entrance]()
        for total, count in self.column_throw.totals().items():
            ways[replace(self, unshifted=self.chart.column_rolled(total)).entrance] += count
        return ways


def look_up(chart: Chart, text: str, reading: int = READING) -> Lookup:
    """The column, then modifiers and shifts in any order, then a label, which may hold more."""
    words, _, comment = " ".join(text.split()).partition("#")
    tidy = plain_dashes(words).strip()
    throw, rest = (chart.column_dice(tidy) if reading >= 2 else None) or (None, "")
    entrance, parts, rest = (Entrance(), [], rest) if throw else _enter(chart, tidy, reading)
    changes, place = [], 0
    while found := _SHIFT.match(rest, place) or _MODIFIER.match(rest, place):
        changes.append(found)
        place = found.end()
    rest = rest[place:]
    changes += _changes_in_label(rest, reading)
    if reading >= 2 and len(changes) > MOST_MODIFIERS:
        raise Refusal("too_many_modifiers", most=MOST_MODIFIERS)
    shift = sum(_columns_right(each) for each in changes if each.re is _SHIFT)
    modifiers = [int(each[1].replace(" ", "")) for each in changes if each.re is _MODIFIER]
    if shift and len(chart.headings) == 1:
        raise Refusal("no_columns_to_shift")
    label = tidy_label(f"{words.rstrip()[-len(rest) :] if rest else ''} {comment}")
    return Lookup(chart, entrance, shift, [each for each in modifiers if each], label, parts, throw)


def _enter(chart: Chart, text: str, reading: int) -> tuple[Entrance, list[list[str]], str]:
    """The entrance, the parts of any strengths that were added up, and the rest of the text."""
    if not (written := strengths.summed(text) if reading >= 2 else None):
        try:
            entrance, rest = chart.enter(text)
        except Refusal:
            if not (written := strengths.with_units(text)):
                raise
        else:
            return entrance, [], rest
    entrance, unused = chart.enter(" vs ".join(written.totals))
    if unused:
        raise Refusal("strengths_unused", text=text[: len(text) - len(written.rest)])
    return entrance, written.sides, written.rest.lstrip(" ,")


def _changes_in_label(label: str, reading: int) -> list[re.Match[str]]:
    """As in `Minsk -1 for mud`. Anything else that might be meant to count is refused."""
    others = _PLAIN_CHANGE.sub("·", label) if reading >= 2 else label
    if stray := _STRAY.search(others):
        raise Refusal("modifier_or_label", text=stray[0])
    if reading < 2:
        return []
    if hidden := modifier_in(others) or next(iter(_BRACKETED_SHIFT.findall(others)), None):
        raise Refusal("modifier_or_label", text=hidden)
    found = (_SHIFT.match(each) or _MODIFIER.match(each) for each in _PLAIN_CHANGE.findall(label))
    return list(filter(None, found))


def take(pattern: str, text: str) -> tuple[tuple[str, ...], str]:
    """The groups of the pattern, if the text begins with it, and the rest of the text."""
    found = re.match(pattern + END, text, re.IGNORECASE)
    return (found.groups(), text[found.end() :]) if found else ((), text)


def plain_dashes(text: str) -> str:
    return text.translate(_DASHES)


def _columns_right(shift: re.Match[str]) -> int:
    if shift["signed"]:
        return int(shift["signed"])
    way = shift["way"] or shift["letter"] or shift["first"]
    return int(shift["columns"] or shift["then"]) * (-1 if way[0] in "lL" else 1)
