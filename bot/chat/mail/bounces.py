"""Whose fault it is that a mail was refused, by its status code (RFC 3463)."""

import re
from typing import Literal

Fault = Literal["address", "content"]

_LASTING = re.compile(r"^status: *(5\.\d{1,3}\.\d{1,3})", re.MULTILINE)
_CONTENT = re.compile(r"5\.(?:[67]\.\d+|2\.3|3\.4)")
"""Taken for spam, or too large. Another player's note or file can cause these."""
_RECIPIENT = re.compile(r"5\.(?:1\.(?:[1236]|10)|2\.1)\b")
_HOST = re.compile(r"^5\.(?:7\.|1\.[78]|4\.5)|sender|relay|auth", re.IGNORECASE)
_NO_SUCH_MAILBOX = 550, 551, 553


def reported(report: str) -> Fault | None:
    """In a delivery report, in lower case. None unless the failure is a lasting one."""
    if not (status := _LASTING.search(report)):
        return None
    return "content" if _CONTENT.fullmatch(status[1]) else "address"


def is_unknown_recipient(code: int, message: str) -> bool:
    """A server that will not carry the host's own mail often says so only at the recipient."""
    said = " ".join(word for word in message.split() if "@" not in word)
    return code in _NO_SUCH_MAILBOX and bool(_RECIPIENT.match(said) or not _HOST.search(said))
