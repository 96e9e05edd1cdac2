"""Rule 3: units, as orders pick them out and as reports count them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal, get_args

from msgspec import Struct

from bot.engine.refusals import Illegal
from bot.games.hannibal.data import GRADES, Grade, Kind
from bot.games.hannibal.position import Unit

Amount = int | Literal["half", "all", "rest"]

_KINDS: tuple[Kind, ...] = get_args(Kind)


class Batch(Struct, frozen=True):
    """Units that are alike."""

    number: int
    kind: Kind
    grade: Grade
    allied: bool
    disorganized: bool


class Pick(Struct, frozen=True):
    """Such as `2 veteran cavalry`. With no kind, it means land units."""

    amount: Amount
    kind: Kind | None = None
    grade: Grade | None = None
    origin: Literal["allied", "national"] | None = None

    def __str__(self) -> str:
        kind = "fleets" if self.kind == "fleet" and self.amount != 1 else self.kind
        return " ".join(filter(None, (str(self.amount), self.grade, self.origin, kind)))

    def fits(self, unit: Unit) -> bool:
        return (
            (unit.kind == self.kind if self.kind else unit.kind != "fleet")
            and self.grade in (None, unit.grade)
            and self.origin in (None, _origin(unit.allied))
        )

    @property
    def looseness(self) -> tuple[bool, bool, int]:
        """Picks are filled from the most exact, so that a loose one cannot rob another."""
        unsaid = [self.kind, self.grade, self.origin].count(None)
        return self.amount == "rest", self.amount == "all", unsaid


Picks = tuple[Pick, ...]


def worst_first(units: Iterable[Unit]) -> list[Unit]:
    """Rule 3.3: by grade, then the disorganized, infantry and allies before others."""
    return sorted(
        units,
        key=lambda u: (
            GRADES.index(u.grade),
            not u.disorganized,
            u.kind != "infantry",
            not u.allied,
        ),
    )


def best_first(units: Iterable[Unit]) -> list[Unit]:
    return worst_first(units)[::-1]


def take(pick: Pick, free: list[Unit], whole: Sequence[Unit], rule: str) -> list[Unit]:
    """Remove from `free`, in its order, the units that a pick means."""
    fitting = [unit for unit in free if pick.fits(unit)]
    if pick.amount == "half":
        del fitting[(sum(map(pick.fits, whole)) + 1) // 2 :]
    elif isinstance(pick.amount, int):
        if pick.amount > len(fitting):
            raise Illegal(rule, "too_few_units", pick=str(pick), free=batches(free))
        del fitting[pick.amount :]
    free[:] = [unit for unit in free if unit not in fitting]
    return fitting


def choose(picks: Picks, units: Sequence[Unit], rule: str) -> list[Unit]:
    free, exact_first = list(units), sorted(picks, key=lambda pick: pick.looseness)
    return [unit for pick in exact_first for unit in take(pick, free, units, rule)]


def count(units: Iterable[Unit], kind: Kind) -> int:
    return sum(unit.kind == kind for unit in units)


def batches(units: Iterable[Unit]) -> list[Batch]:
    alike = Counter((u.kind, u.grade, u.allied, bool(u.disorganized)) for u in units)
    order = sorted(alike, key=lambda x: (_KINDS.index(x[0]), -GRADES.index(x[1]), x[2:]))
    return [Batch(alike[each], *each) for each in order]


def sorts(units: Iterable[Unit]) -> list[Pick]:
    """A pick for each sort of unit that an order can tell apart, in the fewest words."""
    found = dict.fromkeys((b.kind, b.grade, b.allied) for b in batches(units))
    return [
        Pick("all", kind, grade, _origin(allied) if (kind, grade, not allied) in found else None)
        for kind, grade, allied in found
    ]


def _origin(allied: bool) -> Literal["allied", "national"]:
    return "allied" if allied else "national"
