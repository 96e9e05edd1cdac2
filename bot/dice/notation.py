"""Dice as players write them: `2d6+1 assault on Saguntum`."""

from lark import Lark, Token, UnexpectedInput
from msgspec import Struct

from bot.dice.rolls import Dice

MOST_DICE = 1_000
MOST_SIDES = 1_000_000
LONGEST_LABEL = 300

_PARSER = Lark.open("notation.lark", rel_to=__file__, parser="lalr")


class BadNotation(Exception):
    """`reason` names the wording of the refusal."""

    def __init__(self, reason: str, **facts: object) -> None:
        super().__init__(reason, facts)
        self.reason, self.facts = reason, facts


class Term(Struct, frozen=True):
    """So many dice or, with no sides, a plain number."""

    sign: int
    count: int
    sides: int | None


class Rolled(Struct, frozen=True):
    label: str
    terms: list[tuple[Term, list[int]]]
    total: int


def roll(text: str, dice: Dice) -> Rolled:
    terms, label = _parse(text)
    rolled = [
        (term, dice.roll(label, term.sides, term.count) if term.sides else [term.count])
        for term in terms
    ]
    return Rolled(label, rolled, sum(term.sign * sum(faces) for term, faces in rolled))


def _parse(text: str) -> tuple[list[Term], str]:
    try:
        tokens = list(_PARSER.parse(text).scan_values(lambda value: isinstance(value, Token)))
    except UnexpectedInput as error:
        raise BadNotation("not_dice", text=text) from error
    label = tokens.pop().lstrip("#-–— ").strip() if tokens[-1].type == "LABEL" else ""
    signs = [1, *(1 if sign == "+" else -1 for sign in tokens[1::2])]
    terms = [_term(sign, token) for sign, token in zip(signs, tokens[::2], strict=True)]
    dice = [term for term in terms if term.sides is not None]
    if not dice or not all(term.count and term.sides for term in dice):
        raise BadNotation("not_dice", text=text)
    if sum(term.count for term in dice) > MOST_DICE:
        raise BadNotation("too_many_dice", most=MOST_DICE)
    if any((term.sides or 0) > MOST_SIDES for term in dice):
        raise BadNotation("too_many_sides", most=MOST_SIDES)
    return terms, label[:LONGEST_LABEL]


def _term(sign: int, token: str) -> Term:
    count, d, sides = token.lower().partition("d")
    return Term(sign, int(count or 1), int(sides) if d else None)
