"""What a command finds: its ledger and its game, the time, and how it is to be read."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, TypeVar

from bot.dice.ledger import Beacon
from bot.dice.ledger.beacon import round_time
from bot.dice.readings import FIRST_READING, READING
from bot.engine.game import Prompt
from bot.engine.play import Play
from bot.engine.refusals import NotUnderstood, Refusal
from bot.engine.runner import Runner
from bot.referee.library import Edition, Library
from bot.referee.messages import Command
from bot.referee.pipeline.writer import Keys, Writer, blank_ledger
from bot.referee.results import Opened, R
from bot.referee.state.match import Match
from bot.referee.state.other_game import OtherGame
from bot.referee.state.snapshot import Reading, Snapshot
from bot.referee.workers import Workers
from bot.store.ledgers import Ledger, Ledgers
from bot.store.shelf import Shelf

T = TypeVar("T")

BEACON_PATIENCE = 600
"""Seconds. Before this, closing a game would be a way to dodge a roll."""


@dataclass
class Setting:
    command: Command
    library: Library
    ledgers: Ledgers
    keys: Keys
    referees_downtime: int
    """All the seconds for which the referee has ever been down."""
    found: Writer | None
    """The ledger that the command is about, if there is one."""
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
    def knows_text(self) -> bool:
        """False in the replay of a command that is still sealed."""
        return True

    @property
    def knows_vault(self) -> bool:
        """False in a replay, unless a `close` has given the key for this entry's hidden draws."""
        return True

    def recorded(self, kind: type[R]) -> R | None:
        """In a replay, the entry's own result: for what came from a file or from another ledger."""
        return None

    @property
    def downtime(self) -> int:
        """The seconds for which the referee, or a front end of this game's players, was down."""
        return self.referees_downtime + (self.found.ledger.excused if self.found else 0)

    @property
    def now(self) -> int:
        """By the game's own clock, which stands still during downtime."""
        return self.unix_time - self.downtime

    @property
    def unix_time(self) -> int:
        return int(self.command.at.timestamp())

    @property
    def writer(self) -> Writer:
        if not self.found:
            raise Refusal("no_ledger")
        return self.found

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
    def is_playing(self) -> bool:
        return self.has_game and self.writer.ledger.is_open and not self.match.empty_seats

    @property
    def beacon_is_overdue(self) -> bool:
        asking, now = self.writer.snapshot.asking, self.command.at.timestamp()
        return asking is not None and now >= round_time(asking.round) + BEACON_PATIENCE

    @property
    def match(self) -> Match:
        return self.require_game()

    @property
    def other(self) -> OtherGame:
        return self.require_other_game()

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
    def prompts(self) -> list[Prompt]:
        """The questions that still wait for an answer."""
        return (
            self.match.unanswered(self.edition.prompts(self.match.course.state))
            if self.is_playing and self.has_rules
            else []
        )

    def require_game(self) -> Match:
        if not self.found or not self.found.snapshot.match:
            raise Refusal("no_game", direct=self.command.direct)
        return self.found.snapshot.match

    def require_other_game(self) -> OtherGame:
        if not (other := self.match.other if self.has_game else None):
            raise NotUnderstood("needs_other_game", has_rules=self.has_rules)
        return other

    def require_open(self) -> None:
        self.require_game()
        if not self.writer.ledger.is_open:
            raise Refusal("game_over")

    def require_under_way(self) -> None:
        self.require_open()
        if empty := self.match.empty_seats:
            raise Refusal("not_started", empty=empty)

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

    def _writer_for(self, ledger: Ledger, round: Beacon | None) -> Writer:
        downtime = self.referees_downtime + ledger.excused
        return Writer(ledger, self.command, self.keys, round, self._read_as, downtime)

    def _read_as(self) -> Reading:
        return Reading(READING, self.edition.spellings if self.has_rules else ())
