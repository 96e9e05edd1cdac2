"""Checking the record: `verify`, `export` and `close`."""

import asyncio

from bot.dice.audit import Unsound
from bot.engine.refusals import Refusal
from bot.referee import replay
from bot.referee.hearing import Hearing
from bot.referee.messages import Document
from bot.referee.verb import About, Verb
from bot.render.wording import REFEREE


async def verify(hearing: Hearing, _: str) -> None:
    export = await hearing.ledgers.export(hearing.book.ledger.id)
    try:
        findings = await asyncio.to_thread(replay.verify, export, hearing.library)
    except Unsound as unsound:
        hearing.answer(REFEREE("audit.unsound", replay.describe(unsound)))
    else:
        hearing.answer(REFEREE("audit.sound", replay.describe(findings)))


async def export(hearing: Hearing, _: str) -> None:
    ledger = hearing.book.ledger
    lines = await hearing.ledgers.export(ledger.id)
    others = [
        other for other in await hearing.ledgers.all_in(ledger.channel) if other.id != ledger.id
    ]
    document = Document(f"ledger-{ledger.id}.jsonl", lines.encode())
    hearing.answer(REFEREE("audit.exported", ledger, document.name, others), files=[document])


async def close(hearing: Hearing, _: str) -> None:
    """Closes a channel's dice ledger, or a game that has not begun."""
    book = hearing.book
    if not book.ledger.is_open:
        raise Refusal("no_ledger")
    if hearing.is_playing:
        raise Refusal("game_under_way")
    book.close(by_referee=False)
    hearing.announce(REFEREE("audit.closed", hearing.has_game))


VERBS = (
    Verb("verify", verify, About.LATEST),
    Verb("export", export, About.LATEST),
    Verb("close", close, About.OPEN),
)
