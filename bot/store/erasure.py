"""Deletes ledgers so that none of their bytes stay in the database's files."""

from collections.abc import Collection

import msgspec

from bot.store.database import Database
from bot.store.outbox import unpacked

_ERASED = "(SELECT value FROM json_each(?1))"


async def ledgers_of_server(database: Database, server: str) -> list[str]:
    rows = await database.rows("SELECT id FROM ledgers WHERE server = ? ORDER BY head", server)
    return [id for (id,) in rows]


async def ledgers_naming(database: Database, user: str) -> list[str]:
    """Those in which he wrote an entry, held a seat, or was mentioned."""
    rows = await database.rows(
        "SELECT id FROM ledgers l WHERE EXISTS (SELECT 1 FROM entries, json_each(?) form"
        " WHERE ledger = l.id AND instr(line, form.value)) ORDER BY head",
        msgspec.json.encode(_forms_of(user)).decode(),
    )
    return [id for (id,) in rows]


async def loose_messages(
    database: Database, ledgers: Collection[str], user: str | None
) -> list[int]:
    """The rows of messages that no entry caused, and that may tell of these ledgers or this user.

    They do not say which ledger they are about, so all in the ledgers' channels are counted.
    """
    places = await database.rows(
        f"SELECT origin FROM entries WHERE ledger IN {_ERASED}"
        f" UNION SELECT channel FROM ledgers WHERE id IN {_ERASED}",
        _listed(ledgers),
    )
    channels = {channel for (channel,) in places}
    names = [*ledgers, *(_forms_of(user) if user else ())]
    found = []
    for id, channel, packed in await database.rows(
        "SELECT id, channel, message FROM outbox WHERE entry IS NULL"
    ):
        (message,) = unpacked([(packed, None)])
        if channel in channels or any(name in message for name in names):
            found.append(id)
    return found


async def erase(
    database: Database, ledgers: Collection[str], messages: Collection[int], user: str | None = None
) -> None:
    # No reader may be left holding the old pages. Should the process die before the file has been
    # rebuilt, `secure_delete` has already written zeros over the rows.
    await database.rows("PRAGMA locking_mode = EXCLUSIVE")
    await database.rows("PRAGMA secure_delete = ON")
    async with database.transaction() as connection:
        await connection.execute(f"DELETE FROM outbox WHERE id IN {_ERASED}", [_listed(messages)])
        await connection.execute("DELETE FROM followers WHERE user = ?", [user])
        await connection.execute("DELETE FROM invitations WHERE ? IN (inviter, guest)", [user])
        for rows in (
            f"outbox WHERE entry IN (SELECT id FROM entries WHERE ledger IN {_ERASED})",
            f"move_parts WHERE file IN (SELECT id FROM move_files WHERE ledger IN {_ERASED})",
            f"move_files WHERE ledger IN {_ERASED}",
            f"notes WHERE ledger IN {_ERASED}",
            f"links WHERE ledger IN {_ERASED}",
            f"players WHERE ledger IN {_ERASED}",
            f"ledgers WHERE id IN {_ERASED}",
            f"entries WHERE ledger IN {_ERASED}",
        ):
            await connection.execute(f"DELETE FROM {rows}", [_listed(ledgers)])
    await database.rows("VACUUM")
    await database.rows("PRAGMA wal_checkpoint(TRUNCATE)")


def _forms_of(user: str) -> list[str]:
    """How a user's id stands in JSON: as a value, or mentioned in a text."""
    quoted = msgspec.json.encode(user).decode()
    return [quoted, f"<@{quoted[1:-1]}>", f"<@!{quoted[1:-1]}>"]


def _listed(values: Collection[object]) -> str:
    return msgspec.json.encode(list(values)).decode()
