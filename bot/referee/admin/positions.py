"""Compares the snapshot stored after each entry with the one that a replay arrives at.

Only what a replay can know is compared. That leaves out nicknames, the times on clocks and the
salts of seals, and secret orders and cards for as long as they are secret.
"""

from functools import lru_cache
from typing import NamedTuple

import msgspec

from bot.engine.refusals import Refusal
from bot.referee.library import Library
from bot.referee.replay import Findings
from bot.referee.state.snapshot import Snapshot
from bot.store.ledgers import Ledgers


class Mismatch(NamedTuple):
    n: int
    readable: bool


class _Fingerprint(NamedTuple):
    """Hashes of a snapshot's parts, so that a long ledger's can all be held at once."""

    public: int
    orders: int
    cards: int
    counts: int


class Positions:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._replayed: dict[int, _Fingerprint | None] = {}
        # Most entries of a dice ledger leave the snapshot as it was.
        self._fingerprint = lru_cache(maxsize=1)(self._read)

    def watch(self, n: int, snapshot: str) -> None:
        """Give this to `replay.verify` as its watcher."""
        self._replayed[n] = self._fingerprint(snapshot)

    async def first_mismatch(
        self, ledgers: Ledgers, ledger: str, findings: Findings
    ) -> Mismatch | None:
        # 0.1.0 did not say whether a returned card left a hand, so only the vault's key can tell.
        counts_are_known = not findings.hidden or "reading" in findings.entries[0].result
        async for n, snapshot in ledgers.all_snapshots(ledger):
            if not (stored := self._fingerprint(snapshot)):
                return Mismatch(n, readable=False)
            if (replayed := self._replayed.get(n)) and (
                stored.public != replayed.public
                or (stored.orders != replayed.orders and not findings.sealed)
                or (stored.counts != replayed.counts and counts_are_known)
                or (stored.cards != replayed.cards and not findings.hidden)
            ):
                return Mismatch(n, readable=True)
        return None

    def _read(self, saved: str) -> _Fingerprint | None:
        try:
            snapshot = Snapshot.load(saved)
            match, orders = snapshot.match, None
            game: object = None
            if match and match.other:
                game = (match.other, match.players, match.winner, match.deadline, match.to_play)
            elif match:
                # Loaded and saved again, a state from an earlier release has today's fields.
                state = self._library.edition_for(match).load(match.course.state).save()
                game = (msgspec.Raw(state), match.players, match.winner, match.deadline)
                orders = (match.course.pending, match.instructions)
        except (msgspec.DecodeError, Refusal, LookupError, OSError):
            return None
        decks = {name: (deck.listed, len(deck.left)) for name, deck in snapshot.decks.items()}
        tabletop = (snapshot.tables, snapshot.sealed_by, snapshot.called, snapshot.beacon)
        parts = ((game, tabletop), orders, snapshot.decks, decks)
        return _Fingerprint(*(hash(msgspec.json.encode(x, order="deterministic")) for x in parts))
