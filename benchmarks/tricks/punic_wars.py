"""Cheap tricks in The Punic Wars. Each leaves to the computer whatever is no part of the trick."""

from collections.abc import Callable, Iterator
from random import Random

from bot.engine.players import Advice, Player
from bot.engine.refusals import Illegal
from bot.engine.sides import enemy_of
from bot.engine.steps import Order, Question
from bot.games.punic_wars import atlas, attacks, columns, marches, orders, recruitment, voyages
from bot.games.punic_wars.campaign import Campaign
from bot.games.punic_wars.computer.player import advise
from bot.games.punic_wars.hexmap import Hex
from bot.games.punic_wars.position import Leader
from bot.games.punic_wars.war import War

Script = Callable[[War, Leader], Iterator[Order]]
"""A leader's orders, the most wanted first."""


def campaigning(script: Script) -> Player:
    def player(war: War, question: Question[War], luck: Random) -> Advice:
        if not isinstance(question, Campaign):
            return advise(war, question, luck)
        leaders = (leader for leader in war.leaders(war.side) if not leader.beaten)
        wanted = (order for leader in leaders for order in script(war, leader))
        return Advice([next(wanted, orders.EndCampaign())])

    return player


def dash(war: War, leader: Leader) -> Iterator[Order]:
    """Everything goes straight for the enemy's capital, and attacks at any odds."""
    goal = war.capital(enemy_of(war.side))
    if not (troops := columns.at_hand(war, leader)):
        return
    for blow in (orders.Attack(leader.name), orders.Assault(leader.name, goal.name)):
        try:
            attacks.weigh(war, blow)
        except Illegal:
            continue
        yield blow
    if leader.hex == goal.hex:
        return
    room = war.free_for(leader, "sea") * war.costs.sea.capacity
    onward = atlas.by_land(war.data, goal.hex)
    by_sea = 2 * room >= troops or leader.hex not in onward
    if by_sea and _can_sail(war, leader, goal.hex, min(troops, room)):
        yield orders.Sail(leader.name, to=goal.name, troops="all")
    reach = marches.Roads(war, leader, troops).within_reach()
    if leader.hex in onward and reach and not columns.enemy_outside(war, leader):
        to = min(reach, key=lambda hex: onward[hex])
        if onward[to] < onward[leader.hex]:
            yield orders.Move(leader.name, to=war.map.name(to), troops="all")


def walls(war: War, leader: Leader) -> Iterator[Order]:
    """Every leader takes his troops into the nearest settlement, and stays there."""
    if columns.can_enter(war, leader):
        yield orders.Enter(leader.name)
    elif leader.post == "field":
        for hex in marches.Roads(war, leader, columns.column(war, leader)).within_reach():
            if war.own_settlement(war.side, hex):
                yield orders.Move(leader.name, to=war.map.name(hex))


def split(war: War, leader: Leader) -> Iterator[Order]:
    """A leader tours the empty settlements, and leaves a single point in each."""
    troops, enemy = columns.column(war, leader), enemy_of(war.side)
    if troops and columns.can_enter(war, leader) and not war.force(war.side, leader.hex, "walls"):
        yield orders.Drop(leader.name, 1)
    held = {army.hex for side in (war.side, enemy) for army in war.armies(side)}
    reach = marches.Roads(war, leader, troops).within_reach() if troops else []
    overseas = voyages.within_reach(war, leader) if troops else []
    for hex in (*reach, *overseas):
        town = war.map.settlement_at.get(hex)
        if town and hex not in held and not war.position.militia.get(town.name):
            journey = orders.Move if hex in reach else orders.Sail
            yield journey(leader.name, to=town.name)


def hoard(war: War, question: Question[War], luck: Random) -> Advice:
    """Nothing is spent until the last quarter of the war."""
    first, last = war.data.scenario.first_year, war.data.scenario.last_year
    is_early = war.position.year - last > (first - last) // 4
    if isinstance(question, recruitment.Recruitment) and is_early:
        return Advice([orders.Done()])
    return advise(war, question, luck)


def idle(war: War, leader: Leader) -> Iterator[Order]:
    """Nobody ever advances."""
    yield from ()


def _can_sail(war: War, leader: Leader, goal: Hex, troops: int) -> bool:
    hexes = atlas.by_sea(war.data, leader.hex).get(goal) if troops else None
    return hexes is not None and voyages.cost_of(war.data, hexes, troops) <= leader.moves


TRICKS: dict[str, Player] = {
    "dash": campaigning(dash),
    "walls": campaigning(walls),
    "hoard": hoard,
    "split": campaigning(split),
    "idle": campaigning(idle),
}
