"""Runs Discord, mail or both on one referee and one clock, until it is told to stop."""

import asyncio
import logging
import signal
from collections.abc import Callable
from contextlib import nullcontext, suppress
from datetime import UTC, datetime
from pathlib import Path

from bot.chat.discord.client import Fetial
from bot.chat.discord.connection import CannotServe as CannotServe
from bot.chat.discord.connection import connect, keep_connecting
from bot.chat.discord.elsewhere import is_on_discord
from bot.chat.mail.service import MailFrontEnd
from bot.chat.mail.settings import Settings
from bot.chat.web.server import Site, serving
from bot.referee.background.clock import Clock
from bot.referee.background.outages import Carries
from bot.referee.background.warming import get_ready
from bot.referee.followers import is_follower_id
from bot.referee.referee import Referee, open_referee

log = logging.getLogger(__name__)

PULSE = 30
"""Seconds between touches of the files that show who is being heard."""


async def serve(
    token: str,
    database: Path,
    prefix: str | None,
    say: Callable[[str], None],
    site: Site | None = None,
    mailbox: Settings | None = None,
) -> None:
    """With no `token` there is no Discord. With a `site`, the board is served there too."""
    stop = asyncio.Event()
    with suppress(NotImplementedError):  # Windows has only Ctrl-C, which asyncio.run sees to.
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    # The first is for a health check. The second tells the next start what Discord has lost.
    alive, heard = Path(f"{database}.alive"), Path(f"{database}.heard")
    async with open_referee(database) as referee:
        clock = Clock(referee)

        def new_client() -> Fetial:
            return Fetial(referee, prefix, clock, _last_touched(heard) or _last_touched(alive))

        async with serving(referee, clock, site) if site else nullcontext():
            kinds = {is_on_discord: bool(token), is_follower_id: bool(mailbox)}
            await _expect(referee, clock, kinds)
            jobs = [stop.wait(), _pulse(clock, alive, [k for k in kinds if kinds[k]])]
            if mailbox:
                jobs.append(MailFrontEnd(referee, clock, mailbox).run())
            if token:
                jobs.append(_pulse(clock, heard, [is_on_discord]))
                jobs.append(
                    keep_connecting(new_client, token, say)
                    if mailbox
                    else connect(new_client(), token, say)
                )
            tasks = [asyncio.create_task(job) for job in (*jobs, clock.run())]
            drawing = asyncio.create_task(get_ready(referee.workers))
            try:
                done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
                await asyncio.gather(*done)
            finally:
                for task in (drawing, *tasks):
                    task.cancel()
                await asyncio.wait(tasks)
    log.info("Stopped")


class _Absent:
    """A front end that has not started, or that the host has switched off."""

    hears_players = False

    async def deliver_due(self) -> None:
        pass


async def _expect(referee: Referee, clock: Clock, kinds: dict[Carries, bool]) -> None:
    """Until his own front end attaches itself, no deadline runs against a player.

    One that this host has never had is not waited for, or a player could stop a clock for good by
    handing a seat to a made-up id.
    """
    ledgers = referee.ledgers
    timed = [user for users in (await ledgers.timed_players()).values() for user in users]
    known = [*await ledgers.followers.names(timed), *(await ledgers.running_games()).values()]
    for carries, is_coming in kinds.items():
        if is_coming or any(map(carries, known)):
            clock.attach(_Absent(), carries)


def _last_touched(file: Path) -> datetime | None:
    return datetime.fromtimestamp(file.stat().st_mtime, UTC) if file.exists() else None


async def _pulse(clock: Clock, file: Path, kinds: list[Carries]) -> None:
    """Touch the file while all these kinds of user are being heard."""
    while True:
        if is_well := all(map(clock.hears, kinds)):
            with suppress(OSError):  # The check then fails, as it should.
                await asyncio.to_thread(file.touch)
        await asyncio.sleep(PULSE if is_well else 1)
