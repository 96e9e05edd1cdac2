"""Writes one mail, as HTML and as plain text, and keeps what is needed to read its answer."""

import asyncio
import hashlib
import mimetypes
import re
import secrets
from dataclasses import dataclass
from datetime import UTC, datetime
from email import policy
from email.message import EmailMessage
from email.utils import format_datetime
from enum import Enum, auto
from typing import NamedTuple, cast

import jinja2
from msgspec.structs import replace

from bot.chat.mail import digest, profile
from bot.chat.mail.html_text import text_of
from bot.chat.mail.markup import Line, Translator
from bot.chat.mail.notices import notice
from bot.chat.mail.quotes import FENCE, defused, words
from bot.chat.mail.settings import NAME, Settings
from bot.chat.mail.threads import Thread
from bot.engine.refusals import Refusal
from bot.referee.messages import Document, MapFile, Message
from bot.referee.referee import Referee
from bot.store import links
from bot.store.members import Members, Sent

MOST_BYTES = 15_000_000
"""Of one mail's files. Encoded, they come to less than the 25 MB that providers carry."""

_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("bot"),
    autoescape=jinja2.select_autoescape(["html.j2"]),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters["defused"] = defused
_POLICY = policy.SMTP.clone(cte_type="7bit", max_line_length=900)
"""The `email` package would encode a Message-ID that did not fit in a line of the usual length."""


@dataclass(frozen=True)
class Post:
    """A mail that is due, and the messages that go in it."""

    thread: Thread
    sent: Sent
    messages: list[Message]
    in_reply_to: str


class Extent(Enum):
    """Each is tried if the provider rejects the one before."""

    WHOLE = auto()
    NO_FILES = auto()
    BARE = auto()
    """With no word that a player chose. Clocks stop for mail that cannot be sent, so a title
    that is taken for spam would otherwise buy time."""


class Enclosure(NamedTuple):
    file: Document
    cid: str | None
    """Set for a map, which is shown in line."""


class Composer:
    def __init__(self, referee: Referee, members: Members, settings: Settings) -> None:
        self._referee, self._members, self._settings = referee, members, settings

    async def compose(self, post: Post, extent: Extent) -> bytes:
        thread = post.thread
        enclosures, left_out = await self._enclosures(post, MOST_BYTES * (extent is Extent.WHOLE))
        board, link = await self._board(thread)
        facts = await self._texts(post) | {
            "fence": FENCE,
            "title": thread.title,
            "headline": thread.headline,
            "is_asked": bool(thread.sides_asked),
            "has_rules": thread.context.has_rules,
            "is_running": thread.is_running,
            "is_member": not post.sent.invitation,
            "orders": digest.orders(thread),
            "commands": digest.commands(thread, post.messages),
            "maps": [each.cid for each in enclosures if each.cid],
            "left_out": left_out,
            "board": board,
        }
        if extent is Extent.BARE:
            facts |= _bare_facts(thread)
        subject = _subject(str(facts["title"]), thread.ledger)
        text, html = await asyncio.to_thread(_rendered, facts)
        # It is read again, since the token may have been revoked while the maps were drawn.
        sent = await self._members.sent_with(post.sent.token) or post.sent
        sent.subject, sent.words = subject, [words(text), words(text_of(html))]
        sent.files = [
            file.name if cid else hashlib.sha256(file.content).hexdigest()
            for file, cid in enclosures
        ]
        sent.links, sent.is_bare = sent.links + link, extent is Extent.BARE
        await self._members.keep(sent)
        mail = self._headers(post, subject, "" if extent is Extent.BARE else post.in_reply_to)
        return await asyncio.to_thread(_encoded, mail, text, html, enclosures)

    async def _texts(self, post: Post) -> dict[str, object]:
        mail, zone = self._referee.mail, profile.zone_of(post.thread.member)

        async def lines(message: Message, text: str) -> list[Line]:
            return Translator(zone, await mail.names(message)).lines(text)

        made = digest.digest(post.thread, [await mail.with_link(each) for each in post.messages])
        return {
            "notices": [await lines(message, message.text) for message in made.notices],
            "news": [await lines(*told) for told in made.news],
            "question": await lines(*made.question) if made.question else [],
            "receipt": made.receipt,
        }

    async def _enclosures(self, post: Post, room: int) -> tuple[list[Enclosure], list[str]]:
        """With the names of the files that there is no room for, or that cannot be made."""
        enclosures, left_out = list[Enclosure](), []
        for file in digest.files_of(post.thread, post.messages):
            try:
                made = await self._referee.mail.attachments(replace(post.messages[0], files=[file]))
            except Refusal:  # A worker passed its cap. The turn must reach him all the same.
                made = []
            if not made or len(made[0].content) > room:
                left_out.append(file.name)
                continue
            room -= len(made[0].content)
            cid = f"{secrets.token_hex(8)}@fetial"
            named = Document(_header_text(made[0].name), made[0].content)
            enclosures.append(Enclosure(named, cid if isinstance(file, MapFile) else None))
        return enclosures, left_out

    async def _board(self, thread: Thread) -> tuple[str | None, list[str]]:
        """The address of a new link, and its digest."""
        kept = self._referee.ledgers.links
        if not (kept.address and thread.ledger and thread.sides and thread.is_running):
            return None, []
        token = await kept.make(links.Link(thread.ledger, thread.member.user))
        return f"{kept.address}board#{token}", [links.digest(token)]

    def _headers(self, post: Post, subject: str, in_reply_to: str) -> EmailMessage:
        """`References` names no earlier mail of ours, since each Message-ID holds a token."""
        settings, sent, mail = self._settings, post.sent, EmailMessage(_POLICY)
        root = f"<{sent.ledger or 'post'}.{sent.user}@{settings.domain}>"
        mail["From"] = f"{NAME} <{settings.address}>"
        mail["To"] = post.thread.member.address
        mail["Reply-To"] = f"{NAME} <{settings.reply_address(sent.token)}>"
        mail["Subject"] = subject
        mail["Date"] = format_datetime(datetime.now(UTC))
        mail["Message-ID"] = f"<{sent.token}@{settings.domain}>"
        mail["In-Reply-To"] = _header_text(in_reply_to) or root
        mail["References"] = f"{root} {_header_text(in_reply_to)}".strip()
        mail["Auto-Submitted"] = "auto-generated"
        mail["X-Auto-Response-Suppress"] = "All"
        return mail


def _bare_facts(thread: Thread) -> dict[str, object]:
    told = Translator(UTC, {}).lines(notice("rejected", bool(thread.sides_asked)))
    return {
        "title": notice("no_game"),
        "headline": "",
        "notices": [told],
        "news": [],
        "question": [],
        "left_out": [],
        "is_asked": False,
        "commands": ["status", "log"],
    }


def _subject(title: str, ledger: str | None) -> str:
    game = f" ({ledger[:6]})" if ledger else ""
    return _header_text(f"{NAME}: {title}{game}")


def _header_text(text: str) -> str:
    """One line, with nothing that would be decoded as RFC 2047's `=?charset?…?=`."""
    return re.sub(r"=(?=\?)", "= ", " ".join(text.split()))


def _rendered(facts: dict[str, object]) -> tuple[str, str]:
    text, html = (
        _TEMPLATES.get_template(f"mail/mail.{x}.j2").render(facts) for x in ("txt", "html")
    )
    return re.sub(r"\n{3,}", "\n\n", text).strip() + "\n", html


def _encoded(mail: EmailMessage, text: str, html: str, enclosures: list[Enclosure]) -> bytes:
    body = EmailMessage(_POLICY.clone(max_line_length=76))
    body.set_content(text)
    body.add_alternative(html, subtype="html")
    page = cast(EmailMessage, body.get_body(("html",)))
    for file, cid in enclosures:
        if cid:
            page.add_related(
                file.content,
                "image",
                "png",
                cid=f"<{cid}>",
                filename=file.name,
                disposition="inline",
            )
        else:
            body.add_attachment(file.content, *_type_of(file.name), filename=file.name)
    head = b"".join(_POLICY.fold_binary(name, value) for name, value in mail.items())
    return head + body.as_bytes()


def _type_of(name: str) -> list[str]:
    """A player's file is sent as mere bytes, unless it is a picture, so that nothing runs it."""
    kind = mimetypes.guess_type(name)[0]
    return (kind if kind in ("image/png", "image/jpeg") else "application/octet-stream").split("/")
