"""A player's own table, as it was understood. This is stored format: it stands in ledgers."""

import re
from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Meta, Struct

from bot.dice.refusal import Refusal
from bot.dice.tables.headings import span
from bot.dice.tables.layout import MOST_COLUMNS, MOST_ROWS
from bot.dice.tables.lookup import AGAINST, STRENGTH, Chart, Entrance, Outcome, plain_dashes, take
from bot.dice.tables.throws import Throw

Across = Literal["odds", "numbers", "names"]


class Column(Struct, frozen=True, omit_defaults=True):
    heading: str
    least: tuple[int, Annotated[int, Meta(ge=1)]] | None = None
    """The lowest odds or number that it takes, as a fraction. With none, it takes any."""


class Row(Struct, frozen=True):
    heading: str
    most: int | None
    """The highest roll that it takes. The last row takes any that is higher, too."""
    cells: list[str]


class Table(Struct, frozen=True):
    dice: str
    across: Across
    columns: Annotated[list[Column], Meta(min_length=1)]
    rows: Annotated[list[Row], Meta(min_length=1)]
    """Lowest roll first."""

    def __post_init__(self) -> None:
        """One that comes from an export may have been made by hand."""
        if not Throw.read(self.dice):
            raise ValueError("no table is read with such dice")
        if len(self.rows) > MOST_ROWS or len(self.columns) > MOST_COLUMNS:
            raise ValueError("the table is too large")
        if any(len(row.cells) != len(self.columns) for row in self.rows):
            raise ValueError("each row needs a cell for each column")


class Cell(Outcome, frozen=True, tag="cell"):
    result: str


class OwnChart(Chart):
    def __init__(self, table: Table) -> None:
        throw = Throw.read(table.dice)
        assert throw
        self._table, self.throw = table, throw
        self.headings = [column.heading for column in table.columns]

    def enter(self, text: str) -> tuple[Entrance, str]:
        if len(self.headings) == 1:
            return Entrance(), text
        if named := self._by_heading(text):
            return named
        if self._table.across == "odds":
            strengths, rest = take(STRENGTH + AGAINST + STRENGTH, text)
            if strengths and not all(map(Fraction, strengths)):
                raise Refusal("no_strength")
            if strengths:
                return self._reached(
                    Fraction(strengths[0]) / Fraction(strengths[1]), strengths
                ), rest
        if self._table.across == "numbers":
            strengths, rest = take(rf"{STRENGTH}(?!-){AGAINST}{STRENGTH}", text)
            if strengths:
                return self._reached(
                    Fraction(strengths[0]) - Fraction(strengths[1]), strengths
                ), rest
            number, rest = take(r"([-+]?\d{1,9}(?:\.\d{1,3})?)", text)
            if number:
                return self._reached(Fraction(number[0]), number), rest
        raise Refusal("which_column", across=self._table.across, headings=self.headings)

    def column_dice(self, text: str) -> tuple[Throw, str] | None:
        """They are named, as `2d6`, or with `both` they are those that fit the headings."""
        asked, rest = take(r"(both|rolled|random|\d{0,2}d[\d%]{1,3})", text)
        if len(self.headings) == 1 or not asked or self._by_heading(text):
            return None
        typed = Throw.read(asked[0])
        throws = [typed, typed.from_zero] if typed else map(Throw.read, self._usual_dice())
        for throw in filter(None, throws):
            if self._spans_the_columns(throw):
                return throw, rest
        raise Refusal("column_dice_do_not_fit", dice=typed and asked[0], headings=self.headings)

    def column_rolled(self, total: int) -> Entrance:
        if self._table.across != "numbers":
            return super().column_rolled(total)
        return Entrance(self._reached(Fraction(total), ()).column)

    def read(self, entrance: Entrance, roll: int) -> Cell:
        rows = self._table.rows
        row = next((row for row in rows if row.most is None or roll <= row.most), rows[-1])
        return Cell(row.cells[entrance.column])

    def grid(self) -> list[list[str]]:
        rows = [[row.heading, *row.cells] for row in self._table.rows]
        throw = self.throw
        dice = Throw(throw.count, throw.die) if throw.is_from_zero else throw
        return [[str(dice), *self.headings], *rows]

    def _usual_dice(self) -> list[str]:
        if self._table.across != "numbers":
            return [f"d{len(self.headings)}"]
        return [
            self._table.dice,
            "d6",
            "2d6",
            "d10",
            "d10-1",
            "3d6",
            "d20",
            "d100",
            "d8",
            "d4",
            "d3",
        ]

    def _spans_the_columns(self, throw: Throw) -> bool:
        """Its lowest and highest totals are those of the first column and the last."""
        low, high = throw.ends
        if self._table.across != "numbers":
            return (low, high) == (1, len(self.headings))
        if not (spans := [each for each in map(span, self.headings) if each]):
            return False
        first, last = min(spans, key=lambda x: x.low), max(spans, key=lambda x: x.low)
        return first.low <= low <= first.high and last.low <= high <= last.high

    def _by_heading(self, text: str) -> tuple[Entrance, str] | None:
        """A heading as printed, or the beginning of just one. A plain number may be a strength."""
        for column, heading in sorted(enumerate(self.headings), key=lambda each: -len(each[1])):
            found, rest = take(f"({re.escape(plain_dashes(heading))})", text)
            if found and not (heading.isdecimal() and self._table.across == "numbers"):
                return Entrance(column), rest
        word, _, rest = text.partition(" ")
        begun = [n for n, each in enumerate(self.headings) if each.lower().startswith(word.lower())]
        return (Entrance(begun[0]), rest) if len(begun) == 1 and word.isalpha() else None

    def _reached(self, value: Fraction, strengths: tuple[str, ...]) -> Entrance:
        """Rounded down, in the defender's favour."""
        ranked = sorted(
            (Fraction(*column.least) if column.least else float("-inf"), n)
            for n, column in enumerate(self._table.columns)
        )
        if not (reached := [n for least, n in ranked if least <= value]):
            raise Refusal("below_the_table", lowest=self.headings[ranked[0][1]])
        return Entrance(reached[-1], strengths)
