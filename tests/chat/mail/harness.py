"""The mail front end with no sockets, and players who have a mailbox."""

from collections import defaultdict
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from email import message_from_bytes, policy

from bot.chat.mail.service import MailFrontEnd
from bot.chat.mail.settings import Settings
from bot.referee.background.clock import Clock
from bot.store.invitations import Invitation
from tests.chat.mail import programs

MAILBOX = "referee@club.test"
SETTINGS = {
    "FETIAL_MAIL": MAILBOX,
    "FETIAL_MAIL_PASSWORD": "app-password",
    "FETIAL_IMAP": "imaps://127.0.0.1",
    "FETIAL_SMTP": "smtps://127.0.0.1",
}


def opened(raw):
    return message_from_bytes(raw, policy=policy.default)


def said(mail):
    return programs.text_in(mail)


def code_in(mail):
    return next(word for word in said(mail).split() if len(word) == 14 and word.count("-") == 2)


async def no_maps(message):
    """In place of `Mail.attachments`, where drawing would only cost time."""
    return []


class Player:
    """`office` is anything with `inboxes`, by address, and an awaitable `deliver(bytes)`."""

    def __init__(self, office, name):
        self.office, self.address = office, f"{name.lower()}@players.test"
        self.sender = f"{name} <{self.address}>"

    @property
    def inbox(self):
        return self.office.inboxes[self.address]

    @property
    def last(self):
        return self.inbox[-1]

    def draft(self, typed, to=None, *, shape=programs.gmail_plain, file=None, **headers):
        """A reply to his last mail, or to the one given."""
        ours = to or self.last
        mail = programs.answering(ours, self.sender, **shape(ours, typed), **headers)
        if file:
            mail.add_attachment(file[1], "application", "octet-stream", filename=file[0])
        return mail

    async def send(self, mail):
        """Gives the mail that has come for him by the time that his is delivered, if one has."""
        before = len(self.inbox)
        await self.office.deliver(mail.as_bytes())
        assert len(self.inbox) <= before + 1, [said(each) for each in self.inbox[before:]]
        return self.last if len(self.inbox) > before else None

    async def reply(self, typed, to=None, **more):
        return await self.send(self.draft(typed, to, **more))

    async def write(self, subject, text="", **headers):
        return await self.send(programs.written(self.sender, MAILBOX, subject, text, **headers))


class Office:
    def __init__(self, referee):
        self.referee, self.inboxes = referee, defaultdict(list)
        self.refuses = lambda address, raw: None
        """Gives the exception with which the provider refuses a mail, if it does."""
        self.restart()

    def restart(self):
        settings = Settings.from_environment(SETTINGS)
        self.front_end = MailFrontEnd(self.referee, Clock(self.referee), settings)

    async def deliver(self, raw, **how):
        await self.front_end.take(raw, **how)
        await self.settle()

    async def settle(self):
        async for _ in self.referee.catch_up(datetime.now(UTC)):
            pass
        await self.front_end.send_due(self._connected)

    async def code(self):
        """As `fetial invite` makes one."""
        invitations, now = self.referee.ledgers.invitations, datetime.now(UTC)
        await invitations.add(Invitation(id := f"host {now}", int(now.timestamp()) + 999), now)
        return await invitations.make_code(id)

    async def member(self, name, code=None):
        player = Player(self, name)
        await player.write(code or await self.code())
        await player.reply("yes")
        return player

    async def start(self, game="other Verdun: France, Germany", sides=("France", "Germany")):
        """Ann opens the game and takes the first side. Bob is invited to the second."""
        ann = await self.member("Ann")
        invited = await ann.reply(f"new {game}\njoin {sides[0]}\ninvite {sides[1]}")
        return ann, await self.member("Bob", code_in(invited))

    async def entries(self):
        """Of the game that was last played in."""
        ((id,),) = await self.referee.database.rows(
            "SELECT id FROM ledgers WHERE game IS NOT NULL ORDER BY head DESC LIMIT 1"
        )
        return await self.referee.ledgers.entries(id)

    @asynccontextmanager
    async def _connected(self):
        async def send(address, raw):
            if refusal := self.refuses(address, raw):
                raise refusal
            self.inboxes[address].append(opened(raw))

        yield send
