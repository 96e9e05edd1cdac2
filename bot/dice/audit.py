"""Checks an export's chain and every face in it, knowing nothing of any game."""

from collections.abc import Iterable
from typing import Any

import msgspec
import rfc8785

from bot.dice.ledger import FORMAT, Entry, commitment, digest

KEYLESS = ("open", "restart")


class Unsound(Exception):
    """The first fault in a ledger. `reason` names its wording."""

    def __init__(self, n: int, reason: str, **facts: object) -> None:
        super().__init__(n, reason, facts)
        self.n, self.reason, self.facts = n, reason, facts


def audit(export: str, receipts: Iterable[tuple[int, str]] = ()) -> list[Entry]:
    """The entries of an export, if all are sound and match the receipts."""
    entries: list[Entry] = []
    sources: set[str] = set()
    keys: set[str | None] = set()
    for number, line in enumerate(export.split("\n"), start=1):
        if not line.strip():
            continue
        entry = _read(line, len(entries), number)
        _check_link(entry, entries[-1] if entries else None)
        if entry.source in sources:
            raise Unsound(entry.n, "source_repeated")
        if entry.key and entry.key in keys:
            raise Unsound(entry.n, "key_repeated")
        _check_faces(entry)
        entries.append(entry)
        sources.add(entry.source)
        keys.add(entry.key)
    if not entries:
        raise Unsound(0, "empty")
    _check_vault(entries)
    for n, digits in sorted(receipts):
        if n >= len(entries):
            raise Unsound(n, "cut_short", last=len(entries) - 1)
        if not entries[n].hash.startswith(digits):
            raise Unsound(n, "receipt_differs")
    return entries


def _read(line: str, n: int, number: int) -> Entry:
    try:
        fields = msgspec.json.decode(line, type=dict[str, Any])
        entry = msgspec.convert(fields, Entry)
        # Hash what is written, not what we understand of it: unknown fields count too.
        hashed = digest({name: value for name, value in fields.items() if name != "hash"})
    except (msgspec.DecodeError, rfc8785.CanonicalizationError, RecursionError) as error:
        raise Unsound(n, "unreadable", line=number, cause=str(error)) from error
    if entry.n != n:
        raise Unsound(n, "out_of_place", found=entry.n)
    if entry.hash != hashed:
        raise Unsound(n, "hash_differs")
    return entry


def _check_link(entry: Entry, before: Entry | None) -> None:
    if (entry.kind == "open") != (before is None):
        raise Unsound(entry.n, "opening")
    if before is None and entry.result.get("format") != FORMAT:
        raise Unsound(entry.n, "format", found=entry.result.get("format"))
    if entry.prev != (before.hash if before else ""):
        raise Unsound(entry.n, "chain_broken")
    if before and before.kind == "close":
        raise Unsound(entry.n, "after_close")
    if (entry.next is None) != (entry.kind == "close"):
        raise Unsound(entry.n, "commitment")
    if before is None or entry.kind in KEYLESS:
        if entry.key or entry.rolls:
            raise Unsound(entry.n, "uncommitted_roll")
    elif not entry.key or commitment(bytes.fromhex(entry.key)) != before.next:
        raise Unsound(entry.n, "wrong_key")


def _check_faces(entry: Entry) -> None:
    if not entry.key:
        return
    stream = entry.stream(bytes.fromhex(entry.key), entry.beacon)
    for roll in entry.rolls:
        due = [stream(roll.sides) for _ in roll.faces]
        if due != roll.faces:
            raise Unsound(entry.n, "wrong_faces", shown=roll.faces, due=due)


def _check_vault(entries: list[Entry]) -> None:
    last = entries[-1]
    if last.kind != "close":
        return
    vault = next(e for e in reversed(entries) if e.kind in KEYLESS).result.get("vault")
    try:
        opened = commitment(bytes.fromhex(last.result["vault_key"]))
    except (KeyError, TypeError, ValueError) as error:
        raise Unsound(last.n, "wrong_vault_key") from error
    if opened != vault:
        raise Unsound(last.n, "wrong_vault_key")
