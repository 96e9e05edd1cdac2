"""Rule 7: marching."""

from itertools import accumulate, pairwise, takewhile

from bot.dice.rolls import Modifier
from bot.engine.refusals import Illegal, Unaffordable
from bot.engine.routes import Path
from bot.engine.sides import enemy_of
from bot.games.punic_wars import aftermath, atlas, columns, voyages
from bot.games.punic_wars.attrition import Attrition
from bot.games.punic_wars.events import Marched
from bot.games.punic_wars.hexmap import Hex
from bot.games.punic_wars.orders import Drop, Move
from bot.games.punic_wars.position import Leader
from bot.games.punic_wars.war import War

# How far out of its way a route goes to avoid a hex of the Alps, and whether it avoids the enemy.
# The first of these that gives a route which the leader can afford is taken.
_CAUTION = ((10, True), (0, True), (0, False))


class Roads:
    """The map as it lies before one leader with so many points."""

    def __init__(self, war: War, leader: Leader, points: int) -> None:
        self._data, self._leader = war.data, leader
        overrun = war.costs.movement.overrun
        self.stops = {
            army.hex: army.strength
            for army in war.forces(enemy_of(leader.side))
            if army.post == "field" and points < overrun * army.strength
        }
        """Rule 7.5: the enemies whom he cannot march past."""
        self._barred = atlas.NOWHERE
        if not points:
            self._barred = frozenset(self.stops.keys() - {x.hex for x in war.armies(leader.side)})
        stopped = leader.hex in self.stops and leader.way_back is not None
        self._held = stopped or columns.is_shut_in(war, leader)
        """Whether he can leave only by the way he came, if there is one."""

    def costs_along(self, path: Path) -> list[int]:
        """What it has cost to reach each hex of a path."""
        roads = atlas.roads(self._data)
        return list(accumulate((roads[here][there] for here, there in pairwise(path)), initial=0))

    def costs(self) -> dict[Hex, int]:
        """The least that a march to each hex would cost him, nearest first."""
        if not (opening := self._opening()):
            return {}
        onward = atlas.by_land(self._data, opening[-1], self._barred)
        first = self.costs_along(opening)[-1]
        return {hex: first + cost for hex, cost in onward.items()} if first else onward

    def within_reach(self) -> list[Hex]:
        """Where he can be sent this year, nearest first."""
        afforded = takewhile(lambda found: found[1] <= self._leader.moves, self.costs().items())
        return [hex for hex, _ in afforded if hex != self._leader.hex]

    def route(self, stops: list[Hex], alps: int, wary: bool) -> Path | None:
        if not (opening := self._opening()):
            return None
        through = (*opening, *stops)
        path = atlas.road(self._data, through, alps, self._barred)
        if path and wary and not self.stops.keys().isdisjoint(path[1:-1]):
            return atlas.road(self._data, through, alps, self._barred, frozenset(self.stops))
        return path

    def as_far_as_halt(self, path: Path) -> Path:
        """Rule 7.5: he goes no farther than the first enemy whom he cannot march past."""
        halt = next((i for i, hex in enumerate(path) if i and hex in self.stops), len(path))
        return path[: halt + 1]

    def _opening(self) -> Path | None:
        """How any march of his must begin."""
        leader = self._leader
        if not self._held:
            return (leader.hex,)
        back = leader.way_back if leader.post == "field" else None
        is_open = back in atlas.roads(self._data)[leader.hex] and back not in self._barred
        return (leader.hex, back) if back and is_open else None


def march(war: War, leader: Leader, order: Move) -> None:
    columns.require_unbeaten(leader)
    if order.leaving:
        columns.drop(war, leader, Drop(points=order.leaving))
    points = columns.counted(war, leader, order.troops)
    roads = Roads(war, leader, points)
    planned = plan(war, leader, roads, [war.hex_of(place) for place in (*order.via, order.to)])
    path = roads.as_far_as_halt(planned)
    cost, end = roads.costs_along(path)[-1], path[-1]

    left_behind = columns.set_out(war, leader, points)
    war.put(leader.side, end, "field", {leader.name: points})
    leader.hex, leader.post, leader.moves = end, "field", leader.moves - cost
    leader.way_back = path[-2] if end in roads.stops else None
    war.mark(leader.side, "march", *path)
    war.record(
        Marched(
            leader.side,
            leader.name,
            points,
            left_behind,
            tuple(map(war.map.name, path)),
            cost,
            leader.moves,
            roads.stops.get(end, 0),
            war.map.name(planned[-1]),
        )
    )
    if path != planned:
        war.thwart(leader.side)
    if points and risks_the_alps(war, leader, path):
        leader.crossed_alps = True
        rating = Modifier(leader.name, leader.rating)
        war.push(Attrition(leader.side, end, "field", "alps", (rating,), leader.name))
    else:
        aftermath.follow(war)


def risks_the_alps(war: War, leader: Leader, path: Path) -> bool:
    """Rule 7.4: whether troops who march this way with him must roll for attrition."""
    return not leader.crossed_alps and not war.map.alps.isdisjoint(path[1:])


def plan(war: War, leader: Leader, roads: Roads, stops: list[Hex]) -> Path:
    name = war.map.name
    if columns.is_shut_in(war, leader):
        enemy = columns.enemy_outside(war, leader)
        raise Illegal("9.5", "shut_in", leader=leader.name, enemy=enemy)
    # A march from inside a settlement to its own hex brings the column out of the gates.
    if set(stops) == {leader.hex} and leader.post == "field":
        raise Illegal("7.3", "already_there", leader=leader.name, place=name(leader.hex))
    if astray := [hex for hex in stops if hex not in atlas.by_land(war.data, leader.hex)]:
        raise Illegal("7.3", "no_road", leader=leader.name, place=name(astray[0]))
    for caution in _CAUTION:
        if not (path := roads.route(stops, *caution)):
            raise _held_up(war, leader, roads, stops[-1])
        costs = roads.costs_along(path)
        if costs[-1] <= leader.moves:
            return path
    assert path
    farthest = path[sum(cost <= leader.moves for cost in costs) - 1]
    raise Unaffordable(
        "7.3",
        "too_far",
        leader=leader.name,
        place=name(path[-1]),
        cost=costs[-1],
        moves=leader.moves,
        farthest=None if farthest == leader.hex else name(farthest),
        by_sea=path[-1] in voyages.within_reach(war, leader),
    )


def _held_up(war: War, leader: Leader, roads: Roads, goal: Hex) -> Illegal:
    if leader.hex in roads.stops and leader.way_back == leader.hex:
        return Illegal("10.2", "on_the_beach", leader=leader.name)
    return Illegal("7.5", "road_barred", leader=leader.name, place=war.map.name(goal))
