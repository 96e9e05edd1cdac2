"""How the computer keeps its infantry in line until it meets the enemy, and relieves it then."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import permutations, product

from bot.engine.refusals import Illegal
from bot.engine.steps import Order
from bot.games.rome_at_war import movement, orders
from bot.games.rome_at_war.computer import aims
from bot.games.rome_at_war.computer.ground import Site, Survey
from bot.games.rome_at_war.grid import COMPASS, distance, is_ahead, shifted
from bot.games.rome_at_war.pieces import Unit
from bot.games.rome_at_war.war import War

_FRESHER = 2
"""The steps by which a relief must be the stronger."""
_OBLIQUE = 0.08
"""The steps that a unit must gain for each area by which its line drifts to a flank."""
_FAR = 4
"""Beyond this many areas from the enemy, skirmishers keep station with their line."""

Ways = dict[orders.Advance, movement.March]


def gap(war: War, unit: Unit) -> int:
    """How far it is from the nearest enemy."""
    foes = (area for area, side in war.field.holder.items() if side != unit.side)
    return min((distance(unit.area, area) for area in foes), default=0)


def is_in_reserve(war: War, unit: Unit) -> bool:
    """Whether another formation's heavy infantry stands in line directly before it."""
    ahead = unit.facing and shifted(unit.area, COMPASS[unit.facing])
    return any(
        (other.side, other.facing) == (unit.side, unit.facing) and other.formation != unit.formation
        for other in war.field.at(ahead or "")
    )


def line_of(survey: Survey, units: list[Unit]) -> list[Unit]:
    """Those that move as one: heavy infantry that is not yet engaged, and has its goal ahead."""
    war = survey.war

    def is_marching(unit: Unit) -> bool:
        forward = war.data.forward(unit.formation)
        goal = aims.heading(war, unit, aims.quarry(war, unit))
        free = unit.name not in survey.posts and war.in_command(unit) and gap(war, unit) > 1
        return free and unit.facing in (forward, None) and is_ahead(unit.area, forward, goal)

    heavy = [unit for unit in units if unit.facing]
    if len(heavy) < 2 or not all(map(is_marching, heavy)):
        return []
    far = all(is_marching(u) and not u.is_cavalry and gap(war, u) > _FAR for u in units)
    return units if far else heavy


def ways_forward(war: War, line: list[Unit]) -> Ways:
    formation, ways = line[0].formation, Ways()
    forward = war.data.forward(formation)
    # A line is all of a formation that has yet to move, or all such of its heavy infantry.
    free = [unit for unit in war.troops(formation) if movement.is_free(war, unit)]
    who = (formation,) if len(line) == len(free) else war.titles(line)
    slants = [point for point in COMPASS if forward in point and point != forward]
    for direction, areas in product((None, *slants), (1, 2)):
        with suppress(Illegal):
            order = orders.Advance(who, areas, direction)
            ways[order] = movement.plan(war, order)
    return ways


def advance(survey: Survey, line: list[Unit], ways: Ways) -> Iterator[Order]:
    """By the way that suits its units best, unless they do better to stand."""
    war = survey.war
    sites = {unit: Site(survey, unit, None) for unit in line}

    def merit(order: orders.Advance | None) -> float:
        ends = {unit: ways[order][unit].end if order else unit.area for unit in line}
        drift = _OBLIQUE * len(line) * (order.areas or 0) if order and order.direction else 0
        return sum(sites[unit].value(end, unit.facing) for unit, end in ends.items()) - drift

    waits = any(is_in_reserve(war, unit) and gap(war, unit) > _FAR for unit in line)
    if not waits and (order := max([*ways, None], key=merit)):
        movement.carry_out(war, ways[order])
        yield order
    survey.settled += line


def relieve(survey: Survey, formation: str) -> Iterator[Order]:
    """Fresh infantry takes the place of a worn unit in the line before it (5.5)."""
    war = survey.war
    heavy = [u for name in (formation, *war.activity.active) for u in war.troops(name) if u.facing]
    for worn, fresh in permutations(dict.fromkeys(heavy), 2):
        near = distance(worn.area, fresh.area) == 1 and fresh.steps >= worn.steps + _FRESHER
        if near and gap(war, worn) == 1 < gap(war, fresh):
            with suppress(Illegal):
                order = orders.Swap((worn.name, fresh.name))
                movement.carry_out(war, movement.plan(war, order))
                survey.settled.append(fresh)
                yield order
