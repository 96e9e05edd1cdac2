"""Rule 5: where a unit or a line can go, and its other manoeuvres."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.engine.choices import Choice
from bot.engine.refusals import Illegal
from bot.engine.sides import enemy_of
from bot.games.rome_at_war import command, movement, orders, routes
from bot.games.rome_at_war.field import Route
from bot.games.rome_at_war.grid import (
    COMPASS,
    FACINGS,
    Area,
    Facing,
    Offset,
    distance,
    offset,
    shifted,
)
from bot.games.rome_at_war.orders import Who
from bot.games.rome_at_war.pieces import Unit, names_of
from bot.games.rome_at_war.war import War

_ONE_MENU = 20
"""More moves than this are divided by their direction."""


def moves(war: War, who: Who) -> Iterator[Choice]:
    """Each area that they can reach. They are found one by one, so the first comes quickly."""
    if who[0] in war.field.units:
        return _of_unit(war, war.field.units[who[0]])
    return _of_line(war, who)


def arranged(war: War, origin: Area, found: Iterable[Choice]) -> list[Choice]:
    """Those that come nearest to the enemy first, and under headings."""
    foes = {unit.area for unit in war.army(enemy_of(war.activity.side))}

    def remoteness(move: Choice) -> tuple[int, tuple[int, int]]:
        gap = min((distance(move.place, foe) for foe in foes), default=0)
        across, down = map(abs, offset(origin, move.place))
        return gap, (min(across, down), max(across, down))

    ranked = sorted(found, key=remoteness)
    if len(ranked) <= _ONE_MENU:
        return ranked
    return [replace(move, group=_quarter(origin, move.place)) for move in ranked]


def manoeuvres(war: War, who: Who) -> Iterator[Choice]:
    """Changing places, turning on the spot, and leaving the field."""
    units = [unit for name in who for unit in war.troops(name)]
    if any(unit.facing for unit in units):
        for other in _partners(war, who, units):
            if march := _planned(war, swap := orders.Swap((*who, other))):
                place = next((route.end for unit, route in march.items() if unit in units), "")
                yield Choice(
                    str(swap), "swap", {"other": other}, True, heading="drill", place=place
                )
        for facing in FACINGS:
            if _planned(war, face := orders.Face(who, facing=facing)):
                yield Choice(str(face), "face", {"facing": facing}, True, heading="drill")
    if march := _planned(war, order := orders.Exit(who)):
        way_out = war.data.scenario.armies[war.activity.side].exit
        steps = sum(unit.steps for unit in march)
        points = way_out.points_per_step * steps if way_out else 0
        facts = {"steps": steps, "safely": bool(way_out), "points": points}
        yield Choice(str(order), "leave", facts, True, heading="drill")


def rides(war: War, who: Who) -> Iterator[Choice]:
    """Rule 5.6: the units that a leader could join, his own first."""
    if not (leader := war.leader(who[0])):
        return
    for unit in dict.fromkeys([*war.troops(leader.name), *war.army(leader.side)]):
        with suppress(Illegal):
            movement.plan_ride(war, order := orders.Attach(who, to=unit.name))
            yield from [ride(order, unit)] if unit.name != leader.escort else []


def ride(order: orders.Attach, unit: Unit) -> Choice:
    facts = {"leader": order.whom, "unit": unit.name, "area": unit.area}
    return Choice(str(order), "attach", facts, True, heading="leader", place=unit.area)


def _of_unit(war: War, unit: Unit) -> Iterator[Choice]:
    if not movement.is_free(war, unit):
        return
    seen, found = {unit.area}, routes.reach(war, unit)
    # Heavy infantry reaches an area in several facings, and the rules must choose among them.
    ways = list(found) if unit.facing else []
    for route in ways or found:
        if route.end not in seen and war.has_room(route.end, unit):
            seen.add(route.end)
            taken = routes.best(ways, unit, route.end) or route
            yield _move(war, unit, taken, ways)


def _move(war: War, unit: Unit, route: Route, ways: list[Route]) -> Choice:
    to = route.end
    turns = [way for way in ways if way.end == to and way.facing != route.facing]
    facts = {
        "to": to,
        "cost": route.cost,
        "facing": route.facing if route.facing != unit.facing else None,
        "ground": war.data.ground.get(to),
        "foes": [foe.name for a in war.field.foes(unit.side, to) for foe in war.field.at(a)],
    }
    then = partial(_turns, unit, turns) if turns else None
    order = orders.Move((unit.name,), to=to)
    return Choice(str(order), "move", facts, True, then, heading="move", place=to)


def _turns(unit: Unit, ways: list[Route]) -> Iterator[Choice]:
    for way in ways:
        order = orders.Move((unit.name,), to=way.end, facing=way.facing)
        facts = {"facing": way.facing, "cost": way.cost}
        yield Choice(str(order), "then_face", facts, True, place=way.end)


def _of_line(war: War, who: Who) -> Iterator[Choice]:
    """Rule 5.4. A plain advance leaves the engaged behind, so it may go where all cannot."""
    forward = war.data.forward(war.troops(who[0])[0].formation)
    ahead = set[Offset]()
    with suppress(Illegal):
        line = movement.advancing(war, orders.Advance(who))
        for areas in range(1, min(routes.allowance(war, unit) for unit in line) + 1):
            if march := _planned(war, advance := orders.Advance(who, areas)):
                guide = movement.guide_of(war, line, who)
                yield _line_move(war, advance, {unit: way.end for unit, way in march.items()})
                if len(line) == len(movement.moving(war, who)):
                    ahead.add(offset(guide.area, march[guide].end))
    try:
        units = movement.moving(war, who)
    except Illegal:
        return
    guide = movement.guide_of(war, units, who)
    for places in movement.stations(war, units):
        if (by := offset(guide.area, places[guide])) not in ahead:
            yield _line_move(war, _worded(who, by, forward, places[guide]), places)


def _worded(who: Who, by: Offset, forward: Facing, to: Area) -> orders.Advance | orders.Move:
    """As an advance, if it is towards a point of the compass."""
    areas = max(map(abs, by))
    for point, (east, south) in COMPASS.items():
        if (east * areas, south * areas) == by:
            backwards = (-east, -south) == COMPASS[forward]
            return orders.Advance(who, areas, "back" if backwards else point)
    return orders.Move(who, to=to)


def _line_move(war: War, order: orders.Advance | orders.Move, places: dict[Unit, Area]) -> Choice:
    to = places[movement.guide_of(war, list(places), order.who)]
    contact = war.field.contact(war.activity.side)
    facts: dict[str, object] = {"to": to, "closes": not contact.isdisjoint(places.values())}
    if isinstance(order, orders.Advance):
        facts |= {"areas": order.areas, "direction": order.direction}
    return Choice(str(order), "line_move", facts, True, heading="move", place=to)


def _partners(war: War, who: Who, units: list[Unit]) -> Who:
    """Heavy infantry that stands beside them: as units for a unit, and otherwise as bodies."""
    beside = (shifted(unit.area, COMPASS[way]) for unit in units for way in FACINGS)
    ours = command.members(war, units[0].side, orders.ALL)
    near = [u for area in beside for u in war.field.at(area or "") if u.facing and u in ours]
    others = [unit for unit in dict.fromkeys(near) if unit not in units]
    return names_of(others) if who[0] in war.field.units else war.titles(others)


def _planned(war: War, order: orders.ToUnits) -> movement.March:
    """Empty if it is refused."""
    try:
        return movement.plan(war, order)
    except Illegal:
        return {}


def _quarter(origin: Area, area: Area) -> Facing:
    across, down = offset(origin, area)
    if abs(across) > abs(down):
        return "east" if across > 0 else "west"
    return "south" if down > 0 else "north"
