"""A ledger while a command writes in it. Nothing here is stored until the command is done."""

from collections.abc import Callable, Container
from dataclasses import dataclass
from datetime import UTC, datetime

from msgspec import json
from msgspec.structs import replace

from bot.dice.ledger import (
    FORMAT,
    REFEREE,
    Beacon,
    Entry,
    Request,
    Seal,
    VaultRoll,
    as_json,
    commitment,
    write_entry,
)
from bot.dice.ledger.beacon import round_time
from bot.dice.rolls import Dice
from bot.engine.refusals import Refusal
from bot.referee.messages import Command
from bot.referee.results import Asked, Closed, KindOfDice, Result
from bot.referee.state.snapshot import Asking, Reading, Snapshot
from bot.store.ledgers import Ledger, Page

Keys = Callable[[], bytes]
"""Gives a fresh 32-byte key."""

ID_DIGITS = 12
MOST_SEALED = 400_000
"""Bytes that one user can have under seal. The close lists them all, and must still be readable."""


def beacon_source(round: int) -> str:
    return f"beacon:{round}"


def blank_ledger(command: Command, keys: Keys, snapshot: Snapshot) -> Ledger:
    """In the command's channel, before its first entry."""
    game = snapshot.match.game if snapshot.match else None
    return Ledger("", command.channel, command.server, game, None, keys(), -1, "", snapshot.save())


@dataclass(frozen=True)
class _Draft:
    """The command's own entry, whose request is fixed once its dice have been asked for."""

    before: Ledger
    request: Request
    dice: Dice
    vault: Dice


class Writer:
    def __init__(
        self,
        ledger: Ledger,
        command: Command,
        keys: Keys,
        beacon: Beacon | None = None,
        reading: Callable[[], Reading] | None = None,
        downtime: int = 0,
    ) -> None:
        """With `beacon`, the command is the one that the ledger's last entry holds in waiting.

        `reading` says how the command was read. An entry marks that, if it has changed.
        """
        self.ledger, self._beacon, self._reading = ledger, beacon, reading
        self._command, self._keys, self._downtime = command, keys, downtime
        self.snapshot = self._load_snapshot()
        self.excused = self._excused()
        """The seats that would have lapsed by silence, but for an outage. Each entry marks them."""
        self.pages: list[Page] = []
        self.players_before = self._players() if ledger.n >= 0 else set()
        self._draft: _Draft | None = None
        self._seal: Seal | None = None

    def enter_opening(self, result: Callable[..., object]) -> None:
        """A game's ledger is opened by the command, and a channel's by the referee before it."""
        dice: KindOfDice = "beacon" if self.snapshot.beacon else "committed"
        opened = result(format=FORMAT, dice=dice, vault=self._vault_promised())
        self._write(self._request(None if self.ledger.game else "open"), "open", opened, None)
        self.ledger = replace(self.ledger, id=self.ledger.hash[:ID_DIGITS])

    @property
    def next_n(self) -> int:
        return self.ledger.n + 1

    @property
    def source(self) -> str:
        """The source id of this command's entry."""
        return beacon_source(self._beacon.round) if self._beacon else self._command.id

    @property
    def asked_in(self) -> int | None:
        """The entry in which the command has waited for the beacon, until its own is written."""
        return self.ledger.n if self._beacon else None

    @property
    def due(self) -> int | None:
        """When the referee must next look at the ledger. One that awaits the beacon always is."""
        if not self.ledger.is_open:
            return None
        return (
            0 if self.snapshot.asking else self.snapshot.match.due if self.snapshot.match else None
        )

    @property
    def new_players(self) -> set[str] | None:
        """Who holds the seats or organises the game, if that has changed."""
        return players if (players := self._players()) != self.players_before else None

    @property
    def dice(self) -> Dice:
        """The command's dice, which its entry will show."""
        return self._begin().dice

    @property
    def vault(self) -> Dice:
        """The command's dice for hidden draws. Its entry shows how many there were, but no face."""
        return self._begin().vault

    @property
    def has_rolled(self) -> bool:
        """Whether anything of the dice is known, so that the command must leave an entry."""
        draft = self._draft
        return bool(self._beacon or (draft and (draft.dice.rolls or draft.vault.rolls)))

    @property
    def sealed_in(self) -> int | None:
        """The entry that keeps the command secret, if one does."""
        return self._seal.n if self._seal else None

    def seal(self) -> Seal:
        """Keep the command's text secret. Call it before touching the dice, which depend on it."""
        assert not self._draft, "the request is already fixed"
        if self._beacon:
            self._seal = next(seal for seal in self.snapshot.seals if seal.n == self.ledger.n)
            return self._seal
        seal, shown = self._new_seal()
        self.snapshot.keep(seal, self._command.user)
        self._seal = seal
        self._command = replace(self._command, text=shown)
        return seal

    def unseal(self, entries: Container[int]) -> list[Seal]:
        """Give up the seals of these entries, to be entered as a result's `opens`."""
        return self.snapshot.give_up(entries)

    def enter(self, kind: str, result: object, beside: object = None) -> Entry:
        """Write the command's own entry. The fields of `beside` are added to its result."""
        draft = self._begin()
        if self.snapshot.match and not self._beacon:
            at = int(self._command.at.timestamp())
            self.snapshot.match.hear_from(self._command.user, at, self._downtime)
        fields = as_json(result) | as_json(beside or {})
        return self._write(draft.request, kind, fields, draft)

    def note(self, kind: str, result: object) -> Entry:
        """Write an entry of the referee's, before the command's own or after it."""
        return self._write(self._request(kind), kind, result, None)

    def close(self, *, by_referee: bool) -> Entry:
        write, self.snapshot.asking = self.note if by_referee else self.enter, None
        opens = self.unseal(range(self.next_n))
        return write("close", Closed(self.ledger.vault_key.hex(), opens))

    def move_to(self, channel: str, server: str | None) -> None:
        self.ledger = replace(self.ledger, channel=channel, server=server)

    def enter_fault(self) -> Entry:
        """Take back all that the command did, except the dice that it drew."""
        self._take_back()
        return self.enter("fault", Result())

    def enter_ask(self, round: int, command: Command) -> Entry:
        """Take back all that the command did, and hold it until a round of the beacon."""
        self._take_back()
        self.snapshot.asking = Asking(round, command)
        return self.enter("ask", Asked(round))

    def _take_back(self) -> None:
        self.ledger = self._begin().before
        self.snapshot = self._load_snapshot()
        if self._seal and self._seal.n == self.next_n:
            self.snapshot.keep(self._seal, self._command.user)
        self.pages = [page for page in self.pages if page.entry.n <= self.ledger.n]

    def _load_snapshot(self) -> Snapshot:
        snapshot = Snapshot.load(self.ledger.snapshot)
        if self._beacon and (asking := snapshot.asking):
            snapshot.asking = None
            if snapshot.match:
                snapshot.match.give_back(
                    int((self._command.at - asking.command.at).total_seconds())
                )
        return snapshot

    def _players(self) -> set[str]:
        return self.snapshot.match.members if self.snapshot.match else set()

    def _begin(self) -> _Draft:
        if not self._draft:
            assert self.ledger.next_key, "nothing follows a close"
            if self.snapshot.asking:
                raise Refusal("awaiting_beacon")
            request, blind = self._request(None), self.snapshot.beacon and not self._beacon
            dice = (
                Dice.blind() if blind else Dice(request.stream(self.ledger.next_key, self._beacon))
            )
            vault = Dice.blind() if blind else self._vault_dice(request)
            self._draft = _Draft(self.ledger, request, dice, vault)
        return self._draft

    def _request(self, referees_kind: str | None) -> Request:
        command = self._command
        if self._beacon and not referees_kind:
            due = datetime.fromtimestamp(round_time(self._beacon.round), UTC)
            command = replace(command, id=self.source, at=due, user=REFEREE, text="")
        at = command.at.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        request = Request(self.next_n, self.ledger.hash, at, command.user, command.id, command.text)
        if referees_kind:
            return replace(request, by=REFEREE, source=f"{referees_kind}:{command.id}", text="")
        return request

    def _write(self, request: Request, kind: str, result: object, draft: _Draft | None) -> Entry:
        next_key = None if kind == "close" else self._keys()
        rolls, hidden = (draft.dice.rolls, draft.vault.rolls) if draft else ([], [])
        drawn = [VaultRoll(roll.purpose, roll.sides, len(roll.faces)) for roll in hidden]
        key, beacon = self.ledger.next_key, self._beacon if draft else None
        marked = as_json(result) | as_json(self._mark())
        entry = write_entry(request, kind, rolls, marked, key, next_key, beacon, drawn)
        return self._append(entry, next_key)

    def _mark(self) -> Result:
        if not self._reading or (reading := self._reading()) == self.snapshot.reading:
            return Result(excused=self.excused)
        self.snapshot.reading = reading
        return Result(reading=reading.version, spellings=reading.spellings, excused=self.excused)

    # A replay overrides the rest, since it knows of no outage, and of secrets only once public.

    def _excused(self) -> tuple[str, ...]:
        match, at = self.snapshot.match, int(self._command.at.timestamp())
        seats = match.taken_seats if match else {}
        return tuple(side for side, seat in seats.items() if seat.is_excused(at, self._downtime))

    def _append(self, entry: Entry, next_key: bytes | None) -> Entry:
        saved = self.snapshot.save()
        self.ledger = replace(
            self.ledger, n=entry.n, hash=entry.hash, next_key=next_key, snapshot=saved
        )
        self.pages.append(Page(entry, saved))
        return entry

    def _new_seal(self) -> tuple[Seal, str]:
        """The seal, and what the entry shows in place of the command."""
        seal = Seal(self.next_n, self._keys().hex(), self._command.text)
        if len(json.encode([*self.snapshot.seals_of(self._command.user), seal])) > MOST_SEALED:
            raise Refusal("too_much_sealed", most=MOST_SEALED)
        return seal, seal.sealed

    def _vault_promised(self) -> str:
        return commitment(self.ledger.vault_key)

    def _vault_dice(self, request: Request) -> Dice:
        return Dice(request.stream(self.ledger.vault_key, self._beacon))
