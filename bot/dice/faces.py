"""Dice with named faces: `4 battle at the bridge; 2 battle`."""

import re
from collections.abc import Mapping

from msgspec import Struct

from bot.dice.notation import labels
from bot.dice.notation.syntax import tidy_label
from bot.dice.refusal import Refusal
from bot.dice.rolls import Dice

MOST_FACES = 100
MOST_DICE = 100
"""In one command."""

_COUNT = r"\s*(?:(?P<count>\d{1,9}) ?)?(?:[x×] ?)?"
_END = r"(?: (?:dice|die))?(?![^\W_]|-)(?P<label>.*)"
_LIKE_NOTATION = re.compile(r"[dx]?(?:\d.*|f?)")


class NamedDie(Struct, frozen=True):
    """This is stored format."""

    faces: list[str]
    maker: str


class Thrown(Struct, frozen=True, omit_defaults=True):
    """This is stored format: it stands in ledgers."""

    die: str
    faces: list[str]
    label: str = ""


class _Asked(Struct, frozen=True):
    die: str
    count: int
    label: str


def can_name_a_die(name: str) -> bool:
    return not _LIKE_NOTATION.fullmatch(name)


def used_in(text: str, known: Mapping[str, list[str]]) -> dict[str, list[str]]:
    """Those of these dice that the text rolls. With none, it is ordinary notation."""
    return {asked.die: known[asked.die] for asked in _read(text, known)}


def roll(text: str, dice: Dice, known: Mapping[str, list[str]]) -> list[Thrown]:
    """Face f is the f-th name in its die's list. Refuses before it draws a die, or not at all."""
    thrown = []
    for asked in _read(text, known):
        faces = known[asked.die]
        rolled = dice.roll(asked.label or asked.die, len(faces), asked.count)
        thrown.append(Thrown(asked.die, [faces[face - 1] for face in rolled], asked.label))
    return thrown


def _read(text: str, known: Mapping[str, list[str]]) -> list[_Asked]:
    parts = [part for part in re.split("[;\n]", text) if part.strip()]
    if not known or not parts or not _one(parts[0], known):
        return []
    asked = []
    for part in parts:
        if not (each := _one(part, known)):
            raise Refusal("not_named_dice", text=part.strip(), names=list(known))
        asked.append(each)
    if not all(each.count for each in asked):
        raise Refusal("nothing_to_roll")
    if sum(each.count for each in asked) > MOST_DICE:
        raise Refusal("too_many_dice", most=MOST_DICE)
    return asked


def _one(text: str, known: Mapping[str, list[str]]) -> _Asked | None:
    """Where there is only one named die, `4 dice` or `4` is four of it."""
    spellings = [(name, "d? ?" + name.replace("-", "[- ]")) for name in known]
    spellings.sort(key=lambda each: -len(each[0]))
    spellings += [(name, r"(?:dice|die|(?<=\d)d?$)") for name in known if len(known) == 1]
    for name, spelling in spellings:
        if found := re.match(_COUNT + spelling + _END, text, re.IGNORECASE):
            label = found["label"].strip()
            labels.check(label)
            if more := re.match(r"(?:[+,]|and) ?\d+ \S+", label):
                raise Refusal("dice_or_label", text=more[0])
            return _Asked(name, int(found["count"] or 1), tidy_label(label))
    return None
