"""Searches for one leader's best year, a step at a time, going deepest where most is promised."""

from heapq import heappop, heappush, nlargest
from math import inf
from random import Random
from typing import NamedTuple

from bot.games.punic_wars.computer.ahead.candidates import Candidates, Journey
from bot.games.punic_wars.computer.ahead.judge import Judge, Verdict
from bot.games.punic_wars.computer.ahead.sites import Sites
from bot.games.punic_wars.computer.ahead.steps import General, Result, Situation, Step
from bot.games.punic_wars.position import Leader

_WORTHWHILE = 0.35
"""The least that a step must gain."""
_WHIM = 0.1
"""The most that chance adds to a plan, so that close choices differ from game to game."""
_MOMENTUM = 0.35
"""What each point that he leads is hoped to gain, in a whole year's movement."""
_BREADTH = 4
"""The targets tried from where he stands, and half as many from any later place."""
_THOROUGH = 20
"""The positions that must be allowed for each further target."""
_ALIKE = 8
"""Movement points left that differ by less than this count as the same."""


class Plan(NamedTuple):
    score: float
    steps: tuple[Step, ...]
    end: Situation
    """If all goes well."""
    verdict: Verdict
    chance: float = 1
    """That all does."""
    settled: float = 0
    """The part of the score that comes from all other outcomes."""


class Search:
    def __init__(self, judge: Judge, sites: Sites, leader: Leader, luck: Random) -> None:
        self._judge, self._luck, self._general = judge, luck, General(judge, leader)
        war = judge.ours.war
        self._year = war.costs.movement.allowance
        attacks = war.costs.combat.attacks_per_leader - leader.attacks
        is_held = leader.way_back == leader.hex
        start = Situation(sites, leader.hex, leader.moves, attacks, leader.post == "walls", is_held)
        verdict = judge.score(sites)
        self.rest = Plan(verdict.score, (), start, verdict)
        """The plan of doing nothing."""
        self._plans: list[Plan] = []
        self._open: list[tuple[float, int]] = []

    def plans(self, positions: int) -> list[Plan]:
        """Those better than resting, the best first, after scoring about so many positions."""
        limit, seen = self._judge.positions + positions, set[object]()
        self._go_on(self.rest, min(_BREADTH, 2 + positions // _THOROUGH))
        while self._open and self._judge.positions < limit:
            plan = self._plans[heappop(self._open)[1]]
            # Two roads to the same army in the same place seldom differ in what can follow.
            if (key := (plan.end.site, plan.end.attacks, plan.end.moves // _ALIKE)) not in seen:
                seen.add(key)
                self._go_on(plan, _BREADTH // 2)
        better = [plan for plan in self._plans if plan.score > self.rest.score]
        return sorted(better, key=lambda plan: -plan.score)

    def _go_on(self, plan: Plan, breadth: int) -> None:
        if not plan.steps:
            self._fight(plan)
        candidates = Candidates(self._judge, self._general, plan.end)
        usual, *others = candidates.columns
        journeys = candidates.journeys(plan.verdict.dangers, breadth)
        scores = {journey: self._travel(plan, journey, usual) for journey in journeys}
        for journey in nlargest(breadth // 2, scores, key=scores.__getitem__):
            for troops in others:
                self._travel(plan, journey, troops)
        for errand in candidates.errands():
            self._travel(plan, errand, 0)

    def _travel(self, plan: Plan, journey: Journey, troops: int) -> float:
        go = self._general.sail if journey.by_sea else self._general.march
        result = go(plan.end, journey.goal, troops)
        return self._add(plan, result) if result else -inf

    def _fight(self, plan: Plan) -> float:
        return max((self._add(plan, x) for x in self._general.blows(plan.end)), default=plan.score)

    def _add(self, plan: Plan, result: Result) -> float:
        """Scores a step, and the fights that could follow it. Gives the best of them."""
        step, (main, *others) = result
        settled = plan.settled - _WORTHWHILE + self._luck.uniform(0, _WHIM)
        for other in others:
            score = self._judge.score(other.situation.sites).score + other.extra
            settled += plan.chance * other.chance * score
        chance, end = plan.chance * main.chance, main.situation
        settled += chance * main.extra
        verdict = self._judge.score(end.sites)
        score = settled + chance * verdict.score
        longer = Plan(score, (*plan.steps, step), end, verdict, chance, settled)
        troops = self._general.at_hand(end)
        hope = chance * _MOMENTUM * (troops + end.site.ours.ships) * end.moves / self._year
        if end.moves:
            heappush(self._open, (-score - hope * (1 + end.attacks) / 3, len(self._plans)))
        self._plans.append(longer)
        return max(score, self._fight(longer))
