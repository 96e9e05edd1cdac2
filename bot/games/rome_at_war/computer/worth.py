"""What an attack is worth: the steps that it should destroy, less those that it should cost."""

from collections.abc import Sequence
from functools import lru_cache

from bot.games.rome_at_war import odds, responses, retreats
from bot.games.rome_at_war.events import Hand
from bot.games.rome_at_war.pieces import Unit, names_of
from bot.games.rome_at_war.position import Onset
from bot.games.rome_at_war.war import War

_PURSUIT = 1.15
"""What a retreat and a pursuit add to a charge that strikes home."""
_A_COMMANDER = 1.5
_AN_IRREPLACEABLE_COMMANDER = 2.2


def worth(
    war: War, kind: Onset, attackers: Sequence[Unit], defenders: Sequence[Unit], share: float = 1
) -> float:
    """Against the defender's best reaction. `share` is of his blows, if others will join in."""
    if not attackers:
        return 0
    if kind == "assault":
        defenders = responses.faced_about(war, defenders, attackers)
    value = _once_it_goes_in(war, kind, attackers, defenders, share)
    if share < 1 or not odds.is_daring(war, kind, attackers, defenders):
        return value
    balks = fails(odds.nerve(war, attackers))
    return (1 - balks) * value - balks * stake(war, attackers)


def _once_it_goes_in(
    war: War, kind: Onset, attackers: Sequence[Unit], defenders: Sequence[Unit], share: float
) -> float:
    prospect = odds.prospect(war, kind, attackers, defenders)
    breaks = 0 if kind == "shot" else fails(prospect.morale)
    theirs = sum(unit.steps for unit in defenders)
    ours = sum(unit.steps for unit in attackers if unit.area == prospect.foe)
    taken = _losses(_dice(prospect.defenders), 0, ours) * share
    prize, cost = stake(war, defenders), taken * stake(war, attackers)
    value = prize * _losses(_dice(prospect.attackers), breaks, theirs) - cost
    if kind == "charge":
        left = 1 - taken / sum(unit.steps for unit in attackers)
        value = prize * _losses(_dice(prospect.attackers, left * _PURSUIT), breaks, theirs) - cost
        if any(war.arm(unit).charge_range for unit in defenders):
            melee = _once_it_goes_in(war, "assault", attackers, defenders, share)
            value = min(value, (1 - breaks) * melee + breaks * value)
    if kind != "shot" and all(_can_slip(war, unit, attackers) for unit in defenders):
        value = min(value, breaks * (1 + value))
    return value


def stake(war: War, units: Sequence[Unit]) -> float:
    """What a step of these units is worth, since its loss may kill an army commander with them."""
    names = names_of(units)
    for leader in war.position.leaders:
        formation = war.data.formations[leader.name]
        if leader.escort in names and not formation.under and not leader.successor:
            return _AN_IRREPLACEABLE_COMMANDER if formation.irreplaceable else _A_COMMANDER
    return 1


def fails(morale: int) -> float:
    """The chance of failing a morale check."""
    return max(0, odds.SIDES_OF_A_DIE - max(0, morale)) / odds.SIDES_OF_A_DIE


def _can_slip(war: War, unit: Unit, attackers: Sequence[Unit]) -> bool:
    return retreats.outruns(war, unit, attackers) and bool(retreats.refuges(war, unit, attackers))


def _dice(hands: list[Hand], scale: float = 1) -> tuple[tuple[int, float], ...]:
    return tuple((round(hand.dice * scale), odds.chance(hand)) for hand in hands)


@lru_cache(maxsize=4096)
def _losses(dice: tuple[tuple[int, float], ...], breaks: float, steps: int) -> float:
    """The mean loss to a morale check and these dice, of a stack with so many steps."""
    return sum(lost * chance for lost, chance in enumerate(spread(dice, breaks, steps)))


def spread(dice: tuple[tuple[int, float], ...], breaks: float, steps: int) -> list[float]:
    """The chance of each such loss, from none to all. `dice` are counts, and chances of a hit."""
    chances = [1.0] + [0.0] * steps
    for chance in (breaks, *(each for count, each in dice for _ in range(count))):
        for lost in range(steps, 0, -1):
            moved = chances[lost - 1] * chance
            chances[lost] += moved
            chances[lost - 1] -= moved
    return chances
