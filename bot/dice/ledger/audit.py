"""Checks an export's chain, faces, seals and beacon rounds, knowing nothing of any game."""

import re
from calendar import timegm
from collections.abc import Iterable, Iterator
from typing import Any, NoReturn

import msgspec

from bot.dice.ledger import FORMAT, REFEREE, SEALED, Entry, Seal, beacon, commitment, digest

KEYLESS = ("open", "restart")

_TIME = re.compile(r"(\d{4})-(\d\d)-(\d\d)T(\d\d):(\d\d):(\d\d)Z", re.ASCII)


class Unsound(Exception):
    """The first fault in a ledger. `reason` names its wording."""

    def __init__(self, n: int, reason: str, **facts: object) -> None:
        super().__init__(n, reason, facts)
        self.n, self.reason, self.facts = n, reason, facts


def audit(export: str, receipts: Iterable[tuple[int, str]] = ()) -> list[Entry]:
    """The entries of an export, if all are sound and match the receipts."""
    return list(audited(export.split("\n"), receipts))


def audited(lines: Iterable[str], receipts: Iterable[tuple[int, str]] = ()) -> Iterator[Entry]:
    """The same, an entry at a time. The ledger is sound only if this runs to its end."""
    held = sorted(receipts)
    hashes = dict.fromkeys((n for n, _ in held), "")
    sources, keys = set[str](), set[bytes]()
    rounds, seals = _Rounds(), _Seals()
    last, vault = None, None
    for number, line in enumerate(lines, start=1):
        if not line.strip():
            continue
        entry = _read(line, last.n + 1 if last else 0, number)
        _check_link(entry, last)
        key = bytes.fromhex(entry.key or "")
        if entry.source in sources:
            raise Unsound(entry.n, "source_repeated")
        if key and key in keys:
            raise Unsound(entry.n, "key_repeated")
        rounds.check(entry)
        _check_faces(entry)
        seals.check(entry)
        sources.add(entry.source)
        keys.add(key)
        last, vault = entry, entry.result.get("vault") if entry.kind in KEYLESS else vault
        if entry.n in hashes:
            hashes[entry.n] = entry.hash
        yield entry
    if not last:
        raise Unsound(0, "empty")
    _check_vault(last, vault)
    _check_receipts(held, hashes, last)


def _check_receipts(held: list[tuple[int, str]], hashes: dict[int, str], last: Entry) -> None:
    for n, digits in held:
        if n > last.n:
            raise Unsound(n, "cut_short", last=last.n)
        if not hashes[n].startswith(digits):
            raise Unsound(n, "receipt_differs")


def _not_whole(number: str) -> NoReturn:
    raise ValueError(f"{number} is not a whole number")


_LINE = msgspec.json.Decoder(dict[str, Any], float_hook=_not_whole)


def _read(line: str, n: int, number: int) -> Entry:
    try:
        fields = _LINE.decode(line)
        entry = msgspec.convert(fields, Entry)
        # Hash what is written, not what we understand of it: unknown fields count too.
        hashed = digest({name: value for name, value in fields.items() if name != "hash"})
    except (msgspec.DecodeError, RecursionError) as error:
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
        if entry.key or entry.rolls or entry.vault_rolls:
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


class _Rounds:
    """Under beacon dice, every die comes from the round that was announced for it."""

    def __init__(self) -> None:
        self._in_use = False
        self._announced: int | None = None

    def check(self, entry: Entry) -> None:
        if self._announced is not None and entry.kind not in ("close", "restart"):
            self._check_answer(entry, self._announced)
        elif entry.beacon or (self._in_use and (entry.rolls or entry.vault_rolls)):
            raise Unsound(entry.n, "round_not_announced")
        self._announced = self._round_asked(entry) if entry.kind == "ask" else None
        if entry.kind in ("open", "dice"):
            self._in_use = entry.result.get("dice") == "beacon"

    @staticmethod
    def _round_asked(entry: Entry) -> int:
        asked = _unix(entry.at)
        due = None if asked is None else beacon.first_round_after(asked + beacon.NOTICE)
        if due is None or entry.result.get("round") != due:
            raise Unsound(entry.n, "wrong_round")
        return due

    @staticmethod
    def _check_answer(entry: Entry, round: int) -> None:
        request = (entry.by, entry.source, entry.text, _unix(entry.at))
        if (
            not entry.beacon
            or entry.beacon.round != round
            or request != (REFEREE, f"beacon:{round}", "", beacon.round_time(round))
        ):
            raise Unsound(entry.n, "round_not_used", round=round)
        if not beacon.is_genuine(entry.beacon):
            raise Unsound(entry.n, "forged_beacon", round=round)


def _unix(at: str) -> int | None:
    found = _TIME.fullmatch(at)
    try:
        return timegm(tuple(map(int, found.groups()))) if found else None
    except ValueError:
        return None


class _Seals:
    """Each is opened at most once, to the text that was sealed. A close opens all the rest."""

    def __init__(self) -> None:
        self._shut: dict[int, str] = {}

    def check(self, entry: Entry) -> None:
        if entry.text.startswith(SEALED):
            self._shut[entry.n] = entry.text
        try:
            opens = opened_by(entry)
        except msgspec.ValidationError as error:
            raise Unsound(entry.n, "wrong_opening") from error
        if any(self._shut.pop(seal.n, None) != seal.sealed for seal in opens):
            raise Unsound(entry.n, "wrong_opening")
        if entry.kind == "close" and self._shut:
            raise Unsound(entry.n, "left_sealed", sealed=min(self._shut))


def opened_by(entry: Entry) -> list[Seal]:
    return msgspec.convert(entry.result.get("opens", []), list[Seal])


def _check_vault(last: Entry, vault: object) -> None:
    if last.kind != "close":
        return
    try:
        opened = commitment(bytes.fromhex(last.result["vault_key"]))
    except (KeyError, TypeError, ValueError) as error:
        raise Unsound(last.n, "wrong_vault_key") from error
    if opened != vault:
        raise Unsound(last.n, "wrong_vault_key")
