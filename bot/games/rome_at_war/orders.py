"""The orders of the game, and how each is written."""

from typing import ClassVar

from msgspec.structs import replace

from bot.engine.orders import Done as Done
from bot.engine.orders import write
from bot.engine.steps import Order
from bot.games.rome_at_war.grid import Way
from bot.games.rome_at_war.position import Response

ALL = "all"
Who = tuple[str, ...]
"""Units, bodies of troops, leaders (for their formations), areas, or `all`."""


class ToUnits(Order, frozen=True):
    who: Who = (ALL,)

    @property
    def whom(self) -> str:
        return " ".join(self.who)


class Advance(ToUnits, frozen=True):
    areas: int | None = None
    """With none, as far as the line can go."""
    direction: str | None = None
    """A point of the compass or a hand. With none, straight ahead."""

    def __str__(self) -> str:
        if self.direction == "back":
            return write("retire", self.whom, self.areas)
        return write("advance", self.whom, self.areas, self.direction)


class Move(ToUnits, frozen=True, kw_only=True):
    to: str
    facing: Way | None = None
    toward: bool = False
    """Whether to go only as near to it as they can."""

    def __str__(self) -> str:
        goal = ("toward" if self.toward else "to", self.to)
        return write("move", self.whom, goal, ("facing", self.facing))

    def followed_by(self, later: Order) -> tuple[Order, ...]:
        """A turn that names nobody finishes the move: `HA1 to F8, then turn left`."""
        if isinstance(later, Face) and not later.who and not self.facing:
            return (replace(self, facing=later.facing),)
        return self, later


class Face(ToUnits, frozen=True, kw_only=True):
    """With `who` empty it is for all, unless it follows a move."""

    facing: Way

    def __str__(self) -> str:
        return write("face", self.whom, self.facing)


class Swap(ToUnits, frozen=True):
    def __str__(self) -> str:
        return write("swap", self.whom)


class Attach(ToUnits, frozen=True, kw_only=True):
    to: str

    def __str__(self) -> str:
        return write("attach", self.whom, ("to", self.to))


class Exit(ToUnits, frozen=True):
    def __str__(self) -> str:
        return write("exit", self.whom)


class Offensive(ToUnits, frozen=True):
    target: str | None = None
    """With none, each unit takes the obvious one."""

    verb: ClassVar[str]

    def __str__(self) -> str:
        if self.who == (ALL,):
            return write(self.verb, self.target or ALL)
        return write(self.verb, self.target, ("with", self.whom))


class Charge(Offensive, frozen=True):
    stop: str | None = None

    verb = "charge"

    def __str__(self) -> str:
        return write(super().__str__(), ("from", self.stop))


class Assault(Offensive, frozen=True):
    follow: bool = False

    verb = "assault"

    def __str__(self) -> str:
        return write(super().__str__(), "and follow" if self.follow else None)


class LooseAssault(Assault, frozen=True):
    """An `attack`, which is an assault unless only a charge can reach the target.

    Both readings are written alike, so that an order which waits is read afresh when it runs.
    """

    verb = "attack"


class LooseCharge(Charge, frozen=True):
    verb = "attack"


class Shoot(Offensive, frozen=True):
    verb = "shoot"


class EndCharges(Order, frozen=True):
    def __str__(self) -> str:
        return "end charges"


class Command(ToUnits, frozen=True):
    def __str__(self) -> str:
        return write("command", self.whom)


class React(ToUnits, frozen=True, kw_only=True):
    response: Response
    to: str | None = None

    reacts = True

    def __str__(self) -> str:
        return write(self.response, self.whom, ("to", self.to))


class Fight(ToUnits, frozen=True, kw_only=True):
    target: str

    reacts = True

    def __str__(self) -> str:
        return write("fight", self.target, ("with", self.whom))


class Defend(Order, frozen=True):
    """What every unit does that has been given no reaction of its own."""

    stance: Response | None = None

    closes = True
    reacts = True

    def __str__(self) -> str:
        return self.stance or "defend"

    def followed_by(self, later: Order) -> tuple[Order, ...]:
        """It closes the question, so an exception that is written after it must come first."""
        return (later, self) if isinstance(later, React | Fight) else (self, later)
