"""Some legal orders of every kind, for `options`, buttons and the random player."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from bot.engine.refusals import Illegal
from bot.engine.sides import enemy_of
from bot.engine.steps import Order
from bot.games.rome_at_war import assaults, attacks, charges, command, movement, orders, routes
from bot.games.rome_at_war.grid import COMPASS, FACINGS, distance, is_ahead, nearness, shifted
from bot.games.rome_at_war.pieces import Unit
from bot.games.rome_at_war.war import War


def charge_orders(war: War) -> Iterator[Order]:
    riders = [unit for unit in _units(war) if war.arm(unit).charge_range]
    wanted = [orders.Charge((leader,)) for leader in dict.fromkeys(u.formation for u in riders)]
    for unit in riders:
        wanted += [orders.Charge((unit.name,), area) for area in charges.targets(war, unit)[:2]]
    return _legal(war, wanted if war.activity.phase == "charges" else [])


def assault_orders(war: War) -> Iterator[Order]:
    contact = war.field.contact(war.activity.side)
    engaged = [unit for unit in _units(war) if unit.area in contact]
    wanted: list[Order] = [orders.Assault(), orders.Assault(follow=True)] if engaged else []
    for unit in engaged:
        for area in assaults.targets(war, unit)[:2]:
            wanted += [orders.Assault((unit.name,), area), orders.Shoot((unit.name,), area)]
    return _legal(war, wanted)


def army_orders(war: War) -> Iterator[Order]:
    """A general advance, when the roll allows every formation to act."""
    together = 1 < len(command.available(war)) <= war.activity.allowance
    return _legal(war, [orders.Advance()] if together else [])


def line_orders(war: War) -> Iterator[Order]:
    yield from army_orders(war)
    formations = command.available(war) if war.activity.phase != "assaults" else []
    wanted: list[Order] = [orders.Advance((leader,)) for leader in formations]
    if (way_out := war.data.scenario.armies[war.activity.side].exit) and way_out.points_per_step:
        wanted += [orders.Exit((leader,)) for leader in formations]
    wanted += [orders.Advance((leader,), 1, "back") for leader in formations]
    yield from _legal(war, wanted)


def unit_orders(war: War) -> Iterator[Order]:
    activity = war.activity
    if activity.phase == "assaults":
        return
    units = [unit for unit in _units(war) if unit.name not in activity.moved]
    for unit in units:
        yield from _approach(war, unit)
    for unit in units:
        yield from _legal(war, _drill(war, unit))
    worn = (unit for unit in units if unit.steps < unit.full_steps)
    yield from _legal(war, (orders.Exit((u.name,)) for u in worn if movement.safe_edges(war, u)))
    for name in command.available(war):
        leader = war.leader(name)
        if leader and leader.area and leader.escort and name not in activity.moved:
            others = (unit for unit in war.troops(name) if unit.area != leader.area)
            near = [u for u in others if distance(u.area, leader.area) <= war.rules.movement.leader]
            yield from (orders.Attach((name,), to=unit.name) for unit in near[:1])


def _approach(war: War, unit: Unit) -> Iterator[Order]:
    """A move towards the nearest enemy."""
    foes = [foe.area for foe in war.army(enemy_of(unit.side))]
    if foes and unit.area not in war.field.contact(unit.side):
        goal = min(foes, key=lambda area: nearness(unit.area, area))
        ends = dict.fromkeys(route.end for route in routes.reach(war, unit))
        free = (area for area in sorted(ends, key=lambda area: nearness(area, goal)))
        to = next((area for area in free if war.has_room(area, unit)), unit.area)
        yield from [orders.Move((unit.name,), to=to)] if to != unit.area else []


def _drill(war: War, unit: Unit) -> Iterator[Order]:
    """Heavy infantry in contact may turn on a flanker, or change places with the line behind."""
    if not unit.facing or not (foes := war.field.foes(unit.side, unit.area)):
        return
    for area in filter(unit.is_flanked_from, foes):
        yield orders.Face(
            (unit.name,), facing=next(f for f in FACINGS if is_ahead(unit.area, f, area))
        )
    for rear in war.field.at(shifted(unit.area, COMPASS[unit.facing], -1) or ""):
        yield orders.Swap((unit.name, rear.name))


def _units(war: War) -> list[Unit]:
    return [unit for leader in command.available(war) for unit in war.troops(leader)]


def _legal(war: War, wanted: Iterable[Order]) -> Iterator[Order]:
    for order in wanted:
        with suppress(Illegal):
            if not isinstance(order, orders.Offensive):
                movement.plan(war, order)
            elif any(attacks.shortfall_with(war, each) for each in attacks.plan(war, order)):
                continue
            yield order
