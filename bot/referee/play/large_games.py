"""Keeps a game that a scenario file or `amend` has made large from holding up other games.

An order's cost grows with the position and the map, and a message may hold 60 orders. So
the rules of all such games are run in one thread, which leaves the event loop free.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import partial
from time import sleep, thread_time

from bot.dice.budget import BETWEEN_STEPS
from bot.engine.refusals import Refusal
from bot.referee.pipeline.context import Context

LARGEST_IN_PLAY = 80_000
"""Bytes of a stored position: four times what a scenario file may begin with."""
LARGEST_USUAL = 12_000
"""Up to this size, any message of orders in a shipped scenario is quick."""

_SPELL, _REST = 0.003, 0.009
"""Seconds of work, and then of rest. Python runs one thread at a time, and beside one that never
rests, a command waits its turn at each of its many calls to the database."""

_THREAD = ThreadPoolExecutor(max_workers=1)


async def play(context: Context, orders: Callable[[], object]) -> None:
    if not _is_large(context):
        orders()
    elif len(context.match.course.state) > LARGEST_IN_PLAY:
        raise Refusal("position_too_large")
    else:
        await _in_thread(orders)


async def prepare_prompts(context: Context) -> None:
    """The edition keeps them. One can forecast a battle, which is slow for large armies."""
    if context.is_playing and context.has_rules and _is_large(context):
        await _in_thread(partial(context.edition.prompts, context.match.course.state))


def require_room(context: Context, amended: bytes) -> None:
    """A position that is too large already can still be made smaller."""
    most = max(LARGEST_IN_PLAY, len(context.match.course.state))
    if len(amended) > most and not context.is_replay:
        raise Refusal("amendment_too_large")


def _is_large(context: Context) -> bool:
    """A replay, or a command in a worker, holds nobody up."""
    if context.is_replay or not context.workers:
        return False
    return bool(context.match.changes) or len(context.match.course.state) > LARGEST_USUAL


async def _in_thread(work: Callable[[], object]) -> None:
    """The command's budget goes with it."""
    await asyncio.wrap_future(_THREAD.submit(copy_context().run, _in_spells, work))


def _in_spells(work: Callable[[], object]) -> None:
    rested = thread_time()

    def rest_if_due() -> None:
        nonlocal rested
        if thread_time() - rested > _SPELL:
            sleep(_REST)
            rested = thread_time()

    BETWEEN_STEPS.set(rest_if_due)
    work()
