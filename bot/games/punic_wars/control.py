"""Rule 3: who holds a settlement, and who controls a region."""

from collections import defaultdict

from bot.dice.tables import Odds
from bot.engine.refusals import Illegal
from bot.engine.sides import SIDES, Side, enemy_of
from bot.games.punic_wars.hexmap import Hex, Region, Settlement
from bot.games.punic_wars.position import SYRACUSA
from bot.games.punic_wars.war import War


def controllers(war: War) -> dict[str, Side]:
    """Rule 3.4: the side in control of each region that has one."""
    troops = defaultdict[tuple[Side, str], int](int)
    for force in war.position.forces:
        if force.post != "sea":
            troops[force.side, war.map.region_of[force.hex].name] += force.strength
    return {
        region.name: side
        for region in war.map.regions
        if (side := war.position.holder.get(region.chief))
        and troops[side, region.name] >= troops_needed(war, side, region)
    }


def troops_needed(war: War, side: Side, region: Region) -> int:
    """What a side that holds its chief settlement must keep in a region, to control it."""
    friendly = war.position.allegiance.get(region.name) == side
    return 0 if friendly or is_free_syracusa(war, region.name) else -(-region.value // 2)


def regions_of(war: War, side: Side) -> list[Region]:
    controlled = controllers(war)
    return [region for region in war.map.regions if controlled.get(region.name) == side]


def revenue(war: War, side: Side) -> int:
    """Rule 14.3: the value of a side's regions, whatever revolts and other wars take from it."""
    return sum(region.value for region in regions_of(war, side))


def defenders(war: War, settlement: Settlement) -> int:
    """Its garrison and its militia."""
    holder = war.position.holder.get(settlement.name)
    garrison = war.strength(holder, settlement.hex, "walls") if holder else 0
    return garrison + war.position.militia.get(settlement.name, 0)


def is_besieged(war: War, settlement: Settlement) -> bool:
    """Rule 9.3: a larger army of the holder's, in the field, keeps the gates open."""
    if not (holder := war.position.holder.get(settlement.name)):
        return False
    outside, relief = (war.strength(x, settlement.hex, "field") for x in (enemy_of(holder), holder))
    return outside >= relief and can_besiege(war, settlement, outside, defenders(war, settlement))


def can_besiege(war: War, settlement: Settlement, outside: int, inside: int) -> bool:
    """Rule 9.3."""
    rules = war.costs.sieges
    needed = rules.besiege_at[settlement.size]
    return outside >= rules.least_besiegers and Odds(outside, inside).reaches(needed)


def would_surrender(war: War, settlement: Settlement, outside: int, garrison: int) -> bool:
    """Rule 9.6: whether, under siege, it would give up to an army that could assault it."""
    rules = war.costs.sieges
    if garrison or settlement.size not in rules.surrender or is_capital(war, settlement):
        return False
    against = war.position.militia.get(settlement.name, 0) * rules.walls[settlement.size]
    return Odds(outside, against).reaches(rules.least_odds)


def is_giving_up(war: War, settlement: Settlement) -> bool:
    """Rule 9.6: whether it will surrender in its holder's supply phase, as things stand."""
    if not is_besieged(war, settlement):
        return False
    holder, hex = war.position.holder[settlement.name], settlement.hex
    outside = war.strength(enemy_of(holder), hex, "field")
    return would_surrender(war, settlement, outside, war.ashore(holder, hex))


def is_capital(war: War, settlement: Settlement) -> bool:
    return any(settlement == war.capital(side) for side in SIDES)


def note_investments(war: War) -> None:
    """Rule 9.4: an army that once has a settlement's field to itself holds the way to its gates."""
    if war.edition < 2:
        return
    was = war.position.invested
    war.position.invested = [
        army.hex
        for army in war.position.forces
        if army.post == "field"
        and war.own_settlement(holder := enemy_of(army.side), army.hex)
        and (army.hex in was or not war.force(holder, army.hex, "field"))
    ]


def barring(war: War, side: Side, hex: Hex) -> int:
    """Rule 9.4: the strength of a larger enemy who keeps a relief force from the gates, if any."""
    enemy = war.strength(enemy_of(side), hex, "field") if hex in war.position.invested else 0
    return enemy if enemy > war.strength(side, hex, "field") > 0 else 0


def shelter(war: War, side: Side, hex: Hex) -> Settlement | None:
    """The settlement that a side's army in this hex could go inside."""
    return None if barring(war, side, hex) else war.own_settlement(side, hex)


def require_open_gates(war: War, side: Side, hex: Hex) -> None:
    if war.own_settlement(side, hex) and (enemy := barring(war, side, hex)):
        relief = war.strength(side, hex, "field")
        raise Illegal("9.4", "gates_barred", place=war.map.name(hex), enemy=enemy, relief=relief)


def besieged(war: War) -> set[Hex]:
    camps = {force.hex for force in war.position.forces if force.post == "field"}
    towns = war.map.settlement_at
    return {hex for hex in camps if hex in towns and is_besieged(war, towns[hex])}


def friends_waiting(war: War, side: Side, settlement: Settlement) -> int:
    """Rule 3.7: the army points that would join a side if it took this settlement."""
    region = war.map.region_of[settlement.hex]
    if settlement.name != region.chief or region.name in war.position.allegiance:
        return 0
    return war.data.scenario.powers[side].friends.get(region.name, 0)


def is_free_syracusa(war: War, name: str) -> bool:
    return name == SYRACUSA and war.position.free_syracusa


def muster_militia(war: War, side: Side | None) -> None:
    """Rule 3.3: a side's militias come back to strength, unless they are besieged."""
    position, shut = war.position, besieged(war)
    for town in war.map.settlements:
        has_people = side or is_free_syracusa(war, town.name)
        if position.holder.get(town.name) == side and has_people and town.hex not in shut:
            position.militia[town.name] = full_militia(war, town)


def full_militia(war: War, settlement: Settlement) -> int:
    sieges = war.costs.sieges
    allies = sieges.syracusans if is_free_syracusa(war, settlement.name) else 0
    loyal = sieges.loyal_militia if is_loyal(war, settlement) else 0
    colonists = war.position.colonists.get(settlement.name, 0)
    return sieges.militia.get(settlement.size, 0) + allies + loyal + colonists


def plant_colony(war: War, settlement: Settlement) -> None:
    """Rule 3.3: whoever wins a settlement from the enemy leaves it harder to win again."""
    colonists = war.position.colonists.get(settlement.name, 0)
    if colonists < war.costs.sieges.most_colonists:
        war.position.colonists[settlement.name] = colonists + 1


def is_loyal(war: War, settlement: Settlement) -> bool:
    """Rule 3.3: whether its region favours the side that holds it."""
    favours = war.position.allegiance.get(war.map.region_of[settlement.hex].name)
    return favours is not None and favours == war.position.holder.get(settlement.name)
