"""Ledgers and their entries. What a snapshot or a message holds is the referee's business."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Struct

from bot.dice.ledger import Entry
from bot.store.database import Database
from bot.store.outbox import Letter, post
from bot.store.shelf import Shelf

_ENTRY = msgspec.json.Decoder(Entry)
_LEDGERS = """
    SELECT l.id, l.channel, l.server, l.game, l.next_key, l.vault_key,
           e.n, json_extract(e.line, '$.hash'), e.desk
    FROM ledgers l JOIN entries e ON e.id = l.head
"""


class Ledger(Struct, frozen=True):
    """A ledger as it stands after its last entry."""

    id: str
    channel: str
    server: str | None
    game: str | None
    next_key: bytes | None
    vault_key: bytes
    n: int
    hash: str
    snapshot: str

    def __repr__(self) -> str:
        return f"Ledger({self.id})"  # Keys stay out of logs and tracebacks.

    @property
    def is_open(self) -> bool:
        return self.next_key is not None


class Page(Struct, frozen=True):
    """An entry, and the snapshot as it left it."""

    entry: Entry
    snapshot: str


class Ledgers:
    def __init__(self, database: Database) -> None:
        self._database, self.shelf = database, Shelf(database)
        self.writes = 0
        """While this stays the same, so does every ledger that has been read."""

    async def get(self, id: str) -> Ledger | None:
        return await self._first("WHERE l.id = ?", id)

    async def open_in(self, channel: str) -> Ledger | None:
        """The channel's running game or, with none, its open dice ledger."""
        return await self._first(
            "WHERE l.channel = ? AND l.next_key IS NOT NULL ORDER BY l.game IS NULL", channel
        )

    async def latest_in(self, channel: str, *, games_only: bool) -> Ledger | None:
        """The channel's running game or, with none, the ledger last written in."""
        return await self._first(
            "WHERE l.channel = ? AND (l.game IS NOT NULL OR NOT ?)"
            " ORDER BY l.game IS NULL OR l.next_key IS NULL, l.head DESC",
            channel,
            games_only,
        )

    async def all_in(self, channel: str) -> list[Ledger]:
        return await self._all("WHERE l.channel = ? ORDER BY l.head DESC", channel)

    async def played_by(self, user: str) -> list[Ledger]:
        return await self._all(
            "JOIN players p ON p.ledger = l.id WHERE p.user = ? ORDER BY l.head DESC", user
        )

    async def open_games(self, server: str | None) -> int:
        ((count,),) = await self._database.rows(
            "SELECT count(*) FROM ledgers"
            " WHERE server = ? AND game IS NOT NULL AND next_key IS NOT NULL",
            server,
        )
        return int(count)

    async def due_by(self, time: int) -> list[Ledger]:
        return await self._all("WHERE l.due <= ? ORDER BY l.due", time)

    async def next_due(self, after: int) -> int | None:
        ((due,),) = await self._database.rows("SELECT min(due) FROM ledgers WHERE due > ?", after)
        return None if due is None else int(due)

    async def entries(self, ledger: str, since: int = 0) -> list[Entry]:
        return [_ENTRY.decode(line) for (line,) in await self._lines(ledger, since)]

    async def export(self, ledger: str) -> str:
        return "".join(line for (line,) in await self._lines(ledger, 0))

    async def snapshot_after(self, ledger: str, n: int) -> str:
        ((snapshot,),) = await self._database.rows(
            "SELECT desk FROM entries WHERE ledger = ? AND n = ?", ledger, n
        )
        return str(snapshot)

    async def answer_to(
        self, source: str, origin: str, ledger: str | None
    ) -> tuple[Entry, list[str]] | None:
        """The entry that a command has already made, and the messages that answered it."""
        rows = await self._database.rows(
            "SELECT e.line, o.message FROM entries e JOIN outbox o ON o.entry = e.id"
            " WHERE e.source = ? AND (e.origin = ? OR e.ledger = ?) ORDER BY o.id",
            source,
            origin,
            ledger,
        )
        return (_ENTRY.decode(rows[0][0]), [message for _, message in rows]) if rows else None

    async def write(
        self,
        ledger: Ledger,
        pages: list[Page],
        letters: list[Letter],
        *,
        source: str,
        origin: str,
        due: int | None,
        players: set[str] | None,
    ) -> None:
        """Commit all that the command `source` did, or none. `players` is None if unchanged."""
        async with self._database.transaction() as connection:
            rows = {}
            for page in pages:
                entry = page.entry
                cursor = await connection.execute(
                    "INSERT INTO entries (ledger, n, source, origin, line, desk)"
                    " VALUES (?, ?, ?, ?, ?, ?)",
                    (
                        ledger.id,
                        entry.n,
                        entry.source,
                        origin,
                        entry.line().decode(),
                        page.snapshot,
                    ),
                )
                rows[entry.source] = cursor.lastrowid
            await connection.execute(
                "INSERT INTO ledgers VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)"
                " ON CONFLICT (id) DO UPDATE SET channel = ?2, server = ?3, next_key = ?5,"
                " vault_key = ?6, head = ?7, due = ?8",
                (*msgspec.structs.astuple(ledger)[:6], cursor.lastrowid, due),
            )
            if players is not None:
                await connection.execute("DELETE FROM players WHERE ledger = ?", (ledger.id,))
                seated = [(user, ledger.id) for user in players]
                await connection.executemany("INSERT INTO players VALUES (?, ?)", seated)
            await post(connection, letters, rows[source])
        self.writes += 1

    async def _lines(self, ledger: str, since: int) -> Sequence[Any]:
        return await self._database.rows(
            "SELECT line FROM entries WHERE ledger = ? AND n >= ? ORDER BY n", ledger, since
        )

    async def _all(self, clause: str, *values: object) -> list[Ledger]:
        return [Ledger(*row) for row in await self._database.rows(_LEDGERS + clause, *values)]

    async def _first(self, clause: str, *values: object) -> Ledger | None:
        return next(iter(await self._all(f"{clause} LIMIT 1", *values)), None)
