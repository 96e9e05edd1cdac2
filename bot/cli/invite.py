"""`fetial invite`."""

import asyncio
import os
import secrets
from datetime import UTC, datetime
from pathlib import Path

import typer

from bot.cli.console import fail
from bot.cli.upkeep import DATABASE, DatabaseOption
from bot.render.wording import REFEREE
from bot.store.backup import explained
from bot.store.database import Unusable, open_beside_owner
from bot.store.invitations import LIFE, MOST_FOR_THE_HOST, Invitation, Invitations


def invite(db: DatabaseOption = DATABASE) -> None:
    """Print a one-use code with which someone begins to play by email. The bot may be running."""
    os.umask(0o077)  # Whoever can read the database can foresee the dice.
    is_new = not db.exists()
    try:
        with explained(f"write in {db}"):
            code = asyncio.run(_make_code(db, datetime.now(UTC)))
    except Unusable as error:
        fail(str(error))
    if not code:
        fail(REFEREE("upkeep.too_many_invitations", MOST_FOR_THE_HOST, LIFE.days))
    typer.echo(code)
    typer.echo(REFEREE("upkeep.invited", LIFE.days, db if is_new else None), err=True)


async def _make_code(path: Path, now: datetime) -> str | None:
    invitation = Invitation(secrets.token_hex(16), int((now + LIFE).timestamp()))
    async with open_beside_owner(path) as database:
        invitations = Invitations(database)
        is_added = await invitations.add(invitation, now)
        return await invitations.make_code(invitation.id) if is_added else None
