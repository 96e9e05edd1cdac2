"""Rules 10.1 to 10.3: sailing, landing, and what the sea takes."""

from collections.abc import Iterator
from itertools import takewhile

from bot.dice.rolls import Modifier, net
from bot.engine.refusals import Illegal
from bot.engine.routes import Exits, Path, explore, route
from bot.games.punic_wars import aftermath, attrition, columns, fleets
from bot.games.punic_wars.events import Landed, Sailed
from bot.games.punic_wars.hexmap import Hex
from bot.games.punic_wars.orders import Sail
from bot.games.punic_wars.position import Leader, Post, Voyage, enemy_of
from bot.games.punic_wars.war import Procedure, War

# How far out of its way a course goes to avoid a hex of open sea, and one that the enemy watches.
_CAUTION = ((2, 0), (12, 0), (0, 30), (12, 30))


def sail(war: War, leader: Leader, order: Sail) -> None:
    columns.require_unbeaten(leader)
    ships, troops = _lading(war, leader, order)
    path = _plan(war, leader, troops, [war.hex_of(place) for place in (*order.via, order.to)])
    cost = _cost(war, len(path) - 1, troops)

    left_behind = columns.set_out(war, leader, troops)
    war.take(leader.side, leader.hex, "sea", ships, leader.name)
    leader.moves -= cost
    war.position.voyage = Voyage(leader.name, ships, troops, path, path[-1])
    names, open_sea = tuple(map(war.map.name, path)), _open_sea(war, path)
    war.record(
        Sailed(
            leader.side,
            leader.name,
            ships,
            troops,
            left_behind,
            names,
            open_sea,
            cost,
            leader.moves,
        )
    )
    war.push(fleets.Sighting(enemy_of(leader.side)), Landfall(_perils(war, path)))


def within_reach(war: War, leader: Leader) -> list[Hex]:
    """The coasts to which `sail`, with nothing more said, could take him, nearest first."""
    if leader.beaten or not war.free_for(leader, "sea"):
        return []
    _, troops = _lading(war, leader, Sail(to=leader.hex))
    paths = explore(leader.hex, _exits(war, set(), 0, 0))
    afforded = takewhile(lambda found: _cost(war, found[0], troops) <= leader.moves, paths)
    return [path[-1] for hexes, path in afforded if hexes and path[-1] in war.map.coast]


class Landfall(Procedure):
    perils: tuple[Modifier, ...]

    def brief(self, war: War) -> attrition.Hazard:
        voyage = fleets.under_way(war)
        leader = war.leader(voyage.leader)
        modifiers = (Modifier(leader.name, leader.rating), *self.perils)
        return attrition.hazard(war, "voyage", voyage.ships, modifiers)

    def run(self, war: War) -> None:
        if not (voyage := war.position.voyage):
            return  # It was sunk on the way.
        leader, hex = war.leader(voyage.leader), voyage.path[-1]
        lost = attrition.roll(war, self.brief(war), leader.side, hex, "sea", leader.name)
        fleets.sink(war, lost, voyage.path)
        if not war.position.voyage:
            return
        war.position.voyage = None
        war.mark(leader.side, "voyage", *voyage.path)
        post = _landing(war, hex)
        war.put(leader.side, hex, "sea", {leader.name: voyage.ships})
        war.put(leader.side, hex, post, {leader.name: voyage.troops})
        leader.hex, leader.post, leader.way_back, leader.column = hex, post, hex, voyage.troops
        place = war.map.name(hex)
        war.record(
            Landed(leader.side, leader.name, place, voyage.ships, voyage.troops, post == "walls")
        )
        aftermath.follow(war)


def _landing(war: War, hex: Hex) -> Post:
    """Rule 10.2: troops land inside a friendly port that is invested but not blockaded."""
    enemy = enemy_of(war.side)
    invested = war.own_settlement(war.side, hex) and war.force(enemy, hex, "field")
    return "walls" if invested and not war.force(enemy, hex, "sea") else "field"


def _lading(war: War, leader: Leader, order: Sail) -> tuple[int, int]:
    """Unless told otherwise he takes every ship, and as much of his column as fits."""
    moored = war.free_for(leader, "sea")
    ships = order.ships if isinstance(order.ships, int) else moored
    if not 0 < ships <= moored:
        place = war.map.name(leader.hex)
        raise Illegal(
            "10.1", "too_few_ships", leader=leader.name, place=place, wanted=ships, most=moored
        )
    troops, room = columns.counted(war, leader, order.troops), ships * war.costs.sea.capacity
    if troops > room and isinstance(order.troops, int):
        raise Illegal("10.1", "no_room", ships=ships, room=room, troops=troops)
    return ships, min(troops, room)


def _plan(war: War, leader: Leader, troops: int, stops: list[Hex]) -> Path:
    """Of the courses he can afford: one not watched, then the safest, then the shortest."""
    facts = {"leader": leader.name, "place": war.map.name(stops[-1])}
    if stops[-1] not in war.map.coast:
        raise Illegal("10.2", "not_a_coast", place=facts["place"])
    watched = {
        hex
        for fleet in fleets.of(war, enemy_of(leader.side))
        for hex in fleets.watch(war, fleet.hex)
    }
    if not (shortest := route(leader.hex, stops, _exits(war, watched, 0, 0))):
        raise Illegal("10.2", "no_course", **facts)
    if len(shortest) == 1:
        raise Illegal("10.2", "already_there", **facts)
    if (cost := _cost(war, len(shortest) - 1, troops)) > leader.moves:
        raise Illegal("10.2", "too_far", cost=cost, moves=leader.moves, farthest=None, **facts)
    courses = (route(leader.hex, stops, _exits(war, watched, *caution)) for caution in _CAUTION)
    afforded = [
        c for c in (shortest, *courses) if c and _cost(war, len(c) - 1, troops) <= leader.moves
    ]
    return min(
        afforded, key=lambda c: (not watched.isdisjoint(c[1:]), -net(_perils(war, c)), len(c))
    )


def _exits(war: War, watched: set[Hex], open_sea: int, enemy: int) -> Exits:
    hexmap = war.map

    def exits(here: Hex) -> Iterator[tuple[Hex, int]]:
        for there in hexmap.by_sea[here]:
            yield there, 1 + open_sea * (there in hexmap.sea) + enemy * (there in watched)

    return exits


def _cost(war: War, hexes: int, troops: int) -> int:
    costs = war.costs.movement
    return -(-hexes // costs.sea_hexes_per_point) + (costs.embark + costs.land if troops else 0)


def _open_sea(war: War, path: Path) -> int:
    return sum(hex in war.map.sea for hex in path)


def _perils(war: War, path: Path) -> tuple[Modifier, ...]:
    """Rule 10.3: what the course adds to the attrition roll."""
    sea, hexes = war.costs.sea, _open_sea(war, path)
    if hexes <= sea.short_voyage:
        return (Modifier("near the coast", sea.short_voyage_bonus),)
    return (Modifier("open sea", -(hexes // sea.long_voyage)),)
