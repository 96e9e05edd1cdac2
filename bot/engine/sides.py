"""The two powers of the Punic Wars, for the games in which they meet."""

from typing import Literal

Side = Literal["carthage", "rome"]

CARTHAGE: Side = "carthage"
ROME: Side = "rome"
SIDES = (CARTHAGE, ROME)


def enemy_of(side: str) -> Side:
    return CARTHAGE if side == ROME else ROME
