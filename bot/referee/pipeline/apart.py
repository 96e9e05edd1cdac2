"""Work that only reads, and may be slow. It holds no lock, and runs whole in a worker.

The worker reads the database for itself, so a long ledger never passes through the event loop.
"""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from bot.referee.library import Library
from bot.referee.messages import Command
from bot.referee.pipeline import dispatch
from bot.referee.pipeline.context import Context
from bot.referee.pipeline.verbs import VERB_NAMED
from bot.referee.workers import LONG, QUICK, THOUGHT, Lane
from bot.store.database import open_to_read
from bot.store.ledgers import Ledgers

T = TypeVar("T")

SHORT_LEDGER = 100
"""Entries. So few are verified in a moment, and need not wait behind longer ledgers."""

_WHOLE_LEDGER = ("verify", "export", "stats", "report")
_OTHERS = ("log", "status", "mygames", "odds", "pad", "preview", "options")


def lane_for(context: Context) -> Lane | None:
    """None for a command that is run under its ledger's lock."""
    verb = VERB_NAMED.get(dispatch.sentence_of(context).verb)
    if verb is VERB_NAMED["hint"]:
        return THOUGHT
    if not verb or verb.name not in (*_WHOLE_LEDGER, *_OTHERS):
        return None
    is_long = verb.name in _WHOLE_LEDGER and context.found and context.found.ledger.n > SHORT_LEDGER
    return LONG if is_long or verb.name == "export" else QUICK


def is_possible(context: Context) -> bool:
    """A database in memory cannot be read from another process."""
    return bool(context.workers and context.workers.is_isolated and context.ledgers.path)


async def run(work: Callable[[Context], Awaitable[T]], context: Context, lane: Lane = QUICK) -> T:
    """In a worker, `work` is given a context of its own, on the ledger as it then stands."""
    if not (is_possible(context) and context.workers and context.ledgers.path):
        return await work(context)
    ledger = context.found.ledger.id if context.found else None
    facts = context.command, context.library, context.referees_downtime, ledger
    job = partial(_in_worker, work, context.ledgers.path, *facts, frozen=lane is not LONG)
    return await context.workers.run(job, context.command.user, lane)


def _in_worker(
    work: Callable[[Context], Awaitable[T]],
    path: Path,
    command: Command,
    library: Library,
    downtime: int,
    id: str | None,
    *,
    frozen: bool,
) -> T:
    """A long job may not see the database `frozen`, which would keep its log from being reused."""
    # `asyncio.run` makes a `repr` of what its task returns: 100 MB, for an answer with files.
    results: list[T] = []

    async def with_context() -> None:
        async with open_to_read(path, frozen=frozen) as database:
            ledgers = Ledgers(database)
            context = Context(command, library, ledgers, secrets.token_bytes, downtime, None)
            if id and (ledger := await ledgers.get(id)):
                context.write_in(ledger)
            results.append(await work(context))

    asyncio.run(with_context())
    return results[0]
