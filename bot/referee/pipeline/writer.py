"""A ledger while a command writes in it. Nothing here is stored until the command is done."""

from collections.abc import Callable, Container
from dataclasses import dataclass
from datetime import UTC, datetime

from msgspec.structs import replace

from bot.dice.ledger import (
    FORMAT,
    REFEREE,
    Beacon,
    Entry,
    Request,
    Seal,
    VaultRoll,
    commitment,
    write_entry,
)
from bot.dice.ledger.beacon import round_time
from bot.dice.rolls import Dice
from bot.engine.refusals import Refusal
from bot.referee.messages import Command
from bot.referee.state.snapshot import Asking, Snapshot
from bot.store.ledgers import Ledger, Page

Keys = Callable[[], bytes]
"""Gives a fresh 32-byte key."""

ID_DIGITS = 12


def beacon_source(round: int) -> str:
    return f"beacon:{round}"


@dataclass(frozen=True)
class _Turn:
    """The command's own entry, from when its dice were first asked for."""

    before: Ledger
    request: Request
    dice: Dice
    vault: Dice


class Writer:
    def __init__(
        self, ledger: Ledger, command: Command, keys: Keys, beacon: Beacon | None = None
    ) -> None:
        """With `beacon`, the command is the one that the ledger's last entry holds in waiting."""
        self.ledger, self._beacon = ledger, beacon
        self._command, self._keys = command, keys
        self.snapshot = self._load_snapshot()
        self.pages: list[Page] = []
        self._players_before = self._players()
        self._turn: _Turn | None = None
        self._seal: Seal | None = None

    @classmethod
    def open(cls, command: Command, keys: Keys, snapshot: Snapshot, **result: object) -> "Writer":
        """A new ledger. A game's is opened by the command, a channel's by the referee before it."""
        game = snapshot.match.game if snapshot.match else None
        blank = Ledger(
            "", command.channel, command.server, game, None, keys(), -1, "", snapshot.save()
        )
        writer = cls(blank, command, keys)
        dice = "beacon" if snapshot.beacon else "committed"
        result |= {"format": FORMAT, "dice": dice, "vault": commitment(blank.vault_key)}
        writer._write(writer._request(None if game else "open"), "open", result, None)
        writer.ledger = replace(writer.ledger, id=writer.ledger.hash[:ID_DIGITS])
        return writer

    @property
    def next_n(self) -> int:
        return self.ledger.n + 1

    @property
    def source(self) -> str:
        """That of the command's own entry."""
        return beacon_source(self._beacon.round) if self._beacon else self._command.id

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
        """Who holds the seats, if that has changed."""
        return players if (players := self._players()) != self._players_before else None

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
        turn = self._turn
        return bool(self._beacon or (turn and (turn.dice.rolls or turn.vault.rolls)))

    @property
    def sealed_in(self) -> int | None:
        """The entry that keeps the command secret, if one does."""
        return self._seal.n if self._seal else None

    def seal(self) -> Seal:
        """Keep the command's text secret. Call it before touching the dice, which depend on it."""
        assert not self._turn, "the request is already fixed"
        if self._beacon:
            self._seal = next(seal for seal in self.snapshot.seals if seal.n == self.ledger.n)
            return self._seal
        seal = Seal(self.next_n, self._keys().hex(), self._command.text)
        self.snapshot.seals.append(seal)
        self._seal = seal
        self._command = replace(self._command, text=seal.sealed)
        return seal

    def unseal(self, entries: Container[int]) -> list[Seal]:
        """Give up the seals of these entries, to be entered as a result's `opens`."""
        opened = [seal for seal in self.snapshot.seals if seal.n in entries]
        self.snapshot.seals = [seal for seal in self.snapshot.seals if seal not in opened]
        return opened

    def enter(self, kind: str, result: object) -> Entry:
        """Write the command's own entry."""
        turn = self._begin()
        return self._write(turn.request, kind, result, turn)

    def note(self, kind: str, result: object) -> Entry:
        """Write an entry of the referee's, before the command's own or after it."""
        return self._write(self._request(kind), kind, result, None)

    def close(self, *, by_referee: bool) -> Entry:
        write, self.snapshot.asking = self.note if by_referee else self.enter, None
        opens = self.unseal(range(self.next_n))
        return write("close", {"vault_key": self.ledger.vault_key.hex(), "opens": opens})

    def move_here(self) -> None:
        """The ledger now belongs to the command's channel."""
        self.ledger = replace(
            self.ledger, channel=self._command.channel, server=self._command.server
        )

    def enter_fault(self) -> Entry:
        """Take back all that the command did, except the dice that it drew."""
        self._take_back()
        return self.enter("fault", {})

    def enter_ask(self, round: int, command: Command) -> Entry:
        """Take back all that the command did, and hold it until a round of the beacon."""
        self._take_back()
        self.snapshot.asking = Asking(round, command)
        return self.enter("ask", {"round": round})

    def _take_back(self) -> None:
        self.ledger = self._begin().before
        sealed = [self._seal] if self._seal and self._seal.n == self.next_n else []
        self.snapshot = self._load_snapshot()
        self.snapshot.seals += sealed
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
        return self.snapshot.match.people if self.snapshot.match else set()

    def _begin(self) -> _Turn:
        if not self._turn:
            assert self.ledger.next_key, "nothing follows a close"
            if self.snapshot.asking:
                raise Refusal("awaiting_beacon")
            request, blind = self._request(None), self.snapshot.beacon and not self._beacon
            dice, vault = (
                Dice.blind() if blind else Dice(request.stream(key, self._beacon))
                for key in (self.ledger.next_key, self.ledger.vault_key)
            )
            self._turn = _Turn(self.ledger, request, dice, vault)
        return self._turn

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

    def _write(self, request: Request, kind: str, result: object, turn: _Turn | None) -> Entry:
        next_key = None if kind == "close" else self._keys()
        rolls, hidden = (turn.dice.rolls, turn.vault.rolls) if turn else ([], [])
        drawn = [VaultRoll(roll.purpose, roll.sides, len(roll.faces)) for roll in hidden]
        key, beacon = self.ledger.next_key, self._beacon if turn else None
        entry = write_entry(request, kind, rolls, result, key, next_key, beacon, drawn)
        snapshot = self.snapshot.save()
        self.ledger = replace(
            self.ledger, n=entry.n, hash=entry.hash, next_key=next_key, snapshot=snapshot
        )
        self.pages.append(Page(entry, snapshot))
        return entry
