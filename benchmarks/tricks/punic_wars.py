"""Cheap tricks in The Punic Wars. Each leaves to the computer whatever is no part of the trick."""

from collections import Counter
from collections.abc import Callable, Iterator
from random import Random

from benchmarks.tricks import envoys
from bot.engine.events import Event
from bot.engine.players import Advice, Player
from bot.engine.refusals import Illegal
from bot.engine.sides import enemy_of
from bot.engine.steps import Order, Question
from bot.games.punic_wars import (
    atlas,
    attacks,
    columns,
    control,
    marches,
    orders,
    recruitment,
    voyages,
)
from bot.games.punic_wars.board import THEATERS
from bot.games.punic_wars.campaign import Campaign
from bot.games.punic_wars.computer import levies, odds, ways
from bot.games.punic_wars.computer.campaigns import journey_for, outlook_of
from bot.games.punic_wars.computer.plans import Leg
from bot.games.punic_wars.computer.player import advise
from bot.games.punic_wars.computer.survey import Survey
from bot.games.punic_wars.events import Captured, Defected, Fought, GreatVictory
from bot.games.punic_wars.game import PunicWars
from bot.games.punic_wars.hexmap import Hex, Settlement
from bot.games.punic_wars.leaders import Placement
from bot.games.punic_wars.position import Leader
from bot.games.punic_wars.war import War
from bot.referee.referee import shipped_library

_ARMY = 5
_HOME_GUARD = 6
_RIPE = 0.4
"""The chance of taking a capital at which its besiegers stop waiting."""
_ROUNDED_DOWN = (4, 14)
"""The largest forces of which 10% is 0, and 1."""
_TOO_FAR = 40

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


def split_attacks(war: War, leader: Leader) -> Iterator[Order]:
    """Each leader attacks whatever he can bleed, with a detachment whose losses round down."""
    for _, blow in sorted(_blows(war, leader), key=lambda found: -found[0]):
        yield blow
    if leader.attacks == war.costs.combat.attacks_per_leader:
        return
    survey, raids = Survey(war, war.side), []
    spare = _spare(survey, leader)
    for troops in {min(spare, size) for size in _ROUNDED_DOWN} - {0}:
        roads = marches.Roads(war, leader, troops)
        for hex, cost in roads.costs().items():
            gain = _raid(survey, leader, hex, troops) if hex != leader.hex else 0
            if gain > 0 and cost + war.costs.movement.attack <= leader.moves:
                raids.append((gain, hex, troops))
    for _, hex, troops in sorted(raids, reverse=True):
        if journey := journey_for(war, leader, Leg(hex, troops, by_sea=False)):
            yield journey


def starve(war: War, question: Question[War], luck: Random) -> Advice:
    """Everything is shipped to the enemy's capital, to starve it until it can be stormed."""
    survey = Survey(war, question.side)
    if isinstance(question, recruitment.Recruitment):
        return levies.raise_for(war, _expedition(survey))
    if isinstance(question, Placement):
        return Advice([_command(survey, question)])
    return campaigning(_blockade)(war, question, luck)


def _blockade(war: War, leader: Leader) -> Iterator[Order]:
    survey, goal = Survey(war, war.side), war.capital(enemy_of(war.side))
    ships, troops = war.free_for(leader, "sea"), _spare(survey, leader)
    if leader.hex == goal.hex:
        yield from _at_the_walls(survey, leader, goal)
        return
    load = min(troops, voyages.room(war, ships))
    by_land = atlas.by_land(war.data, leader.hex)
    marches_there = by_land.get(goal.hex, _TOO_FAR) < _TOO_FAR and troops > 2 * load
    if not marches_there and _can_sail(war, leader, goal.hex, load):
        yield orders.Sail(leader.name, to=goal.name, troops=load)
    fleets = [
        hex
        for hex in survey.ours.sea
        if hex in by_land and hex not in (goal.hex, leader.hex) and not ships
    ]
    depots = [hex for hex in _depots(survey, leader) if hex in by_land and hex != leader.hex]
    for hex in [goal.hex] if marches_there else sorted(fleets, key=by_land.__getitem__) or depots:
        if (troops or hex in depots) and (
            journey := journey_for(war, leader, Leg(hex, troops, by_sea=False))
        ):
            yield journey


def _at_the_walls(survey: Survey, leader: Leader, goal: Settlement) -> Iterator[Order]:
    """He beats off relief, storms the city once it is ripe, and otherwise ferries more troops."""
    war = survey.war
    for gain, blow in _blows(war, leader):
        if isinstance(blow, orders.Attack) and gain > 0:
            yield blow
    if outlook_of(war, assault := orders.Assault(leader.name, goal.name)):
        edge = leader.rating - survey.theirs.rating.get(goal.hex, 0)
        storm = survey.storm(
            goal, war.free_for(leader, "field"), control.defenders(war, goal), edge
        )
        if storm.wins >= _RIPE or survey.is_last_year:
            yield assault
    ships, passages = war.free_for(leader, "sea"), ways.passages(war.data, goal.hex)
    for hex in _depots(survey, leader) if ships > 1 else ():
        if (way := passages.get(hex)) and way.empty + way.laden <= leader.moves:
            # One ship stays, so that the port is blockaded even if he does not come back.
            yield orders.Sail(leader.name, to=war.map.name(hex), troops=0, ships=ships - 1)


def _depots(survey: Survey, leader: Leader) -> list[Hex]:
    """Where there are troops worth fetching, the most first."""
    goal = survey.war.capital(survey.enemy).hex
    free = Counter[Hex]()
    for army in survey.war.armies(survey.side):
        free[army.hex] += army.free_for(leader.name) * (army.hex != goal)
    free[survey.capital.hex] -= _HOME_GUARD
    return [hex for hex, points in free.most_common() if points > 1]


def _expedition(survey: Survey) -> Iterator[levies.Want]:
    """Ships enough for a third of the army, and troops, all in the richest ports."""
    ports = recruitment.musters(survey.war, fleet=True)
    lacking = sum(survey.ours.ashore.values()) // 3 - sum(survey.ours.sea.values())
    yield from ((region, port, min(lacking, 3), True) for region, port in ports[:1])
    yield from ((region, port, region.value, False) for region, port in ports)


def _command(survey: Survey, question: Placement) -> Order:
    """The better consul joins the siege, and the other takes the most troops not yet there."""
    war, goal = survey.war, survey.war.capital(survey.enemy).hex
    consul = max(map(war.leader, question.unplaced), key=lambda leader: leader.rating)
    led = {x.hex for x in war.leaders(survey.side) if x.name not in question.unplaced}
    outranks = all(x.rating <= consul.rating for x in war.leaders_at(survey.side, goal))
    depots = sorted(_depots(survey, consul), key=lambda hex: hex in led)
    joins = goal in survey.ours.ashore and outranks and len(question.unplaced) > 1
    at = goal if joins else next(iter(depots), survey.capital.hex)
    return orders.Place(leader=consul.name, at=war.map.name(at))


def _spare(survey: Survey, leader: Leader) -> int:
    guard = _HOME_GUARD if leader.hex == survey.capital.hex else 0
    here = survey.ours.ashore.get(leader.hex, 0)
    return max(0, min(columns.at_hand(survey.war, leader), here - guard))


def _blows(war: War, leader: Leader) -> Iterator[tuple[float, Order]]:
    """His attacks and assaults that would kill more than they cost."""
    for blow, matchup in attacks.allowed(war, attacks.open_to(war, leader)):
        if (gain := odds.of(war.data, matchup).gain) > 0:
            yield gain, blow


def _raid(survey: Survey, leader: Leader, hex: Hex, troops: int) -> float:
    edge = leader.rating - survey.theirs.rating.get(hex, 0)
    if enemy := survey.theirs.field.get(hex):
        return odds.battle(survey.data, troops, enemy, edge + survey.ground(hex)).gain
    if (town := survey.data.prizes.get(hex)) and not survey.holds(town):
        storm = survey.storm(town, troops, control.defenders(survey.war, town), edge)
        return storm.gain + storm.wins * survey.worth(town)
    return 0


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
    "starve": starve,
    "split attacks": campaigning(split_attacks),
}
HABITS = envoys.habits(PunicWars())


def count(events: list[Event]) -> Counter[str]:
    """What kind of war one game was."""
    hexmap = shipped_library().edition("punic-wars", "second").data.map
    italy = {hex for name in THEATERS["Italy", "Italia"] for hex in hexmap.region_named[name].hexes}
    fights = [event.matchup for event in events if isinstance(event, Fought)]
    battles = [fight for fight in fights if fight.kind in ("battle", "sally")]
    changes = Counter[str]()
    for event in events:
        if isinstance(event, Captured):
            changes[event.settlement] += 1
        elif isinstance(event, Defected | GreatVictory):
            changes.update(event.settlements)
    return Counter(
        {
            "battles with five or more points a side": sum(
                min(battle.attacker.points, battle.defender.points) >= _ARMY for battle in battles
            ),
            "assaults": sum(fight.kind == "assault" for fight in fights),
            "Hannibal fought in Italy": any(
                "Hannibal" in (battle.attacker.leader, battle.defender.leader)
                and hexmap.locate(battle.place) in italy
                for battle in battles
            ),
            "most changes of hands of one town": max(changes.values(), default=0),
        }
    )
