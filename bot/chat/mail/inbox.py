"""Decides who sent a mail, and whether it is answered. Only a member's own reply runs anything.

Each step may be taken twice, since a mail is read again if the process dies while it is in hand.
"""

import time
from datetime import UTC, datetime
from typing import NamedTuple

from bot.chat.mail import profile
from bot.chat.mail.incoming import Incoming
from bot.chat.mail.replies import Replies
from bot.chat.mail.threads import BARE, INVITATION, Thread
from bot.referee.followers import new_follower_id
from bot.referee.messages import Button
from bot.referee.referee import Referee
from bot.store.invitations import Invitation
from bot.store.members import Member, Members, Sent

DAY = 86_400
MOST_ASKED = 3
"""Mails that one invitation code can cause, since whoever has it can forge any sender."""


class Cap(NamedTuple):
    kind: str
    most: int
    """For one member, in any 24 hours."""


# They are counted apart, so that a forger cannot use up the answers to a member's own mail.
REPLIES = Cap("reply", 200)
TOO_MANY = Cap("too many", 1)
"""Notices that he has passed the cap on replies."""
IDLE = Cap("idle", 10)
"""Replies with no command or no fence, as from a holiday program that does not say what it is."""
UNPROVED = Cap("unproved", 5)
"""Mails from his address that have no token."""
LEAKS = Cap("leak", 5)
"""Mails which show that someone else has one of his tokens."""
BOUNCES = Cap("bounce", 10)
"""Reports that one of our mails was not delivered. Past these, each parks his mail."""


class Inbox:
    def __init__(self, referee: Referee, members: Members, mailbox: str) -> None:
        self._referee, self._members = referee, members
        self._replies = Replies(referee, members, mailbox)

    async def take(self, mail: Incoming) -> None:
        if received := await self._members.received(mail.id):
            if received.plan and (member := await self._members.get(received.user)):
                await self._replies.resume(member, mail, received.plan)
                await self._count(mail, member, REPLIES.kind)
        elif mail.is_automatic or not mail.sender:
            if found := await self._answered(mail.bounced):
                await self._bounced(mail, *found)
        elif not (found := await self._answered(mail.tokens)):
            await self._unproved(mail)
        elif cause := _leak(mail, found[0]):
            await self._revoke(mail, *found, cause)
        else:
            await self._proved(mail, *found)

    async def apologise(self, mail: Incoming) -> None:
        """For a mail on which Fetial itself has failed, and that will not be tried again."""
        if not mail.is_automatic and (found := await self._answered(mail.tokens)):
            member, sent = found
            if await self._has_room(member, IDLE):
                thread = await Thread.open(self._referee, member, sent.ledger)
                await thread.tell(mail.id, "our_fault")
                await self._count(mail, member, IDLE.kind)

    async def _answered(self, tokens: list[str]) -> tuple[Member, Sent] | None:
        """The mail of ours that this one answers, unless its token has been revoked."""
        for token in tokens[:10]:
            if sent := await self._members.sent_with(token):
                member = await self._members.get(sent.user)
                return (member, sent) if member and sent.state != "revoked" else None
        return None

    async def _bounced(self, mail: Incoming, member: Member, sent: Sent) -> None:
        """What another player wrote or attached must not keep his turn from reaching him."""
        bare_may_pass = mail.fault == "content" and member.state == "active" and not sent.is_bare
        if bare_may_pass and await self._has_room(member, BOUNCES):
            thread = await Thread.open(self._referee, member, sent.ledger)
            await thread.tell(mail.id, "rejected", False, grants=[Button(BARE, "")])
        else:
            await unreachable(self._referee, self._members, member, mail.id)
        await self._count(mail, member, BOUNCES.kind)

    async def _proved(self, mail: Incoming, member: Member, sent: Sent) -> None:
        if not await self._has_room(member, REPLIES):
            if profile.verb_of(mail.text.strip().partition("\n")[0]) == "stop":
                await self._replies.stop(member, mail)
            elif await self._has_room(member, TOO_MANY):
                thread = await Thread.open(self._referee, member, sent.ledger)
                await thread.tell(mail.id, "too_many_mails", REPLIES.most)
            await self._count(mail, member, TOO_MANY.kind)
            return
        answers_idle = await self._has_room(member, IDLE)
        had_commands = await self._replies.run(member, sent, mail, answers_idle=answers_idle)
        await self._count(mail, member, (REPLIES if had_commands else IDLE).kind)

    async def _revoke(self, mail: Incoming, member: Member, sent: Sent, cause: str) -> None:
        """All of the thread's tokens go, since a reply lists earlier mails in its `References`."""
        if mail.sender != member.address:
            await self._unproved(mail, may_be_member=False)  # It may forward an invitation.
        elif (
            sent.invitation
            and sent.state == "live"
            and (invitation := await self._referee.ledgers.invitations.get(sent.invitation))
        ):
            await self._ask_to_confirm(mail, member, invitation)
        if member.state == "active" and await self._has_room(member, LEAKS):
            thread = await Thread.open(self._referee, member, sent.ledger)
            await thread.tell(mail.id, "leaked", cause)
            await thread.prompt(mail.id)
        mails = await self._members.thread(member.user, sent.ledger)
        for each in mails:
            each.state = "revoked"
        await self._members.keep(*mails)
        if sent.ledger:  # The quote may also hold a link that he asked for with `board`.
            await self._referee.ledgers.links.revoke(sent.ledger, member.user, only_onlookers=False)
        if not await self._members.received(mail.id):
            await self._count(mail, member, LEAKS.kind)

    async def _unproved(self, mail: Incoming, *, may_be_member: bool = True) -> None:
        """Anyone could have sent it, so the most that it gets is a mail to answer."""
        if mail.fails_dmarc:
            return
        member, invitations = await self._members.at(mail.sender), self._referee.ledgers.invitations
        invitation = await invitations.find(f"{mail.subject}\n{mail.text}", datetime.now(UTC))
        # An inviter may quote his own code, or copy the referee in as he passes it on.
        if invitation and not (member and invitation.inviter == member.user):
            await self._ask_to_confirm(mail, member, invitation)
        elif (
            may_be_member
            and member
            and member.state in ("active", "bounced")
            and await self._has_room(member, UNPROVED)
        ):
            member.state = "active"
            await self._members.put(member)
            await self._referee.mail.resume(f"@{member.user}")
            thread = await Thread.open(self._referee, member, await self._game_meant(member, mail))
            await thread.tell(mail.id, "no_token")
            await thread.prompt(mail.id)
            await self._count(mail, member, UNPROVED.kind)

    async def _ask_to_confirm(
        self, mail: Incoming, member: Member | None, invitation: Invitation
    ) -> None:
        kind = f"invitation {invitation.id}"
        if await self._members.count(kind, since=0) >= MOST_ASKED:
            return
        if not member or member.state == "invited":  # An earlier mail's name may be a forger's.
            user = member.user if member else new_follower_id()
            name = profile.first_name(user, mail.sender, mail.sender_name)
            await self._members.put(member := Member(user, mail.sender, name))
        thread = await Thread.open(self._referee, member, None)
        game = await Thread.open(self._referee, member, invitation.ledger)
        facts = member.name, game.ledger and game.title, invitation.side
        await thread.tell(mail.id, "invited", *facts, grants=[Button(INVITATION, invitation.id)])
        await self._referee.mail.resume(f"@{member.user}")
        await self._count(mail, member, kind)

    async def _game_meant(self, member: Member, mail: Incoming) -> str | None:
        """The one in the subject or, failing that, his only running game."""
        games = await self._referee.ledgers.lately_played_by(member.user)
        named = [game for game in games if game.id[:6] in mail.subject]
        meant = named or [game for game in games if game.is_open]
        return meant[0].id if len(meant) == 1 else None

    async def _has_room(self, member: Member, cap: Cap) -> bool:
        since = int(time.time()) - DAY
        return await self._members.count(cap.kind, since, member.user) < cap.most

    async def _count(self, mail: Incoming, member: Member, kind: str) -> None:
        await self._members.receive(mail.id, member.user, int(time.time()), kind)


async def unreachable(referee: Referee, members: Members, member: Member, once: str) -> None:
    """His mail bounces. It is kept until he is heard from, and his opponents are told."""
    if member.state == "active":
        await referee.mail.tell_unreachable(member.user, once)
        member.state = "bounced"
        await members.put(member)


def _leak(mail: Incoming, member: Member) -> str | None:
    """How it shows that someone else has the member's token, if it does."""
    if mail.sender != member.address:
        return "sender"
    return "dmarc" if mail.fails_dmarc else "recipients" if mail.others else None
