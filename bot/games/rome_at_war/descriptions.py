"""What `show` tells of a leader, a unit, a body of troops, a landmark or an area."""

from msgspec import to_builtins

from bot.engine.game import Description
from bot.games.rome_at_war import leaders
from bot.games.rome_at_war.grid import Area
from bot.games.rome_at_war.pieces import Unit, names_of
from bot.games.rome_at_war.war import War


def describe(war: War, name: str) -> Description:
    """`name` is spelt out. A piece that is not on the field is described as far as it can be."""
    if name in war.data.formations:
        return _leader(war, name)
    if name in war.data.troops:
        return _body(war, name)
    if name in war.data.members:
        return _unit(war, name)
    return _area(war, war.area_of(name))


def _leader(war: War, name: str) -> Description:
    leader, units, commander = war.leader(name), war.troops(name), leaders.commander_of(war, name)
    facts: dict[str, object] = {
        "name": name,
        "leader": leader,
        "commander": commander and commander.name,
        "units": list(map(_shown, units)),
        "stragglers": names_of(unit for unit in units if not war.in_command(unit)),
        "arrives": _arrival(war, name),
        "acted": name in war.position.acted,
    }
    return Description("leader", facts, leader.area if leader and leader.area else "")


def _body(war: War, title: str) -> Description:
    units = war.troops(title)
    facts = {
        "title": title,
        "formation": _holding(war, title, *war.data.formations),
        "units": list(map(_shown, units)),
        "arrives": _arrival(war, title),
    }
    return Description("body", facts, units[0].area if units else "")


def _unit(war: War, name: str) -> Description:
    unit, formation = war.field.units.get(name), _holding(war, name, *war.data.formations)
    hostile = war.field.foes(unit.side, unit.area) if unit else []
    facts = {
        "name": name,
        "title": _holding(war, name, *war.data.troops),
        "formation": formation,
        "unit": unit and _shown(unit),
        "arrives": _arrival(war, name),
        "riders": [leader.name for leader in war.position.leaders if leader.escort == name],
        "foes": names_of(foe for area in hostile for foe in war.field.at(area)),
        "in_command": unit and war.in_command(unit),
        "acted": formation in war.position.acted,
    }
    return Description("unit", facts, unit.area if unit else "")


def _area(war: War, area: Area) -> Description:
    units = war.field.at(area)
    facts: dict[str, object] = {
        "area": area,
        "landmark": next((name for name, at in war.data.landmarks.items() if at == area), None),
        "ground": war.data.ground.get(area, "clear"),
        "units": list(map(_shown, units)),
        "leaders": [x.name for x in war.position.leaders if x.area == area and not x.fallen],
        "room": war.rules.movement.stacking - sum(war.arm(unit).stacking for unit in units),
    }
    return Description("area", facts, area)


def _shown(unit: Unit) -> object:
    """A unit's fields, and the strength that is worked out from them."""
    return to_builtins(unit) | {"strength": unit.strength}


def _holding(war: War, name: str, *wholes: str) -> str:
    """The one of these formations or bodies of troops that it is part of."""
    members = war.data.members
    return next(whole for whole in wholes if members[name][0] in members[whole])


def _arrival(war: War, name: str) -> int:
    """The turn at whose end it is due, or 0 if it is not awaited."""
    awaited = (unit for unit in war.position.awaited if unit.name in war.data.members[name])
    due = (max(war.data.formations[u.formation].arrives, war.position.turn) for u in awaited)
    return next(due, 0)
