"""Runs the bot until it is told to stop, and says why if it cannot."""

import asyncio
import logging
import signal
from collections.abc import Callable
from contextlib import nullcontext, suppress
from datetime import UTC, datetime
from pathlib import Path

import aiohttp
import discord

from bot.chat.discord.client import Fetial
from bot.chat.discord.notices import notice
from bot.chat.web.server import Site, serving
from bot.referee.background.warming import get_ready
from bot.referee.referee import open_referee

log = logging.getLogger(__name__)

PULSE = 30
"""Seconds between touches of the file that shows a health check that the bot is listening, and
the next start when it last was."""

_BAD_TOKEN = 4004


class CannotServe(Exception):
    """The message tells the host what to do."""


async def serve(
    token: str,
    database: Path,
    prefix: str | None,
    say: Callable[[str], None],
    site: Site | None = None,
) -> None:
    """With a `site`, the board is served there too."""
    stop = asyncio.Event()
    with suppress(NotImplementedError):  # Windows has only Ctrl-C, which asyncio.run sees to.
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    alive = Path(f"{database}.alive")
    async with (
        open_referee(database) as referee,
        Fetial(referee, prefix, last_heard=_last_touched(alive)) as client,
        serving(referee, client.clock, site) if site else nullcontext(),
    ):
        tasks = [
            asyncio.create_task(_connect(client, token, say)),
            asyncio.create_task(_pulse(client, alive)),
            asyncio.create_task(stop.wait()),
        ]
        drawing = asyncio.create_task(get_ready(referee.workers))
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            await asyncio.gather(*done)
        finally:
            drawing.cancel()
            await client.wind_up()
            for task in tasks:
                task.cancel()
    log.info("Stopped")


async def _connect(client: Fetial, token: str, say: Callable[[str], None]) -> None:
    try:
        await client.login(token)
        say(notice("invite", client.invite_link))
        await client.connect()
    except discord.LoginFailure as error:
        raise CannotServe(notice("bad_token")) from error
    except discord.PrivilegedIntentsRequired as error:
        raise CannotServe(notice("no_intent")) from error
    except discord.ConnectionClosed as error:
        cause = notice("bad_token") if error.code == _BAD_TOKEN else notice("cut_off", error.code)
        raise CannotServe(cause) from error
    except (discord.HTTPException, discord.GatewayNotFound, aiohttp.ClientError, OSError) as error:
        raise CannotServe(notice("unreachable", type(error).__name__)) from error


def _last_touched(file: Path) -> datetime | None:
    return datetime.fromtimestamp(file.stat().st_mtime, UTC) if file.exists() else None


async def _pulse(client: Fetial, file: Path) -> None:
    while True:
        if client.is_listening:
            with suppress(OSError):  # The check then fails, as it should.
                await asyncio.to_thread(file.touch)
        await asyncio.sleep(PULSE if client.is_listening else 1)
