"""The computer's campaign: each leader in turn, the best first, until he has nothing to gain."""

from collections.abc import Iterator
from random import Random

from bot.engine.players import Advice
from bot.engine.refusals import Illegal
from bot.engine.steps import Order
from bot.games.punic_wars import attacks, columns, control, marches, orders
from bot.games.punic_wars.computer import odds, ways
from bot.games.punic_wars.computer.plans import Leg, Plan, Planner
from bot.games.punic_wars.computer.survey import SHIP, Survey
from bot.games.punic_wars.position import Leader
from bot.games.punic_wars.war import War

_WORTH_A_FIGHT = 0.5


def campaign(war: War, luck: Random) -> Advice:
    survey = Survey(war, war.side)
    if advice := next(free_blows(survey), None):
        return advice
    for leader in still_to_act(war):
        plans = Planner(survey, leader).plans(luck)
        feasible = filter(None, (_carry_out(survey, leader, plan) for plan in plans))
        if advice := next(feasible, None) or man_the_walls(war, leader) or hunt(survey, leader):
            return advice
    return Advice([orders.EndCampaign()], "rest")


def still_to_act(war: War) -> list[Leader]:
    """A leader who has had his turn is not weighed again, once a later one has been ordered."""
    leaders = sorted(war.leaders(war.side), key=lambda leader: -leader.rating)
    acting = next((i for i, x in enumerate(leaders) if x.name == war.position.half.acting), 0)
    allowance = war.costs.movement.allowance
    return [
        leader
        for i, leader in enumerate(leaders)
        if not leader.beaten and (i >= acting or leader.moves == allowance)
    ]


def free_blows(survey: Survey) -> Iterator[Advice]:
    """Sallies, and attacks on a fleet in the same hex, which need no journey."""
    war = survey.war
    blows: list[orders.Offensive] = [
        orders.Sally(target=war.map.name(hex))
        for hex in survey.ours.walls
        if hex in survey.theirs.field and hex not in survey.ours.field
    ]
    blows += [
        orders.Attack(leader.name, fleet=True)
        for leader in war.leaders(war.side)
        if leader.hex in survey.theirs.sea
    ]
    for blow in blows:
        if (outlook := outlook_of(war, blow)) and outlook.gain > _WORTH_A_FIGHT:
            reason = "sally" if isinstance(blow, orders.Sally) else "sea_fight"
            yield Advice([blow], reason, {"chance": outlook.wins})


def outlook_of(war: War, order: orders.Offensive) -> odds.Outlook | None:
    """None if it may not be fought."""
    try:
        return odds.of(war.data, attacks.weigh(war, order))
    except Illegal:
        return None


def _carry_out(survey: Survey, leader: Leader, plan: Plan) -> Advice | None:
    war, aim = survey.war, plan.prospect.aim
    facts = {"place": war.map.name(plan.goal), "chance": plan.prospect.chance}
    if not plan.leg:
        blow = orders.Attack(leader.name) if aim == "battle" else orders.Assault(leader.name)
        return Advice([blow], aim, facts) if outlook_of(war, blow) else None
    if not (journey := journey_for(war, leader, plan.leg)):
        return None
    if plan.leg.to != plan.goal:
        aim, facts = "collect", {"stage": war.map.name(plan.leg.to), "place": facts["place"]}
    return Advice([*garrison(war, leader, plan.leg.troops), journey], aim, facts)


def journey_for(war: War, leader: Leader, leg: Leg) -> Order | None:
    """A march goes as far as it can this year. None, if an enemy would stop it on the way."""
    if leg.by_sea:
        return orders.Sail(leader.name, to=war.map.name(leg.to), troops=leg.troops)
    roads = marches.Roads(war, leader, leg.troops)
    path = roads.route([leg.to], alps=0, wary=True)
    if not path or not roads.stops.keys().isdisjoint(path[1:-1]):
        return None
    reached = zip(path, roads.costs_along(path), strict=True)
    halts = [hex for hex, cost in reached if 0 < cost <= leader.moves and hex not in war.map.alps]
    if not halts:
        return None
    return orders.Move(leader.name, to=war.map.name(halts[-1]), troops=leg.troops)


def garrison(war: War, leader: Leader, leaving: int) -> Iterator[Order]:
    """Troops who stay at a settlement of ours go inside it."""
    staying = min(columns.column(war, leader), war.free_for(leader, "field")) - leaving
    if staying > 0 and columns.can_enter(war, leader) and not columns.enemy_outside(war, leader):
        yield orders.Drop(leader.name, staying)


def man_the_walls(war: War, leader: Leader) -> Advice | None:
    """If his troops inside would be too many for the siege to go on."""
    town = war.own_settlement(leader.side, leader.hex)
    if not town or not columns.can_enter(war, leader) or not control.is_besieged(war, town):
        return None
    inside = control.defenders(war, town) + min(
        columns.column(war, leader), war.free_for(leader, "field")
    )
    if control.can_besiege(war, town, columns.enemy_outside(war, leader), inside):
        return None
    return Advice([orders.Enter(leader.name, town.name)], "relieve", {"place": town.name})


def hunt(survey: Survey, leader: Leader) -> Advice | None:
    """A leader with nothing better to do takes his ships against a weaker fleet."""
    war, data = survey.war, survey.data
    ships, spare = war.free_for(leader, "sea"), leader.moves - data.costs.movement.attack
    has_attack = leader.attacks < data.costs.combat.attacks_per_leader
    if not (ships and has_attack and war.own_settlement(leader.side, leader.hex)):
        return None
    best, advice = _WORTH_A_FIGHT, None
    for station, enemy in survey.theirs.sea.items():
        passage = ways.passages(data, leader.hex).get(station)
        if passage and passage.empty <= spare:
            shift = leader.rating - survey.theirs.rating.get(station, 0)
            fight = odds.battle(data, ships, enemy, shift)
            wrecked, _ = odds.wrecks(data, ships, 0, leader.rating + passage.peril)
            if (gain := (fight.gain - 2 * wrecked) * SHIP) > best:
                place = war.map.name(station)
                voyage = orders.Sail(leader.name, to=place, troops=0)
                best, advice = gain, Advice([voyage], "hunt", {"place": place})
    return advice
