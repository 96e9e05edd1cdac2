"""`fetial run`."""

import asyncio
import logging
import os
import re
from typing import Annotated

import typer

from bot.chat.web.server import CannotListen, Site
from bot.cli.console import fail
from bot.cli.upkeep import DATABASE, DatabaseOption, mail_settings
from bot.cli.web import HOST, PORT, HostOption, PortOption, UrlOption
from bot.store.database import Unusable


def run(
    db: DatabaseOption = DATABASE,
    prefix: Annotated[
        str | None,
        typer.Option(
            envvar="FETIAL_PREFIX",
            help="Also answer messages that begin with this, such as !. "
            "It needs the Message Content intent.",
        ),
    ] = None,
    url: UrlOption = None,
    host: HostOption = HOST,
    port: PortOption = PORT,
) -> None:
    """Run the referee on Discord (DISCORD_TOKEN), by email (FETIAL_MAIL), or both."""
    # discord.py takes a third of a second to import, which other commands need not wait for.
    from bot.chat.discord.notices import notice
    from bot.chat.logs import start_logging
    from bot.chat.service import CannotServe, serve

    # `docker run --env-file` keeps the quotes that a shell would take off.
    token = os.environ.get("DISCORD_TOKEN", "").strip().strip("\"'").removeprefix("Bot ")
    mailbox = mail_settings()
    if not token and not mailbox:
        fail(notice("no_token"))
    if not re.fullmatch(r"[\w.-]*", token, re.ASCII):
        fail(notice("bad_token"))
    start_logging(token, mailbox.password if mailbox else "")
    os.umask(0o077)  # Whoever can read the database can foresee the dice.
    site = Site(port, host, url) if url else None
    try:
        asyncio.run(serve(token, db, prefix, typer.echo, site, mailbox))
    except (CannotServe, CannotListen, Unusable) as error:
        fail(str(error))
    except Exception:
        logging.getLogger(__name__).exception("Fetial has failed")
        raise typer.Exit(1) from None
