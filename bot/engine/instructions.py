"""What a side has told the referee and the game has not yet used. This is stored format."""

from typing import Literal

from msgspec import Struct

from bot.engine.standing import StandingOrder

Giver = Literal["player", "default", "forced", "standing", "ahead", "deadline"]
"""Who gave an order: the player, then or beforehand, or the referee and why."""


class Given(Struct, frozen=True, omit_defaults=True):
    """An order for a side. Replay needs only those that were applied."""

    side: str
    order: str
    by: Giver
    n: int | None = None
    """The sealed entry in which it was left, if it was."""


class Queue(Struct, omit_defaults=True):
    """The lines of a message that have not run yet."""

    side: str
    lines: list[str]
    depth: int | None = None
    """Where in the stack their own question stands. Any question above it is an interruption."""
    spoiled: bool = False
    """Whether one of the message's lines has been dropped."""
    n: int | None = None
    """For orders left ahead, which stay private until they run: the entry that holds them."""
    turn: int | None = None
    """The turn for which they were left, if not simply the next chance."""


class Pending(Struct, omit_defaults=True):
    """Orders that belong to the present position, and go back with it on `undo`."""

    queues: list[Queue] = []
    secrets: dict[str, Given] = {}
    """Each side's answer to the sealed question that is being asked, or is expected."""
    bids: dict[str, Given] = {}
    """Each side's bid for envoys, until the roll."""
    bids_shown: bool = False
    """Whether the game was rewound after these bids were opened, so that none may be changed."""


class Instructions(Struct, omit_defaults=True):
    """A side's private orders for questions to come."""

    standing: list[StandingOrder] = []
    ahead: list[Queue] = []
