"""The printed tables: combat (8.3), losses (11.1), attrition (11.2) and diplomacy (5.1)."""

from typing import Annotated

from msgspec import Meta, Struct

from bot.dice.tables import Odds, RollTable
from bot.engine.printed import Count, Printed, Shift
from bot.engine.sides import Side

Percent = Annotated[int, Meta(ge=0, le=100)]


class Loss(Struct, frozen=True):
    percent: int
    points: int


class Column(Printed, frozen=True):
    odds: Odds
    shift: Shift


class CombatTable(Printed, frozen=True):
    columns: Annotated[tuple[Column, ...], Meta(min_length=1)]
    lowest_roll: Shift
    results: RollTable[tuple[Percent, Percent]]

    def column(self, attacker: int, defender: int) -> Column | None:
        """Odds round in the defender's favour. Below the first column there is no attack."""
        odds = Odds(attacker, defender)
        return next((c for c in reversed(self.columns) if odds.reaches(c.odds)), None)

    def row(self, column: Column, roll: int) -> int:
        return max(roll, self.lowest_roll) + column.shift

    def percentages(self, column: Column, roll: int) -> tuple[int, int]:
        """What the attacker and the defender lose."""
        return self.results.read(self.row(column, roll))


class Diplomatic(Printed, frozen=True, tag_field="effect", kw_only=True):
    """A row of a diplomacy table."""

    text: str
    once: bool = False


class NoEffect(Diplomatic, frozen=True, tag="none"):
    pass


class Revolt(Diplomatic, frozen=True, tag="revolt"):
    region: str


class Alliance(Diplomatic, frozen=True, tag="alliance"):
    side: Side


class SyracusaDefects(Diplomatic, frozen=True, tag="syracusa defects"):
    side: Side
    army: Count
    fleet: Count


class NumidiansDefect(Diplomatic, frozen=True, tag="numidians defect"):
    region: str
    army: Count


class SouthItalyDefects(Diplomatic, frozen=True, tag="south italy defects"):
    regions: tuple[str, ...]


class IllyrianWar(Diplomatic, frozen=True, tag="illyrian war"):
    pass


Row = (
    NoEffect
    | Revolt
    | Alliance
    | SyracusaDefects
    | NumidiansDefect
    | SouthItalyDefects
    | IllyrianWar
)


class Tables(Printed, frozen=True):
    combat: CombatTable
    losses: dict[int, Annotated[tuple[Count, ...], Meta(min_length=1)]]
    attrition: RollTable[Percent]
    diplomacy: dict[int, RollTable[Row]]

    def loss(self, percent: int, points: int) -> Loss:
        """A force too large for the table is read as so many full tables and a remainder."""
        if percent not in self.losses:
            return Loss(percent, points * percent // 100)
        row = (0, *self.losses[percent])
        full, remainder = divmod(points, len(row) - 1)
        return Loss(percent, min(points, full * row[-1] + row[remainder]))
