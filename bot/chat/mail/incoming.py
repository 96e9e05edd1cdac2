"""A mail's bytes as plain facts. Anyone can send them, so they are parsed in a capped worker."""

import hashlib
import re
from collections.abc import Iterator
from email import policy
from email.message import EmailMessage
from email.parser import BytesHeaderParser, BytesParser
from email.utils import getaddresses, parsedate_tz
from functools import partial
from typing import Literal, cast

from msgspec import Struct
from msgspec.structs import replace

from bot.chat.mail import bounces
from bot.chat.mail.html_text import text_of
from bot.engine.refusals import Refusal
from bot.referee.messages import Document
from bot.referee.workers import Lane, Workers

LARGEST_MAIL = 16_000_000
"""Bytes: a move file of 10 MB, as mail encodes it, and a quoted map or two."""
LONGEST_HEADERS = 100_000
LONGEST_TEXT = 300_000
MOST_LINES = 5_000
MOST_PARTS = 100

_LANE = Lane("mail", workers=1, seconds=5, megabytes=300, largest=150, niceness=5)
_TOKEN = re.compile(r"[<+]([0-9a-f]{32})@")
_ADDRESS = re.compile(r"[\w.!#$%&'*+/=?^`{|}~-]{1,64}@[a-z0-9.-]{1,253}", re.ASCII)
_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,250}>")
_DMARC_FAIL = re.compile(r"\bdmarc\s*=\s*fail")
_NO_MOVE = re.compile(r".*(?:signature|pgp-keys|vcard)")
"""The types of what a mail program attaches to every mail."""


class Attached(Struct, frozen=True):
    file: Document
    digest: str
    is_embedded: bool
    """It is a picture within the text, such as a logo or our own map in a quote."""


class Incoming(Struct, frozen=True, kw_only=True):
    id: str
    """The same for each delivery of one mail. It gives away neither address nor Message-ID."""
    sender: str
    """In lower case, or empty unless there is just one."""
    sender_name: str
    message_id: str
    subject: str
    tokens: list[str]
    """The likeliest first."""
    others: list[str]
    """Recipients besides the referee and the sender."""
    utc_offset: int | None
    """Of the sender's clock, in seconds."""
    is_automatic: bool
    fails_dmarc: bool
    bounced: list[str] = []
    """If it reports a lasting failure, the tokens in what it returns."""
    fault: bounces.Fault | None = None
    text: str = ""
    attached: list[Attached] = []
    trouble: Literal["too_large", "unreadable"] | None = None


async def parsed(workers: Workers, raw: bytes, mailbox: str, *, is_whole: bool) -> Incoming | None:
    """None if not even its headers can be read."""
    try:
        return await workers.queue(partial(parse, raw, mailbox, is_whole=is_whole), "mail", _LANE)
    except Refusal:  # The worker passed a cap.
        if not is_whole:
            return None
    headers = await parsed(workers, raw[:LONGEST_HEADERS], mailbox, is_whole=False)
    return headers and replace(headers, trouble="unreadable")


def parse(raw: bytes, mailbox: str, *, is_whole: bool = True) -> Incoming | None:
    """The `email` package raises errors of every kind on malformed mail."""
    try:
        mail = _headers(raw, mailbox)
    except Exception:
        return None
    if mail.is_automatic:
        report = raw[: 3 * LONGEST_HEADERS].decode("latin-1").lower()
        fault = bounces.reported(report)
        return replace(mail, bounced=_TOKEN.findall(report) if fault else [], fault=fault)
    if not is_whole or len(re.findall(rb"(?im)^content-type:", raw)) > MOST_PARTS:
        return replace(mail, trouble="too_large")
    try:
        text, attached = _body(raw)
    except Exception:
        return replace(mail, trouble="unreadable")
    if len(text) > LONGEST_TEXT or text.count("\n") > MOST_LINES:
        return replace(mail, trouble="too_large")
    return replace(mail, text=text, attached=attached)


def _headers(raw: bytes, mailbox: str) -> Incoming:
    headers = BytesHeaderParser().parsebytes(raw[:LONGEST_HEADERS])

    def each(*names: str) -> list[str]:
        found = [(name.lower(), value) for name, value in headers.raw_items()]
        return [" ".join(value.split()) for name in names for key, value in found if key == name]

    def said(*names: str) -> str:
        return " ".join(each(*names)).lower()

    # An unquoted `Lee, Ann` is read as two senders, of whom only one has an address.
    named = {address.lower(): name for name, address in getaddresses(each("from"))}
    senders = [address for address in named if "@" in address]
    sender = senders[0] if len(senders) == 1 and _ADDRESS.fullmatch(senders[0]) else ""
    # `getaddresses` may give no address at all if one is malformed, and so hide a copy.
    listed = re.split(r"[\s<>,;:()]+", re.sub(r'"[^"]*"', "", said("to", "cc", "bcc")))
    recipients = {word.strip("'") for word in listed if "@" in word}
    message_id, date = _MESSAGE_ID.search(" ".join(each("message-id"))), parsedate_tz(said("date"))
    identity = f"{sender} {message_id[0]}".encode() if message_id else raw
    return Incoming(
        id=hashlib.sha256(identity).hexdigest()[:24],
        sender=sender,
        sender_name=_decoded(named.get(sender, "")),
        message_id=message_id[0] if message_id else "",
        subject=_decoded(" ".join(each("subject"))),
        tokens=[
            *_TOKEN.findall(said("to", "cc", "delivered-to", "in-reply-to")),
            *reversed(_TOKEN.findall(said("references"))),
        ][:5],
        others=sorted(x for x in recipients - {sender} if _untagged(x) != mailbox),
        utc_offset=date[9] if date and abs(date[9] or 0) <= 14 * 3600 else None,
        is_automatic=(
            said("auto-submitted").partition(";")[0].strip() not in ("", "no")
            or said("precedence") in ("bulk", "junk", "list", "auto_reply")
            or "<>" in each("return-path")
            or bool(each("x-autoreply", "x-autorespond"))
            or headers.get_content_type() == "multipart/report"
            or sender.startswith("mailer-daemon@")
            or _untagged(sender) == mailbox
        ),
        fails_dmarc=bool(_DMARC_FAIL.search(said("authentication-results"))),
    )


def _untagged(address: str) -> str:
    return re.sub(r"\+[0-9a-f]{32}@", "@", address)


def _decoded(header: str) -> str:
    return _encodable(str(policy.default.header_factory("subject", header[:1000])))


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()


def _body(raw: bytes) -> tuple[str, list[Attached]]:
    texts, attached = [], []
    for part, is_embedded in _shown(BytesParser(policy=policy.default).parsebytes(raw)):
        name, kind = part.get_filename(), part.get_content_type()
        if kind in ("text/plain", "text/html") and not name and not part.is_attachment():
            texts.append(_text(part))
        elif not _NO_MOVE.match(kind):
            content = cast(bytes | None, part.get_payload(decode=True)) or b""
            file = Document(_encodable(name or "attachment"), content)
            is_picture = is_embedded and part.get_content_maintype() == "image"
            attached.append(Attached(file, hashlib.sha256(content).hexdigest(), is_picture))
    return _encodable("\n".join(texts)), attached


def _shown(part: EmailMessage, *, is_embedded: bool = False) -> Iterator[tuple[EmailMessage, bool]]:
    """Of alternatives the last, which is HTML: programs break long lines in their plain text."""
    if part.get_content_maintype() != "multipart":
        yield part, is_embedded
        return
    parts, kind = cast(list[EmailMessage], list(part.iter_parts())), part.get_content_subtype()
    if kind == "alternative":
        parts = [x for x in parts if re.match("multipart/|text/(plain|html)", x.get_content_type())]
        parts = parts[-1:]
    for each in parts:
        yield from _shown(each, is_embedded=is_embedded or kind == "related")


def _text(part: EmailMessage) -> str:
    content = cast(bytes, part.get_payload(decode=True))
    text = content.decode(part.get_content_charset("utf-8"), errors="replace")
    text = "\n".join(text.replace("\ufeff", "").splitlines())
    if part.get_content_subtype() == "html":
        return text_of(text)
    if str(part.get_param("format")).lower() == "flowed":
        return _unwrapped(text, drops_space=str(part.get_param("delsp")).lower() == "yes")
    return text


def _unwrapped(text: str, *, drops_space: bool) -> str:
    """RFC 3676: a line that ends in a space goes on in the next, if that is quoted as deeply."""
    lines: list[list[str]] = []
    flowing = None
    for line in text.split("\n"):
        marks = line[: len(line) - len(line.lstrip(">"))]
        words = line[len(marks) :].removeprefix(" ")
        if marks != flowing or words == "-- ":
            lines.append([f"{marks} " if marks else ""])
        flowing = marks if words.endswith(" ") and words != "-- " else None
        lines[-1].append(words[:-1] if drops_space and flowing is not None else words)
    return "\n".join(map("".join, lines))
