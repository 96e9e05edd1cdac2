"""The first step of an order: a formation, a body of troops or a unit."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from bot.engine.choices import Choice
from bot.games.rome_at_war import movement
from bot.games.rome_at_war.orders import Who
from bot.games.rome_at_war.pieces import Unit
from bot.games.rome_at_war.war import War

Deeds = Callable[[Who], Iterable[Choice]]
"""Gives the complete orders that are open to some pieces."""


def of_formation(
    war: War, leader: str, bodies: Iterable[Who], deeds: Deeds, can_act: Callable[[Who], bool]
) -> Iterator[Choice]:
    """The whole formation, then the given bodies of its troops, then each unit, if they can act."""
    units = war.troops(leader)
    if units and can_act((leader,)):
        facts = {"leader": leader, "units": len(units)}
        then, place = partial(deeds, (leader,)), movement.guide_of(war, units, (leader,)).area
        yield Choice(leader, "formation", facts, then=then, group=leader, place=place, piece=leader)
    for who in filter(can_act, bodies):
        members = [unit for title in who for unit in war.troops(title)]
        facts = {"titles": who, "units": len(members)}
        then = partial(deeds, who)
        yield Choice(" ".join(who), "body", facts, then=then, group=leader, place=members[0].area)
    for unit in units:
        if can_act(who := (unit.name,)):
            yield of_unit(unit, partial(deeds, who), group=leader)


def of_unit(
    unit: Unit, then: Callable[[], Iterable[Choice]], group: str = "", heading: str = ""
) -> Choice:
    facts = {
        "name": unit.name,
        "area": unit.area,
        "kind": unit.kind,
        "strength": unit.strength,
        "steps": unit.steps,
    }
    return Choice(unit.name, "unit", facts, False, then, group, unit.area, unit.name, heading)


def bodies_among(war: War, units: list[Unit]) -> list[Who]:
    """The parts of a formation that are worth an order of their own.

    They are each body of troops, and all the heavy infantry together, if that is several units
    and not all of them.
    """
    parts = [(title,) for title in war.titles(units)]
    heavy = war.titles(unit for unit in units if unit.facing)

    def size(who: Who) -> int:
        return sum(unit in units for title in who for unit in war.troops(title))

    return [who for who in dict.fromkeys([*parts, heavy]) if 1 < size(who) < len(units)]
