"""`fetial web`, and the options by which other commands serve the board too."""

import asyncio
import os
import signal
import webbrowser
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import Annotated

import typer
from markupsafe import Markup

from bot.chat.web.server import CannotListen, Site, serving
from bot.cli.console import fail
from bot.cli.upkeep import DATABASE, DatabaseOption
from bot.referee.background.clock import Clock
from bot.referee.background.warming import warm_up
from bot.referee.referee import open_referee
from bot.render.wording import REFEREE
from bot.store.database import Unusable

PORT, HOST = 8146, "127.0.0.1"

PortOption = Annotated[
    int, typer.Option(envvar="FETIAL_PORT", min=0, max=65535, help="The board's port.")
]
HostOption = Annotated[
    str, typer.Option(envvar="FETIAL_HOST", help="The interface on which the board listens.")
]
UrlOption = Annotated[
    str | None,
    typer.Option(envvar="FETIAL_URL", help="The board's public address. With none, no port opens."),
]


def web(
    db: DatabaseOption = DATABASE,
    port: PortOption = PORT,
    browser: Annotated[bool, typer.Option("--open/--no-open", help="Open a browser.")] = True,
) -> None:
    """Play in a browser on this computer, against the computer or a friend."""
    os.umask(0o077)  # Whoever can read the database can foresee the dice.
    try:
        asyncio.run(_serve(db, port, browser=browser))
    except (CannotListen, Unusable) as error:
        fail(str(error))


async def _serve(database: Path, port: int, *, browser: bool) -> None:
    stop = asyncio.Event()
    with suppress(NotImplementedError):  # Windows has only Ctrl-C, which asyncio.run sees to.
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with open_referee(database) as referee:
        clock = Clock(referee)
        async with serving(referee, clock, Site(port)) as served, clock.running():
            address = served.lobby
            typer.echo(REFEREE("web.serving", Markup(address)))
            if browser:  # One that runs in the terminal would not return until it was closed.
                Thread(target=webbrowser.open, args=[address], daemon=True).start()
            warming = asyncio.create_task(warm_up(referee.workers))
            await stop.wait()
            warming.cancel()
