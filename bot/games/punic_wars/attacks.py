"""Rule 8.1: the orders to attack, assault and sally, and the conditions on them."""

from collections.abc import Iterable, Iterator

from bot.engine.refusals import Illegal
from bot.engine.sides import enemy_of
from bot.games.punic_wars import battles, columns, combat, control, fleets, sieges
from bot.games.punic_wars.events import Challenged, HeldBack, Matchup
from bot.games.punic_wars.hexmap import Hex
from bot.games.punic_wars.orders import Assault, Attack, Offensive, Sally
from bot.games.punic_wars.position import Leader, name_of
from bot.games.punic_wars.war import War


def weigh(war: War, order: Offensive) -> Matchup:
    """The combat that an order would bring on. Raises `Illegal` if it may not be fought."""
    at = war.hex_of(order.target) if order.target else None
    if isinstance(order, Sally):
        return _weigh_sally(war, order, at)
    leader = columns.actor(war, order.leader, at)
    if isinstance(order, Assault):
        matchup = sieges.matchup(war, leader)
        sieges.require_assault(war, matchup.place)
    elif isinstance(order, Attack) and (order.fleet or _faces_only_ships(war, leader)):
        matchup = fleets.matchup(war, leader)
    else:
        matchup = battles.onset_of(leader).matchup(war)
    combat.require_attack(war, leader)
    return matchup


def launch(war: War, order: Offensive) -> None:
    try:
        matchup = weigh(war, order)
    except combat.NoCombat:
        if not order.only_at:
            raise
        war.record(HeldBack(order.only_at, None))
        return
    if order.only_at and not matchup.odds.reaches(order.only_at):
        war.record(HeldBack(order.only_at, matchup.odds))
        return

    leader = war.leader(name) if (name := matchup.attacker.leader) else None
    if leader:
        combat.spend_attack(war, leader, matchup)
        war.position.half.acting = leader.name
    else:
        war.position.half.sallies.append(matchup.place)
    war.record(Challenged(matchup, leader.moves if leader else None))
    if leader and matchup.kind == "assault":
        war.push(sieges.Storm(leader.name))
    elif leader and matchup.kind == "sea fight":
        war.push(fleets.SeaFight(leader.name))
    else:
        onset = (
            battles.onset_of(leader)
            if leader
            else battles.Onset(war.map.locate(matchup.place), None, "walls")
        )
        war.push(battles.Defence(enemy_of(war.side), onset))


def allowed(war: War, candidates: Iterable[Offensive]) -> Iterator[tuple[Offensive, Matchup]]:
    """Those that may be fought, each with the combat that it would bring on."""
    for order in candidates:
        try:
            yield order, weigh(war, order)
        except Illegal:
            continue


def sallies(war: War) -> list[Offensive]:
    """One from each garrison that has the enemy outside, whether allowed or not."""
    return [Sally(target=war.map.name(hex)) for hex in invested(war)]


def open_to(war: War, leader: Leader) -> Iterator[Offensive]:
    """His attacks on the army, the walls and the fleet in his hex, whether allowed or not."""
    if leader.post == "field" and columns.enemy_outside(war, leader):
        yield Attack(leader.name)
    yield Assault(leader.name, war.map.name(leader.hex))
    yield Attack(leader.name, fleet=True)


def invested(war: War) -> list[Hex]:
    """Where the side has a garrison with the enemy outside."""
    garrisons = [army.hex for army in war.armies(war.side) if army.post == "walls"]
    return [hex for hex in garrisons if war.force(enemy_of(war.side), hex, "field")]


def _weigh_sally(war: War, order: Sally, at: Hex | None) -> Matchup:
    """Rule 9.4: under a leader inside, or once a year with none."""
    leader = columns.actor(war, order.leader, at) if order.leader else None
    gates = invested(war)
    hex = leader.hex if leader else at or (gates[0] if len(gates) == 1 else None)
    if hex is None or hex not in gates or (leader and leader.post != "walls"):
        raise combat.NoCombat("9.4", "cannot_sally", places=[war.map.name(gate) for gate in gates])
    if leader := leader or war.commander(war.side, hex, "walls"):
        combat.require_attack(war, leader)
    elif war.map.name(hex) in war.position.half.sallies:
        raise Illegal("9.4", "sallied_already", place=war.map.name(hex))
    return battles.Onset(hex, name_of(leader), "walls").matchup(war)


def _faces_only_ships(war: War, leader: Leader) -> bool:
    """Whether a bare `attack` can only mean the enemy's fleet."""
    town = war.map.settlement_at.get(leader.hex)
    walls = town and not war.own_settlement(leader.side, town.hex) and control.defenders(war, town)
    ships = war.force(enemy_of(leader.side), leader.hex, "sea")
    return bool(ships) and not walls and not columns.enemy_outside(war, leader)
