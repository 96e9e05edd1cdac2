"""Strengths as players write them: `8+4+3 vs 2+2`, `(6+4)`, `14FP`."""

import re
from decimal import Decimal

from msgspec import Struct

from bot.dice.refusal import Refusal

_NUMBER = r"\d{1,6}(?:\.\d{1,3})?"
_UNIT = r"(?: ?(?:[acd]f|[fs]p|factors?|points?|pts?|steps?)\b)"
_AGAINST = r" ?(?:(?P<word>vs?\.?|against)|:|/|to) ?"
_BRACKETED = rf"\( ?{_NUMBER}(?: ?\+ ?{_NUMBER})* ?\)"
_END = r"(?=[\s,+-]|$)"


def _two_sides(plus: str) -> re.Pattern[str]:
    side = rf"{_BRACKETED}|{_NUMBER}(?:{plus}{_NUMBER})*"
    sides = rf"(?P<attack>{side}){_UNIT}?{_AGAINST}(?P<defence>{side})(?P<unit>{_UNIT})?"
    return re.compile(sides + _END, re.IGNORECASE)


# Every plus of the sums is spaced alike, so in `8+4 vs 2 + 1` the last is a modifier's.
_CLOSE_SUMS, _SPACED_SUMS = _two_sides(r"\+"), _two_sides(r" \+ ")
# With no bracket or unit, `8+2` is a strength of 8 and a modifier, as fire tables are used.
_ONE_SUM = re.compile(
    rf"(?:({_BRACKETED}){_UNIT}?|({_NUMBER}(?:\+{_NUMBER})+){_UNIT}){_END}", re.IGNORECASE
)
_PLAIN = re.compile(rf"({_NUMBER}){_UNIT}?(?:(?:{_AGAINST}| )({_NUMBER}){_UNIT}?)?{_END}", re.I)
_MODIFIER_AHEAD = re.compile(r",? (?:drm ?)?[-+]\d", re.IGNORECASE)


class Strengths(Struct, frozen=True):
    sides: list[list[str]]
    """The parts of the attacker's strength and then, if it is given, the defender's."""
    rest: str

    @property
    def totals(self) -> list[str]:
        return [str(sum(map(Decimal, parts))) for parts in self.sides]


def summed(text: str) -> Strengths | None:
    """If the text begins with strengths that need adding up."""
    for pattern in (_CLOSE_SUMS, _SPACED_SUMS):
        if (found := pattern.match(text)) and _are_sums(found):
            return _strengths(found, found["attack"], found["defence"])
    found = _ONE_SUM.match(text)
    return _strengths(found, found[1] or found[2]) if found else None


def with_units(text: str) -> Strengths | None:
    """If the text begins like `14FP` or `12 SP vs 5 SP`."""
    found = _PLAIN.match(text)
    if not found or not re.search(_UNIT, found[0], re.IGNORECASE):
        return None
    return _strengths(found, *filter(None, (found[1], found[3])))


def _strengths(found: re.Match[str], *sides: str) -> Strengths:
    return Strengths([re.findall(_NUMBER, side) for side in sides], found.string[found.end() :])


def _are_sums(found: re.Match[str]) -> bool:
    attack, defence = found["attack"], found["defence"]
    if "+" in attack or "(" in attack + defence:
        return True
    # In `3:1+1` and `12 vs 5 + 1`, what is added is a modifier.
    if "+" not in defence or not found["word"] or found.re is _SPACED_SUMS:
        return False
    first, *added = defence.split("+")
    if added[1:] or found["unit"] or _MODIFIER_AHEAD.match(found.string, found.end()):
        return True
    raise Refusal("sum_or_modifier", attack=attack, first=first, added=added[0])
