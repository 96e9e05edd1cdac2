"""`fetial backup`, `fetial restore` and `fetial doctor`."""

import asyncio
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.console import fail, progress
from bot.referee.admin.doctor import examine
from bot.referee.admin.restore import restore as restore_backup
from bot.render.wording import REFEREE
from bot.store.backup import back_up, set_aside
from bot.store.database import Unusable

DatabaseOption = Annotated[Path, typer.Option(envvar="FETIAL_DB", help="The database.")]
DATABASE = Path("fetial.db")


def backup(
    file: Annotated[Path, typer.Argument(dir_okay=False, help="It may be an earlier backup.")],
    db: DatabaseOption = DATABASE,
) -> None:
    """Copy the database to a file. The bot can go on running."""
    try:
        back_up(db, file)
    except Unusable as error:
        fail(str(error))
    typer.echo(REFEREE("upkeep.backed_up", file, file.stat().st_size))


def restore(
    file: Annotated[Path, typer.Argument(dir_okay=False, help="Made by `fetial backup`.")],
    db: DatabaseOption = DATABASE,
) -> None:
    """Make a backup the database, with fresh keys for its dice. Stop the bot first."""
    now = datetime.now(UTC)
    try:
        restarted = asyncio.run(restore_backup(file, db, now))
    except Unusable as error:
        fail(str(error))
    old = set_aside(db, now)
    typer.echo(REFEREE("upkeep.restored", file, restarted, old if old.exists() else None))


def doctor(db: DatabaseOption = DATABASE) -> None:
    """Check the database or a backup, every ledger, and waiting messages. Exit 1 on a problem."""
    try:
        with progress() as bar:
            found = asyncio.run(
                examine(db, datetime.now(UTC), lambda ids: bar.track(ids, description="Ledgers"))
            )
    except Unusable as error:
        fail(str(error), 1)
    typer.echo(REFEREE("upkeep.diagnosis", found))
    raise typer.Exit(1 if found.troubles else 0)
