"""Tries the mailbox for `fetial doctor`, and words a server's failure for the host."""

import asyncio
import socket
import ssl
from contextlib import closing

import aiosmtplib
from imap_tools import MailboxLoginError

from bot.chat.mail import imap, smtp
from bot.chat.mail.notices import to_host
from bot.chat.mail.settings import Server, Settings

_CAUSES = (
    ("bad_certificate", ssl.SSLCertVerificationError),
    ("bad_login", (MailboxLoginError, aiosmtplib.SMTPAuthenticationError)),
    ("no_such_host", socket.gaierror),
    ("nothing_listens", ConnectionRefusedError),
    ("wrong_kind", (ssl.SSLError, aiosmtplib.SMTPNotSupported, ValueError)),
    ("silent", TimeoutError),
)


async def try_mailbox(settings: Settings) -> list[str]:
    """What to mend, if anything. It logs in to both servers, and sends no mail."""
    troubles = []
    try:
        await asyncio.to_thread(_open_folders, settings)
    except (*imap.FAILURES, ValueError) as error:
        troubles.append(explain("imap", settings.imap, error))
    try:
        async with smtp.connected(settings):
            pass
    except (*smtp.FAILURES, ValueError) as error:
        troubles.append(explain("smtp", settings.smtp, error))
    return troubles


def explain(protocol: str, server: Server, error: BaseException) -> str:
    """The server's own words are left out, since they may quote an address."""
    chain: list[BaseException] = [error]
    while cause := chain[-1].__cause__:
        chain.append(cause)
    known = (name for name, kind in _CAUSES if any(isinstance(each, kind) for each in chain))
    code = getattr(error, "code", "")
    detail = f"{type(error).__name__} {code}".strip()
    return to_host("server_trouble", protocol, server, next(known, "other"), detail)


def _open_folders(settings: Settings) -> None:
    with closing(imap.Mailbox(settings)) as mailbox:
        for folder in mailbox.folders():
            mailbox.news(folder, None)
