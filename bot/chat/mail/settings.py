"""The mailbox's address, password and two servers."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import unquote, urlsplit

from bot.chat.mail.notices import to_host

NAME = "Fetial"
"""In `From`, and at the start of every subject."""
VARIABLES = "FETIAL_MAIL", "FETIAL_MAIL_PASSWORD", "FETIAL_IMAP", "FETIAL_SMTP"

_PORTS = {"imaps": 993, "imap": 143, "smtps": 465, "smtp": 587}
_ADDRESS = re.compile(r"[\w.'-]+@[\w.-]+", re.ASCII)


class BadSettings(Exception):
    """The message tells the host what to mend. It quotes no value, which might be a password."""


@dataclass(frozen=True)
class Server:
    host: str
    port: int
    user: str
    starttls: bool
    """Otherwise TLS begins with the connection. There is no way to go without it."""


@dataclass(frozen=True)
class Settings:
    address: str
    password: str = field(repr=False)
    imap: Server
    smtp: Server

    @classmethod
    def from_environment(cls, environment: Mapping[str, str]) -> "Settings | None":
        """None if the host has not set up mail at all."""
        values = {name: _unquoted(environment.get(name, "")) for name in VARIABLES}
        if not any(values.values()):
            return None
        if missing := [name for name, value in values.items() if not value]:
            raise BadSettings(to_host("missing", missing))
        address, password, imap, smtp = values.values()
        if not _ADDRESS.fullmatch(address):
            raise BadSettings(to_host("bad_address"))
        if not (password.isascii() and password.isprintable()):
            raise BadSettings(to_host("odd_password"))
        servers = _server("imap", imap, address), _server("smtp", smtp, address)
        return cls(address.lower(), password, *servers)

    @property
    def domain(self) -> str:
        return self.address.partition("@")[2]

    def reply_address(self, token: str) -> str:
        return self.address.replace("@", f"+{token}@")


def _unquoted(value: str) -> str:
    """`docker run --env-file` keeps the quotes that a shell would take off."""
    return re.sub(r"""^(["'])(.*)\1$""", r"\2", value.strip())


def _server(protocol: str, url: str, address: str) -> Server:
    try:
        parts = urlsplit(url)
        if parts.scheme.removesuffix("s") == protocol and parts.hostname and not parts.password:
            port, user = parts.port or _PORTS[parts.scheme], unquote(parts.username or address)
            return Server(parts.hostname, port, user, starttls=parts.scheme == protocol)
    except ValueError:
        pass
    raise BadSettings(to_host("bad_url", protocol))
