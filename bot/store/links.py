"""Links to the board, of which only a hash is kept."""

import hashlib
import secrets
from collections.abc import Collection

import aiosqlite
import msgspec
from msgspec import Struct

from bot.store.database import Database

MOST_LINKS = 10
"""Of each kind, for one player in one game. A newer one ends the oldest."""


class Link(Struct, frozen=True):
    """What a link gives."""

    ledger: str
    user: str
    """The player who asked for it. It ends when he gives up his seat."""
    onlooker: bool = False


def new_token() -> str:
    """In hex, since a mail program may break a link at `-`, or take a last `-` or `_` for prose."""
    return secrets.token_hex(16)


def digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


async def end_for_leavers(
    connection: aiosqlite.Connection, ledger: str, players: Collection[str]
) -> None:
    """In the transaction that changes the seats, so that no link outlives its seat."""
    await connection.execute(
        "DELETE FROM links WHERE ledger = ? AND user NOT IN (SELECT value FROM json_each(?))",
        (ledger, msgspec.json.encode(list(players)).decode()),
    )


class Links:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.address: str | None = None
        """Where the board is served, ending in `/`. With none, no link is offered."""

    async def make(self, link: Link) -> str:
        """A new token. It opens nothing if the player has meanwhile left the game."""
        token, owner = new_token(), msgspec.structs.astuple(link)
        async with self._database.transaction() as connection:
            await connection.execute(
                "INSERT INTO links (ledger, user, onlooker, digest)"
                " SELECT ledger, user, ?3, ?4 FROM players WHERE ledger = ?1 AND user = ?2",
                (*owner, digest(token)),
            )
            await connection.execute(
                "DELETE FROM links WHERE id IN (SELECT id FROM links WHERE ledger = ?"
                " AND user = ? AND onlooker = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
                (*owner, MOST_LINKS),
            )
        return token

    async def find(self, digest: str) -> Link | None:
        rows = await self._database.rows(
            "SELECT ledger, user, onlooker FROM links WHERE digest = ?", digest
        )
        return next((Link(ledger, user, bool(looks)) for ledger, user, looks in rows), None)

    async def end(self, digest: str) -> None:
        async with self._database.transaction() as connection:
            await connection.execute("DELETE FROM links WHERE digest = ?", (digest,))

    async def revoke(self, ledger: str, user: str, *, only_onlookers: bool) -> int:
        """End a player's links. Gives how many there were."""
        async with self._database.transaction() as connection:
            cursor = await connection.execute(
                "DELETE FROM links WHERE ledger = ? AND user = ? AND onlooker >= ?",
                (ledger, user, only_onlookers),
            )
        return cursor.rowcount
