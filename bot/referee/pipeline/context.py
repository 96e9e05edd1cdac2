"""One command being run: what its handler may read, and what it has said so far.

`verify` runs the same handlers again, so what one writes must follow from the ledger and the
command alone. It writes all its entries before it speaks: a replay stops it at its next word.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, ClassVar, TypeVar

from bot.dice.ledger import REFEREE as REFEREES_ID
from bot.dice.ledger import Beacon, Entry
from bot.dice.ledger.beacon import round_time
from bot.dice.readings import FIRST_READING, READING
from bot.engine.game import Prompt
from bot.engine.play import Play
from bot.engine.refusals import NotUnderstood, Refusal
from bot.engine.runner import Runner
from bot.referee.anygame.seat_names import seat_named
from bot.referee.library import Edition, Library
from bot.referee.messages import Button, Command, File, Message
from bot.referee.pipeline.writer import Keys, Writer, blank_ledger
from bot.referee.results import Opened, R
from bot.referee.state.match import LONGEST_NAME, Match, Seat
from bot.referee.state.other_game import ORGANISER, OtherGame
from bot.referee.state.snapshot import Reading, Snapshot
from bot.referee.workers import Workers
from bot.render.wording import REFEREE, WITHOUT_RULES, Wording, with_and_without_theirs
from bot.store.ledgers import Ledger, Ledgers
from bot.store.shelf import Shelf

T = TypeVar("T")

BEACON_PATIENCE = 600
"""Seconds. Before this, closing a game would be a way to dodge a roll."""

_USER = re.compile(r"<@!?(?P<id>\d+)>|@?(?P<name>[^\s<>@]{1,32})")


@dataclass
class Context:
    command: Command
    library: Library
    ledgers: Ledgers
    keys: Keys
    downtime: int
    """All the seconds for which the referee has ever been down."""
    found: Writer | None
    """The ledger that the command is about, if there is one."""
    messages: list[Message] = field(default_factory=list)
    workers: Workers | None = None
    move_file: bytes | None = None
    """To be stored with the command's entry."""

    is_replay: ClassVar[bool] = False

    @property
    def reading(self) -> int:
        """How the command is read. A handler whose behaviour has changed branches on it."""
        return READING

    @property
    def is_first_reading(self) -> bool:
        """Whether this is the replay of a command that 0.1.0 took, with the rights that it gave."""
        return self.reading == FIRST_READING

    @property
    def is_moderator(self) -> bool:
        """Only in the ledger's own server, and only over a game in which he has no opponent."""
        command = self.command
        if not self.found or self.is_first_reading:
            return command.moderator
        everyone = self.found.snapshot.participants
        neutral = command.user not in everyone or everyone <= {command.user, REFEREES_ID}
        return command.moderator and command.server == self.found.ledger.server and neutral

    @property
    def is_organiser(self) -> bool:
        """Only while he has had no seat. His powers are over the game, and not over the server."""
        other, user = self.match.other if self.has_game else None, self.command.user
        return bool(other and other.organiser == user) and (
            user not in self.writer.snapshot.participants
        )

    @property
    def knows_text(self) -> bool:
        """False in the replay of a command that is still sealed."""
        return True

    @property
    def knows_vault(self) -> bool:
        """False in a replay, unless a `close` has given the key for this entry's hidden draws."""
        return True

    @property
    def writer(self) -> Writer:
        if not self.found:
            raise Refusal("no_ledger")
        return self.found

    @property
    def now(self) -> int:
        """By the referee's own clock, which stands still while it is down."""
        return self.unix_time - self.downtime

    @property
    def unix_time(self) -> int:
        return int(self.command.at.timestamp())

    @property
    def has_game(self) -> bool:
        return bool(self.found and self.found.snapshot.match)

    @property
    def has_rules(self) -> bool:
        """Whether there is a game, and it is one of Fetial's own."""
        return self.has_game and not self.match.other

    @property
    def is_other_game(self) -> bool:
        return self.has_game and not self.has_rules

    @property
    def other(self) -> OtherGame:
        return self.require_other_game()

    def require_other_game(self) -> OtherGame:
        if not (other := self.match.other if self.has_game else None):
            raise NotUnderstood("needs_other_game", has_rules=self.has_rules)
        return other

    @property
    def is_playing(self) -> bool:
        return self.has_game and self.writer.ledger.is_open and not self.match.empty_seats

    @property
    def beacon_is_overdue(self) -> bool:
        asking, now = self.writer.snapshot.asking, self.command.at.timestamp()
        return asking is not None and now >= round_time(asking.round) + BEACON_PATIENCE

    @property
    def match(self) -> Match:
        return self.require_game()

    def require_game(self) -> Match:
        if not self.found or not self.found.snapshot.match:
            raise Refusal("no_game", direct=self.command.direct)
        return self.found.snapshot.match

    @property
    def edition(self) -> Edition:
        return self.library.edition_for(self.match)

    @property
    def shelf(self) -> Shelf:
        """A command that has waited for the beacon finds the tables as they were when it asked."""
        shelf, writer = self.ledgers.shelf, self.found
        return (
            shelf.as_at(writer.ledger.id, writer.asked_in) if writer and writer.asked_in else shelf
        )

    @property
    def words(self) -> Wording:
        if self.has_rules:
            return self.edition.words
        return WITHOUT_RULES if self.has_game else REFEREE

    @property
    def prompts(self) -> list[Prompt]:
        """The questions that still wait for an answer."""
        return (
            self.match.unanswered(self.edition.prompts(self.match.course.state))
            if self.is_playing and self.has_rules
            else []
        )

    def recorded(self, kind: type[R]) -> R | None:
        """In a replay, the entry's own result: for what came from a file or from another ledger."""
        return None

    async def compute(self, work: Callable[[], T]) -> T:
        """Do slow or untrusted work in a worker. It is a `partial`, since it must be pickled."""
        return await (self.workers or Workers(self.library)).run(work, self.command.user)

    def runner(self, war: Play[Any, Any]) -> Runner:
        """It answers with the orders that the players have left."""
        return Runner(self.edition.game, war, self.match.course.pending, self.match.instructions)

    def write_in(self, ledger: Ledger, round: Beacon | None = None) -> Writer:
        self.found = self._writer_for(ledger, round)
        return self.found

    def open_ledger(self, snapshot: Snapshot, result: Callable[..., Opened] = Opened) -> Writer:
        writer = self.write_in(blank_ledger(self.command, self.keys, snapshot))
        writer.enter_opening(result)
        return writer

    def open_writer(self) -> Writer:
        """The running game's ledger or the channel's own, which this opens if there is none."""
        writer = self.found or self.open_ledger(Snapshot())
        if not writer.ledger.is_open:
            raise Refusal("no_ledger")
        return writer

    @property
    def author(self) -> str:
        """The user's nickname, as an entry holds it."""
        return self.command.name[:LONGEST_NAME]

    def require_open(self) -> None:
        self.require_game()
        if not self.writer.ledger.is_open:
            raise Refusal("game_over")

    def require_private(self) -> None:
        if not self.command.private:
            raise Refusal("send_in_private")

    def require_under_way(self) -> None:
        self.require_open()
        if empty := self.match.empty_seats:
            raise Refusal("not_started", empty=empty)

    def my_seats(self) -> dict[str, Seat]:
        """The user's seats, by side, in a game that may not have begun."""
        self.require_open()
        taken, command = self.match.taken_seats, self.command
        if not (seats := {side: seat for side, seat in taken.items() if seat.user == command.user}):
            raise Refusal("no_seat")
        for seat in seats.values():
            seat.name = self.author
        return seats

    def my_sides(self) -> list[str]:
        """The user's sides in a game under way."""
        self.require_under_way()
        return list(self.my_seats())

    def my_prompt(self) -> Prompt:
        """The question that the user has to answer."""
        if self.is_other_game:
            raise Refusal("no_rules")
        side = self.side_to_play()
        return next(prompt for prompt in self.prompts if prompt.side == side)

    def side_to_play(self) -> str:
        """The user's side, which must be one that is being asked."""
        sides = self.my_sides()
        if not (side := next((side for side in self.match.to_play if side in sides), None)):
            raise Refusal("not_your_turn")
        return side

    def acting_side(self) -> str:
        """The user's side or, if he holds several, the first of them that is to play."""
        self.require_under_way()
        return self._likeliest_side()

    def acting_as(self) -> str:
        """The same, or `ORGANISER`, in a game that may not have begun."""
        self.require_open()
        return ORGANISER if self.is_organiser else self._likeliest_side()

    @property
    def holder(self) -> str:
        """Under what name the user's secrets are kept.

        In a game with no rules it is his seat's, so that they pass with it. Elsewhere it is his id.
        """
        return self._likeliest_side() if self.is_other_game else self.command.user

    def holder_named(self, text: str) -> str:
        return seat_named(self.match, text) if self.is_other_game else self.user_named(text)

    def user_named(self, text: str) -> str:
        # Where ids are numbers, as on Discord, a plain name is nobody's.
        found = _USER.fullmatch(text.strip())
        if not found or (self.command.user.isdecimal() and not found["id"]):
            raise NotUnderstood("mention_players")
        return found["id"] or found["name"]

    def user_of(self, holder: str) -> str | None:
        """None for a seat that is empty."""
        is_seat = self.is_other_game and holder in self.match.seats
        return self.match.players.get(holder) if is_seat else holder

    def has_say(self, holder: str) -> bool:
        """Whether his secrets need his consent: not so for a seat that is empty or has lapsed."""
        if not self.is_other_game or holder not in self.match.seats:
            return True
        seat = self.match.seats[holder]
        return seat is not None and not seat.has_lapsed(self.unix_time)

    def _likeliest_side(self) -> str:
        sides, other = list(self.my_seats()), self.match.other
        chosen = other.acting_for.get(self.command.user, "") if other else ""
        return next((side for side in (chosen, *self.match.to_play) if side in sides), sides[0])

    def button(self, label: str, command: str, *, lapses: bool = False) -> Button:
        return Button(label, command, self.writer.ledger.id, self.match.asked if lapses else None)

    def announce(
        self,
        text: str,
        *,
        buttons: Iterable[Button] = (),
        files: Iterable[File] = (),
        pings: Iterable[str] = (),
    ) -> Message:
        """Say it in the ledger's channel. Whoever gave the command needs no ping."""
        message = self._say(text, self.writer.ledger.channel, buttons, files)
        message.pings = sorted(set(pings) - {self.command.user})
        return message

    def answer(
        self,
        text: str,
        *,
        buttons: Iterable[Button] = (),
        files: Iterable[File] = (),
        private: bool = False,
    ) -> Message:
        """Say it to whoever asked: in private if he asked in private."""
        user = self.command.user if private or self.command.private else None
        return self._say(text, self.command.channel, buttons, files, user)

    def whisper(self, user: str, text: str) -> None:
        """Say it to a user in private, whoever gave the command."""
        self._say(text, self.writer.ledger.channel, (), (), user)

    def add_receipts(self, entries: list[Entry]) -> None:
        """The last receipt covers the entries before it. The computer's turn ends with one."""
        is_held = self.has_game and self.match.untold is not None
        if (
            not is_held
            or self.command.user != REFEREES_ID
            or any(not m.user for m in self.messages)
        ):
            self.add_line(REFEREE("audit.receipts", entries[-1:]))

    def add_line(self, line: str) -> None:
        """Under the last thing said in the ledger's channel."""
        channel = self.writer.ledger.channel
        public = [message for message in self.messages if message.destination == channel]
        if not public:
            self.announce(line)
            return
        public[-1].text += f"\n{line}"
        if public[-1].bare_text:
            public[-1].bare_text += f"\n{line}"

    def _writer_for(self, ledger: Ledger, round: Beacon | None) -> Writer:
        return Writer(ledger, self.command, self.keys, round, self._read_as, self.downtime)

    def _read_as(self) -> Reading:
        return Reading(READING, self.edition.spellings if self.has_rules else ())

    def _say(
        self,
        text: str,
        channel: str,
        buttons: Iterable[Button],
        files: Iterable[File],
        user: str | None = None,
    ) -> Message:
        full, bare = with_and_without_theirs(text)
        message = Message(channel=channel, text=full, buttons=list(buttons), files=list(files))
        message.bare_text = bare if bare != full else None
        message.user = user
        if user != REFEREES_ID:
            self.messages.append(message)
        return message
