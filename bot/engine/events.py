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


class Belligerent(Struct, frozen=True):
    """A side in a fight. A neutral has no `side`, and a force with no leader no `leader`."""

    side: str
    leader: str
    strength: int
    lost: int
    hits: int
    """What its dice did to the enemy."""
    expected: int
    """What the same dice do on average, in hundredths."""


class Engaged(Event, frozen=True):
    """A fight is over. The game's own events tell it; this sums it up for the chronicle."""

    kind: str
    place: str
    attacker: Belligerent
    defender: Belligerent
    winner: str
    """A side, or empty if it settled nothing."""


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
