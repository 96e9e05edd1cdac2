"""Verifies an export: its chain and dice, and then that each entry follows from its command."""

import logging
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import BinaryIO

from markupsafe import Markup
from msgspec import Struct

from bot.dice import notation
from bot.dice.budget import Overrun
from bot.dice.ledger import Entry
from bot.dice.ledger.audit import Unsound, audit, audited
from bot.dice.readings import FIRST_READING, READING
from bot.dice.rolls import Dice
from bot.engine.refusals import Refusal
from bot.referee.library import Library
from bot.referee.pipeline import parse
from bot.referee.replay.record import FiledEntries
from bot.referee.replay.rerun import Rerun, Unknown
from bot.render.wording import REFEREE

log = logging.getLogger(__name__)

Watcher = Callable[[int, str], None]
"""Is given the number of each command's last entry, and the snapshot that the replay has there."""


class Stop(Struct, frozen=True):
    """The first entry that could be neither proved nor faulted."""

    n: int
    why: str
    """What this release does not know; `endless` if the rules did not stop; or else `bug`."""


class Findings(Struct, frozen=True):
    entries: Sequence[Entry]
    unreplayed: list[int]
    """Entries of which only the dice are proved: faults, and all from `stop` on."""
    hidden: list[int]
    """Moves of cards that only the vault's key could check in full."""
    unseen: dict[int, list[str]]
    """The cards that each entry moved in secret, once the vault is open."""
    sealed: list[int] = []
    """Entries whose orders are still secret, so that what they played is only known to be legal."""
    stop: Stop | None = None
    """With one, the ledger is not proved."""


def verify(
    export: str | BinaryIO,
    library: Library,
    receipts: Iterable[tuple[int, str]] = (),
    watcher: Watcher | None = None,
) -> Findings:
    """Raises `Unsound` at the first bad entry. The findings read from a file: keep it open."""
    entries: Sequence[Entry]
    if isinstance(export, str):
        entries = audit(export, receipts)
    else:
        entries = FiledEntries(export)
        deque(audited(entries.lines(), receipts), maxlen=0)
    rerun, unreplayed, stop = Rerun(library, entries), [], None
    for entry in entries:
        stop = stop or _follow(rerun, entry)
        if stop or entry.kind == "fault":
            unreplayed.append(entry.n)
        if watcher and not stop and rerun.ledger and rerun.ledger.n == entry.n:
            watcher(entry.n, rerun.ledger.snapshot)
    if stop:
        _check_rolls(entries, stop.n)
    cards = rerun.cards
    return Findings(entries, unreplayed, cards.hidden, cards.unseen, rerun.secrets.entries, stop)


def _follow(rerun: Rerun, entry: Entry) -> Stop | None:
    try:
        rerun.follow(entry)
    except (Unsound, MemoryError):
        raise
    except Unknown as unknown:
        return Stop(unknown.n, unknown.what)
    except Overrun:
        return Stop(entry.n, "endless")
    except Exception:
        log.exception("The replay of entry %d failed", entry.n)
        return Stop(entry.n, "bug")
    return None


def _check_rolls(entries: Sequence[Entry], after: int) -> None:
    """Where replay has stopped, a plain roll can still be faulted, since it needs no position."""
    for entry, reading in _with_known_readings(entries):
        if entry.n > after and entry.kind == "roll" and not entry.beacon:
            _check_roll(entry, reading)


def _with_known_readings(entries: Iterable[Entry]) -> Iterator[tuple[Entry, int]]:
    """Each entry and how it was read, as far as the first mark that this release lacks."""
    reading = FIRST_READING
    for entry in entries:
        reading = entry.result.get("reading", reading)
        if reading not in range(FIRST_READING, READING + 1):
            return
        yield entry, reading


def _check_roll(entry: Entry, reading: int) -> None:
    dice = Dice(entry.stream(bytes.fromhex(entry.key or "")))
    try:
        rolls = notation.roll(parse.read(entry.text).rest, dice, reading)
    except Refusal as refusal:
        raise Unsound(entry.n, "not_allowed") from refusal
    if dice.rolls != entry.rolls or rolls.result["total"] != entry.result.get("total"):
        raise Unsound(entry.n, "other_result", name="total")


def describe(verdict: Findings | Unsound) -> Markup:
    """In plain sentences, for chat or a terminal."""
    if isinstance(verdict, Unsound):
        cause = REFEREE(f"unsound.{verdict.reason}", **verdict.facts)
        return REFEREE("unsound.verdict", verdict.n, verdict.reason, cause)
    faces, unseen, restarts, unanswered, asked = 0, 0, list[int](), list[int](), None
    for entry in verdict.entries:
        faces += sum(len(roll.faces) for roll in entry.rolls)
        unseen += bool(entry.vault_rolls)
        restarts += [entry.n] if entry.kind == "restart" else []
        unanswered += [asked] if asked is not None and not entry.beacon else []
        asked = entry.n if entry.kind == "ask" else None
    unanswered += [] if asked is None else [asked]
    lists = (verdict.unreplayed, verdict.hidden, verdict.sealed, restarts, unanswered)
    last = verdict.entries[-1]
    return REFEREE("audit.findings", last, faces, unseen, verdict.stop, *map(_runs, lists))


def _runs(numbers: list[int]) -> list[tuple[int, int]]:
    """Consecutive numbers as their first and last."""
    present = set(numbers)
    firsts = [n for n in numbers if n - 1 not in present]
    return list(zip(firsts, [n for n in numbers if n + 1 not in present], strict=True))
