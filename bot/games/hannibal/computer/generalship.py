"""Each leader's best next order."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from bot.engine.players import Advice
from bot.engine.refusals import Illegal
from bot.engine.routes import Path
from bot.engine.steps import Order
from bot.games.hannibal import forces, marches, odds, recruiting, voyages
from bot.games.hannibal.computer import navy
from bot.games.hannibal.computer.appraisal import Appraisal, Gain
from bot.games.hannibal.computer.survey import Survey
from bot.games.hannibal.orders import Assault, Attack, Levy, Move, Promote, Sail
from bot.games.hannibal.position import Leader, Unit
from bot.games.hannibal.troops import Pick, Picks, best_first

WORTH_MOVING = 0.15
_LEVY, _DRILL = 0.6, 0.35
"""As shares of a unit's worth."""


class Plan(NamedTuple):
    score: float
    advice: Advice | None
    """None if he stays as he is."""


def best_order(survey: Survey, leader: Leader) -> Advice | None:
    """None if he does best to stay as he is."""
    return best_plan(Appraisal(survey, leader, spared(survey, leader))).advice


def best_plan(appraisal: Appraisal) -> Plan:
    survey, leader = appraisal.survey, appraisal.leader
    plans = [Plan(appraisal.score(leader.area, Gain(), 0), None), *_on_the_spot(appraisal)]
    if not (leader.engaged and forces.column(survey.war, leader)):
        plans += [*_marches(appraisal), *_voyages(appraisal)]
    return max(plans, key=lambda plan: plan.score)


def spared(survey: Survey, leader: Leader) -> list[Unit]:
    """His column, less what the capital needs."""
    war = survey.war
    column = best_first(forces.column(war, leader))
    if leader.area != war.capital(leader.side) or leader.area in survey.hostile:
        return column
    return column[: max(0, len(survey.army(leader.side, leader.area)) - survey.garrison_wanted)]


def _on_the_spot(appraisal: Appraisal) -> Iterator[Plan]:
    survey, leader = appraisal.survey, appraisal.leader
    war, area, name = survey.war, leader.area, leader.name
    if (gain := appraisal.gain(area, leader.points)).value > 0:
        facts: dict[str, object] = {"area": area, "chance": odds.percent(gain.chance)}
        if area in survey.hostile and leader.points >= war.rules.actions.battle:
            yield Plan(appraisal.score(area, gain, 0), Advice([Attack(name)], "attack", facts))
        elif area not in survey.hostile:
            order = Assault(name, area, survey.assaults(area, leader.points))
            yield Plan(appraisal.score(area, gain, 0), Advice([order], "assault", facts))
    for check, drill, worth, cost, reason in (
        (recruiting.check_levy, Levy(name), _LEVY, war.rules.actions.levy, "levy"),
        (recruiting.check_promotion, Promote(name), _DRILL, war.rules.actions.promote, "promote"),
    ):
        with suppress(Illegal):
            check(war, leader)
            score = appraisal.score_of_drill(worth * survey.unit, cost)
            yield Plan(score, Advice([drill], reason))


def _marches(appraisal: Appraisal) -> Iterator[Plan]:
    survey, leader, units = appraisal.survey, appraisal.leader, appraisal.units
    war = survey.war
    if leader.post != "field":
        return
    roads = marches.Roads(war, leader.area, leader, armed=bool(units))
    # A weak garrison will go inside, and let an army by.
    walled = (a for a in survey.hostile if war.holds(survey.enemy, a))
    passable = {a for a in walled if 2 * survey.foes[a].units <= len(units)}
    neutral = war.map.cities.keys() - war.position.holder.keys()
    best: tuple[float, Path, Gain] | None = None
    for cost, path in roads.within_reach((survey.hostile - passable) | neutral):
        if path[-1] not in neutral:
            gain = appraisal.gain(path[-1], leader.points - cost).wanted
            score = appraisal.score_of_march(path, gain, cost) - WORTH_MOVING
            best = max(best or (score, path, gain), (score, path, gain))
    if best:
        score, path, gain = best
        troops, to = _picked(survey, leader, units), path[-1]
        via = roads.via(path) or ()
        orders: list[Order] = [Move(leader.name, to=to, troops=troops, via=via)]
        if gain.value and not survey.army(survey.enemy, to):
            points = leader.points - marches.cost_of(war, path)
            orders.append(Assault(leader.name, to, survey.assaults(to, points)))
        yield Plan(score, Advice(orders, *_why(appraisal, to, gain)))


def _voyages(appraisal: Appraisal) -> Iterator[Plan]:
    survey, leader = appraisal.survey, appraisal.leader
    war = survey.war
    points = leader.points - voyages.cost_of(war, (), laden=True)
    if not (points > 0 and appraisal.units and war.map.sea[leader.area]):
        return
    summons, ships = navy.transports(survey, leader)
    if not (troops := appraisal.units[: len(ships) * war.rules.sea.capacity]):
        return
    aboard = appraisal.of(troops)
    stranded = survey.unit * (len(appraisal.units) - len(troops)) / 2
    hazards = navy.Hazards(survey, ships + troops)
    for path in voyages.within_reach(war, leader.area, points):
        to, cost = path[-1], voyages.cost_of(war, path, laden=True)
        gain = aboard.gain(to, leader.points - cost)
        opposed = to in survey.hostile and not war.holds(survey.side, to)
        if war.is_neutral(to) or (opposed and 2 * survey.foes[to].units > len(troops)):
            continue
        risk = hazards.on(path) + aboard.ambush(to) + aboard.attrition + stranded + WORTH_MOVING
        order = Sail(leader.name, to=to, troops=_picked(survey, leader, troops))
        advice = Advice([*summons, order], *_why(aboard, to, gain.wanted))
        yield Plan(aboard.score(to, gain.wanted, cost) - risk, advice)


def _picked(survey: Survey, leader: Leader, units: list[Unit]) -> Picks | None:
    if len(units) == len(forces.column(survey.war, leader)):
        return None
    return (Pick(len(units)),) if units else ()


def _why(appraisal: Appraisal, to: str, gain: Gain) -> tuple[str, dict[str, object]]:
    survey, here = appraisal.survey, appraisal.leader.area
    if gain.value:
        reason = "seek_battle" if gain.by_battle else "besiege"
        return reason, {"area": to, "chance": odds.percent(gain.chance)}
    if to == survey.war.capital(survey.side) and appraisal.units:
        return "guard", {"area": to}
    if survey.army(survey.side, to):
        return "gather", {"area": to}
    return "evade" if appraisal.danger(here) > appraisal.danger(to) else "advance", {"area": to}
