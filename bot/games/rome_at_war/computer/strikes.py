"""The computer's choice of charges, assaults and shots."""

from collections.abc import Collection, Iterator
from functools import partial

from bot.games.rome_at_war import assaults, attacks, charges, limits, odds, orders
from bot.games.rome_at_war.computer.worth import worth
from bot.games.rome_at_war.grid import Area
from bot.games.rome_at_war.pieces import Unit, names_of
from bot.games.rome_at_war.position import Attack, Onset
from bot.games.rome_at_war.war import War

_WORTH_A_CHARGE = 0.25
_ALREADY_CHARGED = 0.6
"""A second charge may find its target gone."""

Aim = tuple[Area, bool]
"""A target, and whether it is shot at."""


def free_to_attack(war: War, units: list[Unit]) -> list[Unit]:
    barred = {*war.activity.attacked, *war.activity.stragglers}
    return [unit for unit in units if unit.name not in barred]


def in_army_order(war: War, names: Collection[str]) -> orders.Who:
    """As the order pad writes them."""
    return names_of(unit for unit in war.position.units if unit.name in names)


def charge(war: War, units: list[Unit]) -> Iterator[tuple[orders.Charge, float]]:
    """The best charge, again and again, while one is better than a plain assault."""
    while options := list(_charges(war, units)):
        value, order = max(options, key=lambda option: option[0])
        if value < _WORTH_A_CHARGE:
            return
        attacks.declare(war, order)
        yield order, value * len(order.who)


def _charges(war: War, units: list[Unit]) -> Iterator[tuple[float, orders.Charge]]:
    """Each with its worth for every rider in it."""
    charged = [attack.target for attack in war.activity.attacks]
    free = names_of(unit for unit in free_to_attack(war, units) if war.arm(unit).charge_range)
    riders = war.units(in_army_order(war, free))
    for unit in riders:
        for target in charges.targets(war, unit):
            if not (there := _party(war, unit, riders, target)):
                continue
            value = worth(war, "charge", there, foes := war.field.at(target))
            allowed = not limits.shortfall(war, "charge", there, target)
            if allowed and value > worth(war, "assault", there, foes):
                value *= _ALREADY_CHARGED ** charged.count(target) / len(there)
                yield value, orders.Charge(names_of(there), target)


def _party(war: War, unit: Unit, riders: list[Unit], target: Area) -> list[Unit]:
    """Copies of it and of as many comrades as it needs (6.7), where their charge would stop."""
    attack, foes = Attack("charge", target, []), war.field.at(target)
    for rider in riders[riders.index(unit) :]:
        if target in charges.targets(war, rider):
            for path in charges.runs(war, rider, target, [attack])[:1]:
                attack.units.append(rider.name)
                attack.paths[rider.name] = path
        there = charges.posted(war, attack)
        if not there or not odds.is_daring(war, "charge", there, foes):
            break
    return there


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
