"""Values that a front end remembers about a ledger, such as the id of its pinned message."""

from bot.store.database import Database


class Notes:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, ledger: str, key: str) -> str | None:
        rows = await self._database.rows(
            "SELECT value FROM notes WHERE ledger = ? AND key = ?", ledger, key
        )
        return str(rows[0][0]) if rows else None

    async def put(self, ledger: str, key: str, value: str) -> None:
        async with self._database.transaction() as connection:
            await connection.execute("REPLACE INTO notes VALUES (?, ?, ?)", (ledger, key, value))

    async def forget(self, ledger: str, key: str) -> None:
        async with self._database.transaction() as connection:
            await connection.execute(
                "DELETE FROM notes WHERE ledger = ? AND key = ?", (ledger, key)
            )
