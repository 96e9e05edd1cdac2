"""Rule 7: marching."""

from collections.abc import Iterator
from itertools import accumulate, pairwise, takewhile

from bot.dice.rolls import Modifier
from bot.engine.refusals import Illegal
from bot.engine.routes import Exits, Path, explore, route
from bot.games.punic_wars import aftermath, columns
from bot.games.punic_wars.attrition import Attrition
from bot.games.punic_wars.events import Marched
from bot.games.punic_wars.hexmap import Hex
from bot.games.punic_wars.orders import Move
from bot.games.punic_wars.position import Leader, enemy_of
from bot.games.punic_wars.war import War

# How far out of its way a route goes to avoid a hex of the enemy's, and one of the Alps.
# The first of these that gives a route which the leader can afford is taken.
_CAUTION = ((100, 10), (100, 0), (0, 0))


class Roads:
    """The map as it lies before one leader with so many points."""

    def __init__(self, war: War, leader: Leader, points: int) -> None:
        self._war, self._leader = war, leader
        overrun = war.costs.movement.overrun
        self.stops = {
            army.hex: army.strength
            for army in war.armies(enemy_of(leader.side))
            if army.post == "field" and points < overrun * army.strength
        }
        """Rule 7.5: the enemies whom he cannot march past."""
        friends = {army.hex for army in war.armies(leader.side)}
        self._barred = set() if points else self.stops.keys() - friends

    def cost(self, here: Hex, there: Hex) -> int:
        hexmap, costs = self._war.map, self._war.costs.movement
        if hexmap.is_ferry(here, there):
            return costs.ferry
        return costs.mountain if there in hexmap.mountains else costs.clear

    def costs_along(self, path: Path) -> list[int]:
        """What it has cost to reach each hex of a path."""
        return list(accumulate((self.cost(*step) for step in pairwise(path)), initial=0))

    def exits(self, enemy: int = 0, alps: int = 0) -> Exits:
        hexmap = self._war.map

        def exits(here: Hex) -> Iterator[tuple[Hex, int]]:
            for there in hexmap.by_land[here]:
                if there not in self._barred and self._may_leave(here, there):
                    shunned = enemy * (there in self.stops) + alps * (there in hexmap.alps)
                    yield there, self.cost(here, there) + shunned

        return exits

    def within_reach(self) -> list[Hex]:
        """Where he can go this year without being stopped on the way, nearest first."""
        start, onward = self._leader.hex, self.exits()
        paths = explore(
            start, lambda here: () if here in self.stops and here != start else onward(here)
        )
        return [
            path[-1]
            for cost, path in takewhile(lambda x: x[0] <= self._leader.moves, paths)
            if cost
        ]

    def _may_leave(self, here: Hex, there: Hex) -> bool:
        leader = self._leader
        if here != leader.hex or here not in self.stops:
            return True
        return leader.post == "field" and leader.way_back in (None, there)


def march(war: War, leader: Leader, order: Move) -> None:
    columns.require_unbeaten(leader)
    points = columns.counted(war, leader, order.troops)
    roads = Roads(war, leader, points)
    planned = _plan(war, leader, roads, [war.hex_of(place) for place in (*order.via, order.to)])
    halt = next((i for i, hex in enumerate(planned) if i and hex in roads.stops), len(planned) - 1)
    path = planned[: halt + 1]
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
    if points and not leader.crossed_alps and not war.map.alps.isdisjoint(path[1:]):
        leader.crossed_alps = True
        rating = Modifier(leader.name, leader.rating)
        war.push(Attrition(leader.side, end, "field", "alps", (rating,), leader.name))
    else:
        aftermath.follow(war)


def _plan(war: War, leader: Leader, roads: Roads, stops: list[Hex]) -> Path:
    name, enemy = war.map.name, roads.stops.get(leader.hex)
    if leader.post == "walls" and enemy:
        raise Illegal("9.5", "shut_in", leader=leader.name, enemy=enemy)
    # A march from inside a settlement to its own hex brings the column out of the gates.
    if set(stops) == {leader.hex} and leader.post == "field":
        raise Illegal("7.3", "already_there", leader=leader.name, place=name(leader.hex))
    for caution in _CAUTION:
        if not (path := route(leader.hex, stops, roads.exits(*caution))):
            raise _no_road(war, leader, roads, stops[-1])
        costs = roads.costs_along(path)
        if costs[-1] <= leader.moves:
            return path
    assert path
    farthest = path[sum(cost <= leader.moves for cost in costs) - 1]
    raise Illegal(
        "7.3",
        "too_far",
        leader=leader.name,
        place=name(path[-1]),
        cost=costs[-1],
        moves=leader.moves,
        farthest=None if farthest == leader.hex else name(farthest),
    )


def _no_road(war: War, leader: Leader, roads: Roads, goal: Hex) -> Illegal:
    facts = {"leader": leader.name, "place": war.map.name(goal)}
    if not route(leader.hex, [goal], lambda here: ((there, 1) for there in war.map.by_land[here])):
        return Illegal("7.3", "no_road", **facts)
    if leader.hex in roads.stops and leader.way_back == leader.hex:
        return Illegal("10.2", "on_the_beach", leader=leader.name)
    return Illegal("7.5", "road_barred", **facts)
