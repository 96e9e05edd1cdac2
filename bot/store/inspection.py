"""Questions about the whole database, which only the host asks."""

import sqlite3
from datetime import datetime

import msgspec
from msgspec import Struct

from bot.dice.ledger import digest
from bot.store import snapshots
from bot.store.database import Database


class Backlog(Struct, frozen=True):
    """The messages that wait for one destination."""

    destination: str
    messages: int
    parked: bool
    since: datetime | None
    """When the oldest of their entries was made."""


class Place(Struct, frozen=True):
    ledger: str
    n: int


def first_spoilt_entry(connection: sqlite3.Connection) -> Place | None:
    """One that does not match its hash, or whose snapshot does not match its checksum.

    SQLite's own check looks at the pages, and never at what their rows say.
    """
    for ledger, n, line in connection.execute("SELECT ledger, n, CAST(line AS BLOB) FROM entries"):
        try:
            fields = msgspec.json.decode(line, type=dict[str, object])
        except (msgspec.DecodeError, UnicodeDecodeError):
            return Place(ledger, n)
        if fields.pop("hash", None) != digest(fields):
            return Place(ledger, n)
    ((version,),) = connection.execute("PRAGMA user_version")
    if version < snapshots.SINCE_VERSION:
        return None
    for ledger, n in connection.execute("SELECT ledger, n FROM entries WHERE change IS NOT NULL"):
        if not snapshots.follow(connection.execute(snapshots.CHANGES, (ledger, n))):
            return Place(ledger, n)
    return None


async def damage(database: Database) -> list[str]:
    """SQLite's own account of what is wrong with the file."""
    findings = [finding for (finding,) in await database.rows("PRAGMA integrity_check(10)")]
    orphans = await database.rows('SELECT DISTINCT "table", parent FROM pragma_foreign_key_check')
    return [f for f in findings if f != "ok"] + [f"{a} → {b}: row missing" for a, b in orphans]


async def ledger_ids(database: Database) -> list[str]:
    return [id for (id,) in await database.rows("SELECT id FROM ledgers ORDER BY head")]


async def backlogs(database: Database) -> list[Backlog]:
    """A message that has a slot is left out: the next one of its kind takes its place.

    So is a follower's copy, which may be waiting for his turn.
    """
    rows = await database.rows(
        "SELECT destination, count(*), max(state = 'parked'), min(json_extract(line, '$.at'))"
        " FROM outbox LEFT JOIN entries ON entries.id = outbox.entry"
        " WHERE state != 'sent' AND slot IS NULL AND (NOT is_copy OR state = 'parked')"
        " GROUP BY destination"
    )
    return [
        Backlog(destination, messages, bool(parked), since and datetime.fromisoformat(since))
        for destination, messages, parked, since in rows
    ]
