"""Rules 11.2 and 11.3 in every trial at once: what battles and assaults share."""

from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple

from bot.games.hannibal.data import Battle, Plan
from bot.games.hannibal.position import SECTORS, Sector
from bot.games.hannibal.trials.dice import EVERY, Counts, TrialDice, Trials, union, without

Throw = list[tuple[int, Trials]]
"""For each die, the face that it needs and the trials in which it is thrown."""
Blows = list[tuple[int, Trials]]
"""For each hit on a unit, the die that it rolls and the trials in which it is hit."""


class Fighter(NamedTuple):
    """All that counts of a unit."""

    sector: Sector
    needs: int
    needs_against_cavalry: int
    steadiness: int
    cavalry: bool
    legion: bool


class Array(NamedTuple):
    """One side of a fight."""

    fighters: tuple[Fighter, ...]
    """In the order in which they are hit."""
    factor: int
    breaks_at: int = 0
    marines: tuple[int, ...] = ()
    """The face that each needs."""
    plans: tuple[Plan | None, ...] = (None,)
    """Those that it may have, all equally likely."""


class Ranks:
    """An array, as it stands in each trial."""

    def __init__(self, array: Array) -> None:
        self.array, self.fighters = array, array.fighters
        self.at = {s: [EVERY * (x.sector == s) for x in self.fighters] for s in SECTORS}
        """For each sector, the trials in which each fighter stands there."""
        self.losses, self.fled, self.gaps = Counts(), Counts(), Counts()
        self.destroyed = 0.0
        self.edge: Trials = 0
        self.can_relieve: Trials = 0

    def present(self, sector: Sector, trials: Trials) -> Iterator[tuple[Fighter, Trials]]:
        stationed = zip(self.fighters, self.at[sector], strict=True)
        return ((fighter, there & trials) for fighter, there in stationed if there)

    @property
    def beaten(self) -> Trials:
        return (EVERY ^ union(self.at["center"])) | self.losses.at_least(self.array.breaks_at)


class Fight:
    def __init__(self, rules: Battle, attacker: Array, defender: Array) -> None:
        self.rules, self.dice = rules, TrialDice()
        self.attacker, self.defender = Ranks(attacker), Ranks(defender)
        self.pairs = (self.attacker, self.defender), (self.defender, self.attacker)

    def dice_against(
        self, side: Ranks, ours: Sector, enemy: Ranks, theirs: Sector, trials: Trials
    ) -> Throw:
        mounted = union(there for x, there in enemy.present(theirs, trials) if x.cavalry)
        throw: Throw = []
        for fighter, there in side.present(ours, trials):
            if mounted and fighter.needs_against_cavalry != fighter.needs:
                throw.append((fighter.needs_against_cavalry, there & mounted))
                there = without(there, mounted)
            throw.append((fighter.needs, there))
        return throw

    def center_dice(self, side: Ranks, enemy: Ranks, trials: Trials, *, open_front: bool) -> Throw:
        throw = self.dice_against(side, "center", enemy, "center", trials)
        if not open_front:
            room = Counts(enemy.at["center"] * self.rules.frontage)
            throw = [(needs, room.take(at)) for needs, at in sorted(throw, key=itemgetter(0))]
        lead = side.array.factor - enemy.array.factor
        return throw + [(self.rules.hits_on["regular"], trials)] * lead

    def hits(self, throw: Throw, edge: Trials = 0) -> Counts:
        dice, hits = self.dice, Counts()
        for needs, trials in throw:
            die = dice.roll()
            hits.add(dice.shows(die, needs, trials) | dice.shows(die, needs - 1, edge & trials))
        return hits

    def spread(self, hits: Counts, targets: Sequence[Trials]) -> dict[int, Blows]:
        """Deal the hits round the targets, one each, until none is left."""
        blows: dict[int, Blows] = {}
        exposed = [(n, there) for n, there in enumerate(targets) if there]
        while exposed := [(n, hit) for n, there in exposed if (hit := hits.take(there))]:
            for n, hit in exposed:
                blows.setdefault(n, []).append((self.dice.roll(), hit))
        return blows

    def under(self, least: int, blows: Blows) -> Trials:
        """The trials in which a unit's worst die is less than this."""
        return union(hit ^ self.dice.shows(die, least, hit) for die, hit in blows)

    def fates(self, bonus: int, blows: Blows) -> tuple[Trials, Trials]:
        """The trials in which a unit is destroyed, and those in which it flees."""
        destroyed = self.under(self.rules.destroyed_on + 1 - bonus, blows)
        return destroyed, without(self.under(self.rules.stands_on - bonus, blows), destroyed)
