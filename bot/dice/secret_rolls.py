"""A secret roll has a key of its own, drawn from the vault, and its faces follow from that key.

So every such roll draws alike, where the number of its dice would tell that one had exploded. And
its roller can prove it by giving that key, while the vault stays shut.
"""

import struct
from collections.abc import Mapping
from contextlib import suppress

from msgspec import Struct

from bot.dice import faces, notation
from bot.dice.ledger import Key
from bot.dice.rolls import Dice, DieNeeded
from bot.dice.stream import WORDS, Stream

Result = notation.Rolls | list[faces.Thrown]


class SecretRoll(Struct, frozen=True):
    """One that has not been shown. This is stored format."""

    n: int
    key: Key


def draw_key(vault: Dice) -> bytes:
    """The vault's next eight words."""
    return struct.pack(">8I", *(face - 1 for face in vault.roll("key", WORDS, 8)))


def check(text: str, named: Mapping[str, list[str]]) -> None:
    """Refuse what could not be rolled."""
    with suppress(DieNeeded):
        _roll(text, Dice.blind(), named)


def roll(text: str, key: bytes, named: Mapping[str, list[str]]) -> Result:
    return _roll(text, Dice(Stream(key, b"")), named)


def in_brief(result: Result) -> list[str]:
    """Each roll's total, or each named face."""
    if isinstance(result, notation.Rolls):
        return [str(rolled.total) for rolled in result.each]
    return [face for thrown in result for face in thrown.faces]


def _roll(text: str, dice: Dice, named: Mapping[str, list[str]]) -> Result:
    return faces.roll(text, dice, named) if named else notation.roll(text, dice)
