"""A player who knows only what is in his mailbox."""

import asyncio
import re
import ssl
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import formatdate, make_msgid, parseaddr
from typing import cast

from imap_tools import MailBox

from benchmarks.dovecot.provider import DOMAIN, HOST, PASSWORD, Provider

REFEREE = f"referee@{DOMAIN}"

_EXAMPLES = re.compile(r"^\S.*\n((?: {4}\S.*\n)+)", re.MULTILINE)


class Player:
    def __init__(self, provider: Provider, name: str) -> None:
        self.name, self.address = name.title(), f"{name}@{DOMAIN}"
        self._provider, self._last_uid = provider, 0
        self.mails: list[EmailMessage] = []
        """Oldest first. As at most providers, a second with the same Message-ID is dropped."""
        self.repeats = 0

    async def fetch(self) -> None:
        for mail in await asyncio.to_thread(self._new_mails):
            if any(mail["Message-ID"] == seen["Message-ID"] for seen in self.mails):
                self.repeats += 1
            else:
                self.mails.append(mail)

    def write(self, words: str, answered: EmailMessage | None = None) -> EmailMessage:
        """A reply has his words on top, and all of the referee's mail quoted under them."""
        mail = EmailMessage(policy.SMTP)
        mail["From"], mail["Date"] = f"{self.name} <{self.address}>", formatdate()
        mail["Message-ID"] = make_msgid(domain=DOMAIN)
        mail["To"] = answered["Reply-To"] if answered else REFEREE
        mail["Subject"] = f"Re: {answered['Subject']}" if answered else "A game"
        if answered:
            mail["In-Reply-To"] = answered["Message-ID"]
            quote = "".join(f"> {line}\n" for line in text_of(answered).splitlines())
            words += f"\n\nOn {answered['Date']}, Fetial wrote:\n{quote}"
        mail.set_content(words)
        return mail

    async def send(self, mail: EmailMessage) -> None:
        """Straight to the referee's mailbox, as his own provider would."""
        _, recipient = parseaddr(mail["To"])
        await asyncio.to_thread(self._provider.deliver, self.address, recipient, mail.as_bytes())

    def _new_mails(self) -> list[EmailMessage]:
        tls = ssl.create_default_context(cafile=self._provider.authority)
        box = MailBox(HOST, self._provider.imap_port, ssl_context=tls)
        with box.login(self.address, PASSWORD):
            uids = [uid for uid in box.uids() if int(uid) > self._last_uid]
            raw = [box.client.uid("FETCH", uid, "(BODY[])")[1][0][1] for uid in uids]
        self._last_uid = max(map(int, uids), default=self._last_uid)
        return [cast(EmailMessage, message_from_bytes(x, policy=policy.default)) for x in raw]


def text_of(mail: EmailMessage) -> str:
    body = cast(EmailMessage, mail.get_body(("plain",)))
    return str(body.get_content()).replace("\r\n", "\n")


def orders_in(mail: EmailMessage) -> list[str]:
    """The examples in a mail that calls him to play."""
    text = text_of(mail)
    found = _EXAMPLES.search(text) if "Your move" in text[:300] else None
    return [line.strip() for line in found[1].splitlines()] if found else []
