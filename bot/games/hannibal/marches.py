"""Rule 8: movement by land."""

from collections.abc import Iterator
from itertools import pairwise

from bot.engine.refusals import Illegal, Unaffordable
from bot.engine.routes import Path, explore, route
from bot.engine.sides import enemy_of
from bot.games.hannibal import control, diplomacy, forces, interception
from bot.games.hannibal.attrition import Hardship
from bot.games.hannibal.battles import Onset, Regrouping
from bot.games.hannibal.defence import Gates
from bot.games.hannibal.events import Halted, Marched
from bot.games.hannibal.interception import Interception
from bot.games.hannibal.orders import Move
from bot.games.hannibal.position import Leader, Unit
from bot.games.hannibal.war import Party, Procedure, War


class Roads:
    """The ways open to a leader and his units, or to units with no leader."""

    def __init__(self, war: War, start: str, leader: Leader | None, *, armed: bool) -> None:
        self._war, self._start, self._leader = war, start, leader
        self._hostile = war.fielded(enemy_of(war.side))
        self._neutral = war.map.cities.keys() - war.position.holder.keys()
        if not leader:
            self.barred = frontier(war) | self._hostile | self._neutral
        elif armed:
            self.barred = set()
        else:
            safe = war.fielded(war.side) | control.controlled(war, war.side)
            self.barred = (self._hostile - safe) | self._neutral

    def within_reach(self, stops: set[str] | None = None) -> Iterator[tuple[int, Path]]:
        """Every other area that it can enter without passing a stop, the nearest first."""
        stops = self._hostile | self._neutral if stops is None else stops
        for cost, path in explore(self._start, lambda area: self._exits(area, stops)):
            if self._leader and cost > self._leader.points:
                return
            if cost:
                yield cost, path

    def to(self, *waypoints: str) -> Path | None:
        """Round the enemy if the points allow, and otherwise through him. Never by a neutral."""
        path = None
        for avoided in (self._hostile | self._neutral, self._neutral):
            stops = avoided - set(waypoints)
            path = route(self._start, waypoints, lambda area, s=stops: self._exits(area, s))  # type: ignore[misc]
            if path and (not self._leader or cost_of(self._war, path) <= self._leader.points):
                break
        return path

    def destinations(self) -> list[Path]:
        """The way that `to` would take to each area within reach, the nearest first."""
        through = {path[-1]: path for _, path in self.within_reach(self._neutral)}
        return list((through | {path[-1]: path for _, path in self.within_reach()}).values())

    def past_neutrals(self, known: list[Path]) -> Iterator[tuple[Path, Path]]:
        """The areas that only a march through a neutral reaches: what to name, and the path."""
        reached = {path[-1] for path in known}
        for _, path in self.within_reach(set()):
            if path[-1] not in reached and (via := self.via(path)):
                yield via, path

    def via(self, path: Path) -> Path | None:
        """The few areas that an order must name for `to` to take this path, if any will do."""
        named: Path = ()
        while (found := self.to(*named, path[-1]) or path[:1]) != path:
            missed = next(area for n, area in enumerate(path) if found[n : n + 1] != (area,))
            # The last area is named already, so it is the one before it that holds him to the path.
            missed = path[-2] if missed == path[-1] else missed
            if missed in (path[0], *named):
                return None
            named = tuple(area for area in path if area in (*named, missed))
        return named

    def detours(self, to: str) -> Iterator[tuple[Path, Path]]:
        """Each other way for a leader that enters no area twice: what to name, and the path."""
        assert self._leader
        paths = self._onward((self._start,), to, self._leader.points)
        for path in sorted(paths, key=lambda path: cost_of(self._war, path)):
            if via := self.via(path):
                yield via, path

    def _onward(self, path: Path, to: str, points: int) -> Iterator[Path]:
        if path[-1] == to:
            yield path
            return
        for area, cost in self._exits(path[-1], set()):
            if cost <= points and area not in path:
                yield from self._onward((*path, area), to, points - cost)

    def _exits(self, area: str, stops: set[str]) -> Iterator[tuple[str, int]]:
        war = self._war
        for to, way in (
            war.map.land[area].items() if area == self._start or area not in stops else ()
        ):
            if to not in self.barred and not diplomacy.confines(war, war.side, area, to):
                yield to, way.cost


class March(Procedure):
    """Goes on until something happens. The rest of the way then waits as another march."""

    party: Party
    path: Path
    resumed: bool = False

    def run(self, war: War) -> None:
        leader, units = forces.leader_of(war, self.party), war.members(self.party)
        force = forces.described(war.side, leader, self.path[0], units)
        if self.resumed and (not units or war.faces_enemy(war.side, self.path[0])):
            if units:
                war.record(Halted(force))
            war.halt()
            control.tidy(war)
            return
        legs = list(pairwise(self.path))
        eventful = (n for n, leg in enumerate(legs, start=1) if units and _is_eventful(war, *leg))
        n = next(eventful, len(legs))
        walked, last = self.path[: n + 1], war.map.land[self.path[n - 1]][self.path[n]]
        cost = cost_of(war, walked) if leader else 0
        war.put([*units, *filter(None, [leader])], walked[-1], "field")
        if leader:
            forces.spend(war, leader, cost)
        war.record(Marched(force, walked, cost, n < len(legs)))
        war.mark(war.side, "march", *walked)
        if n < len(legs):
            war.push(March(self.party, self.path[n:], resumed=True))
        war.push(Entry(self.party, walked[-1], last.cost))
        if last.way == "alps":
            war.push(Hardship(self.party, "alps"))


class Entry(Procedure):
    """A party has entered an area, and the enemy may answer."""

    party: Party
    area: str
    toll: int

    def run(self, war: War) -> None:
        if not war.members(self.party):
            control.tidy(war)
            return
        war.push(Approach(self.party, self.area), Regrouping())
        if stations := interception.stations(war, self.area):
            war.push(Interception(enemy_of(war.side), self.party, self.area, self.toll, stations))
        diplomacy.trespass(war, war.side, self.area)
        control.tidy(war)


class Approach(Procedure):
    """Nobody has intercepted. Rule 8.3 holds the party, unless the enemy goes inside."""

    party: Party
    area: str

    def run(self, war: War) -> None:
        enemy = enemy_of(war.side)
        if leader := forces.leader_of(war, self.party):
            leader.engaged = True
        if war.holds(enemy, self.area) and war.army(enemy, self.area):
            war.push(Gates(enemy, Onset(self.area, war.side)))


def march(war: War, order: Move) -> None:
    leader, units, path = plan(war, order)
    war.push(March(forces.set_out(war, leader, units), path))


def plan(war: War, order: Move) -> tuple[Leader | None, list[Unit], Path]:
    leader, start = forces.traveller(war, order)
    to = war.area_of(order.to)
    units = marchers(war, order, leader, start)
    if to == start:
        raise Illegal("8.1", "already_there", area=to)
    if diplomacy.confines(war, war.side, start, to):
        raise Illegal("5.3", "confined")
    roads = Roads(war, start, leader, armed=bool(units))
    if not (path := roads.to(*order.via, to)):
        if not leader:
            raise Illegal("8.4", "needs_a_leader", area=to)
        raise Illegal("8.1", "needs_troops" if to in roads.barred else "no_road", area=to)
    if leader and (cost := cost_of(war, path)) > leader.points:
        raise Unaffordable("8.1", "too_far", path=path, cost=cost, left=leader.points)
    return leader, units, path


def marchers(war: War, order: Move, leader: Leader | None, start: str) -> list[Unit]:
    """The units that an order takes, if they can set out at all."""
    if not leader:
        return _unled(war, order, start)
    check_free(war, leader)
    if leader.post == "city":
        raise Illegal("8.3", "shut_in", leader=leader.name, city=start)
    return forces.detailed(order, forces.column(war, leader), "8.1")


def check_free(war: War, leader: Leader) -> None:
    if leader.engaged and forces.column(war, leader):
        raise Illegal("8.3", "engaged", leader=leader.name, area=leader.area)


def frontier(war: War) -> set[str]:
    """S7: the areas that the enemy controls, and those beside them."""
    theirs = control.controlled(war, enemy_of(war.side))
    return theirs.union(*(war.map.land[area] for area in theirs))


def cost_of(war: War, path: Path) -> int:
    return sum(war.map.land[one][other].cost for one, other in pairwise(path))


def crosses_alps(war: War, path: Path) -> bool:
    return any(war.map.land[one][other].way == "alps" for one, other in pairwise(path))


def _unled(war: War, order: Move, start: str) -> list[Unit]:
    free = forces.at_hand(war.army(war.side, start), None)
    if not (units := forces.detailed(order, free, "8.4")):
        raise Illegal("8.4", "nobody_there", area=start)
    if start in frontier(war) or war.faces_enemy(war.side, start):
        raise Illegal("8.4", "needs_a_leader", area=start)
    return units


def _is_eventful(war: War, origin: str, area: str) -> bool:
    return bool(
        war.map.land[origin][area].way == "alps"
        or war.is_neutral(area)
        or war.army(enemy_of(war.side), area)
        or war.commander(enemy_of(war.side), area)
        or interception.stations(war, area)
    )
