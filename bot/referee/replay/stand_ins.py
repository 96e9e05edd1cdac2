"""What a command's handler is given in a replay, in place of keys, a database and a channel."""

from collections.abc import AsyncIterator, Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from markupsafe import Markup
from msgspec import ValidationError
from msgspec.structs import replace

from bot.dice.ledger import Beacon, Entry, Request, Seal, canonical, digest
from bot.dice.ledger.audit import Unsound
from bot.dice.rolls import Dice
from bot.engine.play import Play
from bot.engine.runner import Runner
from bot.referee.library import Edition
from bot.referee.messages import Button, File, Message
from bot.referee.pipeline.context import Context
from bot.referee.pipeline.writer import Writer
from bot.referee.replay.record import Record
from bot.referee.results import R, Resolved, Result, TableKept, result_of
from bot.referee.state.snapshot import Reading
from bot.render.wording import Wording
from bot.store.ledgers import Ledger, Ledgers
from bot.store.shelf import Shelf, Shelved

if TYPE_CHECKING:
    from bot.referee.replay.rerun import Rerun

T = TypeVar("T")

NO_KEY = bytes(32)
"""In place of a key or a salt that the ledger does not show."""


class Finished(Exception):
    """The handler has written all that there is to check."""


@dataclass(kw_only=True)
class Replayed(Context):
    """The command behind one entry, run again."""

    rerun: "Rerun"
    entry: Entry
    result: Result
    read_as: Reading
    is_replay: ClassVar[bool] = True

    @property
    def reading(self) -> int:
        return self.read_as.version

    @property
    def edition(self) -> Edition:
        edition = super().edition
        box = self.library.boxes[self.match.game]
        try:
            return box.as_read(edition, self.read_as.version, self.read_as.spellings)
        except ValidationError as error:
            raise Unsound(self.entry.n, "other_result", name="spellings") from error

    @property
    def knows_text(self) -> bool:
        return not self.rerun.record.is_shut(self.entry)

    @property
    def knows_vault(self) -> bool:
        return self.rerun.record.vault_key(self.entry.n) is not None

    @property
    def words(self) -> Wording:
        self._stop_if_written()
        return _SILENCE

    def recorded(self, kind: type[R]) -> R | None:
        return self.result if isinstance(self.result, kind) else None

    async def compute(self, work: Callable[[], T]) -> T:
        return work()

    def runner(self, war: Play[Any, Any]) -> Runner:
        return self.rerun.secrets.runner(self, war)

    def _writer_for(self, ledger: Ledger, round: Beacon | None) -> Writer:
        return _Checker(self, ledger, round)

    def _say(
        self,
        text: str,
        channel: str,
        buttons: Iterable[Button],
        files: Iterable[File],
        user: str | None = None,
    ) -> Message:
        self._stop_if_written()
        return Message(channel=channel, text=text, nonce="")

    def _stop_if_written(self) -> None:
        if self.found and self.found.ledger.n >= self.entry.n:
            raise Finished


class _Checker(Writer):
    """Each entry that it is asked to write must be the one that the ledger holds."""

    def __init__(self, context: Replayed, ledger: Ledger, round: Beacon | None) -> None:
        # The host, not a command, writes a restart.
        reading = None if context.entry.kind == "restart" else lambda: context.read_as
        self._context, self._record = context, context.rerun.record
        super().__init__(ledger, context.command, context.keys, round, reading)

    def _excused(self) -> tuple[str, ...]:
        match = self.snapshot.match
        seats = match.taken_seats if match and match.other else {}
        return tuple(side for side in seats if side in self._context.result.excused)

    def _request(self, referees_kind: str | None) -> Request:
        """A beacon roll has its round's time. Only a note after it shows when it was made."""
        request, held = super()._request(referees_kind), self._record.after(self.ledger.n)
        return replace(request, at=held.at) if self._beacon and referees_kind and held else request

    def _append(self, entry: Entry, next_key: bytes | None) -> Entry:
        if not (held := self._record.after(self.ledger.n)):
            raise Finished  # An export may stop anywhere.
        _require_same(replace(entry, next=held.next, hash=""), held)
        following = self._record.after(held.n)
        key = bytes.fromhex(following.key) if following and following.key else NO_KEY
        return super()._append(held, key if held.next else None)

    def close(self, *, by_referee: bool) -> Entry:
        key = self._record.vault_key(self.next_n)
        self.ledger = replace(self.ledger, vault_key=key or NO_KEY)
        return super().close(by_referee=by_referee)

    def _new_seal(self) -> tuple[Seal, str]:
        if seal := self._record.opened.get(self.next_n):
            return seal, seal.sealed
        if not self._record.is_shut(self._context.entry):
            raise Unsound(self.next_n, "not_sealed")
        return Seal(self.next_n, NO_KEY.hex(), self._command.text), self._context.entry.text

    def _vault_promised(self) -> str:
        return str(self._context.entry.result.get("vault"))

    def _vault_dice(self, request: Request) -> Dice:
        key = self._record.vault_key(request.n) or NO_KEY
        return Dice(request.stream(key, self._beacon))


def _require_same(ours: Entry, held: Entry) -> None:
    """By hash, which also covers any field that `Entry` does not know."""
    if digest(ours) == held.hash:
        return
    if (ours.rolls, ours.vault_rolls) != (held.rolls, held.vault_rolls):
        raise Unsound(held.n, "other_dice")
    names = [
        name for name in Request.__struct_fields__ if getattr(ours, name) != getattr(held, name)
    ]
    names += ["kind"] if ours.kind != held.kind else []
    names += [
        name
        for name in ours.result | held.result
        if name not in ours.result.keys() & held.result.keys()
        or canonical(ours.result[name]) != canonical(held.result[name])
    ]
    raise Unsound(held.n, "other_result", name=names[0] if names else "fields")


class _Silence(Wording):
    def __call__(self, name: str, /, *args: object, **facts: object) -> Markup:
        return Markup()


_SILENCE = _Silence()


class OneLedger(Ledgers):
    """A database that holds only the ledger so far."""

    def __init__(self, record: Record) -> None:
        self._record, self.shelf = record, _OneShelf(self, record)
        self.last = -1
        self.snapshots: dict[int, str] = {}
        """Those to which a later entry goes back."""

    async def entries(self, ledger: str, since: int = 0, last: int | None = None) -> list[Entry]:
        return list(self._record.entries[since : (self.last if last is None else last) + 1])

    async def stream(
        self, ledger: str, since: int = 0, last: int | None = None
    ) -> AsyncIterator[Entry]:
        for n in range(since, (self.last if last is None else last) + 1):
            yield self._record.entries[n]

    async def snapshot_after(self, ledger: str, n: int) -> str:
        if n not in self.snapshots:
            raise Unsound(self.last + 1, "other_result", name="back_to")
        return self.snapshots[n]

    async def open_in(self, channel: str) -> Ledger | None:
        return None

    async def open_games(self, server: str | None) -> int:
        return 0

    async def lately_played_by(self, user: str) -> list[Ledger]:
        return []


class _OneShelf(Shelf):
    """The server's other tables are known only by what the entry at hand says of one."""

    def __init__(self, ledgers: OneLedger, record: Record) -> None:
        self._ledgers, self._record = ledgers, record

    def as_at(self, ledger: str, n: int) -> Shelf:
        return self

    async def in_server(self, server: str | None, channel: str) -> dict[str, Shelved]:
        entry = self._record.entries[self._ledgers.last + 1]
        match result_of(entry):
            case Resolved(table=name, content=content) if content:
                return {name: Shelved(name, "", entry.n, channel, "", removed=False)}
            case TableKept(table=name, content=None):
                return {name: Shelved(name, "", entry.n, channel, entry.by, removed=False)}
        return {}

    async def entry(self, ledger: str, n: int) -> Entry:
        return self._record.entries[n]
