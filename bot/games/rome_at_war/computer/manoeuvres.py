"""How the computer moves a formation, and where it posts the leader."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import permutations

from bot.engine.refusals import Illegal
from bot.engine.steps import Order
from bot.games.rome_at_war import movement, orders
from bot.games.rome_at_war.computer import aims
from bot.games.rome_at_war.computer.ground import Survey
from bot.games.rome_at_war.grid import COMPASS, Area, distance, offset, shifted
from bot.games.rome_at_war.pieces import Leader, Unit, enemy_of
from bot.games.rome_at_war.war import War

# All in steps.
_FRESHER = 2
_UNIT_IN_COMMAND = 0.5
_RALLY = 0.7
_TACTICAL_POINT = 0.3
_RISK_TO_A_LEADER = 0.2
_RISK_TO_A_COMMANDER = 0.9


def gap(war: War, unit: Unit) -> int:
    """How far it is from the nearest enemy."""
    foes = (area for area, side in war.field.holder.items() if side != unit.side)
    return min((distance(unit.area, area) for area in foes), default=0)


def is_in_reserve(war: War, unit: Unit) -> bool:
    """Whether another formation's heavy infantry stands in line directly before it."""
    ahead = unit.facing and shifted(unit.area, COMPASS[unit.facing])
    return any(
        other.facing == unit.facing
        and other.side == unit.side
        and other.formation != unit.formation
        for other in war.field.at(ahead or "")
    )


def manoeuvre(survey: Survey, formation: str) -> Iterator[Order]:
    war = survey.war
    if aims.way_out(war, survey.side):
        with suppress(Illegal):
            movement.leave(war, movement.plan(war, order := orders.Exit((formation,))))
            yield order
    yield from _relieve(survey, formation)
    units = [unit for unit in war.troops(formation) if unit.name not in war.activity.moved]
    if units and all(_is_on_the_march(survey, unit) for unit in units):
        yield from _in_line(survey, formation, units)
    else:
        yield from _one_by_one(survey, formation, units)
    if (leader := war.leader(formation)) and leader.escort and leader.area:
        yield from _post(survey, leader, leader.area)


def _relieve(survey: Survey, formation: str) -> Iterator[Order]:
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


def _is_on_the_march(survey: Survey, unit: Unit) -> bool:
    """Whether it is on foot, well short of the enemy, and has him straight ahead."""
    war = survey.war
    east, south = COMPASS[war.data.forward(unit.formation)]
    across, down = offset(unit.area, aims.heading(war, unit, aims.quarry(war, unit)))
    ahead = across * east + down * south >= abs(across * south + down * east) + 2
    return ahead and not unit.is_cavalry and unit.name not in survey.posts and gap(war, unit) > 4


def _in_line(survey: Survey, formation: str, units: list[Unit]) -> Iterator[Order]:
    """It advances as it stands, or waits for the line in front to do so."""
    war, order = survey.war, orders.Advance((formation,))
    if any(is_in_reserve(war, unit) for unit in units):
        return
    try:
        movement.carry_out(war, movement.plan(war, order))
    except Illegal as refusal:
        if refusal.reason != "no_room":
            yield from _one_by_one(survey, formation, units)
    else:
        yield order


def _one_by_one(survey: Survey, formation: str, units: list[Unit]) -> Iterator[Order]:
    """The front goes first, to make room, and infantry before the horse that will flank for it."""
    war, leader = survey.war, survey.war.leader(formation)
    units.sort(key=lambda unit: (unit.is_cavalry, distance(unit.area, aims.quarry(war, unit))))
    survey.waiting = list(units)
    escort = next((unit for unit in units if leader and unit.name == leader.escort), None)
    anchor = leader.area if leader else None
    if escort:
        anchor = survey.best_route(escort, None, crowding=False).end
    for unit in units:
        survey.waiting.remove(unit)
        route = survey.best_route(unit, anchor)
        if route.cost:
            turned = route.facing != unit.facing
            movement.carry_out(war, {unit: route})
            if route.path[1:]:
                yield orders.Move(
                    (unit.name,), to=route.end, facing=route.facing if turned else None
                )
            elif route.facing:
                yield orders.Face((unit.name,), facing=route.facing)
        if unit.name not in war.activity.stragglers:
            survey.settled.append(unit)


def _post(survey: Survey, leader: Leader, area: Area) -> Iterator[Order]:
    """In range of his troops, where he can fight or rally. An army commander stays safer."""
    war, troops = survey.war, survey.war.troops(leader.name)
    contact, foes = war.field.contact(leader.side), war.army(enemy_of(leader.side))
    commands = not war.data.formations[leader.name].under
    risk = _RISK_TO_A_COMMANDER if commands else _RISK_TO_A_LEADER

    def merit(unit: Unit) -> float:
        led = sum(distance(unit.area, each.area) <= leader.ratings.range for each in troops)
        value = _UNIT_IN_COMMAND * led + 0.05 * (unit.name == leader.escort)
        if unit.area in contact:
            return value + _TACTICAL_POINT * leader.ratings.tactical - risk * (1 + 1 / unit.steps)
        exposed = sum(distance(foe.area, unit.area) <= war.arm(foe).move for foe in foes)
        return value + _RALLY * (unit.steps < unit.full_steps) - risk * min(exposed, 4) / 8

    near = [unit for unit in troops if distance(area, unit.area) <= war.rules.movement.leader]
    if near and (best := max(near, key=merit)).name != leader.escort:
        movement.attach(war, order := orders.Attach((leader.name,), to=best.name))
        yield order
