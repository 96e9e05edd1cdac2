"""`fetial backup`, `fetial restore`, `fetial doctor` and `fetial erase`."""

import asyncio
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from bot.chat.mail.settings import BadSettings, Settings
from bot.cli.console import fail, progress
from bot.referee.admin.doctor import examine
from bot.referee.admin.erase import Subject, plan_erasure
from bot.referee.admin.erase import erase as carry_out
from bot.referee.admin.restore import restore as restore_backup
from bot.render.wording import REFEREE
from bot.store.backup import back_up, copies_set_aside, set_aside
from bot.store.database import Unusable

DatabaseOption = Annotated[Path, typer.Option(envvar="FETIAL_DB", help="The database.")]
DATABASE = Path("fetial.db")


def mail_settings() -> Settings | None:
    try:
        return Settings.from_environment(os.environ)
    except BadSettings as error:
        fail(str(error))


def backup(
    file: Annotated[Path, typer.Argument(dir_okay=False, help="It may be an earlier backup.")],
    db: DatabaseOption = DATABASE,
) -> None:
    """Copy the database to a file. The bot can go on running."""
    try:
        with _tidy_on_sigterm():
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
        with _tidy_on_sigterm():
            restarted = asyncio.run(restore_backup(file, db, now))
    except Unusable as error:
        fail(str(error))
    old = set_aside(db, now)
    typer.echo(REFEREE("upkeep.restored", file, restarted, old if old.exists() else None))


def doctor(db: DatabaseOption = DATABASE) -> None:
    """Check the database or a backup, its ledgers, and the mailbox. Exit 1 on a problem."""
    # The mailbox comes first, since a new host has no database yet.
    is_mail_sound = asyncio.run(_report_on_mailbox())
    try:
        with progress() as bar:
            found = asyncio.run(
                examine(db, datetime.now(UTC), lambda ids: bar.track(ids, description="Ledgers"))
            )
    except Unusable as error:
        fail(str(error), 1)
    typer.echo(REFEREE("upkeep.diagnosis", found))
    raise typer.Exit(1 if found.troubles or not is_mail_sound else 0)


def erase(
    ledger: Annotated[str | None, typer.Option(help="A ledger's id.")] = None,
    server: Annotated[str | None, typer.Option(help="A server's id: all its ledgers.")] = None,
    user: Annotated[
        str | None,
        typer.Option(help="A user's id or email address: every closed ledger that names him."),
    ] = None,
    even_open: Annotated[
        bool, typer.Option("--even-open", help="Erase running games and open ledgers too.")
    ] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask before erasing.")] = False,
    db: DatabaseOption = DATABASE,
) -> None:
    """List ledgers, then delete them for good. Stop the bot first. Exit 1 if any has to stay."""
    if [bool(id) for id in (ledger, server, user) if id is not None] != [True]:
        fail(REFEREE("upkeep.erase_what"))
    try:
        plan = asyncio.run(plan_erasure(db, Subject(ledger, server, user), even_open=even_open))
        if plan.is_empty and not plan.in_use:
            fail(REFEREE("upkeep.nothing_to_erase"))
        typer.echo(REFEREE("upkeep.erasure_plan", plan))
        if not plan.is_empty:
            if not yes:
                typer.confirm(REFEREE("upkeep.confirm_erasure"), abort=True)
            asyncio.run(carry_out(db, plan))
            typer.echo(REFEREE("upkeep.erased", plan, copies_set_aside(db)))
    except Unusable as error:
        fail(str(error))
    raise typer.Exit(1 if plan.in_use else 0)


async def _report_on_mailbox() -> bool:
    """Gives whether it is sound, as it is if there is none."""
    # Its libraries are slow to import, and other commands need not wait for them.
    from bot.chat.mail.trial import try_mailbox

    try:
        if not (settings := Settings.from_environment(os.environ)):
            return True
        troubles = await try_mailbox(settings)
    except BadSettings as error:
        troubles = [str(error)]
    typer.echo(REFEREE("upkeep.mailbox", troubles))
    return not troubles


@contextmanager
def _tidy_on_sigterm() -> Iterator[None]:
    """By default SIGTERM ends Python on the spot, which would leave a draft behind."""
    if threading.current_thread() is not threading.main_thread():
        yield  # Only the main thread may handle signals.
        return
    usual = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, usual)
