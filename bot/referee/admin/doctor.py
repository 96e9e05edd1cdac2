"""Examines a database or a backup: the file, every ledger, and the messages that wait."""

import shutil
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryFile

from bot.dice.ledger import Entry, commitment
from bot.dice.ledger.audit import KEYLESS, Unsound
from bot.referee import replay
from bot.referee.admin.positions import Positions
from bot.referee.referee import shipped_library
from bot.render.wording import REFEREE
from bot.store import inspection
from bot.store.backup import is_backup, snapshot
from bot.store.ledgers import Ledger, Ledgers

STUCK_AFTER = timedelta(minutes=15)
LEAST_ROOM = 100_000_000


@dataclass
class Diagnosis:
    ledgers: int = 0
    entries: int = 0
    troubles: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    """Worth knowing, but not the host's to mend."""


async def examine(
    path: Path, now: datetime, track: Callable[[list[str]], Iterable[str]] = iter
) -> Diagnosis:
    found, in_use = Diagnosis(), not is_backup(path)
    async with snapshot(path) as database:
        found.troubles += [REFEREE("upkeep.damage", d) for d in await inspection.damage(database)]
        ledgers = Ledgers(database)
        for id in track(await inspection.ledger_ids(database)):
            try:
                if ledger := await ledgers.get(id):
                    await _examine_ledger(found, ledgers, ledger, has_keys=in_use)
            except sqlite3.OperationalError:
                # The error would quote the row, which may hold a player's words.
                found.troubles.append(REFEREE("upkeep.unreadable_entry", id))
        for backlog in await inspection.backlogs(database) if in_use else ():
            if backlog.parked:
                found.remarks.append(REFEREE("upkeep.parked", backlog))
            elif backlog.since and now - backlog.since > STUCK_AFTER:
                found.troubles.append(REFEREE("upkeep.stuck", backlog))
    if in_use and (room := shutil.disk_usage(path).free) < LEAST_ROOM:
        found.troubles.append(REFEREE("upkeep.little_room", room))
    return found


async def _examine_ledger(
    found: Diagnosis, ledgers: Ledgers, ledger: Ledger, *, has_keys: bool
) -> None:
    found.ledgers += 1
    found.entries += ledger.n + 1
    with TemporaryFile() as export:
        await ledgers.export_to(export, ledger.id)
        export.seek(0)
        positions = Positions(shipped_library())
        try:
            findings = replay.verify(export, shipped_library(), watcher=positions.watch)
        except Unsound as unsound:
            found.troubles.append(REFEREE("upkeep.unsound", ledger, replay.describe(unsound)))
            return
        if faults := [entry.n for entry in findings.entries if entry.kind == "fault"]:
            found.remarks.append(REFEREE("upkeep.faults", ledger, faults))
        async for n, content in ledgers.files.all_of(ledger.id):
            filed = findings.entries[n].result.get("file", {}) if n <= ledger.n else {}
            if filed.get("sha256") != sha256(content).hexdigest():
                found.troubles.append(REFEREE("upkeep.wrong_file", ledger, n))
        if has_keys and not _keys_fit(ledger, findings.entries):
            found.troubles.append(REFEREE("upkeep.wrong_keys", ledger))
        mismatch = await positions.first_mismatch(ledgers, ledger.id, findings)
    if stop := findings.stop:
        told = found.troubles if stop.why == "bug" else found.remarks
        told.append(REFEREE("upkeep.unproved", ledger, stop))
    if mismatch:
        found.troubles.append(REFEREE("upkeep.wrong_position", ledger, mismatch))


def _keys_fit(ledger: Ledger, entries: Sequence[Entry]) -> bool:
    vault = next(entry for entry in reversed(entries) if entry.kind in KEYLESS).result["vault"]
    promised = ledger.next_key and commitment(ledger.next_key)
    return (promised, commitment(ledger.vault_key)) == (entries[-1].next, vault)
