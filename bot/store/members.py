"""What the mail front end keeps: its members, the mails each way, and its place in the mailbox."""

from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct

from bot.store.database import Database

MOST_SENT = 30
"""In one thread. A reply to an older mail is taken as one that has no token."""


class Member(Struct):
    user: str
    address: str
    name: str
    state: Literal["invited", "active", "bounced", "stopped"] = "invited"
    zone: str | None = None
    """The time zone that he has named. With none, `utc_offset` serves."""
    utc_offset: int = 0
    """In seconds, as his last mail gave it."""

    def __repr__(self) -> str:
        return f"Member({self.user})"  # Addresses stay out of logs and tracebacks.


class Sent(Struct, kw_only=True):
    """One of our mails, and what an answer to it may do."""

    token: str
    user: str
    ledger: str | None
    nonces: list[str]
    """Of the messages in it."""
    state: Literal["live", "spent", "revoked"] = "live"
    question: int | None = None
    """The entry that had put the game's question."""
    asked_him: bool = False
    invitation: str | None = None
    """The one that an answer accepts."""
    confirms: list[str] = []
    """The commands that he has been asked to send a second time."""
    subject: str = ""
    words: list[str] = []
    """As text and as HTML, to know them again in a quote."""
    files: list[str] = []
    """The SHA-256 of each file and the name of each map, for the same purpose."""
    links: list[str] = []
    """The digests of its links to the board."""
    is_bare: bool = False
    """Whether it went with no word that a player chose, since a fuller mail had been refused."""
    answer: str = ""
    """The Message-ID of his reply, under which our next mail is threaded."""

    def __repr__(self) -> str:
        return f"Sent({self.user}, {self.ledger})"


class Received(NamedTuple):
    user: str
    plan: bytes | None


class Cursor(NamedTuple):
    folder: str
    validity: int
    uid: int


class Members:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, user: str) -> Member | None:
        rows = await self._database.rows("SELECT member FROM members WHERE user = ?", user)
        return msgspec.json.decode(rows[0][0], type=Member) if rows else None

    async def at(self, address: str) -> Member | None:
        user = await user_at(self._database, address)
        return await self.get(user) if user else None

    async def put(self, member: Member) -> None:
        await self._write(
            "INSERT INTO members VALUES (?1, ?2, ?3) ON CONFLICT (user) DO UPDATE SET member = ?3",
            *(member.user, member.address, msgspec.json.encode(member)),
        )

    async def forget_invitees(self, silent_since: int) -> None:
        """Erase those who have never accepted an invitation, and have not written since then."""
        rows = await self._database.rows(
            "SELECT user FROM members m"
            " WHERE json_extract(CAST(member AS TEXT), '$.state') = 'invited'"
            " AND NOT EXISTS (SELECT 1 FROM mail_received WHERE user = m.user AND at >= ?)",
            silent_since,
        )
        for (user,) in rows:
            await erase_member(self._database, user)

    async def sent_with(self, token: str) -> Sent | None:
        rows = await self._database.rows("SELECT sent FROM mail_sent WHERE token = ?", token)
        return msgspec.json.decode(rows[0][0], type=Sent) if rows else None

    async def thread(self, user: str, ledger: str | None) -> list[Sent]:
        """The newest first."""
        rows = await self._database.rows(
            "SELECT sent FROM mail_sent WHERE user = ? AND ledger IS ? ORDER BY id DESC",
            user,
            ledger,
        )
        return [msgspec.json.decode(sent, type=Sent) for (sent,) in rows]

    async def keep(self, *mails: Sent) -> None:
        """A token that no longer plays takes its links to the board with it."""
        async with self._database.transaction() as connection:
            for sent in mails:
                await connection.execute(
                    "INSERT INTO mail_sent (token, user, ledger, sent) VALUES (?1, ?2, ?3, ?4)"
                    " ON CONFLICT (token) DO UPDATE SET sent = ?4",
                    (sent.token, sent.user, sent.ledger, msgspec.json.encode(sent)),
                )
                await connection.execute(
                    "DELETE FROM mail_sent WHERE id IN (SELECT id FROM mail_sent"
                    " WHERE user = ? AND ledger IS ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
                    (sent.user, sent.ledger, MOST_SENT),
                )
                ended = [(digest,) for digest in sent.links if sent.state != "live"]
                await connection.executemany("DELETE FROM links WHERE digest = ?", ended)

    async def received(self, id: str) -> Received | None:
        rows = await self._database.rows("SELECT user, plan FROM mail_received WHERE id = ?", id)
        return Received(*rows[0]) if rows else None

    async def receive(
        self, id: str, user: str, at: int, kind: str, plan: bytes | None = None
    ) -> None:
        await self._write(
            "REPLACE INTO mail_received VALUES (?, ?, ?, ?, ?)", id, user, at, kind, plan
        )

    async def count(self, kind: str, since: int, user: str | None = None) -> int:
        """How many mails of a kind have been answered, for one member or for all."""
        whose = "user = ?3" if user else "?3 IS NULL"
        sql = f"SELECT count(*) FROM mail_received WHERE kind = ?1 AND at >= ?2 AND {whose}"
        return int((await self._database.rows(sql, kind, since, user))[0][0])

    async def cursor(self, folder: str) -> Cursor | None:
        rows = await self._database.rows("SELECT * FROM mail_cursors WHERE folder = ?", folder)
        return Cursor(*rows[0]) if rows else None

    async def move(self, cursor: Cursor) -> None:
        await self._write("REPLACE INTO mail_cursors VALUES (?, ?, ?)", *cursor)

    async def _write(self, sql: str, *values: object) -> None:
        async with self._database.transaction() as connection:
            await connection.execute(sql, values)


async def user_at(database: Database, address: str) -> str | None:
    rows = await database.rows("SELECT user FROM members WHERE address = ?", address.lower())
    return str(rows[0][0]) if rows else None


async def erase_member(database: Database, user: str) -> None:
    """His address, his tokens, and the mail that was kept for him. His ledgers hold none of it."""
    await database.rows("PRAGMA secure_delete = ON")
    async with database.transaction() as connection:
        await connection.execute("DELETE FROM members WHERE user = ?", (user,))
        await connection.execute("DELETE FROM links WHERE user = ?", (user,))
        await connection.execute("DELETE FROM outbox WHERE destination = ?", (f"@{user}",))
