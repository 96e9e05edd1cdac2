"""Messages wait here from the commit that causes them until a front end has sent them."""

from collections.abc import Iterable
from typing import Literal

import aiosqlite
from msgspec import Struct
from msgspec.structs import replace

from bot.store.database import Database
from bot.store.packing import pack, unpack

MESSAGES = "SELECT o.message, e.line FROM outbox o LEFT JOIN entries e ON e.id = o.entry "
"""SQL for the rows that `unpacked` reads."""

_INSERT = """
    INSERT INTO outbox (nonce, destination, channel, slot, is_copy, message, entry, state)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (nonce) DO NOTHING
"""


class Letter(Struct, frozen=True):
    """A message as the store sees it."""

    nonce: str
    destination: str
    message: str
    channel: str | None = None
    """The channel that it is about, where it goes to a user."""
    slot: str | None = None
    """It replaces the earlier messages with this slot."""
    is_copy: bool = False
    """It is one user's copy of a public message."""
    state: Literal["due", "sent"] = "due"
    """One that no front end will send is kept as sent, to answer a repeated command."""


async def post(
    connection: aiosqlite.Connection, letters: list[Letter], entry: int | None, line: bytes = b""
) -> None:
    """Add the messages that an entry caused. `line` is that entry's."""
    if slots := [(letter.slot,) for letter in letters if letter.slot]:
        await connection.executemany("DELETE FROM outbox WHERE slot = ?", slots)
    await connection.executemany(_INSERT, [(*_row(x, line), entry, x.state) for x in letters])


def unpacked(rows: Iterable[tuple[bytes, str | None]]) -> list[str]:
    return [unpack(message, (line or "").encode()).decode() for message, line in rows]


def _row(letter: Letter, line: bytes = b"") -> tuple[object, ...]:
    message = pack(letter.message.encode(), line)
    return letter.nonce, letter.destination, letter.channel, letter.slot, letter.is_copy, message


class Outbox:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, *letters: Letter) -> None:
        """Keep messages that no entry caused."""
        await self._keep(letters)

    async def remember(self, letter: Letter) -> None:
        """Keep a message that is being sent some other way."""
        await self._keep([replace(letter, state="sent")])

    async def recall(self, nonce: str) -> list[str]:
        return await self._messages("WHERE nonce = ?", nonce)

    async def destinations(self) -> list[str]:
        """Those with messages due and none parked, which would be overtaken."""
        rows = await self._database.rows(
            "SELECT destination FROM outbox WHERE state != 'sent'"
            " GROUP BY destination HAVING NOT max(state = 'parked') ORDER BY min(id)"
        )
        return [destination for (destination,) in rows]

    async def unsent(self, destination: str) -> list[str]:
        """Oldest first, parked or not."""
        return await self._messages(
            "WHERE state != 'sent' AND destination = ? ORDER BY o.id", destination
        )

    async def unsent_from(self, channel: str) -> list[str]:
        return await self._messages(
            "WHERE o.id IN (SELECT id FROM outbox INDEXED BY outbox_unsent"
            " WHERE state != 'sent' AND NOT is_copy AND coalesce(channel, destination) = ?)"
            " ORDER BY o.id",
            channel,
        )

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

    async def _keep(self, letters: Iterable[Letter]) -> None:
        """They replace no unsent message, which an entry may have caused since they were made."""
        async with self._database.transaction() as connection:
            for letter in letters:
                await connection.execute(
                    "DELETE FROM outbox WHERE slot = ? AND state = 'sent' AND nonce != ?",
                    (letter.slot, letter.nonce),
                )
                await connection.execute(_INSERT, (*_row(letter), None, letter.state))

    async def _messages(self, clause: str, *values: object) -> list[str]:
        return unpacked(await self._database.rows(MESSAGES + clause, *values))
