"""Makes the reason for an order a true one, as `hint` will show it."""

from msgspec.structs import replace

from bot.engine.players import Advice
from bot.games.hannibal import chances, fleets, forces, marches, odds, sieges, voyages
from bot.games.hannibal.computer.survey import Survey
from bot.games.hannibal.orders import Action, AttackFleet, Journey, Move, Sail

_RENAMED = {"evade": "forestall", "advance": "approach"}
"""The stronger player weighs more than the easy one's words for these would say."""


def checked(survey: Survey, advice: Advice) -> Advice:
    """With the chance that the referee would quote, in place of the search's estimate."""
    if "chance" not in advice.facts:
        return replace(advice, reason=_RENAMED.get(advice.reason, advice.reason))
    area = str(advice.facts["area"])
    chance = _at_sea if isinstance(advice.orders[-1], AttackFleet) else _by_land
    return replace(
        advice, facts={"area": area, "chance": odds.percent(chance(survey, advice, area))}
    )


def _at_sea(survey: Survey, advice: Advice, area: str) -> float:
    war, voyagers = survey.war, (x for x in advice.orders if isinstance(x, Sail))
    ships = [ship for order in voyagers for ship in voyages.plan(war, order)[1]]
    ships += fleets.ready(war, survey.side, area)
    return fleets.chance(war, ships, war.fleets(survey.enemy, area))


def _by_land(survey: Survey, advice: Advice, area: str) -> float:
    war = survey.war
    order = next(x for x in advice.orders if isinstance(x, Action) and x.leader)
    leader = forces.actor(war, order.leader)
    units, points = forces.column(war, leader), leader.points
    if isinstance(order, Journey):
        units = forces.detailed(order, units, "8.1")
    if isinstance(order, Move):
        points -= marches.cost_of(war, marches.plan(war, order)[2])
    elif isinstance(order, Sail):
        points -= voyages.cost_of(
            war, voyages.course(war, leader.area, (area,), leader) or (), laden=True
        )
    ours = chances.gathered(war, survey.side, area, chances.Army(units, leader))
    if advice.reason in ("attack", "seek_battle"):
        theirs = chances.in_the_field(war, survey.enemy, area)
        return chances.battle(war.rules.battle, ours, theirs)
    return sieges.chance(war, ours, area, survey.assaults(area, points))
