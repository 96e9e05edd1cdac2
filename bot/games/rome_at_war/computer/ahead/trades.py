"""What an attack gains on average, in steps, from a summary of those who make and meet it.

Unlike `worth`, it counts the dice that a failed morale check takes from the defenders, and each
leader's own chance of death. It looks at no position, so its answers can be remembered.
Dice are counted in sixths of a hit: a die that hits on 5 or 6 counts as two.
"""

from functools import lru_cache
from typing import NamedTuple

from bot.games.rome_at_war.computer.worth import spread
from bot.games.rome_at_war.odds import SIDES_OF_A_DIE

_PURSUIT = 1.25
"""What a retreat and a pursuit add to a charge that strikes home."""
_FINDS_A_REFUGE = 0.85

Speed = tuple[int, bool]


class Defence(NamedTuple):
    """The units in one area."""

    steps: int
    strength: int
    dice: int
    flanked_dice: int
    standing_dice: int
    """Against a charge that they do not meet with a counter-charge."""
    holds: float
    """The chance of passing a morale check."""
    leader: float
    """What the leaders there are worth."""
    speed: Speed
    can_counter_charge: bool


class Blow(NamedTuple):
    """One unit's part in an attack on one area."""

    name: str
    strength: int
    dares: float
    """The chance that an attack which it leads goes in, if it must check its morale (6.7)."""
    dice: int
    flank_dice: int
    """If it can reach a flank, and otherwise 0."""
    multiplier: int
    """Of its dice if it can charge, and otherwise 0."""
    steps: int
    leader: float
    speed: Speed
    exposure: int
    """By how much the defenders' dice count against it: 2 where they add 1."""


class Trade(NamedTuple):
    gain: float
    toll: float
    """The steps that the defenders lose, which is a part of the gain."""


NO_TRADE = Trade(0, 0)


@lru_cache(maxsize=8192)
def assault(defence: Defence, party: tuple[Blow, ...], pinned: bool, hopeless: int) -> Trade:
    """`pinned` infantry cannot turn to face it (7.3). `hopeless` is the percentage of rule 6.6."""
    flanking = sum(blow.flank_dice > 0 for blow in party)
    if flanking == len(party) and not pinned:
        # Unless one of them holds its front, it will turn.
        party, flanking = (*party[:-1], party[-1]._replace(flank_dice=0)), flanking - 1
    ours = sum(blow.flank_dice or blow.dice for blow in party)
    theirs = (defence.flanked_dice if flanking else defence.dice) * _victim(party).exposure
    if 100 * ours <= hopeless * theirs:
        return NO_TRADE
    steady, shaken = (_exchange(defence, party, ours, theirs, lost) for lost in (0, 1))
    return _after_the_checks(defence, party, steady, shaken)


@lru_cache(maxsize=8192)
def charge(defence: Defence, party: tuple[Blow, ...], hopeless: int) -> Trade:
    """Rules 7.4 and 8.3: the defenders strike first, or counter-charge if that suits them."""
    exposure, flanks = _victim(party).exposure, any(blow.flank_dice for blow in party)
    shock = sum((blow.flank_dice or blow.dice) * blow.multiplier for blow in party)
    theirs = (defence.flanked_dice if flanks else defence.standing_dice) * exposure
    if 100 * shock <= hopeless * theirs:
        return NO_TRADE
    left = 1 - _losses(theirs, _victim(party).steps)[0] / sum(blow.steps for blow in party)

    def met(lost: int) -> Trade:
        stood = _exchange(defence, party, round(shock * left * _PURSUIT), theirs, lost)
        if not defence.can_counter_charge:
            return stood
        ours = sum(blow.dice for blow in party)
        melee = _exchange(defence, party, ours, defence.dice * exposure, lost)
        return _either(defence.holds, min(melee, stood), stood)

    return _after_the_checks(defence, party, met(0), met(1))


def _victim(party: tuple[Blow, ...]) -> Blow:
    """Rule 7.5: the attacker whom the defenders will fight."""
    return max(party, key=lambda blow: (blow.exposure, -blow.steps, blow.leader))


def _after_the_checks(
    defence: Defence, party: tuple[Blow, ...], steady: Trade, shaken: Trade
) -> Trade:
    if steady.gain > 0 and all(defence.speed > blow.speed for blow in party):
        steady = _either(_FINDS_A_REFUGE, NO_TRADE, steady)
    trade = _either(defence.holds, steady, shaken)
    if sum(b.strength for b in party) > defence.strength or any(b.flank_dice for b in party):
        return trade
    first = max(party, key=lambda blow: blow.strength)
    return _either(first.dares, trade, Trade(-1 - first.leader / SIDES_OF_A_DIE, 0))


def _either(chance: float, one: Trade, other: Trade) -> Trade:
    return Trade(*(chance * a + (1 - chance) * b for a, b in zip(one, other, strict=True)))


def _exchange(
    defence: Defence, party: tuple[Blow, ...], ours: int, theirs: int, lost: int
) -> Trade:
    """Both sides roll, when the morale check has already cost the defenders `lost` steps."""
    victim, steps = _victim(party), defence.steps - lost
    toll, hurt, wiped_out = _losses(ours, steps)
    cost, we_are_hurt, we_are_wiped_out = _losses(theirs * steps // defence.steps, victim.steps)
    # Rule 11.1: one face of the die kills a leader whose area is hurt, and two if it is wiped out.
    heads = defence.leader * (max(lost, hurt) + wiped_out)
    heads -= victim.leader * (we_are_hurt + we_are_wiped_out)
    return Trade(lost + toll - cost + heads / SIDES_OF_A_DIE, lost + toll)


@lru_cache(maxsize=1024)
def _losses(dice: int, steps: int) -> tuple[float, float, float]:
    """The mean loss of so many steps to these dice, and the chances of any loss and of all."""
    chances = spread(((dice, 1 / SIDES_OF_A_DIE),), 0, steps)
    return sum(n * chance for n, chance in enumerate(chances)), 1 - chances[0], chances[-1]
