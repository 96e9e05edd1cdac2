"""The files that players send as moves: a game's last few, within a quota for each server."""

from collections.abc import AsyncIterator

import aiosqlite

from bot.store.database import Database

KEPT_FOR_A_GAME = 3
SERVERS_QUOTA = 500_000_000
"""Bytes. Games that are in no server share one quota."""
PART = 250_000

_IN_SERVER = """
    SELECT f.id, f.ledger, f.size, l.next_key IS NOT NULL AS is_running,
           f.n = (SELECT max(n) FROM move_files WHERE ledger = f.ledger) AS is_latest
    FROM ledgers l JOIN move_files f ON f.ledger = l.id WHERE l.server IS ?1 AND f.n NOTNULL
"""


class MoveFiles:
    def __init__(self, database: Database) -> None:
        self._database, self.quota = database, SERVERS_QUOTA

    async def get(self, ledger: str, n: int) -> bytes | None:
        """None if the file is no longer kept."""
        found = await self._database.rows(
            "SELECT id, size FROM move_files WHERE ledger = ? AND n = ?", ledger, n
        )
        if not found:
            return None
        ((id, size),), parts = found, list[tuple[bytes]]()
        for start in range(0, size, PART):
            parts += await self._database.rows(
                "SELECT content FROM move_parts WHERE file = ? AND start = ?", id, start
            )
        content = b"".join(part for (part,) in parts)
        return content if len(content) == size else None  # A newer file took its room meanwhile.

    async def kept(self, ledger: str) -> list[int]:
        """The entries whose files are kept, the latest first."""
        rows = await self._database.rows(
            "SELECT n FROM move_files WHERE ledger = ? AND n NOTNULL ORDER BY n DESC", ledger
        )
        return [n for (n,) in rows]

    async def all_of(self, ledger: str) -> AsyncIterator[tuple[int, bytes]]:
        for n in await self.kept(ledger):
            yield n, await self.get(ledger, n) or b""

    async def has_room(self, ledger: str, server: str | None, size: int) -> bool:
        """Every file can be given up for a new one, except another running game's latest."""
        ((taken,),) = await self._database.rows(
            f"SELECT total(size) FROM ({_IN_SERVER})"
            " WHERE is_running AND is_latest AND ledger != ?2",
            server,
            ledger,
        )
        return bool(taken + size <= self.quota)

    async def stage(self, ledger: str, content: bytes) -> int:
        """Store a file for `keep`, and give its id. One that was never kept makes way for it."""
        async with self._database.transaction() as connection:
            await connection.execute(
                "DELETE FROM move_files WHERE ledger = ? AND n ISNULL", (ledger,)
            )
            cursor = await connection.execute(
                "INSERT INTO move_files (ledger, size) VALUES (?, ?)", (ledger, len(content))
            )
        assert cursor.lastrowid
        for start in range(0, len(content), PART):
            async with self._database.transaction() as connection:
                await connection.execute(
                    "INSERT INTO move_parts VALUES (?, ?, ?)",
                    (cursor.lastrowid, start, content[start : start + PART]),
                )
        return cursor.lastrowid

    async def keep(
        self, connection: aiosqlite.Connection, ledger: str, server: str | None, n: int, staged: int
    ) -> None:
        """In the transaction that writes its entry."""
        await connection.execute("UPDATE move_files SET n = ? WHERE id = ?", (n, staged))
        await connection.execute(
            "DELETE FROM move_files WHERE id IN"
            " (SELECT id FROM move_files WHERE ledger = ? ORDER BY n DESC LIMIT -1 OFFSET ?)",
            (ledger, KEPT_FOR_A_GAME),
        )
        # Room goes to running games' latest files, then to their others, and then to the newest.
        await connection.execute(
            "DELETE FROM move_files WHERE id IN (SELECT id FROM ("
            "  SELECT *, sum(size) OVER ("
            "    ORDER BY is_running AND is_latest DESC, is_running DESC, id DESC"
            f" ) AS used FROM ({_IN_SERVER})"
            ") WHERE used > ?2 AND NOT (is_running AND is_latest))",
            (server, self.quota),
        )
