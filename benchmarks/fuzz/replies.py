"""Reads any text as a player's reply by mail: a whole mail, or its body in HTML or plain text."""

import asyncio

from bot.chat.mail import incoming, profile
from bot.chat.mail.html_text import text_of
from bot.chat.mail.quotes import FENCE, ReplyReader, words
from bot.referee.board.visit import context_for
from bot.referee.pipeline.batch import Batch
from bot.referee.pipeline.context import Context
from bot.referee.referee import open_referee
from bot.store.links import Link
from tests.chat.mail import programs
from tests.club import Club

MAILBOX, SUBJECT = "referee@club.test", "[Fetial] Your move"
OURS = f"{FENCE}\n\nRome is to play. For example:\nmove Scipio to Massilia\n\ndone"
TYPED = (
    "Hi,\nmove Hannibal to Saguntum\n- envoys 1\ndone\n\nThanks, Ann",
    "seal north\nthen east\n\nroll 2d6\nsignoff",
    "1. status\ntimezone Europe/Rome\n-- \nAnn",
)


class Mailbox:
    def __init__(self) -> None:
        self._context = asyncio.run(_game())

    @property
    def seeds(self) -> list[str]:
        html = f"<body>{OURS}</body>".replace("\n", "<br>")
        ours = programs.written(f"Fetial <{MAILBOX}>", "ann@x.test", SUBJECT, OURS, html)
        ours["Reply-To"] = MAILBOX
        replies = [shape(ours, typed) for shape in programs.SHAPES for typed in TYPED]
        mails = [programs.answering(ours, "ann@x.test", **reply) for reply in replies[::3]]
        bodies = [reply.get("html") or reply["text"] for reply in replies]
        return [*bodies, *(mail.as_string() for mail in mails), f"\0done\n\0> {FENCE}"]

    def read(self, text: str) -> None:
        if text.startswith("From:"):
            mail = incoming.parse(text.encode(), MAILBOX)
            text = mail.text if mail else ""
        elif text.startswith("<"):
            text = text_of(text)
        if text.count("\n") > incoming.MOST_LINES:
            text = "\n".join(text.split("\n")[-incoming.MOST_LINES :])
        batch = Batch(self._context, profile.verb_of)
        reader = ReplyReader(
            [words(OURS)], SUBJECT, MAILBOX, "Ann", lambda x: bool(batch.verb_of(x))
        )
        for step in batch.steps(reader.read(text).paragraphs):
            assert FENCE not in step.text, "Our own words must never be run."
            assert not any(line.startswith(">") for line in step.text.split("\n")), "Nor a quote."


async def _game() -> Context:
    """Telling a command from other text needs the position, but not the database."""
    async with open_referee(None, relays=()) as referee:
        ledger = (await Club(referee).start()).ledger
        return await context_for(referee, Link(ledger, "ann"))
