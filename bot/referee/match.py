"""A game as the referee keeps it: its seats, and its course so far.

This is stored format: a field added later needs a default.
"""

from msgspec import Raw, Struct, field

from bot.engine.game import Prompt
from bot.engine.instructions import Instructions, Pending


class Seat(Struct, frozen=True):
    user: str
    name: str


class Course(Struct, omit_defaults=True):
    """The part of a match that `undo` takes back."""

    state: Raw
    pending: Pending = field(default_factory=Pending)
    undo_to: int | None = None
    """The entry to which `undo` would return, if it is allowed."""
    turn_began: int = 0
    """The entry that holds the last report."""


class Offer(Struct, frozen=True):
    side: str
    drawn: bool


class Match(Struct, omit_defaults=True):
    game: str
    scenario: str
    options: list[str]
    rules: int
    data: str
    seats: dict[str, Seat | None]
    course: Course
    asked: int = 0
    """The entry that last changed the position, and so put the present question."""
    instructions: dict[str, Instructions] = {}
    offer: Offer | None = None
    winner: str | None = None

    @property
    def empty_seats(self) -> list[str]:
        return [side for side, seat in self.seats.items() if not seat]

    @property
    def players(self) -> dict[str, str]:
        """The user in each filled seat."""
        return {side: seat.user for side, seat in self.seats.items() if seat}

    def unanswered(self, prompts: list[Prompt]) -> list[Prompt]:
        held = self.course.pending.secrets
        return [prompt for prompt in prompts if not (prompt.sealed and prompt.side in held)]

    def sides_of(self, user: str) -> list[str]:
        return [side for side, player in self.players.items() if player == user]
