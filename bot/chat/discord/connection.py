"""Connects the bot to Discord, and says why if it cannot."""

import asyncio
import logging
from collections.abc import Callable

import aiohttp
import discord

from bot.chat.discord.client import Fetial
from bot.chat.discord.notices import notice

log = logging.getLogger(__name__)

FIRST_PAUSE, LONGEST_PAUSE = 5, 300

_BAD_TOKEN = 4004


class CannotServe(Exception):
    """The message tells the host what to do."""


class Unreachable(CannotServe):
    """It may pass by itself."""


async def connect(client: Fetial, token: str, say: Callable[[str], None]) -> None:
    """Until cancelled. Once it has connected, discord.py sees to reconnecting."""
    async with client:
        listening = asyncio.create_task(_listen(client, token, say))
        try:
            # What is in hand must be finished before the connection is dropped.
            await asyncio.shield(listening)
        finally:
            await client.wind_up()
            listening.cancel()


async def keep_connecting(
    new_client: Callable[[], Fetial], token: str, say: Callable[[str], None]
) -> None:
    """Beside another front end, which no failure of Discord's may stop."""
    pause = FIRST_PAUSE
    while True:
        client = new_client()
        try:
            await connect(client, token, say)
        except Unreachable as error:
            log.warning("Cannot reach Discord for %d s", pause, exc_info=error.__cause__)
        except CannotServe as error:
            log.error("%s %s", error, notice("going_on_without"))
            client.clock.wake()
            await asyncio.Future()
        client.clock.wake()
        await asyncio.sleep(pause)
        pause = min(2 * pause, LONGEST_PAUSE)


async def _listen(client: Fetial, token: str, say: Callable[[str], None]) -> None:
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
        raise Unreachable(notice("unreachable", type(error).__name__)) from error
