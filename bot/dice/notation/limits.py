"""Refuses, before any die is drawn, an expression that is too large or could have no answer."""

from collections.abc import Iterator

from msgspec import Struct

from bot.dice.notation.expression import (
    OPERATIONS,
    Again,
    Bracket,
    Chain,
    Expression,
    Keep,
    Negative,
    Number,
    Pool,
)
from bot.dice.refusal import Refusal

MOST_DICE = 1_000
MOST_SIDES = 1_000_000
MOST_TERMS = 2_000
"""Dice, numbers and brackets in all of a command's sums, counting each repeat."""
MOST_RULES = 10
"""Keeps, explosions and rerolls on one handful of dice."""
LARGEST_TOTAL = 10**12


class Reach(Struct, frozen=True):
    """No total falls outside `low` to `high`."""

    low: int
    high: int
    dice: int = 0
    likely_dice: float = 0
    """With the explosions and rerolls that are to be expected."""


def reach(expression: Expression) -> Reach:
    match expression:
        case Pool():
            return _pool(expression)
        case Number(value):
            return _bounded(Reach(value, value))
        case Bracket(inner):
            return reach(inner)
        case Negative(inner):
            return _combine(Reach(0, 0), "−", reach(inner))
        case Chain(first, rest):
            so_far = reach(first)
            for sign, operand in rest:
                so_far = _combine(so_far, sign, reach(operand))
            return so_far


def terms(expression: Expression) -> Iterator[Expression]:
    """Every pool, number and bracket in it."""
    unread = [expression]
    while unread:
        if isinstance(term := unread.pop(), Chain):
            unread += [term.first, *[operand for _, operand in term.rest]]
            continue
        if isinstance(term, Negative | Bracket):
            unread.append(term.inner)
        if not isinstance(term, Negative):
            yield term


def check_pool(pool: Pool) -> None:
    if len(pool.rules) > MOST_RULES:
        raise Refusal("too_many_rules", most=MOST_RULES)
    # `2d6<=7` was meant to test the total. For one plain die, the two are the same.
    several = pool.count > 1 or pool.rules
    if several and pool.hits is not None and pool.die.ways(pool.hits) == len(pool.die.values):
        raise Refusal("always_hits", dice=pool.notation)


def _combine(left: Reach, sign: str, right: Reach) -> Reach:
    if sign == "÷" and right.low <= 0 <= right.high:
        raise Refusal("division_by_zero")
    work = OPERATIONS[sign]
    ends = [work(a, b) for a in (left.low, left.high) for b in (right.low, right.high)]
    dice, likely = left.dice + right.dice, left.likely_dice + right.likely_dice
    return _bounded(Reach(min(ends), max(ends), dice, likely))


def _bounded(found: Reach) -> Reach:
    if max(-found.low, found.high) > LARGEST_TOTAL:
        raise Refusal("total_too_large", most=LARGEST_TOTAL)
    return found


def _pool(pool: Pool) -> Reach:
    die, fewest, most, likely = pool.die, pool.count, pool.count, float(pool.count)
    if not pool.count or not die.values:
        raise Refusal("no_such_dice", dice=pool.notation)
    for rule in pool.rules:
        if isinstance(rule, Keep):
            fewest, most = (_kept(rule, pool, count) for count in (fewest, most))
        else:
            likely *= _growth(rule, pool)
            most = MOST_DICE if rule.explodes else most
    dice, likely = pool.count * die.throws, likely * die.throws
    if pool.hits is not None:
        if not die.ways(pool.hits):
            raise Refusal("never_hits", dice=pool.notation)
        return Reach(0, most, dice, likely)
    return Reach(
        min(die.values[0] * n for n in (fewest, most)), die.values[-1] * most, dice, likely
    )


def _kept(rule: Keep, pool: Pool, count: int) -> int:
    kept = count - rule.count if rule.drop else min(count, rule.count)
    if kept < 1:
        raise Refusal("keeps_nothing", dice=pool.notation)
    return kept


def _growth(rule: Again, pool: Pool) -> float:
    """How many dice each die is expected to become."""
    chance = pool.die.ways(rule.on) / len(pool.die.values)
    if not chance:
        raise Refusal("never_again", dice=pool.notation)
    if rule.once:
        return 1 + chance
    if chance == 1:
        raise Refusal("endless", dice=pool.notation)
    return 1 / (1 - chance)
