"""Reads one roll, by recursive descent.

    roll     = [NUMBER "x"] sum [DRM] ["total" COMPARISON NUMBER] [label]
    sum      = product {("+" | "-") product}
    product  = operand {("*" | "/") operand}
    operand  = ["-"] (DICE {RULE} [HITS] | NUMBER | "(" sum ")")

A space ends the dice unless arithmetic follows, so `2d6 khan attacks` is plain 2d6.
"""

import re
from collections.abc import Callable
from typing import NoReturn

from msgspec import Struct

from bot.dice.notation import labels
from bot.dice.notation.die import Die, die_of
from bot.dice.notation.expression import (
    Again,
    Bracket,
    Chain,
    Expression,
    Keep,
    Negative,
    Number,
    Pool,
    Target,
)
from bot.dice.notation.limits import LARGEST_TOTAL, MOST_SIDES
from bot.dice.readings import READING
from bot.dice.refusal import Refusal

DEEPEST_BRACKETS = 20
LONGEST_LABEL = 300

_GAP = r"[\s`\u200b-\u200f\ufeff]*+"
_COMPARISON = r"[<>]=?|[=≤≥]"
_OPERAND_AHEAD = rf"{_GAP}(?:[-−(]|\d*d(?:[\d%]|f\b)|\d+(?![^\W_]))"


def _token(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


_REPEAT = _token(rf"{_GAP}(\d+)(?: ?x(?={_OPERAND_AHEAD})| (?=\d+d[\d%f]))")
_OPERAND = _token(rf"{_GAP}([-−–])?{_GAP}(?:(\d*)d(\d+|%|f)|(\d+)|\()")
_RULE = _token(
    rf"(?P<keep>k[hl]?|[dp][hl]|d(?=\d)| [kd][hl](?=\d+\b))(?P<count>\d*)"
    rf"|(?P<again>!|i?e|(?:r[ro]?|ir)(?=[\d<>=≤≥]))"
    rf"(?:(?P<comparison>(?<!!)(?:{_COMPARISON}))?(?P<on>\d+))?"
)
# Dice Maiden puts a space before each rule. In capitals, `K3` or `T7` may be a place or a turn.
_SPACED_RULE = re.compile(
    r" (?:(?P<keep>k)(?P<count>\d+)|(?P<again>ie|i?r)(?P<comparison>)(?P<on>\d+))(?!\S)"
)
_SPACED_TARGET = re.compile(r" t(\d+)(?!\S)")
_HITS = _token(rf"{_GAP}({_COMPARISON}) ?(\d+)|t(\d+)")
_DRM = r"(?P<sign>[-+−–]) ?(?P<amount>\d{1,2})"
_DRMS = (
    _token(rf" ?[(\[](?:drm ?)?{_DRM}(?: ?drm)?[)\]](?!\S)"),
    _token(rf",? drm:? ?{_DRM}(?!\S)"),
    _token(rf" ?{_DRM}drm(?!\S)"),
)
_TEST = _token(rf"{_GAP}(?:total|sum) ?({_COMPARISON}) ?([-−]?\d{{1,12}})(?![^\W_]|[.,]\d)")
_PLUS_OR_MINUS = _token(rf"{_GAP}([-+−–])(?={_OPERAND_AHEAD})")
_TIMES_OR_OVER = _token(rf"{_GAP}([*×/÷])(?={_OPERAND_AHEAD})")
_CLOSE = _token(rf"{_GAP}\)")
_SIGNS = {"+": "+", "-": "−", "−": "−", "–": "−", "*": "×", "×": "×", "/": "÷", "÷": "÷"}

_NOTHING_MORE = _token(rf"{_GAP}$")
# A sign can begin a label too, as in `2d6 - 3rd Army`, `2d6 *bold*` or a mention.
_LABEL = _token(r"`*(?:#|[:,;.](?!\d)|\s+(?:[^-+−*×/÷)<>=≤≥\s]|-\s*\S|[*/<>](?![\s=]*(?:\d|$))))")
_SIGN_LEFT_OVER = _token(r"\s*[-+−–*×/÷]?\s*")


class Written(Struct, frozen=True):
    times: int
    expression: Expression
    label: str
    target: Target | None = None


def read(text: str, reading: int = READING) -> Written:
    reader = _Reader(text, reading)
    repeat = reader.take(_REPEAT)
    expression, target = reader.sum(), None
    if reading >= 2 and not reader.is_at_end:
        expression, target = reader.modified(expression), reader.target()
    return Written(_number(repeat[1]) if repeat else 1, expression, reader.label(), target)


def tidy_label(text: str) -> str:
    return " ".join(text.lstrip("#:,;.!-–— ").split())[:LONGEST_LABEL]


class _Reader:
    def __init__(self, text: str, reading: int) -> None:
        self._text, self._reading, self._place, self._depth = text, reading, 0, 0

    @property
    def is_at_end(self) -> bool:
        return self._place == len(self._text)

    def take(self, token: re.Pattern[str]) -> re.Match[str] | None:
        if found := token.match(self._text, self._place):
            self._place = found.end()
        return found

    def sum(self) -> Expression:
        return self._chain(_PLUS_OR_MINUS, self._product)

    def modified(self, dice: Expression) -> Expression:
        """`2d6 (+1)` and `2d6 drm+1`. After `2d6+1` these may only explain it, so are in doubt."""
        if isinstance(dice, Pool) and dice.hits is None:
            for found in filter(None, map(self.take, _DRMS)):
                return Chain(dice, [(_SIGNS[found["sign"]], Number(int(found["amount"])))])
        return dice

    def target(self) -> Target | None:
        if not (found := self.take(_TEST)):
            return None
        comparison = {"<=": "≤", ">=": "≥"}.get(found[1], found[1])
        return Target(comparison, int(found[2].replace("−", "-")))

    def label(self) -> str:
        if self.take(_NOTHING_MORE):
            return ""
        if not _LABEL.match(self._text, self._place):
            self._give_up()
        label = self._text[self._place :].strip()
        labels.check(label, self._reading)
        return tidy_label(label)

    def _product(self) -> Expression:
        return self._chain(_TIMES_OR_OVER, self._operand)

    def _chain(self, signs: re.Pattern[str], operand: Callable[[], Expression]) -> Expression:
        first, rest = operand(), []
        while sign := self.take(signs):
            rest.append((_SIGNS[sign[1]], operand()))
        return Chain(first, rest) if rest else first

    def _operand(self) -> Expression:
        minus, count, sides, digits = (self.take(_OPERAND) or self._give_up()).groups()
        operand: Expression
        if sides:
            operand = self._pool(count, sides)
        else:
            operand = Number(_number(digits)) if digits else self._bracket()
        return Negative(operand) if minus else operand

    def _bracket(self) -> Bracket:
        self._depth += 1
        if self._depth > DEEPEST_BRACKETS:
            raise Refusal("brackets_too_deep", most=DEEPEST_BRACKETS)
        inner = self.sum()
        if not self.take(_CLOSE):
            self._give_up()
        self._depth -= 1
        return Bracket(inner)

    def _pool(self, count: str, sides: str) -> Pool:
        if sides.isdecimal() and _number(sides) > MOST_SIDES:
            raise Refusal("too_many_sides", most=MOST_SIDES)
        die, hits, start = die_of(sides), None, self._place
        many, rules = _number(count or "1") > 1, list[Keep | Again]()
        while rule := self.take(_RULE) or (self._spaced_rule(rules) if many else None):
            rules.append(_keep(rule) if rule["keep"] else _again(rule, die))
        if target := self.take(_HITS):
            hits = _values(target[1] or ">=", _number(target[2] or target[3]))
        elif many and (target := self.take(_SPACED_TARGET)):
            hits = _values(">=", _number(target[1]))
        notation = count + die.name + "".join(self._text[start : self._place].lower().split())
        return Pool(notation, _number(count or "1"), die, rules, hits)

    def _spaced_rule(self, rules: list[Keep | Again]) -> re.Match[str] | None:
        """Dice Maiden rerolls first, whatever the order written, so no other order is taken."""
        rule = _SPACED_RULE.match(self._text, self._place)
        return None if rule and rule["again"] and rules else self.take(_SPACED_RULE)

    def _give_up(self) -> NoReturn:
        self.take(_SIGN_LEFT_OVER)
        done, rest = self._text[: self._place], self._text[self._place :]
        raise Refusal("not_dice", read=done.strip(), rest=rest.strip())


def _keep(rule: re.Match[str]) -> Keep:
    word = rule["keep"].strip().lower()
    return Keep(word[-1] in "hk", _number(rule["count"] or "1"), drop=word[0] != "k")


def _again(rule: re.Match[str], die: Die) -> Again:
    """With no comparison, Dice Maiden's own words mean what they do there."""
    word = rule["again"].lower()
    comparison = rule["comparison"] or {"ie": ">=", "r": "<=", "ir": "<="}.get(word, "=")
    face = _number(rule["on"]) if rule["on"] else max(die.values[-1:], default=0)
    return Again(_values(comparison, face), explodes="r" not in word, once=word in ("r", "ro"))


def _values(comparison: str, number: int) -> range:
    low = {">": number + 1, "<": -1, "<=": -1, "≤": -1}.get(comparison, number)
    stop = {"<": number, "<=": number + 1, "≤": number + 1, "=": number + 1}.get(comparison)
    return range(low, MOST_SIDES + 1 if stop is None else stop)


def _number(digits: str) -> int:
    """Any number past every limit is as good as another, and `int` balks at a very long one."""
    return int(digits) if len(digits) < 20 else LARGEST_TOTAL + 1
