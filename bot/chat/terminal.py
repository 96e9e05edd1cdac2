"""The referee in a terminal: lines of `NAME: COMMAND`, or of JSON for scripts and bridges."""

import re
import secrets
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import BinaryIO

import msgspec
from msgspec import Struct

from bot.dice.ledger import Entry
from bot.referee.messages import LARGEST_ATTACHMENT, Command, Document, Message, Waiting
from bot.referee.referee import Referee

CHANNEL = "terminal"

# Discord's markup. Where a time is followed by how far off it is, one of the two will do.
_MENTION = re.compile(r"<([@#][^<>]+)>")
_TIME = re.compile(r"<t:(\d+):\w>(?:, <t:\1:R>)?")


class Line(Struct, frozen=True, kw_only=True):
    """A command, as `fetial play --json` reads it."""

    user: str
    text: str
    id: str | int | None = None
    channel: str = CHANNEL
    private: bool = False
    file: str | None = None
    moderator: bool = False


class Said(Struct, frozen=True):
    to: str
    text: str
    files: list[str]


class Answer(Struct, frozen=True):
    ok: bool
    messages: list[Said]
    entry: Entry | None = None
    waiting: list[Waiting] = []
    winner: str | None = None


class Terminal:
    """Writes the files that come with messages under `out`, in a folder for each channel."""

    def __init__(self, referee: Referee, out: Path, show: Callable[[Answer], None]) -> None:
        self._referee, self._out, self._show = referee, out, show

    async def send(self, line: Line, attachment: Document | None = None) -> None:
        """Show one answer: what was overdue, what the command did, and the computer's reply."""
        referee, now = self._referee, datetime.now(UTC)
        async for _ in referee.catch_up(now):
            pass
        overdue = await referee.mail.unsent_from(line.channel)
        last = reply = await referee.handle(
            Command(
                id=secrets.token_hex(8) if line.id is None else str(line.id),
                at=now,
                user=line.user,
                name=line.user,
                channel=line.channel,
                text=line.text,
                private=line.private,
                moderator=line.moderator,
                attachment=attachment,
            )
        )
        messages = [*overdue, *reply.messages]
        if reply.stored:
            async for later in referee.catch_up(now):
                if later.ledger == reply.ledger:
                    messages, last = messages + later.messages, later
        messages = list({message.nonce: message for message in messages}.values())
        said = [await self._say(message) for message in messages]
        self._show(Answer(reply.ok, said, reply.entry, last.waiting, last.winner))
        if reply.stored or overdue:
            await referee.mail.mark_sent(*messages)

    async def listen(self, lines: BinaryIO, read: Callable[[str], Line]) -> None:
        for raw in lines:
            if not (text := raw.decode("utf-8-sig", errors="replace").strip()):
                continue
            try:
                line = read(text)
                attachment = _attachment(Path(line.file)) if line.file else None
            except (ValueError, OSError) as error:
                self._show(Answer(False, [Said("channel", f"Cannot read that line: {error}", [])]))
            else:
                await self.send(line, attachment)

    async def _say(self, message: Message) -> Said:
        paths = []
        for document in await self._referee.mail.attachments(message):
            path = self._out / re.sub(r"[^\w-]", "_", message.channel)[:100] / document.name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(document.content)
            paths.append(str(path))
        return Said(message.user or "channel", message.text, paths)


def _attachment(path: Path) -> Document:
    with path.open("rb") as file:
        return Document(path.name, file.read(LARGEST_ATTACHMENT + 1))


def read_json(text: str) -> Line:
    return msgspec.json.decode(text, type=Line)


def read_plain(text: str) -> Line:
    user, colon, command = text.partition(":")
    if not colon or not user.strip():
        raise ValueError("write NAME: COMMAND, as in `ann: new punic-wars third`.")
    # `ann (private): …` stands in for a private channel, and `ann (crt.csv): …` for an attachment.
    name, _, aside = (part.strip() for part in user.strip().removesuffix(")").partition("("))
    file = aside if aside not in ("", "private") else None
    return Line(user=name, text=command.strip(), private=aside == "private", file=file)


def as_json(answer: Answer) -> str:
    return msgspec.json.encode(answer).decode()


def as_plain(answer: Answer) -> str:
    """A terminal has no buttons, so it lists the first few options in their place."""
    lines = []
    for said in answer.messages:
        text = _MENTION.sub(r"\1", _TIME.sub(_local_time, said.text))
        lines += [text if said.to == "channel" else f"(to {said.to}) {text}"]
        lines += [*(f"📎 {file}" for file in said.files), ""]
    if answer.entry:
        lines += [f"{w.user} could order: {' | '.join(w.options[:4])}\n" for w in answer.waiting]
    return "\n".join(lines)


def _local_time(stamp: re.Match[str]) -> str:
    return f"{datetime.fromtimestamp(int(stamp[1]), UTC).astimezone():%d %b %H:%M:%S %Z}"
