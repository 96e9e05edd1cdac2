"""The chances that prompts quote, and that doctrines and the computer go by."""

from collections.abc import Iterable
from math import exp, log
from typing import NamedTuple

from bot.games.hannibal import melee
from bot.games.hannibal.areas import Side
from bot.games.hannibal.data import Battle
from bot.games.hannibal.position import Leader, Unit, enemy_of
from bot.games.hannibal.war import War

# A battle has no closed form. These fit the curve to battles fought with the usual deployments.
_FLANKING = 0.8
_SHARPNESS = 1.0
_GROWTH = 0.4
_TIE = 0.5


class Might(NamedTuple):
    """A force, reduced to what decides a battle."""

    units: int = 0
    cavalry: int = 0
    fire: float = 0
    """The hits that it scores in a round."""
    stamina: float = 0
    """The hits that it would take to drive off every unit."""
    factor: int = 0

    def plus(self, other: "Might") -> "Might":
        return Might(
            self.units + other.units,
            self.cavalry + other.cavalry,
            self.fire + other.fire,
            self.stamina + other.stamina,
            max(self.factor, other.factor),
        )


def might(rules: Battle, units: Iterable[Unit], leader: Leader | None = None) -> Might:
    number, cavalry, fire, stamina = 0, 0, 0.0, 0.0
    for unit in units:
        number += 1
        cavalry += unit.kind == "cavalry"
        fire += (7 - melee.needs(rules, unit)) / 6
        stamina += 6 / max(1, rules.stands_on - 1 - rules.steadiness[unit.grade])
    return Might(number, cavalry, fire, stamina, leader.factor if leader else 0)


def might_at(war: War, side: Side, area: str) -> Might:
    """Of its units in the field."""
    units = war.units(side, area, "field")
    return might(war.rules.battle, units, war.commander(side, area, "field"))


def battle(attacker: Might, defender: Might) -> float:
    """About how often the attacker wins."""
    if not (attacker.units and defender.units):
        return float(attacker.units > 0)
    ratio = _power(attacker, defender) / _power(defender, attacker)
    size = min(attacker.units, defender.units)
    edge = log(ratio) * _SHARPNESS * size**_GROWTH - _TIE / size**0.5
    return 1 / (1 + exp(-edge))


def battle_at(war: War, attacker: Side, area: str) -> float:
    return battle(might_at(war, attacker, area), might_at(war, enemy_of(attacker), area))


def outrolls(lead: int) -> float:
    """How often a die, with so much added, beats another outright."""
    return sum(min(6, max(0, face + lead - 1)) for face in range(1, 7)) / 36


def percent(chance: float) -> int:
    return round(100 * chance)


def _power(ours: Might, theirs: Might) -> float:
    flankers = max(0, min(ours.cavalry, ours.units - 1) - theirs.cavalry)
    fire = ours.fire * (1 + _FLANKING * flankers / ours.units)
    return (fire + max(0, ours.factor - theirs.factor) / 3) * ours.stamina
