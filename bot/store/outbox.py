"""Messages wait here from the commit that causes them until a front end has sent them."""

from typing import Literal

import aiosqlite
from msgspec import Struct

from bot.store.database import Database


class Letter(Struct, frozen=True):
    """A message as the store sees it."""

    nonce: str
    destination: str
    message: str


async def post(connection: aiosqlite.Connection, letters: list[Letter], entry: int | None) -> None:
    await connection.executemany(
        "INSERT INTO outbox (nonce, destination, message, entry) VALUES (?, ?, ?, ?)"
        " ON CONFLICT (nonce) DO NOTHING",
        [(letter.nonce, letter.destination, letter.message, entry) for letter in letters],
    )


class Outbox:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, letter: Letter) -> None:
        """Keep a message that no entry caused."""
        async with self._database.transaction() as connection:
            await post(connection, [letter], None)

    async def remember(self, letter: Letter) -> None:
        """Keep a message that is being sent some other way."""
        async with self._database.transaction() as connection:
            await connection.execute(
                "INSERT INTO outbox (nonce, destination, message, state) VALUES (?, ?, ?, 'sent')"
                " ON CONFLICT (nonce) DO NOTHING",
                (letter.nonce, letter.destination, letter.message),
            )

    async def recall(self, nonce: str) -> list[str]:
        rows = await self._database.rows("SELECT message FROM outbox WHERE nonce = ?", nonce)
        return [message for (message,) in rows]

    async def destinations(self) -> list[str]:
        """Those with messages due and none parked, which would be overtaken."""
        rows = await self._database.rows(
            "SELECT destination FROM outbox WHERE state != 'sent'"
            " GROUP BY destination HAVING NOT max(state = 'parked') ORDER BY min(id)"
        )
        return [destination for (destination,) in rows]

    async def unsent(self, destination: str) -> list[str]:
        """Oldest first, parked or not."""
        rows = await self._database.rows(
            "SELECT message FROM outbox WHERE state != 'sent' AND destination = ? ORDER BY id",
            destination,
        )
        return [message for (message,) in rows]

    async def unsent_from(self, channel: str) -> list[str]:
        rows = await self._database.rows(
            "SELECT message FROM outbox INDEXED BY outbox_unsent"
            " WHERE state != 'sent' AND json_extract(message, '$.channel') = ? ORDER BY id",
            channel,
        )
        return [message for (message,) in rows]

    async def mark_sent(self, nonces: list[str]) -> None:
        async with self._database.transaction() as connection:
            await connection.executemany(
                "UPDATE outbox SET state = 'sent' WHERE nonce = ? AND state != 'sent'",
                [(nonce,) for nonce in nonces],
            )

    async def mark_unsent(self, destination: str, state: Literal["due", "parked"]) -> None:
        async with self._database.transaction() as connection:
            await connection.execute(
                "UPDATE outbox SET state = ?1"
                " WHERE state != 'sent' AND state != ?1 AND destination = ?2",
                (state, destination),
            )
