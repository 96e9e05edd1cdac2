"""Measures the referee with its workers: processor time, memory, and holds on the event loop."""

import asyncio
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from threading import Event, Thread
from time import thread_time
from typing import TypeVar

import psutil

from benchmarks.referee import Client

T = TypeVar("T")

MEGABYTE = 2**20


@dataclass
class Cost:
    seconds: float = 0
    """Of processor time, in all processes."""
    loop: float = 0
    """The part of that which the event loop took."""
    hold: float = 0
    """The most processor time that the event loop spent without attending to anything else."""
    megabytes: float = 0
    """The most that any one process added to the memory that is its alone."""
    main: float = 0
    """The main process's peak, in megabytes."""
    everything: float = 0
    """The peak of all processes together. Memory that they share counts once."""


@dataclass(frozen=True)
class _Memory:
    """One process's, in megabytes."""

    resident: float
    own: float
    """What no other process shares."""
    share: float
    """With its part of what is shared. Only Linux gives that, so elsewhere it is too high."""


@asynccontextmanager
async def metered(every: float = 0.02) -> AsyncIterator[Cost]:
    """Memory is sampled `every` so many seconds."""
    cost, done, began = Cost(), Event(), _processor_time()
    sampling = Thread(target=_watch_memory, args=(cost, done, _memory(), every))
    sampling.start()
    watching = asyncio.create_task(_watch_loop(cost))
    await asyncio.sleep(0)
    try:
        yield cost
        await asyncio.sleep(0.005)
    finally:
        done.set()
        watching.cancel()
        sampling.join()
    cost.seconds = _processor_time() - began


async def cost_of(work: Awaitable[T]) -> tuple[Cost, T]:
    async with metered() as cost:
        result = await work
    return cost, result


async def fill_caches(client: Client) -> None:
    """So that a worker's start is not counted against the command that follows."""
    for text in ("roll d6", "verify", "export ledger"):
        await client.send("warm", "warm", text)


async def _watch_loop(cost: Cost) -> None:
    while True:
        before = thread_time()
        await asyncio.sleep(0.004)
        cost.loop += (spent := thread_time() - before)
        cost.hold = max(cost.hold, spent)


def _watch_memory(cost: Cost, done: Event, first: dict[int, _Memory], every: float) -> None:
    """A process that begins meanwhile counts from nothing: a forked worker begins with little."""
    while not done.wait(every):
        now = _memory()
        grown = (x.own - (first[pid].own if pid in first else 0) for pid, x in now.items())
        cost.megabytes = max(cost.megabytes, *grown)
        cost.main = max(cost.main, now[psutil.Process().pid].resident)
        cost.everything = max(cost.everything, sum(each.share for each in now.values()))


def _processes() -> list[psutil.Process]:
    return [psutil.Process(), *psutil.Process().children(recursive=True)]


def _memory() -> dict[int, _Memory]:
    found = {}
    for process in _processes():
        with suppress(psutil.NoSuchProcess):
            info = process.memory_full_info()
            sizes = info.rss, info.uss, getattr(info, "pss", info.rss)
            found[process.pid] = _Memory(*(size / MEGABYTE for size in sizes))
    return found


def _processor_time() -> float:
    """With that of the workers that have ended, and without the meter's own thread."""
    seconds = thread_time() + sum(psutil.Process().cpu_times()[2:4])
    for process in _processes()[1:]:
        with suppress(psutil.NoSuchProcess):
            seconds += sum(process.cpu_times()[:4])
    return seconds
