"""One-use codes by which a stranger begins to play. This table has only a hash of each."""

import re
import secrets
import unicodedata
from datetime import datetime, timedelta

import msgspec
from msgspec import Struct

from bot.store.database import Database
from bot.store.links import digest

LIFE = timedelta(days=14)
MOST_FOR_A_PLAYER, MOST_FOR_THE_HOST = 24, 200
"""Within one `LIFE`, spent or not."""
MOST_GUESSES = 500
"""Stretches of one text that are tried as a code. A code has 60 bits."""

# Crockford's base 32, which leaves out the letters that are mistaken for digits.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_MISTAKEN = str.maketrans("OIL", "011")
_GROUP, _GAP = "([0-9A-Z]{4})", r"[\W_]{0,4}"
# It only looks ahead, so that a word of four letters cannot swallow the start of a code after it.
_CODE = re.compile(rf"(?<![0-9A-Z])(?={_GROUP}{_GAP}{_GROUP}{_GAP}{_GROUP}(?![0-9A-Z]))")
_REMEMBERED = 100
_FIELDS = "id, expires, inviter, ledger, side, holder"


class Invitation(Struct, frozen=True):
    """The host's has only the first two fields."""

    id: str
    expires: int
    """In Unix time."""
    inviter: str | None = None
    ledger: str | None = None
    side: str | None = None
    holder: str | None = None
    """Who had the seat and was offering it, unless it was empty."""


class Invitations:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.address: str | None = None
        """Where a code is to be sent. With none, no player can invite."""
        self._lately_made: dict[str, str] = {}

    async def add(self, invitation: Invitation, now: datetime) -> bool:
        """False if its inviter has made too many. Adding it again changes nothing."""
        most = MOST_FOR_A_PLAYER if invitation.inviter else MOST_FOR_THE_HOST
        async with self._database.transaction() as connection:
            await connection.execute(
                "DELETE FROM invitations WHERE expires <= ?", (int(now.timestamp()),)
            )
            await connection.execute(
                f"INSERT OR IGNORE INTO invitations ({_FIELDS}) SELECT ?1, ?2, ?3, ?4, ?5, ?6"
                " WHERE (SELECT count(*) FROM invitations WHERE inviter IS ?3) < ?7",
                (*msgspec.structs.astuple(invitation), most),
            )
        return bool(await self.get(invitation.id))

    async def make_code(self, id: str) -> str:
        """A message that is sent again may have arrived the first time, so it keeps its code.

        After a restart, a new code takes the place of the old.
        """
        if code := self._lately_made.get(id):
            return code
        groups = ["".join(secrets.choice(_ALPHABET) for _ in range(4)) for _ in range(3)]
        async with self._database.transaction() as connection:
            await connection.execute(
                "UPDATE invitations SET digest = ? WHERE id = ?", (digest("".join(groups)), id)
            )
        code = "-".join(groups)
        self._lately_made = dict([*self._lately_made.items(), (id, code)][-_REMEMBERED:])
        return code

    async def get(self, id: str) -> Invitation | None:
        rows = await self._database.rows(f"SELECT {_FIELDS} FROM invitations WHERE id = ?", id)
        return Invitation(*rows[0]) if rows else None

    async def find(self, text: str, now: datetime) -> Invitation | None:
        """One that can still be spent, whose code is anywhere in the text, however it was typed."""
        found = _CODE.findall(unicodedata.normalize("NFKC", text).upper())[:MOST_GUESSES]
        if not found:
            return None
        digests = [digest("".join(groups).translate(_MISTAKEN)) for groups in found]
        rows = await self._database.rows(
            f"SELECT {_FIELDS} FROM invitations WHERE guest IS NULL AND expires > ?"
            " AND digest IN (SELECT value FROM json_each(?))",
            int(now.timestamp()),
            msgspec.json.encode(digests).decode(),
        )
        return Invitation(*rows[0]) if rows else None

    async def claim(self, id: str, user: str) -> bool:
        """Spend it. False if it has gone, or someone else has spent it."""
        async with self._database.transaction() as connection:
            cursor = await connection.execute(
                "UPDATE invitations SET guest = ?2 WHERE id = ?1 AND coalesce(guest, ?2) = ?2",
                (id, user),
            )
        return bool(cursor.rowcount)
