"""Questions about the whole database, which only the host asks."""

from datetime import datetime

from msgspec import Struct

from bot.store.database import Database


class Backlog(Struct, frozen=True):
    """The messages that wait for one destination."""

    destination: str
    messages: int
    parked: bool
    since: datetime | None
    """When the oldest of their entries was made."""


async def damage(database: Database) -> list[str]:
    """SQLite's own account of what is wrong with the file."""
    findings = [finding for (finding,) in await database.rows("PRAGMA integrity_check(10)")]
    orphans = await database.rows('SELECT DISTINCT "table", parent FROM pragma_foreign_key_check')
    return [f for f in findings if f != "ok"] + [f"{a} → {b}: row missing" for a, b in orphans]


async def ledger_ids(database: Database) -> list[str]:
    return [id for (id,) in await database.rows("SELECT id FROM ledgers ORDER BY head")]


async def backlogs(database: Database) -> list[Backlog]:
    rows = await database.rows(
        "SELECT destination, count(*), max(state = 'parked'), min(json_extract(line, '$.at'))"
        " FROM outbox LEFT JOIN entries ON entries.id = outbox.entry"
        " WHERE state != 'sent' GROUP BY destination"
    )
    return [
        Backlog(destination, messages, bool(parked), since and datetime.fromisoformat(since))
        for destination, messages, parked, since in rows
    ]
