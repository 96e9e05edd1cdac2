"""Commands that only read, and may be slow. They hold no lock, and run whole in a worker.

The worker reads the database for itself, so a long ledger never passes through the event loop.
"""

import asyncio
import secrets
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from bot.referee.history import exports
from bot.referee.library import Library
from bot.referee.messages import ChronicleFile, Command, Message
from bot.referee.pipeline import dispatch, overflow
from bot.referee.pipeline.context import Context
from bot.referee.pipeline.verbs import VERB_NAMED
from bot.referee.workers import LONG, QUICK, Lane, Workers
from bot.store.database import open_to_read
from bot.store.ledgers import Ledgers

SHORT_LEDGER = 100
"""Entries. So few are verified in a moment, and need not wait behind longer ledgers."""

_WHOLE_LEDGER = ("verify", "export", "stats", "report")
_OTHERS = ("log", "status", "mygames", "odds", "pad", "preview", "options", "hint")


def lane_for(context: Context) -> Lane | None:
    """None for a command that is run under its ledger's lock."""
    verb = VERB_NAMED.get(dispatch.sentence_of(context).verb)
    if not verb or verb.name not in (*_WHOLE_LEDGER, *_OTHERS):
        return None
    is_long = verb.name in _WHOLE_LEDGER and context.found and context.found.ledger.n > SHORT_LEDGER
    return LONG if is_long or verb.name == "export" else QUICK


async def run(context: Context, lane: Lane) -> None:
    workers, database = context.workers, context.ledgers.path
    if not (workers and workers.is_isolated and database):
        await _answer(context)
        return
    ledger = context.found.ledger.id if context.found else None
    facts = context.command, context.library, context.downtime, ledger
    job = partial(_in_worker, database, *facts, frozen=lane is QUICK)
    context.messages = await workers.run(job, context.command.user, lane)


async def _answer(context: Context) -> None:
    await dispatch.run(context, VERB_NAMED)
    assert not (context.found and context.found.pages), "it would never be stored"
    overflow.fit(context.messages)


def _in_worker(
    path: Path, command: Command, library: Library, downtime: int, id: str | None, *, frozen: bool
) -> list[Message]:
    """A long job may not see the database `frozen`, which would keep its log from being reused."""

    async def answer() -> list[Message]:
        async with open_to_read(path, frozen=frozen) as database:
            ledgers = Ledgers(database)
            context = Context(command, library, ledgers, secrets.token_bytes, downtime, None)
            if id and (ledger := await ledgers.get(id)):
                context.write_in(ledger)
            await _answer(context)
            return [await _with_chronicles(context, message) for message in context.messages]

    return asyncio.run(answer())


async def _with_chronicles(context: Context, message: Message) -> Message:
    """Made when it was sent, a chronicle would keep the channel's later messages waiting."""
    make = partial(exports.chronicle, context.ledgers, Workers(context.library))
    files = [await make(x) if isinstance(x, ChronicleFile) else x for x in message.files]
    return replace(message, files=files)
