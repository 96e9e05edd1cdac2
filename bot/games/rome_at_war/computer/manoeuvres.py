"""How the computer moves a formation, and where it posts the leader."""

from collections.abc import Iterator
from contextlib import suppress

from bot.engine.refusals import Illegal
from bot.engine.sides import enemy_of
from bot.engine.steps import Order
from bot.games.rome_at_war import movement, orders
from bot.games.rome_at_war.computer import aims, lines
from bot.games.rome_at_war.computer.ground import Survey
from bot.games.rome_at_war.grid import Area, distance
from bot.games.rome_at_war.pieces import Leader, Unit
from bot.games.rome_at_war.war import War

# All in steps.
_UNIT_IN_COMMAND = 0.5
_RALLY = 0.7
_TACTICAL_POINT = 0.3
_RISK_TO_A_LEADER = 0.2
_RISK_TO_A_COMMANDER = 0.9


def manoeuvre(survey: Survey, formation: str) -> Iterator[Order]:
    war = survey.war
    yield from leave(war, formation)
    yield from lines.relieve(survey, formation)
    units = [unit for unit in war.troops(formation) if unit.name not in war.activity.moved]
    line = lines.line_of(survey, units)
    others = [unit for unit in units if unit not in line]
    # Skirmishers go last, to shelter with the line. Others clear its way.
    skirmishers = [unit for unit in others if line and unit.kind == "light infantry"]
    yield from _one_by_one(survey, formation, [u for u in others if u not in skirmishers])
    if line and (ways := lines.ways_forward(war, line)):
        yield from lines.advance(survey, line, ways)
    else:
        yield from _one_by_one(survey, formation, line)
    yield from _one_by_one(survey, formation, skirmishers)
    leader = war.leader(formation)
    if leader and leader.escort and leader.area and leader.name not in war.activity.moved:
        yield from _post(survey, leader, leader.area)


def leave(war: War, formation: str) -> Iterator[Order]:
    """Every unit goes that can score by leaving the field."""
    if aims.way_out(war, war.activity.side):
        with suppress(Illegal):
            movement.leave(war, movement.plan(war, order := orders.Exit((formation,))))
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
