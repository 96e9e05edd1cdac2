"""Quick estimates of a fight, for the computer to weigh many orders by. `chances` has true ones.

Doctrines in the first edition go by `might` and `battle`, so those must not change.
"""

from collections.abc import Iterable
from functools import lru_cache
from math import comb, exp, log
from typing import NamedTuple

from bot.engine.sides import Side
from bot.games.hannibal import melee
from bot.games.hannibal.data import Battle, Rules, Sieges
from bot.games.hannibal.position import Leader, Unit
from bot.games.hannibal.war import War

# A battle has no closed form. These fit the curve to battles fought with the usual deployments.
_FLANKING = 0.35
_SHARPNESS = 1.05
_GROWTH = 0.48
_TIE = 1.1
_SPREAD = 1.15
"""Hits that are spread evenly waste fewer than hits that fall at random."""
_NEGLIGIBLE = 0.002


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


class Defenders(NamedTuple):
    """A city's garrison and militia."""

    might: Might
    hardiness: float
    """The hits that it would take to destroy them all, were the whole fortress to count."""
    fortress: int


class Storming(NamedTuple):
    falls: float
    kills: float
    losses: float
    assaults: float
    """The number that would be made, on average."""


def defenders(rules: Rules, garrison: list[Unit], leader: Leader | None, walls: int) -> Defenders:
    """The garrison must include its militia."""
    bonuses = (rules.battle.steadiness[unit.grade] + walls for unit in garrison)
    hardiness = sum(6 / min(6, max(1, rules.battle.stands_on - 1 - bonus)) for bonus in bonuses)
    return Defenders(might(rules.battle, garrison, leader), hardiness, walls)


def storming(rules: Rules, ours: Might, theirs: Defenders, assaults: int) -> Storming:
    """What up to so many assaults would do."""
    if ours.units <= theirs.might.units or assaults <= 0:
        return Storming(0, 0, 0, 0)
    if not theirs.might.units:
        return Storming(1, 0, 0, 1)
    return _storming(
        rules.sieges,
        rules.battle.frontage,
        ours.units,
        round(ours.fire / ours.units, 2),
        ours.factor - theirs.might.factor,
        theirs.might.units,
        round(theirs.might.fire / theirs.might.units, 2),
        round(theirs.might.units / theirs.hardiness, 2),
        theirs.fortress,
        assaults,
    )


@lru_cache(maxsize=20_000)
def _storming(
    rules: Sieges,
    frontage: int,
    units: int,
    fire: float,
    lead: int,
    garrison: int,
    fire_back: float,
    frailty: float,
    fortress: int,
    assaults: int,
) -> Storming:
    """Follows the chance of each number of defenders, taking them all as alike."""
    chances, taken, made = [0.0] * garrison + [1.0], 0.0, 0.0
    for _ in range(assaults):
        made += 1 - chances[0]
        able, after = max(0.0, units - taken / 2), [chances[0]] + [0.0] * garrison
        for left in (n for n in range(1, garrison + 1) if chances[n] > _NEGLIGIBLE):
            fighting = able if rules.open_front else min(able, frontage * left)
            hits, walls = fighting * fire + max(0, lead) / 3, rules.manned(fortress, left)
            dies = 1 - exp(-_SPREAD * hits * (frailty + (fortress - walls) / 6) / left)
            for dead in range(left + 1):
                share = comb(left, dead) * dies**dead * (1 - dies) ** (left - dead)
                after[left - dead] += chances[left] * share
            back = min(left, frontage * units) * fire_back + max(0, -lead) / 3
            taken += chances[left] * (back + rules.wall_dice * walls / 2)
        chances = after
    kills = sum((garrison - left) * chance for left, chance in enumerate(chances))
    return Storming(chances[0], kills, taken * (2 + rules.exposure) / 6, made)


def outrolls(lead: int) -> float:
    """How often a die, with so much added, beats another outright."""
    return sum(min(6, max(0, face + lead - 1)) for face in range(1, 7)) / 36


def percent(chance: float) -> int:
    return round(100 * chance)


def _power(ours: Might, theirs: Might) -> float:
    flankers = max(0, min(ours.cavalry, ours.units - 1) - theirs.cavalry)
    fire = ours.fire * (1 + _FLANKING * flankers / ours.units)
    return (fire + max(0, ours.factor - theirs.factor) / 3) * ours.stamina
