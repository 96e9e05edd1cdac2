"""`python -m benchmarks.faults [--short] [--seed N] [--keep DIR]`. Linux only."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from benchmarks.faults.ordeal import FULL, SHORT, ordeal


def main(
    short: Annotated[bool, typer.Option("--short", help="A few of each fault, as in CI.")] = False,
    seed: Annotated[int, typer.Option(help="For the pauses between faults.")] = 1,
    keep: Annotated[
        Path | None, typer.Option(help="A new folder for the database and log.")
    ] = None,
) -> None:
    """Break the running bot in every way that we know, and count what is lost."""

    def begin(trial: str) -> None:
        typer.echo(f"{trial.replace('_', ' ')}…", err=True)

    if keep:
        keep.mkdir(parents=True)
    with TemporaryDirectory() as scratch:
        verdict = asyncio.run(ordeal(keep or Path(scratch), SHORT if short else FULL, seed, begin))
    for heading, counts in vars(verdict).items():
        typer.echo(f"\n{heading.capitalize()}")
        for name, number in counts.items():
            typer.echo(f"{number:>9,}  {name}")
    raise typer.Exit(any(verdict.wrong.values()))


typer.run(main)
