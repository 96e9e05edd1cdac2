"""Runs each command of a ledger again, through its own handler, and demands the same entries."""

from collections.abc import Coroutine, Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from itertools import product

import msgspec
from msgspec.structs import replace

from bot.dice.ledger import REFEREE, SEALED, Entry
from bot.dice.ledger.audit import Unsound
from bot.dice.readings import FIRST_READING, READING
from bot.dice.rolls import DieNeeded
from bot.engine.refusals import Refusal
from bot.referee import results
from bot.referee.commands import (
    agree,
    away,
    closing,
    deadlines,
    decks,
    dice,
    orders,
    seals,
    seats,
    start,
    tables,
    turns,
)
from bot.referee.library import Library
from bot.referee.messages import Command, Document
from bot.referee.pipeline import dispatch, parse
from bot.referee.pipeline.verb import by_spelling
from bot.referee.play import moves
from bot.referee.replay.cards import HiddenCards
from bot.referee.replay.record import Record
from bot.referee.replay.secrets import HiddenOrders
from bot.referee.replay.stand_ins import NO_KEY, Finished, OneLedger, Replayed
from bot.referee.results import Result
from bot.referee.state.match import Relocate
from bot.referee.state.snapshot import Reading, Snapshot
from bot.referee.tabletop.tables import built_in
from bot.store.ledgers import Ledger

_WRITERS = (
    start,
    orders,
    away,
    deadlines,
    seats,
    agree,
    dice,
    tables,
    decks,
    seals,
    closing,
    turns,
)
_VERBS = by_spelling(verb for group in _WRITERS for verb in group.VERBS)
"""Those that can write an entry."""
_SERVER = "this server"
_TAKE_FILES = ("open", "table", "deck")
_SINCE_READING_2 = (results.OtherOpened, results.DieKept, results.RolledInSecret)
"""0.1.0 wrote none of these, so they cannot be had with its looser rights."""


class Unknown(Exception):
    """An entry names something that this release does not have. `what` names its wording."""

    def __init__(self, n: int, what: str) -> None:
        super().__init__(n, what)
        self.n, self.what = n, what


class Rerun:
    def __init__(self, library: Library, entries: Sequence[Entry]) -> None:
        self._library, self.record = library, Record(entries)
        self._ledgers = OneLedger(self.record)
        self.secrets, self.cards = HiddenOrders(self.record), HiddenCards(self.record)
        self.ledger: Ledger | None = None
        """As the entries so far leave it."""
        self._snapshot = Snapshot()

    def follow(self, entry: Entry) -> None:
        """Raises `Unsound` or `Unknown`. Any other exception is a bug of ours."""
        if entry.n <= self._ledgers.last:
            return  # The last command wrote it too.
        reading = self._reading_of(entry)
        if entry.kind not in results.KINDS:
            raise Unknown(entry.n, "kind")
        if not (result := results.result_of(entry)):
            raise Unsound(entry.n, "not_its_result")
        if reading.version == FIRST_READING and isinstance(result, _SINCE_READING_2):
            raise Unsound(entry.n, "not_allowed")
        self._require_known(entry, result, reading)
        self._require_due(entry)
        faults: list[Unsound] = []
        for command in self._commands(entry, result):
            try:
                self._keep(self._try(command, entry, result, reading))
                return
            except Unsound as fault:
                faults.append(fault)
        if not self.cards.may_explain(entry):
            raise next((x for x in faults if x.reason != "not_allowed"), faults[0])
        self._keep(self._try(command, entry, result, reading, on_trust=True))

    def _reading_of(self, entry: Entry) -> Reading:
        before = self._snapshot.reading
        try:
            mark = msgspec.convert(entry.result, Result)
        except msgspec.ValidationError as error:
            raise Unsound(entry.n, "not_its_result") from error
        if mark.reading is None:
            return before
        if mark.reading > READING:
            raise Unknown(entry.n, "reading")
        if mark.reading < before.version or mark.reading <= FIRST_READING:
            raise Unsound(entry.n, "reading_fell")
        return Reading(mark.reading, mark.spellings)

    def _require_known(self, entry: Entry, result: Result, reading: Reading) -> None:
        match result, self._snapshot.match:
            case results.GameOpened(), _:
                game, scenario, changes = result.game, result.scenario, result.changes
            case results.DataChanged(), match if match and not match.other:
                game, scenario, changes = match.game, match.scenario, match.changes
            case results.Resolved(data=str(data)), _:
                shipped = built_in(self._library, data).values()
                if all(table.provenance["data"] != data for table in shipped):
                    raise Unknown(entry.n, "data")
                return
            case _:
                return
        if not (box := self._library.boxes.get(game)):
            raise Unknown(entry.n, "game")
        # The first reading is 0.1.0's, which had only the first edition of each game.
        if result.rules > (1 if reading.version == FIRST_READING else box.game.rules_version):
            raise Unknown(entry.n, "rules")
        try:
            edition = box.edition_named(scenario, changes, result.rules, result.data)
        except (ValueError, LookupError, RecursionError) as error:
            raise Unsound(entry.n, "other_result", name="changes") from error
        if not edition:
            raise Unknown(entry.n, "data")

    def _require_due(self, entry: Entry) -> None:
        """The referee's own commands come only when they are due, and say what they answer."""
        match, last = self._snapshot.match, entry.n - 1
        if entry.by != REFEREE or entry.beacon or entry.kind in ("open", "rules", "restart"):
            return
        due = None
        if match and entry.text:
            due = f"computer:{last}" if match.awaits_computer else None
        elif match and match.clock and match.clock.alarms:
            due = f"timer:{last}:{match.clock.alarms[0][1]}"
        if entry.source != due:
            raise Unsound(entry.n, "not_due")

    def _commands(self, entry: Entry, result: Result) -> Iterator[Command]:
        """No entry says whether a moderator sent it, or a file came with it, so each is tried."""
        try:
            at = datetime.strptime(entry.at, "%Y-%m-%dT%H:%M:%SZ").replace(tzinfo=UTC)
        except ValueError as error:
            raise Unsound(entry.n, "other_result", name="at") from error
        if entry.beacon and self._snapshot.asking:
            yield replace(self._snapshot.asking.command, at=at)
            return
        name = self._nickname(entry, result)
        channel, server = self._place(result)
        command = Command(
            id=entry.source.partition(":")[2] if _is_note(entry, result) else entry.source,
            at=at,
            user=entry.by,
            name=name,
            channel=channel,
            server=server,
            text=self.record.text_of(entry),
            private=entry.text.startswith(SEALED),
        )
        title = entry.result.get("table") or entry.result.get("deck")
        files = (None, Document(f"{title}.txt", b"")) if entry.kind in _TAKE_FILES else (None,)
        for moderator, file in product((False, True), files):
            yield replace(command, moderator=moderator, attachment=file)

    def _nickname(self, entry: Entry, result: Result) -> str:
        """An `ask` does not show it, but the entry that answers does."""
        answer = self.record.after(entry.n) if isinstance(result, results.Asked) else None
        return str((answer or entry).result.get("name", ""))

    def _place(self, result: Result) -> tuple[str, str | None]:
        """Where the command was typed. Only a move of the game depends on it."""
        match result:
            case results.Offered(terms=Relocate(channel, server)):
                return channel, server
            case results.Relocated():
                return result.to, _SERVER
        return self.ledger.channel if self.ledger else self.record.first_channel, _SERVER

    def _try(
        self,
        command: Command,
        entry: Entry,
        result: Result,
        reading: Reading,
        on_trust: bool = False,
    ) -> Replayed:
        context = Replayed(
            *(command, self._library, self._ledgers, lambda: NO_KEY, 0, None),
            rerun=self,
            entry=entry,
            result=result,
            read_as=reading,
        )
        if self.ledger:
            context.write_in(replace(self.ledger, server=_SERVER), entry.beacon)
        try:
            with suppress(Finished):
                _to_its_end(self._run(context, on_trust))
        except Refusal as refusal:
            raise _fault_of(entry, refusal) from refusal
        except ValueError as error:
            # 0.1.0 took any number in a label, but could no more read one this long than we can.
            if parse.has_long_number(command.text):
                raise Unsound(entry.n, "not_allowed") from error
            raise
        if not context.found or context.found.ledger.n < entry.n:
            raise Unsound(entry.n, "not_allowed")
        return context

    async def _run(self, context: Replayed, on_trust: bool) -> None:
        entry, result = context.entry, context.result
        sealed_in = self.record.entries[entry.n - 1] if entry.beacon else entry
        if not context.is_first_reading:
            parse.check_size(context.command.text)
        if _is_note(entry, result):
            _note(context)
        elif entry.kind == "fault" or on_trust:
            _take_on_trust(context)
        elif self.cards.cannot_read(entry):
            await self.cards.move_unseen(context)
        elif self.record.is_shut(sealed_in):
            await self._run_shut(context, sealed_in.n)
        else:
            self.cards.arrange(context)
            try:
                await dispatch.run(context, _VERBS)
            except DieNeeded:
                context.writer.enter_ask(dispatch.round_for(context.command), context.command)

    async def _run_shut(self, context: Replayed, n: int) -> None:
        """The command is still secret, so it is taken to be whatever makes this kind of entry."""
        match context.entry.kind:
            case "seal":
                context.command = replace(context.command, text="seal unseen")
                await dispatch.run(context, _VERBS)
            case "ask" if context.has_rules and context.writer.snapshot.beacon:
                context.my_seats()
                context.writer.seal()
                context.writer.enter_ask(dispatch.round_for(context.command), context.command)
            case "order" | "standing" | "later" if context.has_rules:
                await self.secrets.follow(context, n)

    def _keep(self, context: Replayed) -> None:
        writer = context.writer
        self.cards.note(context)
        self.ledger, self._snapshot = writer.ledger, writer.snapshot
        self._ledgers.last = writer.ledger.n
        for page in writer.pages:
            if page.entry.n in self.record.returned_to:
                self._ledgers.snapshots[page.entry.n] = page.snapshot


def _fault_of(entry: Entry, refusal: Refusal) -> Unsound:
    match refusal.reason:
        case "no_seat" | "not_your_turn":
            return Unsound(entry.n, "not_his_seat")
        case "unknown_name" if refusal.facts["kind"] in entry.result:
            return Unsound(entry.n, "other_result", name=refusal.facts["kind"])
    return Unsound(entry.n, "not_allowed")


def _is_note(entry: Entry, result: Result) -> bool:
    """Whether the referee wrote it before a command, or for no command at all."""
    is_a_game = isinstance(result, results.GameOpened | results.OtherOpened)
    return entry.kind in ("open", "rules", "restart") and not is_a_game


def _note(context: Replayed) -> None:
    match context.result:
        case results.DataChanged(data=data) if context.has_rules and data != context.match.data:
            context.match.own_data = ""
            moves.change_data(context, data)
        case results.Restarted(vault=vault):
            writer = context.writer
            if context.entry.source == f"restart:{writer.ledger.n}":
                writer.ledger, writer.snapshot.asking = replace(writer.ledger, next_key=None), None
                writer.note("restart", results.Restarted(vault))
        case results.Opened():
            context.open_writer()


def _take_on_trust(context: Replayed) -> None:
    """The entry's dice are drawn again, and nothing else changes."""
    writer, entry = context.writer, context.entry
    if entry.text.startswith(SEALED):
        writer.seal()
    for roll in entry.rolls:
        writer.dice.roll(roll.purpose, roll.sides, len(roll.faces))
    for drawn in entry.vault_rolls:
        writer.vault.roll(drawn.purpose, drawn.sides, min(drawn.count, 1))
    if entry.kind == "close":
        writer.close(by_referee=False)
    elif entry.kind != "fault":
        writer.enter(entry.kind, context.result)
    elif writer.has_rolled:
        writer.enter_fault()


def _to_its_end(handler: Coroutine[object, None, None]) -> None:
    """Nothing that a replay awaits ever waits, so it needs no event loop."""
    with suppress(StopIteration):
        handler.send(None)
        handler.close()
        raise RuntimeError("a replayed handler waited for something")
