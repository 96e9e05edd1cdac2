"""Rules 7.2, 8.4 and 9.4: giving ground, and taking it."""

from collections.abc import Iterable, Sequence
from typing import Literal

from bot.games.rome_at_war.events import Displaced, Stride
from bot.games.rome_at_war.grid import COMPASS, Area, distance, offset
from bot.games.rome_at_war.pieces import Unit, largest_first
from bot.games.rome_at_war.war import War

How = Literal["withdraw", "retreat", "follow", "fall back"]


def outruns(war: War, unit: Unit, attackers: Iterable[Unit]) -> bool:
    """Rule 7.2: at equal Move, light is faster than heavy."""
    arm = war.arm(unit)
    return all((arm.move, arm.light) > (war.arm(a).move, war.arm(a).light) for a in attackers)


def refuges(war: War, unit: Unit, attackers: Sequence[Unit]) -> list[Area]:
    """Where it could give ground to. Best is away from the enemy, then straight back."""
    field, (east, south) = war.field, COMPASS[war.data.forward(unit.formation)]
    threats = {attacker.area for attacker in attackers}
    contact = field.contact(unit.side)

    def merit(area: Area) -> tuple[bool, int, int]:
        across, down = offset(unit.area, area)
        return area in contact, across * east + down * south, abs(across) + abs(down)

    return sorted(
        (
            area
            for area in field.ways(unit.side, unit.area)
            if all(distance(area, threat) > 1 for threat in threats) and war.has_room(area, unit)
        ),
        key=merit,
    )


def refuge(war: War, unit: Unit, attackers: Sequence[Unit]) -> Area | None:
    """The one that its owner asked for, or else the best."""
    areas, wish = refuges(war, unit, attackers), war.activity.reactions.refuges.get(unit.name)
    return wish if wish in areas else next(iter(areas), None)


def give_ground(war: War, how: How, units: list[Unit], attackers: list[Unit]) -> list[Unit]:
    """Each goes to its refuge. Gives those that found one."""
    strides, gone = [], []
    for unit in largest_first(units):
        if area := refuge(war, unit, attackers):
            strides.append(_shift(war, unit, area, how))
            gone.append(unit)
    if gone:
        war.record(Displaced(gone[0].side, how, strides))
    return gone


def step_to(war: War, how: How, places: dict[Unit, Area]) -> list[Unit]:
    """Largest first, as far as stacking allows. Gives those that went."""
    strides, gone = [], []
    for unit in largest_first(places):
        adjacent = places[unit] in war.field.ways(unit.side, unit.area)
        if unit.steps and adjacent and war.has_room(places[unit], unit):
            strides.append(_shift(war, unit, places[unit], how))
            gone.append(unit)
    if gone:
        war.record(Displaced(gone[0].side, how, strides))
    return gone


def _shift(war: War, unit: Unit, to: Area, how: How) -> Stride:
    if how != "fall back":
        war.mark(unit.side, "march" if how == "follow" else "retreat", unit.area, to)
    war.position.put(unit, to)
    return Stride(unit.name, to)
