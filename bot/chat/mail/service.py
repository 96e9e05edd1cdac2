"""Keeps reading and sending for as long as the referee runs, through outages of either server."""

import asyncio
import logging
import sqlite3
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from bot.chat.mail import imap, incoming, smtp
from bot.chat.mail.inbox import Inbox
from bot.chat.mail.outgoing import Outgoing
from bot.chat.mail.settings import Server, Settings
from bot.chat.mail.trial import explain
from bot.referee.background.clock import Clock
from bot.referee.followers import is_follower_id
from bot.referee.referee import Referee
from bot.store import invitations
from bot.store.members import Cursor, Members

log = logging.getLogger(__name__)

BETWEEN_LOOKS = 10
"""Seconds. The server tells of mail in the inbox at once, but not of mail in Junk."""
BETWEEN_SWEEPS, LONGEST_REST = 60, 1
"""Seconds. The outbox is looked at this often, even if nothing says that mail is due."""
BETWEEN_PURGES = 3600
"""Seconds between searches for invitees who never accepted."""
FIRST_PAUSE, LONGEST_PAUSE = 1, 120
"""Seconds before a server that has failed is tried again. The pause doubles each time."""
MOST_FETCHES = 20
"""Of one mail that the server will not give, which takes about half an hour with those pauses."""


class MailFrontEnd:
    def __init__(self, referee: Referee, clock: Clock, settings: Settings) -> None:
        self._referee, self._clock, self._settings = referee, clock, settings
        self._members, self._running = Members(referee.database), asyncio.Lock()
        self._inbox = Inbox(referee, self._members, settings.address)
        self._outgoing = Outgoing(referee, self._members, settings, self._running)
        self._is_up = {"imap": False, "smtp": True}
        self._due, self._next_purge = asyncio.Event(), 0.0
        self._failed_fetches = Counter[Cursor]()
        referee.ledgers.invitations.address = settings.address
        clock.attach(self, carries=is_follower_id)
        clock.attach(self._outgoing.delayed, carries=self._outgoing.delayed.until.__contains__)

    @property
    def hears_players(self) -> bool:
        """Not until the mail that came while it was away has been run."""
        return all(self._is_up.values())

    async def deliver_due(self) -> None:
        self._due.set()

    async def run(self) -> None:
        """Until cancelled."""
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._keep_up("imap", self._settings.imap, self._read))
            tasks.create_task(self._keep_up("smtp", self._settings.smtp, self._write))

    async def take(self, raw: bytes, *, is_whole: bool = True) -> None:
        """Deal with one mail. Its answer is left in the outbox."""
        workers, mailbox = self._referee.workers, self._settings.address
        if mail := await incoming.parsed(workers, raw, mailbox, is_whole=is_whole):
            async with self._running:
                await self._deal_with(mail)
            self._clock.wake()
            self._due.set()

    async def send_due(self, connect: smtp.Connect) -> None:
        await self._forget_invitees()
        delayed = set(self._outgoing.delayed.until)
        await self._outgoing.send_due(connect, has_read_all=self._is_up["imap"])
        if delayed != set(self._outgoing.delayed.until):
            self._clock.wake()

    async def _forget_invitees(self) -> None:
        """An address is kept only for as long as the code that it sent could still be spent."""
        if (now := time.time()) >= self._next_purge:
            async with self._running:
                await self._members.forget_invitees(int(now - invitations.LIFE.total_seconds()))
            self._next_purge = now + BETWEEN_PURGES

    async def _keep_up(
        self, protocol: str, server: Server, work: Callable[[], Awaitable[None]]
    ) -> None:
        pause, trouble = 0, ""
        while True:
            try:
                await work()
            except Exception as error:
                if self._is_up[protocol]:
                    pause, trouble = 0, ""
                if not isinstance(error, (*imap.FAILURES, *smtp.FAILURES)):
                    log.exception("The mail front end failed")
                elif trouble != (trouble := explain(protocol, server, error)):
                    log.warning("%s", trouble)
                self._report(protocol, is_up=False)
                await asyncio.sleep(pause := min(2 * pause or FIRST_PAUSE, LONGEST_PAUSE))

    def _report(self, protocol: str, *, is_up: bool) -> None:
        if self._is_up[protocol] != is_up:
            self._is_up[protocol] = is_up
            log.info("%s is %s", protocol.upper(), "up" if is_up else "down")
            self._clock.wake()

    async def _read(self) -> None:
        mailbox = await asyncio.to_thread(imap.Mailbox, self._settings)
        try:
            while True:
                for folder in await asyncio.to_thread(mailbox.folders):
                    await self._read_folder(mailbox, folder)
                self._report("imap", is_up=True)
                await asyncio.to_thread(mailbox.wait, BETWEEN_LOOKS)
        finally:
            mailbox.interrupt()
            await asyncio.to_thread(mailbox.close)

    async def _read_folder(self, mailbox: imap.Mailbox, folder: str) -> None:
        """Until it has nothing new, since what comes meanwhile would not end the next wait."""
        while news := await asyncio.to_thread(
            mailbox.news, folder, await self._members.cursor(folder)
        ):
            for cursor in news:
                if found := await self._fetch(mailbox, cursor):
                    await self.take(found[0], is_whole=found[1])
                await self._members.move(cursor)

    async def _fetch(self, mailbox: imap.Mailbox, cursor: Cursor) -> tuple[bytes, bool] | None:
        """A refusal may soon pass, but one damaged mail must not hold up all others for good."""
        try:
            return await asyncio.to_thread(mailbox.fetch, cursor.uid)
        except imap.Unfetchable:
            self._failed_fetches[cursor] += 1
            if self._failed_fetches[cursor] < MOST_FETCHES:
                raise
        log.error(
            "The server would not give mail %d of %s, so it is unread", cursor.uid, cursor.folder
        )
        return None

    async def _deal_with(self, mail: incoming.Incoming) -> None:
        """Try it twice, and then apologise and pass over it.

        A full disk would fail every mail, so that error is raised, and the mail is read again.
        """
        for step in (self._inbox.take, self._inbox.take, self._inbox.apologise):
            try:
                await step(mail)
                return
            except (sqlite3.OperationalError, OSError):
                raise
            except Exception:
                log.exception("Could not deal with mail %s", mail.id)

    async def _write(self) -> None:
        while True:
            self._due.clear()
            began = time.monotonic()
            await self.send_due(partial(smtp.connected, self._settings))
            self._report("smtp", is_up=True)
            # Every command in any game asks for a sweep. Resting keeps sweeps from taking more
            # than a fifth of the event loop's time.
            await asyncio.sleep(min(4 * (time.monotonic() - began), LONGEST_REST))
            with suppress(TimeoutError):
                async with asyncio.timeout(BETWEEN_SWEEPS):
                    await self._due.wait()
