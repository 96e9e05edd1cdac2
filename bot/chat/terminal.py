"""The referee in a terminal: lines of `NAME: COMMAND`, or of JSON for scripts and bridges."""

import asyncio
import re
import secrets
from collections.abc import Callable
from concurrent.futures import Future
from datetime import UTC, datetime
from pathlib import Path
from threading import Thread
from typing import BinaryIO

import msgspec
from msgspec import UNSET, Struct, UnsetType

from bot.dice.ledger import Entry
from bot.referee.background.clock import Clock
from bot.referee.messages import Command, Document, Message, Offered, Waiting
from bot.referee.pipeline.verbs import largest_file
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
    choices: list[Offered] | UnsetType = UNSET
    """Only in an answer to `options`."""


class Terminal:
    """Writes the files that come with messages under `out`, in a folder for each channel."""

    def __init__(self, referee: Referee, out: Path, show: Callable[[Answer], None]) -> None:
        self._referee, self._out, self._show = referee, out, show
        self._answering = asyncio.Lock()

    @property
    def hears_players(self) -> bool:
        """While a line is answered the clock rests, so that the answer holds all that it caused."""
        return not self._answering.locked()

    async def deliver_due(self) -> None:
        """Show what the clock has done since the last answer."""
        async with self._answering:
            if messages := await self._referee.mail.unsent_from(CHANNEL):
                if said := await self._say(messages):
                    self._show(Answer(True, said))
                await self._referee.mail.mark_sent(*messages)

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
            messages += await referee.mail.unsent_from(line.channel)
        messages = list({message.nonce: message for message in messages}.values())
        said = await self._say(messages)
        choices = UNSET if reply.choices is None else reply.choices
        self._show(Answer(reply.ok, said, reply.entry, last.waiting, last.winner, choices))
        if reply.stored or overdue:
            await referee.mail.mark_sent(*messages)

    async def listen(
        self, lines: BinaryIO, read: Callable[[str], Line], clock: Clock | None = None
    ) -> None:
        """A running `clock` is woken after each line."""
        while raw := await _next_line(lines):
            if not (text := raw.decode("utf-8-sig", errors="replace").strip()):
                continue
            try:
                line = read(text)
                attachment = _attachment(Path(line.file), line.text) if line.file else None
            except (ValueError, OSError) as error:
                self._show(Answer(False, [Said("channel", f"Cannot read that line: {error}", [])]))
            else:
                async with self._answering:
                    await self.send(line, attachment)
                if clock:
                    clock.wake()

    async def _say(self, messages: list[Message]) -> list[Said]:
        """A terminal cannot keep a message current, so it leaves out a game's status message."""
        sent = [await self._referee.mail.with_link(m) for m in messages if not m.status_of]
        return [Said(m.user or "channel", m.text, await self._save(m)) for m in sent]

    async def _save(self, message: Message) -> list[str]:
        paths = []
        for document in await self._referee.mail.attachments(message):
            folder = self._out / re.sub(r"[^\w-]", "_", message.channel)[:100]
            path = folder / re.sub(r"[^\w.-]", "_", document.name)[-100:].lstrip(".")
            folder.mkdir(parents=True, exist_ok=True)
            path.write_bytes(document.content)
            paths.append(str(path))
        return paths


async def _next_line(lines: BinaryIO) -> bytes:
    """Read in a daemon thread: one of `asyncio.to_thread` would keep Ctrl-C waiting for Enter."""
    line: Future[bytes] = Future()
    line.set_running_or_notify_cancel()

    def read() -> None:
        try:
            line.set_result(lines.readline())
        except OSError as error:
            line.set_exception(error)

    Thread(target=read, daemon=True).start()
    return await asyncio.wrap_future(line)


def _attachment(path: Path, command: str) -> Document:
    with path.open("rb") as file:
        return Document(path.name, file.read(largest_file(command) + 1))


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
        asked = (waiting for waiting in answer.waiting if waiting.options)
        lines += [f"{w.user} could order: {' | '.join(w.options[:4])}\n" for w in asked]
    return "\n".join(lines)


def _local_time(stamp: re.Match[str]) -> str:
    return f"{datetime.fromtimestamp(int(stamp[1]), UTC).astimezone():%d %b %H:%M:%S %Z}"
