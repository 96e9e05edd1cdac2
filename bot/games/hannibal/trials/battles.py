"""Rule 11 in every trial at once."""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

from bot.games.hannibal import plans
from bot.games.hannibal.battlefield import FACING
from bot.games.hannibal.data import Battle
from bot.games.hannibal.position import SECTORS, Sector
from bot.games.hannibal.trials.dice import EVERY, Counts, Trials, share, split, union, without
from bot.games.hannibal.trials.melee import Array, Fight, Ranks, Throw

_MOST_ROUNDS = 60
"""Edited numbers may allow a battle that never ends. The attacker has not won it."""
_NEGLIGIBLE = 0.001
"""The last few battles are not worth the rounds that they take."""


class Outcome(NamedTuple):
    wins: float
    """How often the attacker does."""
    attacker_loses: float
    defender_loses: float
    """Units destroyed, on average and after the pursuit."""


class _Battle(Fight):
    def fight(self) -> Outcome:
        attacker, defender = self.attacker, self.defender
        pairings = list(product(attacker.array.plans, defender.array.plans))
        stakes = []
        for trials, (ours, theirs) in zip(split(len(pairings)), pairings, strict=True):
            attacker.edge |= trials * plans.beats(ours, theirs)
            defender.edge |= trials * plans.beats(theirs, ours)
            stakes.append((plans.stakes(self.rules, ours, theirs), trials))
        fighting, won = EVERY, 0
        for number in range(1, _MOST_ROUNDS + 1):
            if number > self.rules.plan_rounds:
                attacker.edge = defender.edge = 0
            attacker.can_relieve = defender.can_relieve = fighting
            self._flanks(fighting)
            self._center(fighting, first=number == 1)
            fighting = without(fighting, attacker.beaten)
            won |= fighting & defender.beaten
            if share(fighting := without(fighting, won)) < _NEGLIGIBLE:
                break
        self._pursue(attacker, defender, won, stakes)
        self._pursue(defender, attacker, EVERY ^ won ^ fighting, stakes)
        return Outcome(share(won), attacker.destroyed, defender.destroyed)

    def _flanks(self, trials: Trials) -> None:
        first, second = self.pairs[self.attacker.array.factor <= self.defender.array.factor]
        for near, far in FACING.items():
            for side, ours, enemy, theirs in (
                (first, near, second, far),
                (second, far, first, near),
            ):
                if met := trials & union(side.at[ours]) & union(enemy.at[theirs]):
                    throw = self.dice_against(side, ours, enemy, theirs, met)
                    self._land(self.hits(throw, side.edge), enemy, theirs)

    def _flankers(self, side: Ranks, enemy: Ranks, trials: Trials) -> Throw:
        return [
            (fighter.needs, there)
            for ours, theirs in FACING.items()
            for fighter, there in side.present(ours, without(trials, union(enemy.at[theirs])))
            if fighter.cavalry
        ]

    def _center(self, trials: Trials, *, first: bool) -> None:
        volleys = []
        for side, enemy in self.pairs:
            throw = self.center_dice(side, enemy, trials, open_front=False)
            throw += self._flankers(side, enemy, trials) * self.rules.flanking_dice
            throw += [(needs, trials) for needs in side.array.marines if first]
            volleys.append((self.hits(throw, side.edge), enemy))
        for hits, side in volleys:
            self._land(hits, side, "center")
            center, reserve = side.at["center"], side.at["reserve"]
            for n in reversed(range(len(reserve))):
                if called := side.gaps.take(reserve[n] & trials):
                    reserve[n] ^= called
                    center[n] |= called

    def _land(self, hits: Counts, side: Ranks, sector: Sector) -> None:
        for n, blows in self.spread(hits, side.at[sector]).items():
            destroyed, fled = self.fates(side.fighters[n].steadiness, blows)
            side.at[sector][n] ^= destroyed | fled
            if side.fighters[n].legion:
                fled ^= _relieve(side, n, sector, fled)
            side.destroyed += share(destroyed)
            side.fled.add(fled)
            side.losses.add(destroyed | fled)
            if sector == "center":
                side.gaps.add(destroyed | fled)

    def _pursue(
        self, winner: Ranks, loser: Ranks, won: Trials, stakes: list[tuple[int, Trials]]
    ) -> None:
        throw = [(x.needs, there) for s in SECTORS for x, there in winner.present(s, won)]
        throw += self._flankers(winner, loser, won) * (self.rules.flanking_dice - 1)
        hits = self.hits(throw)
        for more, trials in stakes:
            for _ in range(abs(more)):
                (hits.add if more > 0 else hits.take)(trials & won)
        while won := loser.fled.take(hits.take(won)):
            loser.destroyed += share(won)


def _relieve(side: Ranks, n: int, sector: Sector, fleeing: Trials) -> Trials:
    """Rule 11.4. Gives the trials in which the legion is relieved."""
    relieved, reserve = 0, side.at["reserve"]
    for fresh, waiting in enumerate(reserve):
        if (
            waiting
            and side.fighters[fresh].legion
            and (swap := waiting & fleeing & side.can_relieve)
        ):
            side.can_relieve ^= swap
            reserve[fresh] ^= swap
            side.at[sector][fresh] |= swap
            relieved |= swap
    reserve[n] |= relieved
    return relieved


@lru_cache(maxsize=4096)
def battle(rules: Battle, attacker: Array, defender: Array) -> Outcome:
    return _Battle(rules, attacker, defender).fight()
