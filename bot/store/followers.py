"""The names of users who follow their games from a channel of their own."""

from collections.abc import Collection

import msgspec

from bot.store.database import Database


class Followers:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def keep(self, user: str, name: str) -> None:
        async with self._database.transaction() as connection:
            await connection.execute(
                "INSERT INTO followers VALUES (?1, ?2)"
                " ON CONFLICT (user) DO UPDATE SET name = ?2 WHERE name != ?2",
                (user, name),
            )

    async def names(self, users: Collection[str]) -> dict[str, str]:
        rows = await self._database.rows(
            "SELECT user, name FROM followers WHERE user IN (SELECT value FROM json_each(?))",
            msgspec.json.encode(list(users)).decode(),
        )
        return dict(rows)
