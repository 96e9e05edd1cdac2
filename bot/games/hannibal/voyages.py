"""Rules 14.1 and 14.2: movement by sea, and landings."""

from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from bot.engine.refusals import Illegal, Unaffordable
from bot.engine.routes import Exits, Path, explore, route
from bot.engine.sides import enemy_of
from bot.games.hannibal import control, diplomacy, fleets, forces, marches
from bot.games.hannibal.attrition import Hardship
from bot.games.hannibal.battles import Onset
from bot.games.hannibal.defence import Challenge
from bot.games.hannibal.events import Landed, Sailed
from bot.games.hannibal.fleets import Patrol
from bot.games.hannibal.marches import Entry, Roads
from bot.games.hannibal.orders import Sail
from bot.games.hannibal.position import Leader, Unit
from bot.games.hannibal.troops import Pick, count
from bot.games.hannibal.war import Party, Procedure, War


class Voyage(Procedure):
    """Goes on until a fleet that has not yet had its chance could intercept."""

    party: Party
    path: Path
    home: str
    offered: list[str]

    def run(self, war: War) -> None:
        leader, units = forces.leader_of(war, self.party), war.members(self.party)
        n, stations = 0, list[str]()
        while not stations and n < len(self.path) - 1:
            n += 1
            stations = [s for s in fleets.stations(war, self.path[n]) if s not in self.offered]
        sailed, area = self.path[: n + 1], self.path[n]
        war.record(Sailed(forces.described(war.side, leader, sailed[0], units), sailed))
        war.mark(war.side, "voyage", *sailed)
        war.put([*units, *filter(None, [leader])], area, "sea")
        if n < len(self.path) - 1:
            war.push(Voyage(self.party, self.path[n:], self.home, self.offered + stations))
        if stations:
            toll = war.map.sea[sailed[-2]][area].cost
            war.push(Patrol(enemy_of(war.side), self.party, area, toll, stations, self.home))


class Landfall(Procedure):
    party: Party
    area: str

    def run(self, war: War) -> None:
        side, area, leader = war.side, self.area, forces.leader_of(war, self.party)
        troops = [unit for unit in war.members(self.party) if unit.kind != "fleet"]
        post, unsupported = war.lodging(side, area), not war.units(side, area, "field")
        war.put([*troops, *filter(None, [leader])], area, post)
        if troops:
            war.record(Landed(forces.described(side, leader, area, troops), post == "city"))
        if troops and post == "field":
            if unsupported:
                war.push(Beachhead(area))
            war.push(Entry(forces.party_of(leader, troops), area, war.rules.actions.land))
        else:
            control.tidy(war)


class Beachhead(Procedure):
    """Rule 14.2: a landing that meets the enemy in the field attacks at once."""

    area: str

    def run(self, war: War) -> None:
        if war.faces_enemy(war.side, self.area):
            war.push(Challenge(Onset(self.area, war.side, landing=True)))


def sail(war: War, order: Sail) -> None:
    leader, units, path = plan(war, order)
    if leader:
        forces.spend(war, leader, cost_of(war, path, laden=count(units, "fleet") < len(units)))
    party = forces.set_out(war, leader, units)
    perils = [] if is_sheltered(war, path) else [Hardship(party, "voyage")]
    war.push(Voyage(party, path, path[0], []), *perils, Landfall(party, path[-1]))


def plan(war: War, order: Sail) -> tuple[Leader | None, list[Unit], Path]:
    leader, start = forces.traveller(war, order)
    to, units = war.area_of(order.to), _aboard(war, order, leader, start)
    laden = count(units, "fleet") < len(units)
    if to == start:
        raise Illegal("14.1", "already_there", area=to)
    if diplomacy.confines(war, war.side, start, to):
        raise Illegal("5.3", "confined")
    if not (path := course(war, start, (*order.via, to), leader if laden else None)):
        raise Illegal("14.1", "no_sea_route", area=to)
    if leader:
        marches.check_free(war, leader)
        if not laden and to in Roads(war, start, leader, armed=False).barred:
            raise Illegal("14.1", "needs_troops", area=to)
        if (cost := cost_of(war, path, laden=laden)) > leader.points:
            raise Unaffordable("14.1", "too_far", path=path, cost=cost, left=leader.points)
    return leader, units, path


def within_reach(war: War, start: str, points: int | None) -> Iterator[Path]:
    """The shortest course to each other area, the nearest first. S8: no points, no limit."""
    for cost, path in explore(start, _lanes(war)):
        if points is not None and cost > points:
            return
        if cost:
            yield path


def cost_of(war: War, path: Path, *, laden: bool) -> int:
    handling = war.rules.actions.embark + war.rules.actions.land if laden else 0
    return handling + sum(war.map.sea[one][other].cost for one, other in pairwise(path))


def is_sheltered(war: War, path: Path) -> bool:
    """S16: wholly along the coast, within one theater, and by no area of the enemy's."""
    return (
        all(war.map.sea[one][other].way == "coastal" for one, other in pairwise(path))
        and len({war.map.area[area].theater for area in path}) == 1
        and control.controlled(war, enemy_of(war.side)).isdisjoint(path[1:])
    )


def _aboard(war: War, order: Sail, leader: Leader | None, start: str) -> list[Unit]:
    """The fleets and troops that an order takes. If it names no fleets, all go."""
    ships = forces.at_hand(war.fleets(war.side, start), leader)
    if order.troops is not None and not any(pick.kind == "fleet" for pick in order.troops):
        order = replace(order, troops=(*order.troops, Pick("all", "fleet")))
    if not leader and any(pick.kind != "fleet" for pick in order.troops or ()):
        raise Illegal("14.1", "cargo_needs_a_leader")
    units = forces.detailed(order, ships + (forces.column(war, leader) if leader else []), "14.1")
    if not (sailing := count(units, "fleet")):
        raise Illegal("14.1", "no_fleet", area=start)
    if len(units) - sailing > (room := sailing * war.rules.sea.capacity):
        raise Illegal("14.1", "overloaded", fleets=sailing, room=room)
    return units


def course(war: War, start: str, stops: tuple[str, ...], escort: Leader | None) -> Path | None:
    """Troops take a sheltered course if their leader has the points, and else the shortest."""
    lanes = _lanes(war)
    if escort:
        coast = route(start, stops, lambda a: (x for x in lanes(a) if is_sheltered(war, (a, x[0]))))
        if coast and cost_of(war, coast, laden=True) <= escort.points:
            return coast
    return route(start, stops, lanes)


def _lanes(war: War) -> Exits:
    return lambda area: (
        (to, lane.cost)
        for to, lane in war.map.sea[area].items()
        if not diplomacy.confines(war, war.side, area, to)
    )
