"""Dice as players write them: `2d6+1 assault on Saguntum; 3x 4d6kh3`."""

import re
from itertools import accumulate

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken, v_args
from msgspec import Struct

from bot.dice.die import Die, die_of
from bot.dice.expression import (
    Again,
    Bracket,
    Chain,
    Expression,
    Keep,
    Negative,
    Number,
    Pool,
    Tray,
    Working,
)
from bot.dice.limits import LARGEST_TOTAL, MOST_DICE, MOST_SIDES, reach
from bot.dice.refusal import Refusal
from bot.dice.rolls import Dice

MOST_ROLLS = 100
DEEPEST_BRACKETS = 20
LONGEST_LABEL = 300

_DICE_AHEAD = r"(?:/?roll )?(?=[-+*/()x×\d ]{0,40}d(?:[\d%]|f\b))"
_NEXT_ROLL = re.compile(rf"[;\n] {{0,9}}(?:[-*•] )?{_DICE_AHEAD}", re.IGNORECASE)
_NEXT_IN_LIST = re.compile(rf"(?:,| and) {{0,9}}{_DICE_AHEAD}", re.IGNORECASE)
# Other bots would take these for part of the roll, so they must not pass for a label.
_NOT_A_LABEL = re.compile(
    r"(?:\d*d(?:\d+|%|f)|(?:k|i?[er]|r[or]|t|x ?)\d+)(?![^\W_])|\d*d\d+[a-z]+\d|\[.*\]\s*[-+*/]",
    re.IGNORECASE,
)
_RULE = re.compile(r"([a-z!]*)([<>=≤≥]*) ?(\d*)")
_SIGNS = {"-": "−", "–": "−", "*": "×", "/": "÷"}


class Written(Struct, frozen=True):
    times: int
    expression: Expression
    label: str


class Rolled(Struct, frozen=True):
    label: str
    working: Working
    total: int
    counts_hits: bool


class Rolls(Struct, frozen=True):
    """All that one command rolled."""

    each: list[Rolled]
    ran_out: bool
    """Whether the limit on dice cut an explosion or a reroll short."""

    @property
    def result(self) -> dict[str, object]:
        totals = [rolled.total for rolled in self.each]
        return {"total": sum(totals)} | ({"totals": totals} if len(totals) > 1 else {})


def roll(text: str, dice: Dice) -> Rolls:
    """Refuses before it draws a die, or not at all."""
    written = [_parse(part) for part in _split(text)]
    tray, rolls = Tray(dice, spare=MOST_DICE - _dice_needed(written)), []
    for each in written:
        tray.purpose = each.label
        counts_hits = isinstance(each.expression, Pool) and each.expression.hits is not None
        for _ in range(each.times):
            working: Working = []
            total = each.expression.roll(tray, working)
            rolls.append(Rolled(each.label, working, total, counts_hits))
    return Rolls(rolls, tray.ran_out)


def tidy_label(text: str) -> str:
    return " ".join(text.lstrip("#:,;.!-–— ").split())[:LONGEST_LABEL]


def _split(text: str) -> list[str]:
    parts = []
    for line in _NEXT_ROLL.split(text):
        sums, mark, comment = line.partition("#")
        parts += _NEXT_IN_LIST.split(sums)
        parts[-1] += mark + comment
    return parts


def _parse(text: str) -> Written:
    if text.count("(") > DEEPEST_BRACKETS:
        depths = accumulate((c == "(") - (c == ")") for c in text.partition("#")[0])
        if max(depths, default=0) > DEEPEST_BRACKETS:
            raise Refusal("brackets_too_deep", most=DEEPEST_BRACKETS)
    try:
        written = _PARSER.parse(text)
    except UnexpectedInput as error:
        ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        place = len(text) if ended else error.pos_in_stream or 0
        raise Refusal("not_dice", read=text[:place].strip(), rest=text[place:].strip()) from error
    assert isinstance(written, Written)
    return written


def _dice_needed(written: list[Written]) -> int:
    reaches = [(each.times, reach(each.expression)) for each in written]
    if not all(times and found.dice for times, found in reaches):
        raise Refusal("nothing_to_roll")
    if sum(times * found.likely_dice for times, found in reaches) > MOST_DICE:
        raise Refusal("too_many_dice", most=MOST_DICE)
    if sum(times for times, _ in reaches) > MOST_ROLLS:
        raise Refusal("too_many_rolls", most=MOST_ROLLS)
    return sum(times * found.dice for times, found in reaches)


def _number(digits: str) -> int:
    """Any number past every limit is as good as another, and `int` balks at a very long one."""
    return int(digits) if len(digits) < 20 else LARGEST_TOTAL + 1


def _values(comparison: str, number: int) -> range:
    low = {">": number + 1, "<": -1, "<=": -1, "≤": -1}.get(comparison, number)
    stop = {"<": number, "<=": number + 1, "≤": number + 1, "=": number + 1}.get(comparison)
    return range(low, MOST_SIDES + 1 if stop is None else stop)


def _rule(token: Token, die: Die) -> Keep | Again:
    """Where Avrae and Dice Maiden differ, docs/dice.md says which is followed."""
    word, comparison, digits = _RULE.findall(token.lower())[0]
    if token.type == "KEEP":
        drop = word[0] != "k"
        highest = word.endswith("h") or word == "k"
        return Keep(highest, _number(digits or "1"), drop)
    usual = {"ie": ">=", "r": "<=", "ir": "<="}.get(word, "=")
    on = _values(
        comparison or usual, _number(digits) if digits else max(die.values[-1:], default=0)
    )
    return Again(on, explodes=token.type == "EXPLODE", once=word in ("r", "ro"))


@v_args(inline=True)
class _Meaning(Transformer[Token, Written]):
    negative = staticmethod(lambda _, inner: Negative(inner))
    bracket = Bracket

    def start(self, repeat: Token | None, expression: Expression, label: Token | None) -> Written:
        if label and (doubtful := _NOT_A_LABEL.match(label)):
            raise Refusal("dice_or_label", text=doubtful[0])
        times = _number(repeat[:-1].strip()) if repeat else 1
        return Written(times, expression, tidy_label(label or ""))

    def sum(self, first: Expression, *rest: Token | Expression) -> Chain:
        signs = [_SIGNS.get(each, str(each)) for each in rest if isinstance(each, Token)]
        operands = [each for each in rest if not isinstance(each, Token)]
        return Chain(first, list(zip(signs, operands, strict=True)))

    product = sum

    def number(self, digits: Token) -> Number:
        return Number(_number(digits))

    def pool(self, dice: Token, *rest: Token | None) -> Pool:
        count, _, sides = dice.lower().partition("d")
        if sides.isdecimal() and _number(sides) > MOST_SIDES:
            raise Refusal("too_many_sides", most=MOST_SIDES)
        die, (*rules, target), hits = die_of(sides), rest, None
        if target:
            _, comparison, digits = _RULE.findall(target.lower())[0]
            hits = _values(comparison or ">=", _number(digits))
        notation = count + die.name + "".join(filter(None, rest)).lower().replace(" ", "")
        return Pool(notation, _number(count or "1"), die, [_rule(r, die) for r in rules if r], hits)


_PARSER = Lark.open("notation.lark", rel_to=__file__, parser="lalr", transformer=_Meaning())
