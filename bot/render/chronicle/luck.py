"""How the dice fell, against how they fall on average."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate

from bot.dice.rolls import Roll
from bot.engine.events import Belligerent
from bot.render.chronicle.charts import Chart
from bot.render.chronicle.tale import Leaf, Tale

MOST_SIDES = 20
MOST_KINDS = 3
MOST_ROLLERS = 20


@dataclass(frozen=True)
class Fortune:
    """A side's, over some battles."""

    fought: list[Belligerent]
    won: int

    @classmethod
    def of(cls, side: str, leaves: Iterable[Leaf]) -> "Fortune":
        battles = [battle for leaf in leaves for battle in leaf.battles]
        fought = [each for b in battles for each in (b.attacker, b.defender) if each.side == side]
        return cls(fought, sum(battle.winner == side for battle in battles))

    @property
    def hits(self) -> int:
        return sum(each.hits for each in self.fought)

    @property
    def expected(self) -> float:
        return sum(each.expected for each in self.fought) / 100

    @property
    def luck(self) -> float:
        return self.hits - self.expected


@dataclass
class Falls:
    """How often each face of one kind of die came up."""

    sides: int
    faces: Counter[int] = field(default_factory=Counter)

    @property
    def count(self) -> int:
        return self.faces.total()

    @property
    def mean(self) -> float:
        return sum(face * times for face, times in self.faces.items()) / self.count

    @property
    def fair_mean(self) -> float:
        return (self.sides + 1) / 2


def fortunes(tale: Tale) -> dict[str, Fortune]:
    return {side: Fortune.of(side, tale.leaves) for side in tale.sides if tale.battles}


def running_luck(tale: Tale) -> Chart:
    lines = {
        side: list(accumulate(Fortune.of(side, [leaf]).luck for leaf in tale.leaves))
        for side in tale.sides
    }
    return Chart("", tale.leaves, lines)


def commonest_dice(tale: Tale) -> list[Falls]:
    """After the commonest, only those rolled often enough for their faces to be worth a look."""
    by_sides: dict[int, Falls] = {}
    for _, roll in _rolls(tale):
        by_sides.setdefault(roll.sides, Falls(roll.sides)).faces.update(roll.faces)
    ranked = sorted(by_sides.values(), key=lambda falls: -falls.count)
    return ranked[:1] + [falls for falls in ranked[1:MOST_KINDS] if falls.count >= 5 * falls.sides]


def by_roller(tale: Tale, sides: int) -> dict[str, Falls]:
    """Only where there is no game: in one, a player's order rolls his enemy's dice as well."""
    rollers: dict[str, Falls] = defaultdict(lambda: Falls(sides))
    for name, roll in () if tale.setting else _rolls(tale):
        if roll.sides == sides:
            rollers[name].faces.update(roll.faces)
    return dict(sorted(rollers.items(), key=lambda roller: -roller[1].count)[:MOST_ROLLERS])


def _rolls(tale: Tale) -> Iterator[tuple[str, Roll]]:
    """Who rolled each die that can be charted. A high card is no luckier than a low one."""
    for passage in tale.passages:
        for roll in () if passage.entry.kind == "draw" else passage.entry.rolls:
            if roll.faces and 1 < roll.sides <= MOST_SIDES:
                yield passage.name, roll
