"""A leader's whole turn: where he strikes, where he then stands, and the enemy's best reply."""

from functools import cache, cached_property
from math import inf

from bot.engine.routes import Path
from bot.games.hannibal import odds
from bot.games.hannibal.chances import Army
from bot.games.hannibal.computer.ahead import blows
from bot.games.hannibal.computer.ahead.blows import Target
from bot.games.hannibal.computer.ahead.headquarters import Headquarters
from bot.games.hannibal.computer.ahead.raids import Raids
from bot.games.hannibal.computer.appraisal import Appraisal, Gain
from bot.games.hannibal.computer.generalship import WORTH_MOVING
from bot.games.hannibal.odds import Might
from bot.games.hannibal.position import Leader, Unit

_HASTE = 0.04
"""For each action point spent on the road, so that the nearer of two equal prizes comes first."""
_FORGONE = 0.8
"""How much it counts that a target was another leader's."""
_HALTED = 0.6
"""What it costs to be intercepted, besides the battle and the rest of the march."""
_INTERCEPTS_AT = 0.45
"""The chance of winning at which the enemy is expected to try."""
_UNSEEN = -1000.0
"""The worth of an area that there was no thought left for."""


class Foresight(Appraisal):
    """Scores a first step by the best way in which the turn could go on from it."""

    def __init__(self, staff: Headquarters, leader: Leader, units: list[Unit]) -> None:
        super().__init__(staff.survey, leader, units)
        self._staff, self._weights = staff, staff.weights
        self._ending, self._best_ending = cache(self._end_at), cache(self._end_near)
        self._harm, self._halting = cache(self._harm_at), cache(self._halted_at)
        self._retaken, self._forgone = cache(self._retaken_at), cache(self._forgone_at)

    def of(self, units: list[Unit]) -> Appraisal:
        return self if units == self.units else Foresight(self._staff, self.leader, units)

    def gain(self, area: str, points: int) -> Gain:
        survey, theirs = self.survey, self._staff.theirs.get(area)
        if not (self.units and points > 0 and theirs):
            return Gain()
        if area in survey.hostile:
            return self._staff.raider(self._joined(area)).blow(area, points)
        return blows.storm(survey, self._joined(area), theirs, survey.assaults(area, points))

    def score(self, area: str, gain: Gain, cost: int) -> float:
        points = self.leader.points - cost
        if gain.value > 0:
            return self._striking(area, gain, points - gain.points, again=True) - _HASTE * cost
        best = self._ending(area, taken=False)
        # A march with the same units gains nothing by a halt, so only these are followed further.
        landed = cost < self.survey.distances.land[self.leader.area][area]
        found = self._staff.survey.spare(area, self.leader) if cost else []
        if landed or (found and not self._colleague(area)):
            best = max(best, self._raiding(area, points, self.might.plus(self.survey.might(found))))
        return best - _HASTE * cost

    def score_of_march(self, path: Path, gain: Gain, cost: int) -> float:
        """An interception ends it, and what lies beyond is never reached."""
        score = self.score(path[-1], gain, cost)
        for area in filter(self._halting, reversed(path[1:])):
            score -= self._halting(area) * max(0, score - self._ending(area, taken=False))
        return score - self.toll(path)

    def score_of_drill(self, value: float, cost: int) -> float:
        area, points = self.leader.area, self.leader.points - cost
        raiding = self._raiding(area, points, self.might, again=True)
        return value + max(self._best_ending(area, points), raiding) - WORTH_MOVING

    def danger(self, area: str) -> float:
        return self._harm(area, taken=False)

    def ambush(self, area: str) -> float:
        return super().ambush(area) + _HALTED * self._halting(area)

    def promise(self, spoken_for: set[str]) -> float:
        """Roughly what he would make of his turn, with no thought for the reply."""
        area, raider = self.leader.area, self._staff.raider(self.might)
        raid = _FORGONE * raider.best(area, self.leader.points, spoken_for)
        return (
            raid
            + self._weights.station * self.station(area)
            + self._prospects(area, Army(self.units, self.leader), spoken_for)
        )

    @cached_property
    def reply(self) -> Raids:
        """The enemy's best turn, were this force off the map."""
        survey, area = self.survey, self.leader.area
        left = Army(self._friends(area), self._colleague(area))
        return self._staff.reply_to(
            self._staff.ours | {area: blows.target(survey, survey.side, area, left)}
        )

    def _striking(self, area: str, gain: Gain, points: int, *, again: bool) -> float:
        """A blow, and then the best of staying, marching off and striking again."""
        falls = gain.chance * self.survey.war.holds(self.survey.enemy, area)
        stay, leave = self._ending(area, taken=False), self._best_ending(area, points, area)
        if again:
            leave = max(leave, self._raiding(area, points, self.might, struck=area))
        if falls:
            stay += falls * (self._ending(area, taken=True) - stay)
            leave -= falls * self._retaken(area)
        return gain.value - gain.chance * self._forgone(area) + max(stay, leave)

    def _raiding(
        self, start: str, points: int, might: Might, struck: str = "", *, again: bool = False
    ) -> float:
        blows_in_reach = self._staff.raider(might).in_reach(start, points)
        scores = (
            self._striking(*blow, again=again) for blow in blows_in_reach if blow[0] != struck
        )
        return max(scores, default=-inf) - WORTH_MOVING

    def _end_near(self, start: str, points: int, but: str = "") -> float:
        best = -inf
        for away, area in self.survey.distances.nearest(start):
            if away > points:
                break
            if area != but and not self.survey.war.is_neutral(area):
                best = max(best, self._ending(area, taken=False) - _HASTE * away)
        return best

    def _end_at(self, area: str, *, taken: bool) -> float:
        """What it is worth to end the turn there. With `taken`, he has stormed its city."""
        if self.survey.last_word:
            return 0
        if self._staff.thought.is_spent and area != self.leader.area:
            return _UNSEEN
        station = self.station(area) - (self._blockade(area, self._joined(area)) if taken else 0)
        prospects = self._prospects(area, self._gathered(area), {area} if taken else set())
        prospects -= self._prospects(area, Army(self._friends(area), self._colleague(area)), set())
        return self._weights.station * station + prospects - self._harm(area, taken=taken)

    def _harm_at(self, area: str, *, taken: bool) -> float:
        """What the enemy's best reply gains by his standing there, and what hunger takes."""
        survey, war, army = self.survey, self.survey.war, self._gathered(area)
        self._staff.thought.left -= 1
        ours = blows.target(survey, survey.side, area, army, taken=taken)
        abroad = not ours.walls and (area in war.map.cities or area in survey.hostile)
        hungry = max(0, len(army.units) - war.rules.attrition.forage) if abroad else 0
        return self._weights.reply * self.reply.more_with(area, ours) + survey.unit * hungry / 6

    def _retaken_at(self, city: str) -> float:
        """What the reply gains by a city that is taken and left empty."""
        survey, staff = self.survey, self._staff
        staff.thought.left -= 1
        empty = blows.target(survey, survey.side, city, Army([], None), taken=True)
        return self._weights.reply * max(0, self.reply.more_with(city, empty))

    def _forgone_at(self, area: str) -> float:
        """What the leaders who have yet to act lose, if this target is no longer theirs."""
        return -_FORGONE * self._colleagues.more_with(area, Target())

    def _halted_at(self, area: str) -> float:
        """The chance of being intercepted there."""
        survey, ours = self.survey, self.might
        chances = (
            odds.outrolls(survey.foes[camp].factor - ours.factor + 1 - way.cost)
            for camp, way in survey.war.map.land[area].items()
            if self.units and camp in survey.hunters and camp in survey.hostile
            if odds.battle(survey.foes[camp], ours) > _INTERCEPTS_AT
        )
        return max(chances, default=0)

    def _prospects(self, area: str, army: Army, spoken_for: set[str]) -> float:
        """What an army could do from there next turn."""
        if not (army.units and army.leader and self._weights.next_turn):
            return 0
        points = self.survey.war.data.general[army.leader.name].points
        raider = self._staff.raider(self.survey.might(*army))
        return self._weights.next_turn * raider.best(area, points, spoken_for)

    @cached_property
    def _colleagues(self) -> Raids:
        leaders = self.survey.war.leaders(self.leader.side)
        later = (x for x in leaders[leaders.index(self.leader) :] if x.area != self.leader.area)
        return self._staff.raids(self._staff.survey.columns(later))

    def _gathered(self, area: str) -> Army:
        present = filter(None, (self.leader, self._colleague(area)))
        return Army(self.units + self._friends(area), max(present, key=lambda x: x.factor))

    def _colleague(self, area: str) -> Leader | None:
        present = self.survey.war.leaders_at(self.survey.side, area)
        return next((leader for leader in present if leader is not self.leader), None)
