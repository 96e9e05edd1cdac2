"""Chooses a leader's next order, by weighing every place that he could go to by land or sea.

A plan is worth what his force would gain where it ends, less what is lost by leaving and on the
way. It may go by a stage, to collect troops or ships. Only its first leg is ordered: the next is
chosen afresh, with the dice known.
"""

from collections.abc import Iterator
from functools import cached_property
from random import Random
from typing import NamedTuple

from bot.engine.sides import ROME
from bot.games.punic_wars import atlas, columns, marches
from bot.games.punic_wars.computer import odds, ways
from bot.games.punic_wars.computer.prospects import Prospect, prospect
from bot.games.punic_wars.computer.survey import SHIP, Survey
from bot.games.punic_wars.data import ReachRevenue
from bot.games.punic_wars.hexmap import Hex, distance
from bot.games.punic_wars.position import Leader

_EFFORT = 14
"""Added to a plan's movement points, so that of two gains the nearer is not always the first."""
_NEXT_YEAR = 0.5
_WORTHWHILE = 0.8
_FORWARD = 0.03
_LAURELS = 2.5
"""The most that beating a point in the field may add, where victories move towns."""
_WHIM = (0.9, 1.1)
_STAGES = 3
_TARGETS = 14


class Leg(NamedTuple):
    to: Hex
    troops: int
    by_sea: bool


class Stage(NamedTuple):
    """A leader as he would be after a first leg, or as he is."""

    hex: Hex
    troops: int
    ships: int
    spent: int
    loss: float
    """What has been given up or lost so far."""
    leg: Leg | None = None


class Trip(NamedTuple):
    """From a stage to a goal."""

    leg: Leg
    troops: int
    cost: int
    toll: float
    """What is lost on the way."""


class Plan(NamedTuple):
    score: float
    goal: Hex
    prospect: Prospect
    leg: Leg | None
    """None, to attack where he stands."""


class Planner:
    def __init__(self, survey: Survey, leader: Leader) -> None:
        self._survey, self._leader, self._data = survey, leader, survey.data
        war, hex = survey.war, leader.hex
        self._attacks = war.costs.combat.attacks_per_leader - leader.attacks
        self._here = survey.ours.ashore.get(hex, 0)
        self._others = {
            x.hex: x.rating
            for x in sorted(war.leaders(leader.side), key=lambda x: x.rating)
            if x is not leader
        }
        self._idle = self._prospect(hex, self._here, leader.rating, 0).worth
        self._spare = max(0, min(columns.at_hand(war, leader), self._here - survey.reserve(hex)))
        self._roads = marches.Roads(war, leader, self._spare).costs()
        self._free = {
            (force.hex, force.post): force.free_for(leader.name)
            for force in war.forces(leader.side)
        }
        self._start = Stage(hex, self._spare, self._free.get((hex, "sea"), 0), 0, 0)

    def plans(self, luck: Random) -> list[Plan]:
        """Some of those worth carrying out, the best first."""
        found = list(self._attack_here())
        best = found[0].score if found else 0
        for stage in self._stages():
            for goal, ceiling, without in self._targets:
                if (ceiling - stage.loss) / (stage.spent + _EFFORT) >= best:
                    for plan in self._plans(stage, goal, without):
                        found.append(plan._replace(score=plan.score * luck.uniform(*_WHIM)))
                        best = max(best, found[-1].score)
        return sorted(found, key=lambda plan: -plan.score)

    def _prospect(self, hex: Hex, points: int, rating: int, attacks: int) -> Prospect:
        rating = max(rating, self._others.get(hex, 0))
        return prospect(self._survey, hex, points, rating, attacks)

    def _attacks_after(self, spent: int) -> int:
        return min(self._attacks, (self._leader.moves - spent) // self._data.costs.movement.attack)

    def _attack_here(self) -> Iterator[Plan]:
        hex, rating = self._leader.hex, self._leader.rating
        if points := self._free.get((hex, "field")) if self._leader.post == "field" else 0:
            points += self._free.get((hex, "walls"), 0)
            found = prospect(self._survey, hex, points, rating, self._attacks_after(0))
            if (gain := found.worth - prospect(self._survey, hex, points, rating, 0).worth) > 0:
                yield Plan(gain / _EFFORT, hex, found, None)

    @cached_property
    def _targets(self) -> list[tuple[Hex, float, float]]:
        """Hexes, the most that each could be worth, and its worth without him. The best first."""
        survey, targets = self._survey, []
        towns, enemy = self._data.prizes, survey.theirs.ashore
        for hex in dict.fromkeys((*towns, *survey.theirs.field)):
            town, without = towns.get(hex), 0.0
            ceiling = float(enemy.get(hex, 0))
            if self._data.costs.victories:
                ceiling += _LAURELS * survey.theirs.field.get(hex, 0)
            if town and not survey.holds(town):
                ceiling += survey.worth(town)
            elif town and not (survey.reserve(hex) or hex in enemy):
                continue
            if hex != self._leader.hex and (
                hex in survey.ours.ashore or not ceiling or hex in enemy
            ):
                without = self._prospect(hex, survey.ours.ashore.get(hex, 0), 0, 0).worth
            targets.append((hex, ceiling - min(0, without), without))
        near = self._roads
        targets.sort(key=lambda target: -target[1] / (near.get(target[0], _EFFORT) + _EFFORT))
        return targets[:_TARGETS]

    def _stages(self) -> Iterator[Stage]:
        """Where he is; the best troops that he could collect; and the best fleet."""
        leader, spare, ships = self._leader, self._spare, self._start.ships
        yield self._start
        stops = dict.fromkeys(hex for (hex, _), free in self._free.items() if free > 1)
        marched, sailed = [], []
        for hex in stops:
            if hex == leader.hex or hex in self._survey.theirs.field:
                continue
            troops, moored = self._collected(hex), self._free.get((hex, "sea"), 0)
            if (cost := self._roads.get(hex, leader.moves)) < leader.moves:
                loss = self._leaving(spare) + self._alps(leader.hex, hex, spare)
                leg = Leg(hex, spare, by_sea=False)
                marched.append(Stage(hex, spare + troops, moored, cost, loss, leg))
            elif ships and (passage := ways.passages(self._data, leader.hex).get(hex)):
                loss = self._leaving(0) + self._sea(leader.hex, hex, ships, 0)
                leg = Leg(hex, 0, by_sea=True)
                if passage.empty < leader.moves and troops:
                    sailed.append(Stage(hex, troops, ships + moored, passage.empty, loss, leg))
        armies = sorted(marched, key=lambda x: (spare - x.troops) / (x.spent + _EFFORT / 2))
        fleets = sorted(marched, key=lambda x: -min(x.ships * 2, x.troops) / (x.spent + _EFFORT))
        ferries = sorted(sailed, key=lambda x: x.loss - x.troops)
        for stage in dict.fromkeys(
            [x for x in armies[: _STAGES - 1] if x.troops > spare]
            + [x for x in fleets[:1] if x.ships > ships]
            + ferries[:1]
        ):
            yield stage._replace(loss=stage.loss + self._stripping(stage.hex))

    def _plans(self, stage: Stage, goal: Hex, without: float) -> Iterator[Plan]:
        leader, there = self._leader, self._survey.ours.ashore.get(goal, 0)
        if stage.leg and goal == leader.hex:
            there -= stage.leg.troops
            without = self._prospect(goal, there, 0, 0).worth
        for trip in self._trips(stage, goal, leader.moves - stage.spent):
            spent = stage.spent + trip.cost
            if spent <= leader.moves:
                found = self._arrival(goal, there, trip.troops, self._attacks_after(spent))
                gain = found.worth - without - trip.toll - self._retiring(goal, trip.troops)
            elif (stage.leg or not trip.leg.by_sea) and (
                attacks := self._next_years_attacks(spent)
            ):
                found = self._arrival(goal, there, trip.troops, attacks)
                if (gain := found.worth - without - trip.toll) <= 0:
                    continue
                gain = (gain - self._gain_by_waiting) * _NEXT_YEAR
            else:
                continue
            gain -= stage.loss if stage.leg else self._leaving(trip.troops)
            if gain > _WORTHWHILE:
                yield Plan(gain / (spent + _EFFORT), goal, found, stage.leg or trip.leg)

    def _trips(self, stage: Stage, goal: Hex, moves: int) -> Iterator[Trip]:
        """By land, by sea, and by sea in two loads."""
        if goal == stage.hex or not (stage.troops or goal == self._survey.capital.hex):
            return
        roads = atlas.by_land(self._data, stage.hex) if stage.leg else self._roads
        for_ships = stage.leg and not stage.leg.by_sea and stage.troops <= self._spare
        if goal in roads and not for_ships:
            toll = self._alps(stage.hex, goal, stage.troops)
            yield Trip(Leg(goal, stage.troops, False), stage.troops, roads[goal], toll)
        if stage.ships and (passage := ways.passages(self._data, stage.hex).get(goal)):
            load = min(stage.troops, stage.ships * self._data.costs.sea.capacity)
            leg, toll = (
                Leg(goal, load, True),
                self._sea(stage.hex, goal, stage.ships, load),
            )
            yield Trip(leg, load, passage.laden if load else passage.empty, toll)
            if stage.troops > load and passage.crossings(moves) > 1:
                cost = 2 * passage.laden + passage.empty
                yield Trip(leg, min(stage.troops, 2 * load), cost, 2 * toll)

    def _arrival(self, goal: Hex, there: int, troops: int, attacks: int) -> Prospect:
        """Troops who have served under another leader can wait with him, but not attack."""
        rating, free = self._leader.rating, min(there, self._free_ashore(goal))
        if free == there and goal not in self._others:
            return prospect(self._survey, goal, there + troops, rating, attacks)
        waiting = self._prospect(goal, there + troops, rating, 0)
        return max(waiting, prospect(self._survey, goal, free + troops, rating, attacks))

    def _next_years_attacks(self, spent: int) -> int:
        costs = self._data.costs
        left = self._leader.moves + costs.movement.allowance - spent
        attacks = min(costs.combat.attacks_per_leader, left // costs.movement.attack)
        return 0 if self._survey.is_last_year else max(0, attacks)

    @cached_property
    def _gain_by_waiting(self) -> float:
        """The most that he could do next year from here, which a long journey must better."""
        costs, leader = self._data.costs, self._leader
        attacks = costs.combat.attacks_per_leader
        best = self._prospect(leader.hex, self._here, leader.rating, attacks).worth - self._idle
        for goal, ceiling, without in self._targets:
            there = self._survey.ours.ashore.get(goal, 0)
            for trip in self._trips(self._start, goal, costs.movement.allowance):
                attacks = self._next_years_attacks(self._leader.moves + trip.cost)
                if attacks and ceiling > best:
                    found = self._arrival(goal, there, trip.troops, attacks)
                    best = max(best, found.worth - without - trip.toll)
        return best

    def _retiring(self, goal: Hex, troops: int) -> float:
        """Carthage's leaders must walk, so in a war for Italy they should keep near to it."""
        for_italy = isinstance(self._data.scenario.victory, ReachRevenue)
        if self._leader.side == ROME or self._survey.is_last_year or not for_italy:
            return 0
        roma = self._survey.war.capital(ROME).hex
        return _FORWARD * troops * (distance(goal, roma) - distance(self._leader.hex, roma))

    def _free_ashore(self, hex: Hex) -> int:
        return self._free.get((hex, "field"), 0) + self._free.get((hex, "walls"), 0)

    def _collected(self, hex: Hex) -> int:
        """Besiegers, and a garrison's reserve, are left where they are."""
        survey, town = self._survey, self._data.prizes.get(hex)
        if town and not survey.holds(town):
            return 0
        spare = survey.ours.ashore.get(hex, 0) - survey.reserve(hex)
        return max(0, min(self._free_ashore(hex), spare))

    def _stripping(self, hex: Hex) -> float:
        there = self._survey.ours.ashore.get(hex, 0)
        left = there - self._collected(hex)
        return self._prospect(hex, there, 0, 0).worth - self._prospect(hex, left, 0, 0).worth

    def _leaving(self, troops: int) -> float:
        return self._idle - self._prospect(self._leader.hex, self._here - troops, 0, 0).worth

    def _alps(self, start: Hex, goal: Hex, troops: int) -> float:
        crosses = goal in ways.beyond_the_alps(self._data, start)
        return odds.attrition(self._data, troops, self._leader.rating) if crosses else 0

    def _sea(self, start: Hex, goal: Hex, ships: int, troops: int) -> float:
        return toll_at_sea(self._survey, self._leader.rating, start, goal, ships, troops)


def toll_at_sea(
    survey: Survey, rating: int, start: Hex, goal: Hex, ships: int, troops: int
) -> float:
    """What the weather can be expected to take, and the worst fleet that watches either end."""
    data, theirs = survey.data, survey.theirs
    peril = ways.passages(data, start)[goal].peril
    wrecked, drowned = odds.wrecks(data, ships, troops, rating + peril)
    worst = 0.0
    for station, hunters in theirs.sea.items():
        if goal in (watched := atlas.watch(data, station)) or start in watched:
            admiral = theirs.rating.get(station, 0)
            fight = odds.battle(data, hunters, ships, admiral - rating)
            caught = min(1, (7 - data.costs.sea.intercept_on + admiral) / 6)
            loss = fight.gain * SHIP + troops * (fight.kills / ships + fight.wins / 2)
            worst = max(worst, caught * loss)
    return wrecked * SHIP + drowned + worst
