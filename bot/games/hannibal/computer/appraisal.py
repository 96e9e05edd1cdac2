"""What a force stands to win or lose in an area, in points of recruiting limit."""

from functools import cached_property
from itertools import pairwise
from math import log
from typing import NamedTuple

from bot.engine.routes import Path
from bot.games.hannibal import control, odds
from bot.games.hannibal.computer.survey import CAPITAL, Survey
from bot.games.hannibal.odds import Might
from bot.games.hannibal.position import Leader, Unit
from bot.games.hannibal.troops import worst_first

_HASTE = 0.92
"""What is left of a gain for each action point spent in reaching it, so the near come first."""
_LOSER_LOSES = 0.6
"""Of its units, in the battle and the pursuit."""
_WINNER_LOSES = 0.2
"""Of the smaller army's number."""
_LURE = 0.4
"""For each unit. It goes by the logarithm, so that an army far from the war still feels it."""
_BATTLE = 1.5
"""An army destroyed is worth more than its units: it takes no more cities."""
_LAURELS = 0.15
"""For each unit engaged: promotions, and the sway of a victory."""
_ENEMY_ACTS = 0.35
_HUNT = 0.4
"""What a battle that may be won next year is worth now."""
_SCENT = 0.7
"""What is left of that for each action point between the armies."""
_HARDSHIP = 0.3
"""How much losses on the way count. An army that shuns them now only suffers them later."""
_PATIENCE = 0.2
"""What a city that may fall next year is worth now."""
_HOME = 0.5
"""To a leader with no troops, a city of his own in which to find some."""
_STRAYS = 0.6
"""What a unit with no leader gains by having one."""


class Gain(NamedTuple):
    value: float = 0
    points: int = 0
    """The action points that it would take."""
    chance: float = 0
    by_battle: bool = False

    @property
    def wanted(self) -> "Gain":
        """Itself, or nothing if it is a loss: nobody has to fight."""
        return self if self.value > 0 else Gain()


def battle_value(survey: Survey, ours: Might, theirs: Might, wins: float) -> float:
    """The losses that a battle would inflict, less those that it would cost."""
    toll = _WINNER_LOSES * min(ours.units, theirs.units)
    won = _LOSER_LOSES * theirs.units + theirs.factor / 3 - toll
    lost = _LOSER_LOSES * ours.units + ours.factor / 3 - toll
    laurels = _LAURELS * min(ours.units, theirs.units)
    return _BATTLE * survey.unit * (wins * (won + laurels) - (1 - wins) * lost)


def escapes(defender: Might, attacker: Might) -> float:
    screen = (attacker.cavalry > defender.cavalry) - (attacker.cavalry < defender.cavalry)
    return 1 - odds.outrolls(attacker.factor - defender.factor + screen)


class Appraisal:
    """For one leader, with the units that he would take."""

    def __init__(self, survey: Survey, leader: Leader, units: list[Unit]) -> None:
        self.survey, self.leader, self.units = survey, leader, units
        self.might = survey.might(units, leader)
        self._ambushes: dict[str, float] = {}

    def of(self, units: list[Unit]) -> "Appraisal":
        """The same leader's, with other units."""
        return Appraisal(self.survey, self.leader, units)

    def score(self, area: str, gain: Gain, cost: int) -> float:
        """Of going there for so many action points, and making this gain.

        One who will have points left after a fight can still get out of danger.
        """
        spare = self.leader.points - cost - gain.points
        exposure = 0.5 if gain.value > 0 and spare > 1 else 1
        return gain.value * _HASTE**cost + self.station(area) - exposure * self.danger(area)

    def score_of_march(self, path: Path, gain: Gain, cost: int) -> float:
        return self.score(path[-1], gain, cost) - self.toll(path)

    def score_of_drill(self, value: float, cost: int) -> float:
        """Of a levy or a promotion, which is taken to be all that he will do."""
        return self.score(self.leader.area, Gain(value, self.leader.points), 0)

    def gain(self, area: str, points: int) -> Gain:
        """By attacking or assaulting there, with so many action points."""
        survey, war = self.survey, self.survey.war
        if not (self.units and points > 0):
            return Gain()
        walled = war.holds(survey.enemy, area)
        if area not in survey.hostile:
            return self._storm(area, points) if walled else Gain()
        ours, theirs = self._joined(area), survey.foes[area]
        wins = odds.battle(ours, theirs)
        value = battle_value(survey, ours, theirs, wins) + wins * survey.menace(area)
        if walled and wins > 0.5:
            # He will go inside, though it takes an attack to make him if he is met outside.
            outside = area == self.leader.area
            storm = self._storm(area, points - outside)
            shut_in = max(storm.value, self._blockade(area, ours) / 2)
            return Gain(shut_in, storm.points + outside, wins if outside else storm.chance, outside)
        if war.holds(survey.side, area):
            value += wins * min(survey.prize(area), CAPITAL / 4) / 2
        caught = 1 - escapes(theirs, ours) if wins > 0.5 else 1
        return Gain(value * caught, 1, wins, by_battle=True)

    def station(self, area: str) -> float:
        """What it is worth to stand there, danger apart."""
        survey, ours = self.survey, self._joined(area)
        value = _LURE * survey.future * self.might.units * log(0.1 + survey.lure(area))
        away = survey.distances.land[area]
        value += max((worth * _SCENT ** away[camp] for camp, worth in self._prey), default=0)
        if not self.units and survey.war.holds(survey.side, area):
            value += _HOME * (1 + (survey.war.map.cities[area].owner == survey.side))
        if area == survey.war.capital(survey.side):
            return value + self._guarding(area)
        if area != self.leader.area and not survey.war.commander(survey.side, area):
            value += _STRAYS * survey.future * (ours.units - self.might.units)
        if survey.war.holds(survey.enemy, area):
            value += self._blockade(area, ours)
        return value

    def danger(self, area: str) -> float:
        """What it may cost to end the turn there."""
        survey, war, ours = self.survey, self.survey.war, self._joined(area)
        if survey.last_word or not self.units:
            return 0
        walled, away = war.holds(survey.side, area), survey.distances.land[area]
        worst = 0.0
        for camp, points in survey.hunters.items():
            if away[camp] < points:
                theirs = survey.foes[camp]
                loss = -battle_value(survey, ours, theirs, 1 - odds.battle(theirs, ours))
                caught = 1 - escapes(ours, theirs) / 1.5
                if walled and ours.units + control.militia(war, area) >= theirs.units:
                    caught = 0  # He could not even blockade it.
                worst = max(worst, loss * caught * (1 if camp == area else _ENEMY_ACTS))
        abroad = not walled and (area in war.map.cities or area in survey.hostile)
        hungry = max(0, ours.units - war.rules.attrition.forage) if abroad else 0
        return worst * self.might.units / ours.units + survey.unit * hungry / 6

    def toll(self, path: Path) -> float:
        """What a march may cost on the way."""
        land = self.survey.war.map.land
        alps = sum(land[one][other].way == "alps" for one, other in pairwise(path))
        return alps * self.attrition + sum(map(self.ambush, path[1:]))

    @property
    def attrition(self) -> float:
        return self.survey.unit * len(self.units) / 6 * _HARDSHIP

    def ambush(self, area: str) -> float:
        """What being intercepted there may cost."""
        if area not in self._ambushes:
            survey, ours, worst = self.survey, self.might, 0.0
            for camp in survey.war.map.land[area] if self.units else ():
                if camp in survey.hunters and camp in survey.hostile:
                    theirs = survey.foes[camp]
                    loss = -battle_value(survey, ours, theirs, 1 - odds.battle(theirs, ours))
                    caught = odds.outrolls(theirs.factor - ours.factor) * (
                        1 - escapes(ours, theirs)
                    )
                    worst = max(worst, loss * caught)
            self._ambushes[area] = worst
        return self._ambushes[area]

    @cached_property
    def _prey(self) -> list[tuple[str, float]]:
        """Each enemy army that it could beat, and what it is worth to be at its heels."""
        survey, prey = self.survey, []
        for camp in survey.hunters if self.units and not survey.last_word else ():
            theirs = survey.foes[camp]
            wins = odds.battle(self.might, theirs)
            value = battle_value(survey, self.might, theirs, wins) + wins * survey.menace(camp)
            prey.append((camp, _HUNT * max(0, value)))
        return prey

    def _joined(self, area: str) -> Might:
        """With the friends who are already there."""
        friends = self._friends(area)
        return self.might.plus(self.survey.might(friends)) if friends else self.might

    def _friends(self, area: str) -> list[Unit]:
        return [unit for unit in self.survey.army(self.survey.side, area) if unit not in self.units]

    def _storm(self, city: str, points: int) -> Gain:
        survey, war = self.survey, self.survey.war
        assaults = survey.assaults(city, points)
        theirs, garrison = survey.defenders(city), len(survey.army(survey.enemy, city))
        result = odds.storming(war.rules, self._joined(city), theirs, assaults)
        killed = result.kills * garrison / theirs.might.units if garrison else 0
        value = result.falls * survey.prize(city) + survey.unit * (killed - result.losses)
        points = min(assaults, 1 + theirs.might.units // 2) + war.rules.sieges.occupation
        return Gain(value, min(points, self.leader.points), result.falls)

    def _blockade(self, city: str, ours: Might) -> float:
        survey = self.survey
        inside = survey.defenders(city).might.units
        if survey.last_word or ours.units <= inside or survey.fleets[survey.enemy].get(city):
            return 0
        starved = survey.unit * len(survey.army(survey.enemy, city)) / 3
        rules = survey.war.rules
        next_year = odds.storming(rules, ours, survey.defenders(city), rules.sieges.assaults)
        return starved + _PATIENCE * next_year.falls * survey.prize(city)

    def _guarding(self, capital: str) -> float:
        """How much safer the capital is with this force in it, or what it can spare to lead."""
        survey = self.survey
        others = self._friends(capital)
        if spare := worst_first(others)[survey.garrison_wanted :]:
            unled = not survey.war.commander(survey.side, capital)
            return _STRAYS * survey.future * len(spare) * unled
        with_us = survey.peril_of_capital(others + self.units, self.leader)
        return CAPITAL * (survey.peril_of_capital(others) - with_us)
