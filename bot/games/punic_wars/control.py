"""Rule 3: who holds a settlement, and who controls a region."""

from collections import Counter

from bot.games.punic_wars.hexmap import Region, Settlement
from bot.games.punic_wars.position import SIDES, SYRACUSA, enemy_of
from bot.games.punic_wars.tables import Side
from bot.games.punic_wars.war import War


def controllers(war: War) -> dict[str, Side]:
    """Rule 3.4: the side in control of each region that has one."""
    troops = Counter[tuple[Side, str]]()
    for side in SIDES:
        for army in war.armies(side):
            troops[side, war.map.region_of[army.hex].name] += army.strength
    return {
        region.name: side
        for region in war.map.regions
        for side in SIDES
        if _controls(war, side, region, troops[side, region.name])
    }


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
    """Rule 9.3: there are at least as many enemies outside as defenders inside."""
    holder = war.position.holder.get(settlement.name)
    outside = war.strength(enemy_of(holder), settlement.hex, "field") if holder else 0
    return outside > 0 and outside >= defenders(war, settlement)


def is_free_syracusa(war: War, name: str) -> bool:
    return name == SYRACUSA and war.position.free_syracusa


def muster_militia(war: War) -> None:
    """Rules 3.3 and 3.5: every major city's militia comes back to strength."""
    sieges = war.costs.sieges
    war.position.militia = {
        city.name: sieges.militia + (sieges.syracusans if is_free_syracusa(war, city.name) else 0)
        for city in war.map.settlements
        if city.size == "major city"
    }


def _controls(war: War, side: Side, region: Region, troops: int) -> bool:
    holder = war.position.holder.get(region.chief)
    if war.position.allegiance.get(region.name) == side:
        return holder != enemy_of(side)
    return holder == side and (2 * troops >= region.value or is_free_syracusa(war, region.name))
