"""Rule 13.2 in every trial at once."""

from functools import lru_cache
from typing import NamedTuple

from bot.games.hannibal.data import Battle, Sieges
from bot.games.hannibal.trials.dice import Counts, Trials, share, union, without
from bot.games.hannibal.trials.melee import Array, Fight


class Siege(NamedTuple):
    besiegers: Array
    """Each unit twice: in the center as it is, and in reserve as it would be if it fled."""
    shaken: tuple[tuple[int, int], ...]
    """The places of each such pair."""
    garrison: Array
    fortress: int


class _Assaults(Fight):
    def __init__(self, rules: Battle, sieges: Sieges, siege: Siege) -> None:
        super().__init__(rules, siege.besiegers, siege.garrison)
        self._sieges, self._fortress, self._shaken = sieges, siege.fortress, dict(siege.shaken)

    def fight(self) -> tuple[float, ...]:
        ours, theirs = self.attacker.at["center"], self.defender.at["center"]
        fallen, chances = 0, []
        for _ in range(self._sieges.assaults):
            spare = Counts(ours)
            for there in theirs:
                spare.take(there)
            self._assault(spare.at_least(1) & union(theirs))
            fallen |= without(union(ours), union(theirs))
            chances.append(share(fallen))
        return tuple(chances)

    def _assault(self, trials: Trials) -> None:
        attacker, defender, sieges = self.attacker, self.defender, self._sieges
        defenders = Counts(defender.at["center"])
        levels = range(self._fortress + 1)
        manned = [trials & defenders.at_least(level * sieges.walls_need_men) for level in levels]
        throw = self.center_dice(attacker, defender, trials, open_front=sieges.open_front)
        back = self.center_dice(defender, attacker, trials, open_front=False)
        back += [(self.rules.hits_on["veteran"], level) for level in manned[1:]] * sieges.wall_dice
        self._strike_garrison(self.hits(throw), manned)
        self._strike_besiegers(self.hits(back))

    def _strike_garrison(self, hits: Counts, manned: list[Trials]) -> None:
        """`manned` has the trials in which each level of the fortress counts, from level 0."""
        theirs = self.defender.at["center"]
        for n, blows in self.spread(hits, theirs).items():
            needs = self.rules.stands_on - self.defender.fighters[n].steadiness
            saved = (
                without(trials, self.under(max(2, needs - level), blows))
                for level, trials in enumerate(manned)
            )
            theirs[n] = without(theirs[n], without(manned[0], union(saved)))

    def _strike_besiegers(self, hits: Counts) -> None:
        ours = self.attacker.at["center"]
        for n, blows in self.spread(hits, ours).items():
            bonus = self.attacker.fighters[n].steadiness - self._sieges.exposure
            destroyed, fled = self.fates(bonus, blows)
            ours[n] ^= destroyed
            if n in self._shaken:
                ours[n] ^= fled
                ours[self._shaken[n]] |= fled


@lru_cache(maxsize=4096)
def assaults(rules: Battle, sieges: Sieges, siege: Siege) -> tuple[float, ...]:
    """The chance that the city has fallen after one assault, after two, and so on."""
    return _Assaults(rules, sieges, siege).fight()
