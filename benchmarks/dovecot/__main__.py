"""`python -m benchmarks.dovecot [--seed N] [--keep DIR]`. It needs Dovecot 2.3, and Linux."""

import asyncio
import logging
import signal
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from benchmarks.dovecot.trial import Trial


def main(
    seed: Annotated[int, typer.Option(help="For the choice of orders.")] = 1,
    keep: Annotated[
        Path | None, typer.Option(help="A new folder for the database, mailboxes and logs.")
    ] = None,
) -> None:
    """Play the Third War by email while the bot and its servers fail, and count what is lost."""
    logging.getLogger("mail.log").setLevel(logging.ERROR)  # aiosmtpd warns at every login.
    # On SIGTERM as on Ctrl-C, the servers must be stopped too.
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    if keep:
        keep.mkdir(parents=True)
    with TemporaryDirectory() as scratch:
        folder = (keep or Path(scratch)).resolve()
        folder.chmod(0o711)  # Dovecot does not run as root.
        trial = Trial(folder, seed, lambda line: typer.echo(line, err=True))
        asyncio.run(trial.run())
    for heading, counts in (("Done", trial.done), ("Wrong", trial.wrong)):
        typer.echo(f"\n{heading}")
        for name, number in counts.items():
            typer.echo(f"{number:>9,}  {name}")
    raise typer.Exit(any(trial.wrong.values()))


typer.run(main)
