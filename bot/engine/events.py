"""What happens in a game. An event carries its sums, and a macro of its name puts it in words.

Events are written to ledgers: the names of their classes and fields are stored format.
"""

from msgspec import Struct

from bot.engine.view import View


class Event(Struct, frozen=True, tag=True, tag_field="event"):
    """Something that both sides are told."""


class Report(Event, frozen=True):
    """A turn has ended, in this position."""

    view: View


class Picture(Event, frozen=True):
    """A moment within a turn that is worth drawing, such as a battle as it was deployed."""

    view: View


class Chosen(Event, frozen=True):
    """The referee answered for a side: it had no other choice, or its orders passed over this."""

    side: str
    question: str
    order: str
    forced: bool


class Proxied(Event, frozen=True):
    """An order came from a standing order, from orders left ahead, or from a missed deadline."""

    side: str
    order: str
    by: str


class Amended(Event, frozen=True):
    what: str
    subject: str
    was: int | str
    now: int | str


class Resigned(Event, frozen=True):
    side: str
    winner: str


class Drawn(Event, frozen=True):
    """The players agreed to a draw."""
