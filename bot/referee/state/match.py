"""A game as the referee keeps it: its seats, its clock, and its course so far.

This is stored format: a field added later needs a default.
"""

from typing import Literal

from msgspec import Raw, Struct, field

from bot.dice.ledger import REFEREE
from bot.engine.game import Amendment, Prompt
from bot.engine.instructions import Instructions, Pending, Queue
from bot.referee.state.clocks import Clock, Deadline

LONGEST_NAME = 32

Notice = Literal["ping", "dm", "off"]


class Seat(Struct, omit_defaults=True):
    user: str
    name: str
    """Empty for a substitute who was only mentioned, until he first plays."""
    notice: Notice = "ping"
    offered: bool = False
    """Whether anyone may take it, by `join`."""

    @classmethod
    def for_computer(cls) -> "Seat":
        """Its orders are entered in the referee's name."""
        return cls(REFEREE, "", "off")

    @property
    def is_computer(self) -> bool:
        return self.user == REFEREE


class Course(Struct, omit_defaults=True):
    """The part of a match that `undo` and `rewind` take back."""

    state: Raw
    pending: Pending = field(default_factory=Pending)
    undo_to: int | None = None
    """The entry to which `undo` would return, if it is allowed."""
    turn_began: int = 0
    """The entry that holds the last report."""


class Proposal(Struct, frozen=True, tag_field="kind"):
    """What needs both players' consent."""


class Peace(Proposal, frozen=True, tag="peace"):
    drawn: bool


class Amend(Proposal, frozen=True, tag="amend"):
    amendment: Amendment


class Rewind(Proposal, frozen=True, tag="rewind"):
    n: int


class SetDeadline(Proposal, frozen=True, tag="deadline"):
    deadline: Deadline | None


class SetDice(Proposal, frozen=True, tag="dice"):
    dice: Literal["committed", "beacon"]


class Relocate(Proposal, frozen=True, tag="relocate"):
    """To a channel of another server, which has other moderators."""

    channel: str
    server: str | None


Terms = Peace | Amend | Rewind | SetDeadline | SetDice | Relocate


class Offer(Struct, frozen=True):
    side: str
    terms: Terms


class Match(Struct, omit_defaults=True):
    game: str
    scenario: str
    options: list[str]
    rules: int
    data: str
    seats: dict[str, Seat | None]
    course: Course
    changes: str = ""
    """The scenario file that came with `new`, if one did."""
    own_data: str = ""
    """The data files, if the game began with ones that its host had edited."""
    asked: int = 0
    """The entry that last changed the position, and so put the present question."""
    to_play: list[str] = []
    """The sides that have yet to answer it."""
    first_asked: dict[str, int] = {}
    """For each side and kind of question, the entry that first put it."""
    solo: bool = False
    """Whether the computer takes whichever seat the first player leaves."""
    instructions: dict[str, Instructions] = {}
    inherited: dict[str, list[Queue]] = {}
    """Orders ahead that a seat's last player left, which wait for the new player's word."""
    untold: int | None = None
    """While the computer plays, the first entry that the channel has not been told of in full."""
    offer: Offer | None = None
    offered_in: int = 0
    deadline: Deadline | None = None
    clock: Clock | None = None
    paused_at: int | None = None
    may_not_pause: list[str] = []
    """Sides whose pause of this clock has been ended by their opponent."""
    paused_by: str | None = None
    former_players: list[str] = []
    winner: str | None = None

    @property
    def empty_seats(self) -> list[str]:
        return [side for side, seat in self.seats.items() if not seat]

    @property
    def open_seats(self) -> list[str]:
        return [side for side, seat in self.seats.items() if not seat or seat.offered]

    @property
    def taken_seats(self) -> dict[str, Seat]:
        return {side: seat for side, seat in self.seats.items() if seat}

    @property
    def players(self) -> dict[str, str]:
        """The user in each taken seat."""
        return {side: seat.user for side, seat in self.taken_seats.items()}

    @property
    def people(self) -> set[str]:
        return set(self.players.values()) - {REFEREE}

    @property
    def computer_sides(self) -> list[str]:
        return self.sides_of(REFEREE)

    @property
    def offer_to_computer(self) -> Offer | None:
        offer = self.offer
        return offer if offer and set(self.computer_sides) - {offer.side} else None

    @property
    def awaits_computer(self) -> bool:
        return bool(self.offer_to_computer or set(self.to_play) & set(self.computer_sides))

    @property
    def due(self) -> int | None:
        """When the referee must next act: at once for the computer, or at the clock's alarm."""
        if self.awaits_computer:
            return 0
        return self.clock.due if self.clock and self.paused_at is None else None

    def unanswered(self, prompts: list[Prompt]) -> list[Prompt]:
        held = self.course.pending.secrets
        return [prompt for prompt in prompts if not (prompt.sealed and prompt.side in held)]

    def sides_of(self, user: str) -> list[str]:
        return [side for side, player in self.players.items() if player == user]

    def give_back(self, seconds: int) -> None:
        """Add to the clock some time in which nobody could play."""
        if self.clock and self.paused_at is None:
            self.clock.ends += seconds

    def restart_clock(self, sides: list[str], now: int) -> None:
        """During a pause it starts full, and stays so."""
        self.may_not_pause = []
        start = now if self.paused_at is None else self.paused_at
        self.clock = Clock.start(self.deadline, sides, start) if self.deadline and sides else None
