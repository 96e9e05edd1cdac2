"""What a dice expression means. Rolling one cannot fail: limits.py has refused all that could."""

import operator
from collections.abc import Callable
from dataclasses import dataclass

from msgspec import Struct

from bot.dice.notation.die import Die
from bot.dice.rolls import Dice

OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "−": operator.sub,
    "×": operator.mul,
    "÷": operator.floordiv,
}

_COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "<": operator.lt,
    "≤": operator.le,
    "=": operator.eq,
    "≥": operator.ge,
    ">": operator.gt,
}


class Target(Struct, frozen=True):
    """What a total must be to pass, as in a morale check."""

    comparison: str
    number: int

    def is_met_by(self, total: int) -> bool:
        return _COMPARISONS[self.comparison](total, self.number)


class Face(Struct):
    value: int
    counts: bool = True
    """False once it has been dropped or rolled again."""
    exploded: bool = False
    hit: bool = False


class Thrown(Struct, frozen=True):
    notation: str
    faces: list[Face]


Working = list[str | Thrown]
"""A sum as it is shown: numbers, signs and brackets, and the dice with their faces."""


@dataclass
class Tray:
    """Where one command's dice are thrown."""

    dice: Dice
    spare: int
    """How many more dice its explosions and rerolls may take."""
    purpose: str = ""
    ran_out: bool = False

    def throw(self, die: Die, count: int) -> list[Face]:
        return [Face(value) for value in die.roll(self.dice, self.purpose, count)]

    def throw_again(self, die: Die, faces: list[Face], on: range) -> list[tuple[Face, Face]]:
        """A new die for each of these faces that shows such a value, while dice last."""
        wanted = [face for face in faces if face.counts and face.value in on]
        granted = wanted[: self.spare // die.throws]
        self.spare -= len(granted) * die.throws
        self.ran_out |= len(granted) < len(wanted)
        return list(zip(granted, self.throw(die, len(granted)), strict=True)) if granted else []


class Keep(Struct, frozen=True):
    highest: bool
    count: int
    drop: bool

    def apply(self, faces: list[Face], die: Die, tray: Tray) -> None:
        ranked = sorted((f for f in faces if f.counts), key=lambda f: f.value, reverse=self.highest)
        for face in ranked[: self.count] if self.drop else ranked[self.count :]:
            face.counts = False


class Again(Struct, frozen=True):
    """An explosion adds a die; a reroll replaces one."""

    on: range
    explodes: bool
    once: bool = False

    def apply(self, faces: list[Face], die: Die, tray: Tray) -> None:
        fresh = faces
        while pairs := tray.throw_again(die, fresh, self.on):
            for old, _ in pairs:
                old.exploded, old.counts = self.explodes, self.explodes
            fresh = [new for _, new in pairs]
            faces += fresh
            if self.once:
                break


class Pool(Struct, frozen=True):
    """So many dice of one kind, which are added up or, with `hits`, counted."""

    notation: str
    count: int
    die: Die
    rules: list[Keep | Again]
    hits: range | None

    def roll(self, tray: Tray, working: Working) -> int:
        faces = tray.throw(self.die, self.count)
        for rule in self.rules:
            rule.apply(faces, self.die, tray)
        working.append(Thrown(self.notation, faces))
        if self.hits is None:
            return sum(face.value for face in faces if face.counts)
        for face in faces:
            face.hit = face.counts and face.value in self.hits
        return sum(face.hit for face in faces)


class Number(Struct, frozen=True):
    value: int

    def roll(self, tray: Tray, working: Working) -> int:
        working.append(str(self.value))
        return self.value


class Negative(Struct, frozen=True):
    inner: "Expression"

    def roll(self, tray: Tray, working: Working) -> int:
        working.append("−")
        return -self.inner.roll(tray, working)


class Bracket(Struct, frozen=True):
    inner: "Expression"

    def roll(self, tray: Tray, working: Working) -> int:
        working.append("(")
        value = self.inner.roll(tray, working)
        working.append(")")
        return value


class Chain(Struct, frozen=True):
    """Operations of one rank, worked from left to right."""

    first: "Expression"
    rest: list[tuple[str, "Expression"]]

    def roll(self, tray: Tray, working: Working) -> int:
        value = self.first.roll(tray, working)
        for sign, operand in self.rest:
            working.append(f" {sign} ")
            value = OPERATIONS[sign](value, operand.roll(tray, working))
        return value


Expression = Pool | Number | Negative | Bracket | Chain
