"""Empties the outbox for members: all that is due in one thread goes as one mail."""

import asyncio
import logging
import secrets
import time
from collections import defaultdict
from contextlib import AsyncExitStack
from datetime import UTC, datetime, timedelta

from bot.chat.mail import smtp
from bot.chat.mail.compose import Composer, Extent, Post
from bot.chat.mail.inbox import unreachable
from bot.chat.mail.replies import BEGUN
from bot.chat.mail.settings import Settings
from bot.chat.mail.threads import BARE, CONFIRM, INVITATION, Thread, granted, is_answer
from bot.referee.followers import is_follower_id
from bot.referee.messages import Message
from bot.referee.referee import Referee
from bot.store.members import Member, Members, Sent

log = logging.getLogger(__name__)

QUIET = timedelta(hours=1)
"""News that asks nothing of him waits for his turn, or until the game has been quiet this long."""
FOR_THE_REFEREE = timedelta(minutes=2)
"""How long a mail waits for the computer's next order, or for the beacon."""
AFTER_A_REFUSAL = 600
"""Seconds before a member whose mail could not be sent is tried again."""


class Delayed:
    """The members whose mail the provider has put off. Their games' deadlines stand still."""

    def __init__(self) -> None:
        self.until: dict[str, float] = {}

    @property
    def hears_players(self) -> bool:
        return not self.until

    async def deliver_due(self) -> None:
        """`Outgoing` tries them again by itself."""


class Outgoing:
    def __init__(
        self, referee: Referee, members: Members, settings: Settings, running: asyncio.Lock
    ) -> None:
        """`running` is held while a mail's commands run, so that none is answered by halves."""
        self._referee, self._members, self._running = referee, members, running
        self._composer = Composer(referee, members, settings)
        self.delayed = Delayed()

    async def send_due(self, connect: smtp.Connect, *, has_read_all: bool) -> None:
        """Connects only if there is something to send. Raises the host's own troubles.

        Until the mailbox has been read, a mail that a crash cut short has yet to be taken up again.
        Its sender must not get half an answer, and think that the rest of his orders were lost.
        """
        until = self.delayed.until
        users = [place.removeprefix("@") for place in await self._referee.mail.destinations()]
        for user in until.keys() - users:
            del until[user]
        async with AsyncExitStack() as stack:
            send: smtp.Send | None = None
            for user in filter(is_follower_id, users):
                if until.get(user, 0) > time.monotonic():
                    continue
                if not has_read_all and await self._members.count(BEGUN, 0, user):
                    continue
                try:
                    for post in await self._due_to(user):
                        send = send or await stack.enter_async_context(connect())
                        await self._send(post, send)
                except smtp.FAILURES:
                    raise
                except Exception:  # A trouble that is one member's own holds up nobody else.
                    log.warning("Cannot write to member %s for now", user, exc_info=True)
                    until[user] = time.monotonic() + AFTER_A_REFUSAL
                else:
                    until.pop(user, None)

    async def _due_to(self, user: str) -> list[Post]:
        async with self._running:
            member = await self._members.get(user)
            ledgers = {message.ledger for message in await self._wanted(user, member)}
            if not member:
                return []
            # The game is read first, so that a token's question is never newer than its mail.
            opened = {id: await Thread.open(self._referee, member, id) for id in ledgers}
            threads: defaultdict[str | None, list[Message]] = defaultdict(list)
            for message in await self._wanted(user, member):
                if message.ledger in opened:
                    threads[opened[message.ledger].ledger].append(message)
            posts = [await self._post(opened[due[0].ledger], due) for due in threads.values()]
            return [post for post in posts if post]

    async def _wanted(self, user: str, member: Member | None) -> list[Message]:
        """One who has not joined, or has stopped, gets only the answer to an invitation's code."""
        mail = self._referee.mail
        messages = await mail.unsent(f"@{user}")
        if member and member.state == "active":
            return messages
        wanted = [message for message in messages if member and granted([message], INVITATION)]
        if not (member and member.state == "bounced"):
            await mail.mark_sent(*(message for message in messages if message not in wanted))
        elif messages and not wanted:
            await mail.park(messages[0])
        return wanted

    async def _post(self, thread: Thread, due: list[Message]) -> Post | None:
        """None while there is no reason to write yet."""
        earlier = await self._members.thread(thread.member.user, thread.ledger)
        nonces = [message.nonce for message in due if not message.status_of]
        if not nonces:
            await self._referee.mail.mark_sent(*due)
            return None
        if earlier and earlier[0].nonces == nonces and earlier[0].state == "live":
            sent = earlier[0]  # It may have gone out already, so it keeps its Message-ID.
        elif await self._is_time(thread, due, earlier):
            sent = Sent(
                token=secrets.token_hex(16),
                user=thread.member.user,
                ledger=thread.ledger,
                nonces=nonces,
                question=thread.question,
                asked_him=bool(thread.sides_asked),
                invitation=next(reversed(granted(due, INVITATION)), None),
                confirms=granted(due, CONFIRM),
            )
            await self._members.keep(sent)
        else:
            return None
        return Post(thread, sent, due, next((x.answer for x in earlier if x.answer), ""))

    async def _is_time(self, thread: Thread, due: list[Message], earlier: list[Sent]) -> bool:
        if thread.awaits_referee:
            return await self._quiet_for(thread) > FOR_THE_REFEREE
        if not thread.is_running or not earlier:
            return True
        last, user = earlier[0], thread.member.user
        return (
            any(is_answer(message) or user in message.pings for message in due)
            or (
                bool(thread.sides_asked)
                and not (last.asked_him and last.question == thread.question)
            )
            or await self._quiet_for(thread) > QUIET
        )

    async def _quiet_for(self, thread: Thread) -> timedelta:
        ledger = thread.context.writer.ledger
        entry = await self._referee.ledgers.shelf.entry(ledger.id, ledger.n)
        return datetime.now(UTC) - datetime.fromisoformat(entry.at)

    async def _send(self, post: Post, send: smtp.Send) -> None:
        """What another player wrote or attached must not keep his turn from reaching him."""
        # A bare mail says nothing else, so it must not take the place of other news.
        is_bare = all(each.status_of or granted([each], BARE) for each in post.messages)
        for extent in [Extent.BARE] if is_bare else Extent:
            try:
                await send(post.thread.member.address, await self._composer.compose(post, extent))
            except smtp.Rejected:
                continue
            except smtp.Bounced:
                await self._bounced(post)
            else:
                await self._referee.mail.mark_sent(*post.messages)
            return
        raise smtp.Deferred

    async def _bounced(self, post: Post) -> None:
        async with self._running:
            member = await self._members.get(post.sent.user)
            if member and not post.sent.invitation:
                await unreachable(self._referee, self._members, member, post.sent.nonces[-1])
            else:
                await self._referee.mail.mark_sent(*post.messages)
