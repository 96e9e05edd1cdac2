"""Answers to `show`: all that is public of a leader, an area or a theater."""

from typing import get_args

from bot.engine.game import Description
from bot.engine.names import Names, find
from bot.engine.sides import SIDES
from bot.games.hannibal import control, forces, view
from bot.games.hannibal.areas import Theater
from bot.games.hannibal.troops import batches
from bot.games.hannibal.war import War

_THEATERS = Names.of(get_args(Theater))


def describe(war: War, typed: str) -> Description:
    data = war.data
    name = find(typed, "leader, area or theater", data.area_names, data.leader_names, _THEATERS)
    if name in war.map.area:
        return _area(war, name)
    return _leader(war, name) if name in data.general else _theater(war, name)


def _leader(war: War, name: str) -> Description:
    side = next(side for side in SIDES if war.data.general[name] in war.data.leaders[side])
    facts: dict[str, object] = {"name": name, "side": side}
    if not any(leader.name == name for leader in war.position.leaders):
        return Description("absent_leader", facts | {"dead": name in war.position.dead})
    leader = war.leader(name)
    in_play = side == war.side
    units = forces.column(war, leader) if in_play else war.units(side, leader.area, leader.post)
    facts |= {
        "area": leader.area,
        "post": leader.post,
        "units": batches(units),
        "beaten": len(forces.beaten(war, leader)) if in_play else 0,
        "fleets": len(war.fleets(side, leader.area)),
        "points": leader.points if in_play else None,
        "engaged": in_play and leader.engaged and bool(units),
    }
    return Description("leader", facts, leader.area)


def _area(war: War, name: str) -> Description:
    facts = {"name": name, "stacks": _stacks(war, {name})}
    return Description("area", facts | {"city": _city(war, name)}, name)


def _theater(war: War, name: str) -> Description:
    areas = [area.name for area in war.map.areas if area.theater == name]
    cities = [city for area in areas if (city := _city(war, area))]
    return Description(
        "theater", {"name": name, "cities": cities, "stacks": _stacks(war, {*areas})}
    )


def _city(war: War, area: str) -> dict[str, object] | None:
    if area not in war.map.cities:
        return None
    return {
        "name": area,
        "holder": war.position.holder.get(area),
        "capital": area in map(war.capital, SIDES),
        "militia": control.militia(war, area),
        "blockaded": control.is_blockaded(war, area),
        "worth": {side: control.worth(war, side, area) for side in SIDES},
    }


def _stacks(war: War, areas: set[str]) -> dict[str, list[view.Stack]]:
    sheet = view.view(war).sheet
    assert isinstance(sheet, view.Sheet)
    return {each.side: [x for x in each.stacks if x.area in areas] for each in sheet.sides}
