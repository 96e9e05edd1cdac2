"""What `show` tells of a leader, a place or a region. Nothing in this game is secret."""

from bot.engine.game import Description
from bot.engine.names import find, fold
from bot.engine.sides import SIDES
from bot.games.punic_wars import control
from bot.games.punic_wars.campaign import command_of
from bot.games.punic_wars.hexmap import Hex, Region, Settlement
from bot.games.punic_wars.parser import Reader
from bot.games.punic_wars.position import FORCES
from bot.games.punic_wars.war import CONSUL, War

Facts = dict[str, object]


def describe(war: War, typed: str) -> Description:
    """Where a region and a settlement share a name, the settlement is told, with its region."""
    words = [word for word in fold(typed).split() if word not in ("the", "hex")] or [typed]
    if words[0].isdecimal() or words[0] == CONSUL.strip():
        name = Reader(war, war.side).place(words)
    else:
        name = find(" ".join(words), "place", war.data.recruiting_grounds, war.data.leaders)
    if name in war.map.settlement_named or name.isdecimal():
        hex = war.map.locate(name)
        return Description("place", _place(war, hex), hex)
    if region := war.map.region_named.get(name):
        return Description("region", _whole_region(war, region), war.map.locate(region.chief))
    return _leader(war, war.leader(name).name if name.startswith(CONSUL) else name)


def _leader(war: War, name: str) -> Description:
    if leader := next((x for x in war.position.leaders if x.name == name), None):
        voyage = war.position.voyage
        at_sea = voyage if voyage and voyage.leader == name else None
        facts: Facts = {
            "side": leader.side,
            "command": command_of(war, leader),
            "in_play": leader.side == war.side,
            "voyage": at_sea,
            "bound_for": at_sea and war.map.name(at_sea.path[-1]),
        }
        return Description("leader", facts, leader.hex)
    side, power = next(x for x in war.data.scenario.powers.items() if name in x[1].leaders)
    fallen = name in war.position.fallen
    return Description(
        "absent_leader",
        {"name": name, "side": side, "rating": power.leaders[name], "fallen": fallen},
    )


def _place(war: War, hex: Hex) -> Facts:
    town, region = war.map.settlement_at.get(hex), war.map.region_of.get(hex)
    return {
        "hex": hex,
        "town": town and _settlement(war, town),
        "region": region and _region(war, region),
        "forces": _forces(war, (hex,)),
    }


def _whole_region(war: War, region: Region) -> Facts:
    return {
        "region": _region(war, region),
        "towns": [_settlement(war, town) for town in war.map.settlements_in[region.name]],
        "forces": _forces(war, region.hexes),
    }


def _settlement(war: War, town: Settlement) -> Facts:
    return {
        "name": town.name,
        "size": town.size,
        "holder": war.position.holder.get(town.name),
        "militia": war.position.militia.get(town.name, 0),
        "defenders": control.defenders(war, town),
        "besieged": control.is_besieged(war, town),
        "capital": control.is_capital(war, town),
        "loyal": control.is_loyal(war, town),
    }


def _region(war: War, region: Region) -> Facts:
    chief = war.map.settlement_named[region.chief]
    return {
        "name": region.name,
        "value": region.value,
        "chief": region.chief,
        "favours": war.position.allegiance.get(region.name),
        "controller": control.controllers(war).get(region.name),
        "needs": {side: control.troops_needed(war, side, region) for side in SIDES},
        "in_revolt": region.name in war.position.revolts,
        "free": control.is_free_syracusa(war, region.name),
        "friends": {
            side: points for side in SIDES if (points := control.friends_waiting(war, side, chief))
        },
        "aloof": region.name in war.data.scenario.aloof,
    }


def _forces(war: War, hexes: tuple[Hex, ...]) -> list[Facts]:
    """Leaders with no troops are listed too."""
    return [
        {"side": side, "place": war.map.name(hex), "post": post, "points": points, "leaders": names}
        for side in SIDES
        for hex in hexes
        for post in FORCES
        for names in [[leader.name for leader in war.leaders_at(side, hex, post)]]
        if (points := war.strength(side, hex, post)) or names
    ]
