"""What anyone may see of a game, in terms that can be drawn without knowing the game.

Views are hashed into ledgers: they hold whole numbers and sorted lists, and a field added later
needs a default. A `place` is the id of a spot on the board.
"""

from typing import Any, Literal

from msgspec import Struct


class Shown(Struct, frozen=True, omit_defaults=True):
    """Anything in a view."""


class Counter(Shown, frozen=True):
    """A piece. A leader with no troops has strength 0."""

    place: str
    side: str
    kind: str
    strength: int
    leader: str = ""
    rating: int = 0
    name: str = ""
    """What an order calls it, where single units are ordered."""
    formation: str = ""
    grade: str = ""
    morale: int = 0
    steps: int = 0
    full_steps: int = 0
    facing: Literal["", "north", "east", "south", "west"] = ""
    state: str = ""
    """Such as `fled`, `destroyed` or `disorganized`."""


class Tint(Shown, frozen=True):
    """An area that a side controls."""

    area: str
    side: str


class Flag(Shown, frozen=True):
    """A settlement that a side holds."""

    place: str
    side: str
    besieged: bool = False


class Arrow(Shown, frozen=True):
    """A move made this turn, through every place on its way."""

    side: str
    kind: Literal["march", "voyage", "retreat", "charge"]
    path: tuple[str, ...]


class Clash(Shown, frozen=True):
    """A battle fought this turn."""

    place: str


class Tally(Shown, frozen=True):
    """A figure by which the sides are compared, such as revenue."""

    name: str
    side: str
    value: int
    signed: bool = False
    """Whether it is a change, and so is shown with its sign."""

    @property
    def figure(self) -> str:
        return (
            f"{self.value:+}".replace("-", "−") if self.signed and self.value else str(self.value)
        )


class View(Shown, frozen=True):
    title: str
    counters: tuple[Counter, ...]
    tints: tuple[Tint, ...] = ()
    flags: tuple[Flag, ...] = ()
    arrows: tuple[Arrow, ...] = ()
    clashes: tuple[Clash, ...] = ()
    tallies: tuple[Tally, ...] = ()
    board: str = ""
    """Which of the game's boards it is drawn on, if not the main one."""
    turn: int = 0
    """Counts from 1: years, in a campaign."""
    sheet: Any = None
    """The rest of the position, in a form that only the game's own templates read."""


class Lights(Shown, frozen=True):
    """Places picked out on a map for a player who is choosing. They are no part of a view."""

    origin: str = ""
    """Where the piece that he is ordering stands."""
    reach: tuple[str, ...] = ()
    """Where it can go."""
    targets: tuple[str, ...] = ()
    """What it can attack."""
    chosen: str = ""

    @property
    def places(self) -> tuple[str, ...]:
        named = (self.origin, *self.reach, *self.targets, self.chosen)
        return tuple(dict.fromkeys(filter(None, named)))
