"""Dice as players write them: `2d6+1 assault on Saguntum; 3x 4d6kh3`."""

import re

from msgspec import Struct

from bot.dice.notation import syntax
from bot.dice.notation.expression import Pool, Target, Tray, Working
from bot.dice.notation.limits import MOST_DICE, MOST_TERMS, check_pool, reach, terms
from bot.dice.readings import READING
from bot.dice.refusal import Refusal
from bot.dice.rolls import Dice

MOST_ROLLS = 100

_DICE_AHEAD = r"(?:/?roll )?(?=[-+*/()x×\d ]{0,40}d(?:[\d%]|f\b))"
_NEXT_ROLL = re.compile(rf"[;\n] {{0,9}}(?:[-*•] )?{_DICE_AHEAD}", re.IGNORECASE)
_NEXT_IN_LIST = re.compile(rf"(?:,| and) {{0,9}}{_DICE_AHEAD}", re.IGNORECASE)


class Rolled(Struct, frozen=True):
    label: str
    working: Working
    total: int
    counts_hits: bool
    target: Target | None = None

    @property
    def passed(self) -> bool | None:
        return self.target.is_met_by(self.total) if self.target else None


class Rolls(Struct, frozen=True):
    """All that one command rolled."""

    each: list[Rolled]
    ran_out: bool
    """Whether the limit on dice cut an explosion or a reroll short."""

    @property
    def result(self) -> dict[str, object]:
        totals = [rolled.total for rolled in self.each]
        result: dict[str, object] = {"total": sum(totals)}
        if len(totals) > 1:
            result["totals"] = totals
        if any(rolled.target for rolled in self.each):
            result["passed"] = [rolled.passed for rolled in self.each]
        return result


def roll(text: str, dice: Dice, reading: int = READING) -> Rolls:
    """Refuses before it draws a die, or not at all."""
    written = [syntax.read(part, reading) for part in _split(text)]
    tray, rolls = Tray(dice, spare=MOST_DICE - _dice_needed(written)), []
    if reading >= 2:
        _check_terms(written)
    for each in written:
        tray.purpose = each.label
        counts_hits = isinstance(each.expression, Pool) and each.expression.hits is not None
        for _ in range(each.times):
            working: Working = []
            total = each.expression.roll(tray, working)
            rolls.append(Rolled(each.label, working, total, counts_hits, each.target))
    return Rolls(rolls, tray.ran_out)


def _split(text: str) -> list[str]:
    parts = []
    for line in _NEXT_ROLL.split(text):
        sums, mark, comment = line.partition("#")
        parts += _NEXT_IN_LIST.split(sums)
        parts[-1] += mark + comment
    return parts


def _check_terms(written: list[syntax.Written]) -> None:
    count = 0
    for each in written:
        for term in terms(each.expression):
            if (count := count + each.times) > MOST_TERMS:
                raise Refusal("too_many_terms", most=MOST_TERMS)
            if isinstance(term, Pool):
                check_pool(term)


def _dice_needed(written: list[syntax.Written]) -> int:
    rolls, dice, likely_dice = 0, 0, 0.0
    for times, found in [(each.times, reach(each.expression)) for each in written]:
        if not (times and found.dice):
            raise Refusal("nothing_to_roll")
        rolls, dice = rolls + times, dice + times * found.dice
        likely_dice += times * found.likely_dice
    if likely_dice > MOST_DICE:
        raise Refusal("too_many_dice", most=MOST_DICE)
    if rolls > MOST_ROLLS:
        raise Refusal("too_many_rolls", most=MOST_ROLLS)
    return dice
