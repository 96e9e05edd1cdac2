"""All the trials, one after another, on one database."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random

from benchmarks.faults import trials
from benchmarks.faults.host import open_host
from benchmarks.faults.inquest import inquest
from benchmarks.faults.stand_in import open_stand_in
from benchmarks.faults.trials import Trial, until


@dataclass(frozen=True)
class Size:
    kills: int
    repeats: int
    """Of each of the other faults that can be repeated."""
    locked_for: float
    lost_sessions: int
    """discord.py waits ten seconds after each."""
    maps: bool


FULL, SHORT = Size(200, 20, 12, 2, maps=True), Size(3, 1, 0.6, 0, maps=False)


@dataclass(frozen=True)
class Verdict:
    done: dict[str, int]
    played: dict[str, int]
    wrong: dict[str, int]


async def ordeal(folder: Path, size: Size, seed: int, begin: Callable[[str], object]) -> Verdict:
    database = folder / "fetial.db"
    async with open_stand_in() as discord, open_host(discord, database, maps=size.maps) as host:
        trial = Trial(discord, host, Random(seed))
        try:
            await host.start_and_connect()
            for step in (
                partial(trials.races, trial, size.repeats),
                partial(trials.kills, trial, size.kills),
                partial(trials.full_disk, trial, size.repeats),
                partial(trials.locked_database, trial, size.locked_for),
                partial(trials.second_process, trial),
                partial(trials.gateway_drops, trial, 2 * size.repeats, size.lost_sessions),
                partial(trials.passing_errors, trial, size.repeats),
                partial(trials.shut_doors, trial),
                partial(trials.turned_away, trial),
            ):
                begin(step.func.__name__)
                await step()
            await until(lambda: not _unsent(database))
            assert await host.stop() == 0
        finally:
            (folder / "log.txt").write_text(host.log)
        return Verdict(dict(trial.counts), *await inquest(trial))


def _unsent(database: Path) -> int:
    with closing(sqlite3.connect(database)) as connection:
        return len(connection.execute("SELECT id FROM outbox WHERE state != 'sent'").fetchall())
