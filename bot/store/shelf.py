"""Finds the tables that players have added, in the entries that hold them."""

import msgspec
from msgspec import Struct

from bot.dice.ledger import Entry
from bot.store.database import Database

_TABLES = """
    SELECT json_extract(e.line, '$.result.table'), e.ledger, e.n, l.channel,
           json_extract(e.line, '$.by'), json_type(e.line, '$.result.content') IS NULL
    FROM ledgers l JOIN entries e INDEXED BY entries_with_tables ON e.ledger = l.id
    WHERE json_extract(e.line, '$.kind') = 'table' AND {}
      AND e.id <= coalesce((SELECT id FROM entries WHERE ledger = ?2 AND n = ?3), e.id)
    ORDER BY l.channel = ?1, e.id
"""


class Shelved(Struct, frozen=True):
    name: str
    ledger: str
    n: int
    channel: str
    author: str
    removed: bool


class Shelf:
    def __init__(self, database: Database, ledger: str | None = None, n: int = 0) -> None:
        self._database, self._until = database, (ledger, n)

    def as_at(self, ledger: str, n: int) -> "Shelf":
        """Without what has been added or removed, anywhere, since that entry was written."""
        return Shelf(self._database, ledger, n)

    async def in_channel(self, channel: str) -> dict[str, Shelved]:
        return await self._latest("l.channel = ?1", channel)

    async def in_server(self, server: str | None, channel: str) -> dict[str, Shelved]:
        """The latest under each name, but the channel's own before any other's."""
        return await self._latest("l.server IS ?4", channel, server)

    async def entry(self, ledger: str, n: int) -> Entry:
        ((line,),) = await self._database.rows(
            "SELECT line FROM entries WHERE ledger = ? AND n = ?", ledger, n
        )
        return msgspec.json.decode(line, type=Entry)

    async def _latest(self, where: str, channel: str, *values: object) -> dict[str, Shelved]:
        rows = await self._database.rows(_TABLES.format(where), channel, *self._until, *values)
        latest = {row[0]: Shelved(*row) for row in rows}
        return {name: latest[name] for name in sorted(latest) if not latest[name].removed}
