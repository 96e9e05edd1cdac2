"""Rule 1.4: the chances that are quoted for a fight, from trials of it."""

from typing import NamedTuple

from msgspec.structs import replace

from bot.engine.sides import ROME, Side
from bot.games.hannibal import lines, melee, plans
from bot.games.hannibal.data import Battle
from bot.games.hannibal.melee import Host
from bot.games.hannibal.position import Leader, Sector, Unit
from bot.games.hannibal.trials import assaults, battles
from bot.games.hannibal.trials.melee import Array, Fighter
from bot.games.hannibal.troops import worst_first
from bot.games.hannibal.war import War


class Army(NamedTuple):
    units: list[Unit]
    leader: Leader | None


def in_the_field(war: War, side: Side, area: str) -> Army:
    return Army(war.units(side, area, "field"), war.commander(side, area, "field"))


def gathered(war: War, side: Side, area: str, coming: Army | None = None) -> Army:
    """Rule 9.3: all that a side has there, inside and out, with any who are to join it."""
    units, leader = coming or ([], None)
    present = filter(None, (leader, war.commander(side, area)))
    best = max(present, key=lambda leader: leader.factor, default=None)
    return Army([*units, *(u for u in war.army(side, area) if u not in units)], best)


def battle(rules: Battle, attacker: Army, defender: Army) -> float:
    """How often the attacker wins, if both give a plain `deploy`."""
    if not (attacker.units and defender.units):
        return float(bool(attacker.units))
    ours, theirs = (
        lines.host(rules, army.units, army.leader, enemy.units)
        for army, enemy in ((attacker, defender), (defender, attacker))
    )
    return outcome(rules, ours, theirs).wins


def outcome(rules: Battle, attacker: Host, defender: Host) -> battles.Outcome:
    """Of a battle by land. A side that has no plan rolls for one."""
    rolled = plans.offered(rules, attacker.standing, defender.standing) or (None,)
    ours, theirs = (
        _array(rules, host)._replace(plans=(host.plan,) if host.plan else rolled)
        for host in (attacker, defender)
    )
    return battles.battle(rules, ours, theirs)


def sea_fight(rules: Battle, attacker: Host, defender: Host) -> float:
    return battles.battle(rules, _array(rules, attacker), _array(rules, defender)).wins


def assault(war: War, besiegers: Army, garrison: Army, city: str, times: int) -> float:
    """How often a city falls to so many assaults. Its garrison must include its militia."""
    rules, steady = war.rules.battle, war.position.steady_flight
    fresh = [unit for unit in besiegers.units if not (steady or unit.disorganized)]
    shaken = {replace(unit, disorganized=1): unit for unit in fresh}
    units = worst_first([*besiegers.units, *shaken])
    ours = tuple(_fighter(rules, u, "reserve" if u in shaken else "center") for u in units)
    theirs = (_fighter(rules, u, "center") for u in melee.in_order_of_hits(garrison.units))
    siege = assaults.Siege(
        Array(ours, _factor(besiegers)),
        tuple(sorted((units.index(unit), units.index(twin)) for twin, unit in shaken.items())),
        Array(tuple(theirs), _factor(garrison)),
        war.map.cities[city].fortress,
    )
    return (0, *assaults.assaults(rules, war.rules.sieges, siege)[:times])[-1]


def _array(rules: Battle, host: Host) -> Array:
    sector_of = {unit: sector for sector, units in host.sectors.items() for unit in units}
    fighters = tuple(_fighter(rules, unit, sector_of[unit]) for unit in worst_first(sector_of))
    marines = tuple(melee.needs(rules, unit) for unit in host.marines)
    return Array(fighters, host.factor, host.breaks_at, marines)


def _fighter(rules: Battle, unit: Unit, sector: Sector) -> Fighter:
    return Fighter(
        sector,
        melee.needs(rules, unit),
        melee.needs(rules, unit, against_cavalry=True),
        rules.steadiness[unit.grade],
        unit.kind == "cavalry",
        unit.side == ROME and melee.is_legion(unit),
    )


def _factor(army: Army) -> int:
    return army.leader.factor if army.leader else 0
