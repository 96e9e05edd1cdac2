"""The computer's choice of charges, assaults and shots."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from bot.games.rome_at_war import assaults, attacks, charges, limits, orders
from bot.games.rome_at_war.computer.worth import worth
from bot.games.rome_at_war.grid import Area
from bot.games.rome_at_war.pieces import Unit, names_of
from bot.games.rome_at_war.position import Onset
from bot.games.rome_at_war.war import War

_WORTH_A_CHARGE = 0.25
_ALREADY_CHARGED = 0.6
"""A second charge may find its target gone."""

Aim = tuple[Area, bool]
"""A target, and whether it is shot at."""


def free_to_attack(war: War, units: list[Unit]) -> list[Unit]:
    barred = {*war.activity.attacked, *war.activity.stragglers}
    return [unit for unit in units if unit.name not in barred]


def charge(war: War, units: list[Unit]) -> Iterator[tuple[orders.Charge, float]]:
    """The best charge, again and again, while one is better than a plain assault."""
    while options := list(_charges(war, units)):
        value, order = max(options, key=lambda option: option[0])
        if value < _WORTH_A_CHARGE:
            return
        attacks.declare(war, order)
        yield order, value


def _charges(war: War, units: list[Unit]) -> Iterator[tuple[float, orders.Charge]]:
    charged = [attack.target for attack in war.activity.attacks]
    for unit in free_to_attack(war, units):
        for target in charges.targets(war, unit) if war.arm(unit).charge_range else ():
            for path in charges.runs(war, unit, target, [])[:1]:
                there, foes = [replace(unit, area=path[-1])], war.field.at(target)
                value = worth(war, "charge", there, foes)
                allowed = target in charged or not limits.shortfall(war, "charge", there, target)
                if allowed and value > worth(war, "assault", there, foes):
                    value *= _ALREADY_CHARGED ** charged.count(target)
                    yield value, orders.Charge((unit.name,), target)


def assault(war: War, units: list[Unit], boldness: float) -> list[tuple[orders.Offensive, float]]:
    """Everyone takes the obvious target, and then each in turn changes to whatever adds most."""
    choices = {unit: aims for unit in free_to_attack(war, units) if (aims := _aims(war, unit))}
    plan: dict[Unit, Aim | None] = {unit: aims[0] for unit, aims in choices.items()}

    def value(aim: Aim | None) -> float:
        party = [unit for unit, its in plan.items() if its == aim]
        if not aim or not party:
            return 0
        kind: Onset = "shot" if aim[1] else "assault"
        if limits.shortfall(war, kind, party, aim[0]):
            return 0
        return worth(war, kind, party, war.field.at(aim[0])) + boldness

    def gain(unit: Unit, aim: Aim | None) -> float:
        plan[unit] = None
        without = value(aim)
        plan[unit] = aim
        return value(aim) - without

    for unit in sorted(choices, key=lambda unit: unit.strength):
        plan[unit] = max([*choices[unit], None], key=partial(gain, unit))
    found: list[tuple[orders.Offensive, float]] = []
    for aim in dict.fromkeys(filter(None, plan.values())):
        who = names_of(unit for unit in war.army(war.activity.side) if plan.get(unit) == aim)
        if (total := value(aim)) > 0:
            found.append(
                ((orders.Shoot if aim[1] else orders.Assault)(who, aim[0]), total - boldness)
            )
    return found


def _aims(war: War, unit: Unit) -> list[Aim]:
    manners = (False, True) if war.arm(unit).light else (False,)
    return [(area, shot) for area in assaults.targets(war, unit) for shot in manners]
