"""Hands mail to the host's provider, and tells the host's troubles from a recipient's."""

import asyncio
import ssl
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from functools import partial

import aiosmtplib

from bot.chat.mail import bounces
from bot.chat.mail.settings import Settings

PATIENCE = 60
"""Seconds for which a server may be silent."""
FAILURES = OSError, aiosmtplib.SMTPException

Send = Callable[[str, bytes], Awaitable[None]]
"""Given one recipient, and the mail."""
Connect = Callable[[], AbstractAsyncContextManager[Send]]

_CLOSING, _TOO_LARGE = 421, 552


class Bounced(Exception):
    """The recipient's address does not exist."""


class Rejected(Exception):
    """The provider will not carry this mail: it may be too large, or be taken for spam."""


class Deferred(Exception):
    """This recipient cannot be reached for now, though others may be."""


@asynccontextmanager
async def connected(settings: Settings) -> AsyncIterator[Send]:
    server = settings.smtp
    client = aiosmtplib.SMTP(
        hostname=server.host,
        port=server.port,
        local_hostname=settings.domain,  # The default would tell every player this machine's name.
        use_tls=not server.starttls,
        start_tls=server.starttls,
        tls_context=await asyncio.to_thread(ssl.create_default_context),
        timeout=PATIENCE,
    )
    try:
        await client.connect()
        await client.login(server.user, settings.password)
        yield partial(_send, client, settings.address)
        with suppress(*FAILURES):
            await client.quit()
    finally:
        client.close()


async def _send(client: aiosmtplib.SMTP, sender: str, recipient: str, mail: bytes) -> None:
    """What a player could provoke is never the host's failure, which would stop all mail."""
    try:
        await client.sendmail(sender, [recipient], mail)
    except aiosmtplib.SMTPRecipientsRefused as error:
        (refusal,) = error.recipients
        if refusal.code == _CLOSING:
            raise
        is_unknown = bounces.is_unknown_recipient(refusal.code, refusal.message)
        raise (Bounced if is_unknown else Deferred) from None
    except aiosmtplib.SMTPDataError as error:
        if error.code == _CLOSING:
            raise
        raise (Rejected if error.code >= 500 else Deferred) from None
    except aiosmtplib.SMTPSenderRefused as error:
        if error.code == _TOO_LARGE:
            raise Rejected from None
        raise
