"""A mail provider on loopback: Dovecot keeps the mailboxes, and aiosmtpd hands it their mail."""

import asyncio
import os
import pwd
import shutil
import signal
import smtplib
import socket
import ssl
from asyncio.subprocess import Process
from grp import getgrgid
from pathlib import Path
from typing import Any

import trustme
from aiosmtpd.smtp import SMTP, AuthResult, Envelope, LoginPassword

HOST, DOMAIN, PASSWORD = "127.0.0.1", "club.test", "quinquereme"

_CONFIGURATION = """
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/dovecot.log
listen = {host}
protocols = imap lmtp
recipient_delimiter = +
mail_location = maildir:{folder}/mail/%n
ssl = required
ssl_cert = <{folder}/server.pem
ssl_key = <{folder}/server.pem
default_internal_user = {user}
default_internal_group = {group}
default_login_user = {user}
passdb {{
  driver = passwd-file
  args = {folder}/users
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={folder}/mail/%n
}}
service anvil {{
  chroot =
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = 0
  }}
  inet_listener imaps {{
    port = {imap}
  }}
}}
service lmtp {{
  inet_listener lmtp {{
    port = {lmtp}
  }}
}}
"""


class Provider:
    """Both of its servers speak only TLS, and ask for a password."""

    def __init__(self, folder: Path, names: list[str]) -> None:
        self._folder, self._names = folder, names
        self.imap_port, self.smtp_port, self._lmtp_port = (_free_port() for _ in range(3))
        self._dovecot: Process | None = None
        self._smtp: asyncio.Server | None = None
        self._user = pwd.getpwuid(os.getuid()) if os.getuid() else pwd.getpwnam("nobody")

        authority, self.authority = trustme.CA(), folder / "authority.pem"
        certificate = authority.issue_cert(HOST)
        self._tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        certificate.configure_cert(self._tls)
        folder.mkdir()
        authority.cert_pem.write_to_path(self.authority)
        certificate.private_key_and_cert_chain_pem.write_to_path(folder / "server.pem")
        (folder / "users").write_text("".join(f"{x}@{DOMAIN}:{{PLAIN}}{PASSWORD}\n" for x in names))
        (folder / "dovecot.conf").write_text(
            _CONFIGURATION.format(
                folder=folder,
                host=HOST,
                user=self._user.pw_name,
                group=getgrgid(self._user.pw_gid).gr_name,
                imap=self.imap_port,
                lmtp=self._lmtp_port,
            )
        )
        for path in (folder, *folder.iterdir()):
            shutil.chown(path, self._user.pw_uid, self._user.pw_gid)

    async def start_imap(self) -> None:
        """Dovecot also delivers, so no mail arrives while it is stopped."""
        program = shutil.which("dovecot", path=f"{os.defpath}:/usr/sbin:/usr/local/sbin")
        assert program, "Install dovecot-imapd and dovecot-lmtpd, version 2.3."
        self._dovecot = await asyncio.create_subprocess_exec(
            *(program, "-F", "-c", self._folder / "dovecot.conf"),
            user=self._user.pw_uid,
            group=self._user.pw_gid,
            start_new_session=True,
        )
        while not await asyncio.to_thread(_listens, self.imap_port):
            assert self._dovecot.returncode is None, "Dovecot did not start."
            await asyncio.sleep(0.1)

    async def stop_imap(self) -> None:
        if dovecot := self._dovecot:
            self._dovecot = None
            # Its whole group, or the processes that serve open connections would linger.
            os.killpg(dovecot.pid, signal.SIGTERM)
            await dovecot.wait()

    async def start_smtp(self) -> None:
        self._smtp = await asyncio.get_running_loop().create_server(
            # aiosmtpd cannot tell that a connection has begun with TLS.
            lambda: SMTP(self, hostname=DOMAIN, authenticator=_log_in, auth_require_tls=False),
            HOST,
            self.smtp_port,
            ssl=self._tls,
        )

    def stop_smtp(self) -> None:
        if self._smtp:
            self._smtp.close()

    def deliver(self, sender: str, recipient: str, mail: bytes) -> None:
        with smtplib.LMTP(HOST, self._lmtp_port, DOMAIN) as lmtp:
            lmtp.sendmail(sender, [recipient], mail)

    async def handle_DATA(self, _: SMTP, session: Any, envelope: Envelope) -> str:
        (recipient,), mail = envelope.rcpt_tos, envelope.original_content
        if not session.authenticated:
            return "530 5.7.0 Log in first"
        try:
            await asyncio.to_thread(self.deliver, envelope.mail_from or "", recipient, mail or b"")
        except smtplib.SMTPRecipientsRefused:
            return "550 5.1.1 No such user"
        except OSError:
            return "421 4.3.0 Try again later"
        return "250 OK"


def _log_in(*arguments: Any) -> AuthResult:
    given: LoginPassword = arguments[-1]
    return AuthResult(success=given.password == PASSWORD.encode(), handled=False)


def _free_port() -> int:
    with socket.create_server((HOST, 0)) as listener:
        return int(listener.getsockname()[1])


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0
