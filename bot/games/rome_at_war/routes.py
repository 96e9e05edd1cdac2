"""Rules 5.1 to 5.3: where one unit can go, and why it can go no further."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import cast

from bot.engine.refusals import Illegal, Unaffordable
from bot.engine.routes import Exits, explore
from bot.games.rome_at_war.command import astray
from bot.games.rome_at_war.field import Route
from bot.games.rome_at_war.grid import COMPASS, FACINGS, Area, Facing, distance, is_ahead, shifted
from bot.games.rome_at_war.pieces import Unit
from bot.games.rome_at_war.war import War


def allowance(war: War, unit: Unit) -> int:
    straggles = unit.name in war.activity.stragglers
    return war.arm(unit).move - straggles * war.rules.movement.out_of_command


def reach(war: War, unit: Unit) -> Iterator[Route]:
    """The cheapest way to each area and facing, nearest first. Stacking is not heeded."""
    field, moves = war.field, allowance(war, unit)
    straggles = unit.name in war.activity.stragglers
    if (mover := (unit.area, unit.facing, unit.side, moves, straggles)) not in field.routes:
        contact = field.contact(unit.side)
        barred = contact if straggles else frozenset()
        field.routes[mover] = list(_search(war, unit, moves, contact - {unit.area}, barred))
    return iter(field.routes[mover])


def route(war: War, unit: Unit, to: Area, facing: Facing | None = None) -> Route:
    """Heavy infantry that is told no facing keeps its own if it can."""
    if war.field.holder.get(to, unit.side) != unit.side:
        raise Illegal("2.3", "enemy_holds", unit=unit.name, area=to)
    found = best(reach(war, unit), unit, to, facing)
    if not found:
        raise _obstacle(war, unit, to, facing)
    return found


def best(
    routes: Iterable[Route], unit: Unit, to: Area, facing: Facing | None = None
) -> Route | None:
    """The one of these routes that an order to go there takes."""
    wanted, cheapest = unit.facing and (facing or unit.facing), None
    for each in routes:
        if each.end == to and each.facing == wanted:
            return each
        if each.end == to and not facing:
            cheapest = cheapest or each
    return cheapest


def _obstacle(war: War, unit: Unit, to: Area, facing: Facing | None) -> Illegal:
    moves, contact = allowance(war, unit), war.field.contact(unit.side)
    where = {"unit": unit.name, "area": unit.area, "to": to}
    if distance(unit.area, to) > moves:
        return Unaffordable("5.1", "too_far", **where, needs=distance(unit.area, to), has=moves)
    unhindered = _search(war, unit, 2 * moves + 2, frozenset(), frozenset())
    free = next(
        (r for r in unhindered if r.end == to and r.facing in (facing or r.facing, None)), None
    )
    if not free:
        return Illegal("2.2", "no_way", **where)
    if free.cost > moves:
        rule = "5.2" if unit.facing else "5.1"
        return Illegal(rule, "too_far", **where, needs=free.cost, has=moves, facing=unit.facing)
    stop = next(area for area in free.path[1:] if area in contact)
    if unit.name in war.activity.stragglers:
        return Illegal("4.6", "cannot_close_astray", **astray(unit), to=stop)
    return Illegal("5.3", "must_stop", **where, stop=stop)


def _search(
    war: War, unit: Unit, moves: int, stops: frozenset[Area], barred: frozenset[Area]
) -> Iterator[Route]:
    field, terrain = war.field, war.data.terrain

    def steps(area: Area) -> list[tuple[str, int]]:
        if area in stops:
            return []
        return [(to, terrain[to].cost) for to in field.ways(unit.side, area) if to not in barred]

    start, exits = unit.area, cast(Exits, steps)
    if unit.facing:
        start, exits = f"{unit.area} {unit.facing}", _drilled(war, steps)
    for cost, path in explore(start, exits, moves):
        if unit.facing:
            areas = tuple(area for area, _ in groupby(_posture(each)[0] for each in path))
            yield Route(cost, areas, _posture(path[-1])[1])
        else:
            yield Route(cost, path, None)


def _drilled(war: War, steps: Exits) -> Exits:
    """Rule 5.2: heavy infantry goes from posture to posture, each an area and a facing."""
    movement = war.rules.movement

    def exits(posture: str) -> Iterator[tuple[str, int]]:
        area, facing = _posture(posture)
        behind = shifted(area, COMPASS[facing], -1)
        for to, cost in steps(area):
            if is_ahead(area, facing, to):
                yield f"{to} {facing}", cost
            elif to == behind:
                yield f"{to} {facing}", cost * movement.backwards
        yield from ((f"{area} {other}", movement.turn) for other in FACINGS if other != facing)

    return exits


def _posture(text: str) -> tuple[Area, Facing]:
    area, facing = text.split()
    return area, cast(Facing, facing)
