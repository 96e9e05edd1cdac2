"""The printed tables, for players who move their own counters and ask only for `resolve`."""

from msgspec.structs import astuple

from bot.dice.tables import RollTable
from bot.dice.tables.lookup import AGAINST, Chart, Entrance, Outcome, take
from bot.engine.refusals import Refusal
from bot.games.punic_wars.tables import Row, Tables

_POINTS = r"(\d{1,6})"


class Fought(Outcome, frozen=True, tag="fought"):
    attacker_percent: int
    attacker_lost: int
    defender_percent: int
    defender_lost: int


class Worn(Outcome, frozen=True, tag="worn"):
    percent: int
    lost: int


class Befell(Outcome, frozen=True, tag="befell"):
    event: str


class Combat(Chart):
    def __init__(self, tables: Tables) -> None:
        self._tables, self._table = tables, tables.combat
        self.headings = [str(column.odds) for column in self._table.columns]

    def enter(self, text: str) -> tuple[Entrance, str]:
        strengths, rest = _strengths(_POINTS + AGAINST + _POINTS, text, "12 5")
        if not (column := self._table.column(*map(int, strengths))):
            raise Refusal("odds_too_poor", lowest=self.headings[0])
        return Entrance(self._table.columns.index(column), strengths), rest

    def read(self, entrance: Entrance, roll: int) -> Fought:
        percents = self._table.percentages(self._table.columns[entrance.column], roll)
        attacker, defender = map(self._tables.loss, percents, map(int, entrance.strengths))
        return Fought(*astuple(attacker), *astuple(defender))

    def grid(self) -> list[list[str]]:
        table = self._table
        rolls = range(table.lowest_roll, table.results.first + len(table.results.rows))
        rows = [
            [str(roll), *("{}/{}".format(*table.percentages(each, roll)) for each in table.columns)]
            for roll in rolls
        ]
        return [["d6", *self.headings], *rows]


class Attrition(Chart):
    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    def enter(self, text: str) -> tuple[Entrance, str]:
        strengths, rest = _strengths(_POINTS, text, "14")
        return Entrance(strengths=strengths), rest

    def read(self, entrance: Entrance, roll: int) -> Worn:
        loss = self._tables.loss(self._tables.attrition.read(roll), int(entrance.strengths[0]))
        return Worn(loss.percent, loss.points)

    def grid(self) -> list[list[str]]:
        table = self._tables.attrition
        return [["d6", ""], *([str(n), f"{x}%"] for n, x in enumerate(table.rows, table.first))]


class Diplomacy(Chart):
    def __init__(self, table: RollTable[Row]) -> None:
        self._table = table

    def enter(self, text: str) -> tuple[Entrance, str]:
        return Entrance(), text

    def read(self, entrance: Entrance, roll: int) -> Befell:
        return Befell(self._table.read(roll).text)

    def grid(self) -> list[list[str]]:
        table = self._table
        return [["d6", ""], *([str(n), row.text] for n, row in enumerate(table.rows, table.first))]


def charts(tables: Tables) -> dict[str, Chart]:
    diplomacy = {f"diplomacy-{n}": Diplomacy(table) for n, table in tables.diplomacy.items()}
    return {"combat": Combat(tables), "attrition": Attrition(tables), **diplomacy}


def _strengths(pattern: str, text: str, example: str) -> tuple[tuple[str, ...], str]:
    strengths, rest = take(pattern, text)
    if not strengths:
        raise Refusal("which_strengths", example=example)
    if not all(map(int, strengths)):
        raise Refusal("no_strength")
    return strengths, rest
