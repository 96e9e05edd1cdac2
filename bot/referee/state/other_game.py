"""What the referee keeps of a game whose rules it does not know.

This is stored format: a field added later needs a default.
"""

from typing import Annotated

from msgspec import Meta, Struct

from bot.dice.ledger import Key

OTHER = "other"
"""The name that `new` and the ledger give to any such game."""
ORGANISER, MODERATOR = "organiser", "moderator"
"""These stand where a seat's name would, for what such a person does. No seat can be called so."""

LARGEST_MOVE = 10 * 2**20
"""Bytes: what Discord lets anyone attach."""
LONGEST_FILE_NAME = 100


class Filed(Struct, frozen=True):
    """All that a ledger holds of a move's file."""

    name: Annotated[str, Meta(min_length=1, max_length=LONGEST_FILE_NAME)]
    size: Annotated[int, Meta(ge=1, le=LARGEST_MOVE)]
    sha256: Key


class Move(Struct, frozen=True):
    n: int
    side: str
    file: Filed


class OtherGame(Struct, omit_defaults=True):
    title: str
    organiser: str
    turn: str = ""
    turns: int = 0
    """How many have been named."""
    mover: str | None = None
    """The seat whose move it is. None while all move at once, by sealed orders."""
    passed_by: str | None = None
    """The seat that last passed the move, to which `pass back` returns it."""
    acting_for: dict[str, str] = {}
    """Which of his several seats a player has chosen, until the move is next passed."""
    has_passed: bool = False
    """Until the move has first been passed, any seat may be the one to begin."""
    missed: int = 0
    """How many moves the clock has passed on since a player was last heard from."""
    move: Move | None = None
    """The latest that came as a file."""
    redrafted: list[str] = []
    """Seats that have replaced sealed orders, which stay secret until the game ends."""
    vacated: list[str] = []
    """Seats that were resigned after play began. The game goes on without them."""
    last_held: dict[str, list[str]] = {}
    """The seats that each former player has left."""
