"""`fetial play`."""

import asyncio
import sys
from contextlib import nullcontext
from io import BufferedReader
from pathlib import Path
from typing import Annotated, BinaryIO

import typer

from bot.chat import terminal
from bot.chat.web.server import CannotListen, Site, serving
from bot.cli.console import fail
from bot.cli.web import HOST, PORT, HostOption, PortOption, UrlOption
from bot.referee.background.clock import Clock
from bot.referee.referee import open_referee
from bot.store.database import Unusable


def play(
    db: Annotated[Path, typer.Option(envvar="FETIAL_DB", help="The database.")] = Path("fetial.db"),
    out: Annotated[Path, typer.Option(help="Where maps and exports go.")] = Path("out"),
    json: Annotated[bool, typer.Option("--json", help="A line of JSON in, a line out.")] = False,
    url: UrlOption = None,
    host: HostOption = HOST,
    port: PortOption = PORT,
) -> None:
    """Play in a terminal, with lines of NAME: COMMAND."""
    read, write = (
        (terminal.read_json, terminal.as_json) if json else (terminal.read_plain, terminal.as_plain)
    )
    if sys.stdin.isatty() and not json:
        typer.echo("Write NAME: COMMAND, as in `ann: help`. Ctrl-D leaves; the game is kept.")

    async def listen() -> None:
        async with open_referee(db) as referee:
            desk = terminal.Terminal(
                referee, out, lambda answer: typer.echo(write(answer).encode())
            )
            if json:  # A script expects one line for each of its own, and no other.
                await desk.listen(_input(), read)
                return
            clock = Clock(referee)
            clock.attach(desk)
            board = serving(referee, clock, Site(port, host, url)) if url else nullcontext()
            async with board, clock.running():
                await desk.listen(_input(), read, clock)

    try:
        asyncio.run(listen())
    except (CannotListen, Unusable, OSError) as error:
        fail(str(error))


def _input() -> BinaryIO:
    """In a buffer of its own: Python aborts if it exits while a thread waits on that of `stdin`."""
    stdin = sys.stdin.buffer
    return BufferedReader(stdin.raw) if isinstance(stdin, BufferedReader) else stdin
