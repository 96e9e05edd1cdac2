"""Rules 10.1 to 10.3: sailing, landing, and what the sea takes."""

from msgspec.structs import replace

from bot.dice.rolls import Modifier, net
from bot.engine.refusals import Illegal, Unaffordable
from bot.engine.routes import Path
from bot.engine.sides import enemy_of
from bot.games.punic_wars import aftermath, atlas, attrition, columns, fleets
from bot.games.punic_wars.data import Data
from bot.games.punic_wars.events import Landed, Sailed
from bot.games.punic_wars.hexmap import Hex
from bot.games.punic_wars.orders import Sail
from bot.games.punic_wars.position import Leader, Post, Voyage
from bot.games.punic_wars.war import Procedure, War

# How far out of its way a course may go to avoid a hex of open sea.
_CAUTION = (0, 2, 12)


def sail(war: War, leader: Leader, order: Sail) -> None:
    columns.require_unbeaten(leader)
    ships, troops = lading(war, leader, order)
    path = _plan(
        war, leader, ships, troops, [war.hex_of(place) for place in (*order.via, order.to)]
    )
    cost = cost_of(war.data, len(path) - 1, troops)

    left_behind = columns.set_out(war, leader, troops)
    war.take(leader.side, leader.hex, "sea", ships, leader.name)
    leader.moves -= cost
    war.position.voyage = Voyage(leader.name, ships, troops, path, path[-1])
    names, open_sea = tuple(map(war.map.name, path)), _open_sea(war.data, path)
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
    war.push(fleets.Sighting(enemy_of(leader.side)), Landfall(perils(war.data, path)))


def within_reach(war: War, leader: Leader, troops: int | None = None) -> list[Hex]:
    """The coasts to which he could sail with these troops, or the usual, nearest first."""
    if leader.beaten or not war.free_for(leader, "sea"):
        return []
    _, troops = lading(war, leader, Sail(to=leader.hex, troops=troops))
    coasts = atlas.by_sea(war.data, leader.hex).items()
    return [hex for hex, far in coasts if far and cost_of(war.data, far, troops) <= leader.moves]


class Landfall(Procedure):
    perils: tuple[Modifier, ...]

    def brief(self, war: War) -> attrition.Hazard:
        voyage = fleets.under_way(war)
        leader = war.leader(voyage.leader)
        modifiers = (Modifier(leader.name, leader.rating), *self.perils)
        risk = attrition.hazard(war, "voyage", voyage.ships, modifiers)
        return replace(risk, aboard=voyage.troops)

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


def lading(war: War, leader: Leader, order: Sail) -> tuple[int, int]:
    """Unless told otherwise he takes every ship, and as much of his column as fits."""
    moored = war.free_for(leader, "sea")
    ships = order.ships if isinstance(order.ships, int) else moored
    if not 0 < ships <= moored:
        place = war.map.name(leader.hex)
        raise Illegal(
            "10.1", "too_few_ships", leader=leader.name, place=place, wanted=ships, most=moored
        )
    troops, berths = columns.counted(war, leader, order.troops), room(war, ships)
    if troops > berths and isinstance(order.troops, int):
        raise Illegal("10.1", "no_room", ships=ships, room=berths, troops=troops)
    return ships, min(troops, berths)


def room(war: War, ships: int) -> int:
    """Rule 10.1: the army points that so many ships carry."""
    return ships * war.costs.sea.capacity


class Courses:
    """The sea as it lies before one leader with so many ships."""

    def __init__(self, war: War, leader: Leader, ships: int) -> None:
        self._data, self._leader = war.data, leader
        table, enemies = war.data.tables.combat, fleets.of(war, enemy_of(leader.side))
        hunters = [fleet for fleet in enemies if table.column(fleet.strength, ships)]
        self._waters = [atlas.watch(war.data, fleet.hex) for fleet in hunters]
        """What is watched by each fleet that is strong enough to intercept."""

    def best(self, troops: int, stops: list[Hex]) -> Path:
        """Of the courses he can afford: one not watched, then the safest, then the shortest."""
        data, moves, through = self._data, self._leader.moves, (self._leader.hex, *stops)
        # A fleet that watches the goal cannot be evaded.
        watched = atlas.NOWHERE.union(*(x for x in self._waters if stops[-1] not in x))

        def pick(courses: list[Path | None]) -> Path:
            afforded = [c for c in courses if c and cost_of(data, len(c) - 1, troops) <= moves]
            return min(
                dict.fromkeys(afforded),
                key=lambda c: (not watched.isdisjoint(c[1:]), -net(perils(data, c)), len(c)),
            )

        plain = pick([atlas.course(data, through, caution) for caution in _CAUTION])
        if watched.isdisjoint(plain[1:]):
            return plain
        return pick([plain, *(atlas.course(data, through, each, watched) for each in _CAUTION)])


def _plan(war: War, leader: Leader, ships: int, troops: int, stops: list[Hex]) -> Path:
    facts = {"leader": leader.name, "place": war.map.name(stops[-1])}
    if stops[-1] not in war.map.coast:
        raise Illegal("10.2", "not_a_coast", place=facts["place"])
    if not (shortest := atlas.course(war.data, (leader.hex, *stops))):
        raise Illegal("10.2", "no_course", **facts)
    if len(shortest) == 1:
        raise Illegal("10.2", "already_there", **facts)
    if (cost := cost_of(war.data, len(shortest) - 1, troops)) > leader.moves:
        raise Unaffordable("10.2", "too_far", cost=cost, moves=leader.moves, farthest=None, **facts)
    return Courses(war, leader, ships).best(troops, stops)


def cost_of(data: Data, hexes: int, troops: int) -> int:
    """Rule 10.2, in movement points."""
    costs = data.costs.movement
    return -(-hexes // costs.sea_hexes_per_point) + (costs.embark + costs.land if troops else 0)


def perils(data: Data, path: Path) -> tuple[Modifier, ...]:
    """Rule 10.3: what the course adds to the attrition roll."""
    sea, hexes = data.costs.sea, _open_sea(data, path)
    if hexes <= sea.short_voyage:
        return (Modifier("near the coast", sea.short_voyage_bonus),)
    return (Modifier("open sea", -(hexes // sea.long_voyage)),)


def _open_sea(data: Data, path: Path) -> int:
    return sum(hex in data.map.sea for hex in path)
