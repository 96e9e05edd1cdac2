"""pymap and aiosmtpd on loopback, with a certificate made for the occasion. Neither needs root."""

import asyncio
import imaplib
import socket
import ssl
import sys
from collections import defaultdict
from contextlib import AsyncExitStack, asynccontextmanager, suppress

import trustme
from aiosmtpd.smtp import SMTP, AuthResult

from tests.chat.mail.harness import MAILBOX, SETTINGS, opened

HOST, PASSWORD = "127.0.0.1", SETTINGS["FETIAL_MAIL_PASSWORD"]
_PYMAP = "from pymap.main import main; main()"


class Servers:
    """An office for `harness.Player`. Mail is delivered by APPEND, and answered in time."""

    def __init__(self, folder):
        self.inboxes, self._arrived = defaultdict(list), asyncio.Condition()
        self.client = None
        authority, self.pem = trustme.CA(), folder / "server.pem"
        self.certificate = authority.issue_cert(HOST)
        self.certificate.private_key_and_cert_chain_pem.write_to_path(self.pem)
        authority.cert_pem.write_to_path(folder / "authority.pem")
        self._trust = ssl.create_default_context(cadata=authority.cert_pem.bytes().decode())
        self.imap_port, self.smtp_port = _free_port(), _free_port()
        self.environment = SETTINGS | {
            "FETIAL_IMAP": f"imap://{HOST}:{self.imap_port}",
            "FETIAL_SMTP": f"smtp://{HOST}:{self.smtp_port}",
            "SSL_CERT_FILE": str(folder / "authority.pem"),
        }

    async def deliver(self, raw, folder="INBOX"):
        await self.imap(lambda client: client.append(folder, None, None, raw))

    async def imap(self, work):
        """One connection serves all, since pymap is slow to check a password."""

        def logged_in():
            if not self.client:
                self.client = imaplib.IMAP4(HOST, self.imap_port, timeout=30)
                self.client.starttls(self._trust)
                self.client.login(MAILBOX, PASSWORD)
            assert work(self.client)[0] == "OK"

        await asyncio.to_thread(logged_in)

    async def mail_for(self, player, count):
        """His mail of that number, from 1, once it has come."""
        async with asyncio.timeout(90), self._arrived:
            await self._arrived.wait_for(lambda: len(player.inbox) >= count)
        return player.inbox[count - 1]

    async def handle_DATA(self, server, session, envelope):
        (address,) = envelope.rcpt_tos
        async with self._arrived:
            self.inboxes[address].append(opened(envelope.content))
            self._arrived.notify_all()
        return "250 OK"


@asynccontextmanager
async def running_servers(folder):
    servers, tls = Servers(folder), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    servers.certificate.configure_cert(tls)

    def session():
        rules = {"require_starttls": True, "auth_required": True, "authenticator": _logs_in}
        return SMTP(servers, hostname=HOST, tls_context=tls, **rules)

    async with AsyncExitStack() as stack:
        smtp = await asyncio.get_running_loop().create_server(session, HOST, servers.smtp_port)
        stack.callback(smtp.close)
        pymap = await asyncio.create_subprocess_exec(
            *(sys.executable, "-c", _PYMAP, "--host", HOST, "--port", str(servers.imap_port)),
            *("--no-service", "managesieve", "--cert", servers.pem, "--key", servers.pem),
            *("dict", "--demo-user", MAILBOX, "--demo-password", PASSWORD),
            stderr=asyncio.subprocess.DEVNULL,
        )
        stack.push_async_callback(end, pymap)
        async with asyncio.timeout(60):
            while not await _is_ready(servers):  # noqa: ASYNC110 - pymap gives no sign.
                await asyncio.sleep(0.1)
        stack.callback(servers.client.shutdown)
        yield servers


async def end(process):
    with suppress(ProcessLookupError):
        process.kill()
    await process.wait()


async def _is_ready(servers):
    try:
        await servers.imap(lambda client: client.create("Junk"))
    except ConnectionRefusedError:
        return False
    return True


def _logs_in(server, session, envelope, mechanism, login):
    return AuthResult(success=tuple(login) == (MAILBOX.encode(), PASSWORD.encode()), handled=False)


def _free_port():
    with socket.socket() as probe:
        probe.bind((HOST, 0))
        return probe.getsockname()[1]
