"""Rule 5: the orders that move units and leaders."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import cast

from bot.dice.readings import FIRST_READING
from bot.engine.refusals import Illegal, Unaffordable
from bot.engine.steps import Order
from bot.games.rome_at_war import command, leaders, orders, routes
from bot.games.rome_at_war.events import Attached, Exited, Moved, Stride
from bot.games.rome_at_war.field import Route
from bot.games.rome_at_war.grid import (
    COMPASS,
    EDGES,
    FACINGS,
    Area,
    Facing,
    Offset,
    Way,
    distance,
    nearness,
    offset,
    shifted,
    turned,
)
from bot.games.rome_at_war.pieces import Leader, Unit, largest, names_of
from bot.games.rome_at_war.war import War

March = dict[Unit, Route]


def plan(war: War, order: Order) -> March:
    """Each unit's route, or the refusal. Nothing is changed."""
    match order:
        case orders.Advance():
            return _advance(war, order)
        case orders.Move():
            return _move(war, order)
        case orders.Face():
            return _face(war, order)
        case orders.Swap():
            return _swap(war, order)
    assert isinstance(order, orders.Exit)
    return _exit(war, order)


def is_free(war: War, unit: Unit) -> bool:
    """Whether it has still to move."""
    try:
        _require_free(war, unit)
    except Illegal:
        return False
    return True


def moving(war: War, who: orders.Who) -> list[Unit]:
    """The units that a move reaches."""
    return command.muster(war, who, partial(_require_free, war))


def _require_free(war: War, unit: Unit) -> None:
    activity = war.activity
    if activity.phase == "assaults":
        raise Illegal("4.5", "moves_are_over")
    if unit.name in activity.moved:
        raise Unaffordable("4.5", "has_moved", unit=unit.name, area=unit.area)


def _require_drill(war: War, unit: Unit) -> None:
    _require_free(war, unit)
    require_facing(unit)


def advancing(war: War, order: orders.Advance) -> list[Unit]:
    """Rule 5.4: the units that advance. The engaged stay, unless the order is meant for them."""

    def check(unit: Unit) -> None:
        _require_free(war, unit)
        engaged = unit.area in war.field.contact(unit.side)
        if engaged and not order.direction and unit.name not in order.who:
            raise Illegal("5.4", "engaged", unit=unit.name, area=unit.area)

    return command.muster(war, order.who, check)


def _advance(war: War, order: orders.Advance) -> March:
    """Rule 5.4: every unit goes the same way, and as far."""
    units = advancing(war, order)
    by = _bearing(war.data.forward(units[0].formation), order.direction)
    if order.areas == 0:
        raise Illegal("5.4", "goes_nowhere")
    for areas in range(0 if order.areas else min(routes.allowance(war, u) for u in units), 1, -1):
        try:
            return _routed(war, in_line(units, by, areas))
        except Illegal:
            continue
    return _routed(war, in_line(units, by, order.areas or 1))


def _move(war: War, order: orders.Move) -> March:
    units = moving(war, order.who)
    if order.toward:
        return _toward(war, units, order)
    return _routed(war, formed_on(war, units, order), order.facing)


def _toward(war: War, units: list[Unit], order: orders.Move) -> March:
    """Rule 5.4: the move that brings the guide nearest, if any brings it nearer."""
    guide, goal = guide_of(war, units, order.who), war.area_of(order.to)
    for places in sorted(stations(war, units), key=lambda each: nearness(each[guide], goal)):
        if nearness(places[guide], goal) < nearness(guide.area, goal):
            with suppress(Illegal):
                return _routed(war, places, order.facing)
    raise Illegal("5.4", "no_nearer", unit=guide.name, area=guide.area, to=goal)


def stations(war: War, units: list[Unit]) -> Iterator[dict[Unit, Area]]:
    """Rule 5.4: each other position that a group can reach while it keeps its shape."""
    first, *rest = ([offset(u.area, way.end) for way in routes.reach(war, u)] for u in units)
    shared = set(first).intersection(*rest) - {(0, 0)}
    for by in (by for by in dict.fromkeys(first) if by in shared):
        try:
            require_room(war, places := in_line(units, by))
        except Illegal:
            continue
        yield places


def _face(war: War, order: orders.Face) -> March:
    units = command.muster(war, order.who, partial(_require_drill, war))
    return _routed(war, {unit: unit.area for unit in units}, order.facing)


def _swap(war: War, order: orders.Swap) -> March:
    """Rule 5.5: the lines change places, each unit with the one directly behind it."""
    units, march = command.muster(war, order.who, partial(_require_drill, war)), March()
    for front in units:
        assert front.facing
        behind = shifted(front.area, COMPASS[front.facing], -1)
        rear = next((unit for unit in units if unit.area == behind), None)
        if rear and front not in march and rear not in march:
            march[front] = Route(0, (front.area, rear.area), front.facing)
            march[rear] = Route(0, (rear.area, front.area), rear.facing)
    for unit in units:
        if unit not in march and (unit.name in order.who or not march):
            raise Illegal("5.5", "nobody_behind", unit=unit.name, area=unit.area)
    for unit, route in march.items():
        if unit.name in war.activity.stragglers and route.end in war.field.contact(unit.side):
            raise Illegal("4.6", "cannot_close_astray", **command.astray(unit), to=route.end)
    require_room(war, {unit: route.end for unit, route in march.items()})
    return march


def _exit(war: War, order: orders.Exit) -> March:
    """Rule 5.7. A group leaves only by an edge that its scenario allows."""
    march = March()

    def check(unit: Unit) -> None:
        _require_free(war, unit)
        safe = safe_edges(war, unit)
        route = _way_off(war, unit, safe)
        if not route and unit.name in order.who and not safe:
            route = _way_off(war, unit, FACINGS)
        if not route:
            raise Illegal("5.7", "no_way_off", unit=unit.name, area=unit.area, edges=safe)
        march[unit] = route

    return {unit: march[unit] for unit in command.muster(war, order.who, check)}


def carry_out(war: War, march: March) -> None:
    _spend(war, march)
    strides = [
        Stride(unit.name, route.end, None if route.facing == unit.facing else route.facing)
        for unit, route in march.items()
    ]
    for unit, route in march.items():
        war.position.put(unit, route.end)
        unit.facing = route.facing
    announce(war, strides)


def announce(war: War, strides: list[Stride]) -> None:
    """One formation's moves are told together, however many orders they took."""
    units = war.units(stride.unit for stride in strides)
    formations = tuple(dict.fromkeys(unit.formation for unit in units))
    if war.events and isinstance(last := war.events[-1], Moved) and last.formations == formations:
        last.strides.extend(strides)
    else:
        war.record(Moved(units[0].side, formations, strides))


def leave(war: War, march: March) -> None:
    side, steps = war.activity.side, sum(unit.steps for unit in march)
    safely = bool(war.data.scenario.armies[side].exit)
    _spend(war, march)
    for unit in march:
        war.position.remove(unit)
    if safely:
        war.position.escaped[side] = war.position.escaped.get(side, 0) + steps
    war.record(Exited(side, names_of(march), steps, safely))
    leaders.see_off(war, march)


def plan_ride(war: War, order: orders.Attach) -> tuple[Leader, Unit]:
    """Rule 5.6: the leader and the unit that he would join, or the refusal."""
    activity, leader = war.activity, leaders.own(war, war.activity.side, order.who)
    command.require_eligible(war, leader.name)
    if activity.phase == "assaults":
        raise Illegal("4.5", "moves_are_over")
    if leader.name in activity.moved:
        raise Illegal("4.5", "has_moved", unit=leader.name, area=leader.area)
    unit = largest(command.members(war, activity.side, order.to))
    assert leader.area
    if (needs := distance(leader.area, unit.area)) > (moves := war.rules.movement.leader):
        where = {"unit": leader.name, "area": leader.area, "to": unit.area}
        raise Illegal("5.6", "too_far_to_ride", **where, needs=needs, has=moves)
    return leader, unit


def attach(war: War, order: orders.Attach) -> None:
    activity, (leader, unit) = war.activity, plan_ride(war, order)
    command.activate(war, [leader.name])
    activity.phase = "moves"
    activity.moved.append(leader.name)
    leader.escort, leader.area = unit.name, unit.area
    war.record(Attached(activity.side, leader.name, unit.name, unit.area))


def in_line(units: list[Unit], by: Offset, times: int = 1) -> dict[Unit, Area]:
    places = {}
    for unit in units:
        if not (to := shifted(unit.area, by, times)):
            raise Illegal("5.7", "off_the_map", unit=unit.name, area=unit.area)
        places[unit] = to
    return places


def formed_on(war: War, units: list[Unit], order: orders.Move) -> dict[Unit, Area]:
    """Rule 5.4: the guide goes there, and the rest keep station.

    Units that are named one by one all go there, if the area could hold them together. In the
    first reading they kept station too.
    """
    to, named = war.area_of(order.to), set(order.who) == set(names_of(units))
    if war.reading > FIRST_READING and named and war.has_room(to, *units, leaving=war.field.at(to)):
        return dict.fromkeys(units, to)
    return in_line(units, offset(guide_of(war, units, order.who).area, to))


def guide_of(war: War, units: list[Unit], who: orders.Who) -> Unit:
    """The unit on which a group forms: that of the leader who is named, or else the first."""
    leader = war.leader(who[0])
    return next((unit for unit in units if leader and unit.name == leader.escort), units[0])


def require_room(war: War, places: Mapping[Unit, Area]) -> None:
    for area in dict.fromkeys(places.values()):
        arriving = [unit for unit, to in places.items() if to == area]
        war.require_room(area, *arriving, leaving=places)


def require_facing(unit: Unit) -> None:
    if not unit.facing:
        raise Illegal("3.4", "has_no_facing", unit=unit.name, area=unit.area)


def safe_edges(war: War, unit: Unit) -> tuple[Facing, ...]:
    way_out = war.data.scenario.armies[unit.side].exit
    return way_out.edges if way_out else ()


def _bearing(forward: Facing, direction: str | None) -> Offset:
    if direction in COMPASS:
        return COMPASS[direction]
    return COMPASS[turned(forward, cast(Way, direction or forward))]


def _routed(war: War, places: Mapping[Unit, Area], way: Way | None = None) -> March:
    require_room(war, places)
    march = {u: routes.route(war, u, to, u.facing_after(way)) for u, to in places.items()}
    if not any(route.cost for route in march.values()):
        raise Illegal("5.4", "goes_nowhere")
    return march


def _way_off(war: War, unit: Unit, edges: Iterable[Facing]) -> Route | None:
    spare = routes.allowance(war, unit) - war.rules.movement.leave
    brink = {area for edge in edges for area in EDGES[edge] if distance(unit.area, area) <= spare}
    stops = war.field.contact(unit.side) - {unit.area}
    ways = routes.reach(war, unit) if brink else ()
    return next((r for r in ways if r.cost <= spare and r.end in brink - stops), None)


def _spend(war: War, march: March) -> None:
    command.activate(war, (unit.formation for unit in march))
    war.activity.phase = "moves"
    war.activity.moved += names_of(march)
    for unit, route in march.items():
        war.mark(unit.side, "march", *route.path)
