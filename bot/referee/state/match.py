"""A game as the referee keeps it: its seats, its clock, and its course so far.

This is stored format: a field added later needs a default.
"""

from typing import Literal

from msgspec import Raw, Struct, field

from bot.dice.ledger import REFEREE
from bot.engine.game import Amendment, Prompt
from bot.engine.instructions import Instructions, Pending, Queue
from bot.engine.players import Level
from bot.referee.state.clocks import DAY, Clock, Deadline
from bot.referee.state.other_game import OtherGame

LONGEST_NAME = 32
DRAW = "draw"
LONGEST_SILENCE = 30 * DAY

Notice = Literal["ping", "dm", "off"]


class Seat(Struct, omit_defaults=True):
    user: str
    name: str
    """Empty for a substitute who was only mentioned, until he first plays."""
    notice: Notice = "ping"
    offered: bool = False
    """Whether anyone may take it, by `join`."""
    given_up: Literal["offered", "late"] | None = None
    """Whether its own player has offered it, or missed a deadline that does."""
    called_at: int | None = None
    """In Unix time, since when a game with no rules has waited for him without a word."""
    downtime_when_called: int = 0
    level: Level = "easy"
    """If the seat is the computer's."""

    @classmethod
    def for_computer(cls, level: Level = "easy") -> "Seat":
        """Its orders are entered in the referee's name."""
        return cls(REFEREE, "", "off", level=level)

    @property
    def is_computer(self) -> bool:
        return self.user == REFEREE

    def call(self, unix_time: int, downtime: int) -> None:
        """Begin to wait for him, unless the game already does."""
        if self.called_at is None:
            self.called_at, self.downtime_when_called = unix_time, downtime

    def is_silent(self, unix_time: int) -> bool:
        return self.called_at is not None and unix_time - self.called_at >= LONGEST_SILENCE

    def is_excused(self, unix_time: int, downtime: int) -> bool:
        """Whether he is silent only if the outages since he was called are counted."""
        lost = downtime - self.downtime_when_called
        return self.is_silent(unix_time) and not self.is_silent(unix_time - lost)


class Course(Struct, omit_defaults=True):
    """The part of a match that `undo` and `rewind` take back."""

    state: Raw
    pending: Pending = field(default_factory=Pending)
    undo_to: int | None = None
    """The entry to which `undo` would return, if it is allowed."""
    turn_began: int = 0
    """The entry that holds the last report."""


class Proposal(Struct, frozen=True, tag_field="kind"):
    """What needs every seat's consent."""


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


class Verdict(Proposal, frozen=True, tag="verdict"):
    """The result of a game with no rules. With neither field, it ends with no winner."""

    winners: tuple[str, ...] = ()
    drawn: bool = False


class Abandon(Proposal, frozen=True, tag="abandon"):
    """It needs the consent of just those whose secrets it would open."""


Ending = Peace | Verdict
Terms = Ending | Abandon | Amend | Rewind | SetDeadline | SetDice | Relocate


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
    solo_level: Level = "easy"
    instructions: dict[str, Instructions] = {}
    inherited: dict[str, list[Queue]] = {}
    """Orders ahead that a seat's last player left, which wait for the new player's word."""
    untold: int | None = None
    """While the computer plays, the first entry that the channel has not been told of in full."""
    offer: Offer | None = None
    offered_in: int = 0
    agreed: list[str] = []
    """The sides that have accepted the offer so far."""
    offers: int = 0
    """How many have been made, which is not counted under 0.1.0."""
    unanswered_offers: int = 0
    """How many of those have been made since anyone last accepted or declined another's."""
    deadline: Deadline | None = None
    clock: Clock | None = None
    paused_at: int | None = None
    may_not_pause: list[str] = []
    """Sides whose pause of this clock has been ended by their opponent."""
    paused_by: str | None = None
    former_players: list[str] = []
    winner: str | None = None
    """A side, `DRAW`, or several sides with commas between."""
    other: OtherGame | None = None
    """Set if the referee has no rules for the game. It then has no scenario, data or course."""

    @property
    def empty_seats(self) -> list[str]:
        """Those that must be taken before play can begin."""
        vacated = self.other.vacated if self.other else ()
        return [side for side, seat in self.seats.items() if not seat and side not in vacated]

    @property
    def may_play(self) -> list[str]:
        """The sides that are waited for, and any others that could pass the move on."""
        if not self.other:
            return self.to_play
        mover = self.other.mover
        return [*self.to_play, mover] if mover and self.other.has_passed else list(self.seats)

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
    def members(self) -> set[str]:
        """Those whose game it is, who can name it from anywhere."""
        return self.people | ({self.other.organiser} if self.other else set())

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

    def drop_offer(self) -> None:
        """A seat that was waited for only to answer it can no longer lapse by silence."""
        self.offer, self.agreed = None, []
        for side, seat in self.taken_seats.items():
            if side not in self.to_play:
                seat.called_at = None

    def hear_from(self, user: str, unix_time: int, downtime: int) -> None:
        """In a game with no rules, any entry of a player's shows that he has not gone."""
        if not self.other:
            return
        for side in self.sides_of(user):
            seat, self.other.missed = self.taken_seats[side], 0
            seat.called_at = None
            if side in self.to_play:
                seat.call(unix_time, downtime)
            if seat.given_up == "late":
                seat.given_up, seat.offered = None, False
            self.time_again(side, unix_time - downtime)

    def keep_seat(self, side: str, now: int) -> None:
        """Nobody can take it any longer."""
        seat = self.taken_seats[side]
        seat.offered, seat.given_up = False, None
        self.time_again(side, now)

    def time_again(self, side: str, now: int) -> None:
        """Restart a late side's clock, or one word from him would end his deadline for good."""
        clock, deadline = self.clock, self.deadline
        has_run_out = clock and side in clock.sides and not clock.alarms
        if clock and has_run_out and deadline and deadline.then != "remind":
            self.clock = Clock.start(deadline, clock.sides, self.paused_at or now)

    def give_back(self, seconds: int) -> None:
        """Add to the clock some time in which nobody could play."""
        if self.clock and self.paused_at is None:
            self.clock.ends += seconds

    def restart_clock(self, sides: list[str], now: int) -> None:
        """During a pause it starts full, and stays so."""
        self.may_not_pause = []
        start = now if self.paused_at is None else self.paused_at
        self.clock = Clock.start(self.deadline, sides, start) if self.deadline and sides else None
