"""How the dice fell, against how they fall on average."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from math import hypot, sqrt

from bot.dice.rolls import Roll
from bot.engine.events import Belligerent, Engaged
from bot.render.chronicle.charts import Chart
from bot.render.chronicle.tale import Leaf, Tale

MOST_SIDES = 20
MOST_KINDS = 3
MOST_ROLLERS = 20
USUAL = 1.96
"""Standard deviations, within which fair dice stay 19 times in 20."""
FEWEST_FIGHTS = 10
"""Fewer say too little of how widely their dice scatter."""
FEWEST_DICE = 10
"""The average of fewer is too far from a bell curve."""


@dataclass(frozen=True)
class Fortune:
    """A side's, over some battles."""

    fought: list[Belligerent]
    won: int

    @classmethod
    def of(cls, side: str, leaves: Iterable[Leaf]) -> "Fortune":
        battles = [battle.fought for leaf in leaves for battle in leaf.battles]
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


@dataclass(frozen=True)
class Edge:
    """By how many hits the dice favoured one side over the other."""

    side: str
    hits: float
    usual: float | None
    """The gap that fair dice stay within 19 times in 20, if there were fights enough to say."""

    @classmethod
    def of(cls, fights: Iterable[Engaged], side: str, enemy: str) -> "Edge":
        """A ledger has each fight's average but not its variance. Fair luck averages zero, so the
        squares of the fights' own luck add up to an unbiased estimate of the variance of their sum.
        """
        signs = {side: 1, enemy: -1}
        swings = [
            sum(signs.get(x.side, 0) * (x.hits - x.expected / 100) for x in forces)
            for forces in ((fight.attacker, fight.defender) for fight in fights)
            if any(force.expected for force in forces)
        ]
        usual = USUAL * hypot(*swings) if len(swings) >= FEWEST_FIGHTS else None
        return cls(side if sum(swings) >= 0 else enemy, abs(sum(swings)), usual)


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

    @property
    def usual(self) -> float:
        """How near to the fair mean so many fair dice come, 19 times in 20."""
        return USUAL * sqrt((self.sides**2 - 1) / 12 / self.count)

    @property
    def is_ordinary(self) -> bool:
        return abs(self.mean - self.fair_mean) <= self.usual


def fortunes(tale: Tale) -> dict[str, Fortune]:
    return {side: Fortune.of(side, tale.leaves) for side in tale.sides if tale.battles}


def edge(tale: Tale) -> Edge:
    return Edge.of((battle.fought for _, battle in tale.battles), *tale.sides)


def running_luck(tale: Tale) -> Chart:
    lines = {
        side: [Fortune.of(side, tale.leaves[: n + 1]).luck for n in range(len(tale.leaves))]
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
    """Only where there are no rules: under them, a player's order rolls his enemy's dice too."""
    rollers: dict[str, Falls] = defaultdict(lambda: Falls(sides))
    for name, roll in () if tale.setting else _rolls(tale):
        if roll.sides == sides:
            rollers[name].faces.update(roll.faces)
    return dict(sorted(rollers.items(), key=lambda roller: -roller[1].count)[:MOST_ROLLERS])


def _rolls(tale: Tale) -> Iterator[tuple[str, Roll]]:
    """Who, or which seat, rolled each die that can be charted. No card is luckier than another."""
    for passage in tale.passages:
        for roll in () if passage.entry.kind in ("draw", "deck", "faces") else passage.entry.rolls:
            if roll.faces and 1 < roll.sides <= MOST_SIDES:
                yield (tale.journal and passage.side) or passage.name, roll
