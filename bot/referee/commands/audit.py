"""Checking the record: `verify`."""

import asyncio
import re
from collections.abc import Sequence
from itertools import islice
from tempfile import TemporaryFile
from typing import BinaryIO

from bot.dice.ledger import Entry, with_commands
from bot.dice.ledger.audit import KEYLESS, Unsound, opened_by
from bot.dice.ledger.proof import prove
from bot.engine.refusals import Refusal
from bot.referee import replay
from bot.referee.anygame import move_files
from bot.referee.messages import Document
from bot.referee.pipeline.context import Context
from bot.referee.pipeline.verb import About, Verb
from bot.referee.state.other_game import LARGEST_MOVE

_ENTRY = re.compile(r"(?:-# |entry |roll )?#?(\d{1,9})(?:[\s:·]+([0-9a-f]{8,64}))?\.?")


async def verify(context: Context, text: str) -> None:
    """With a whole receipt in place of a number, that is checked too."""
    if file := context.command.attachment:
        await move_files.identify(context, file)
        return
    ledger, asked = context.writer.ledger, _ENTRY.fullmatch(text.lower())
    receipts = [(int(asked[1]), asked[2])] if asked and asked[2] else []
    if text and not receipts and not (asked and int(asked[1]) <= ledger.n):
        raise Refusal("not_an_entry", last=ledger.n)
    with TemporaryFile() as export:
        await context.ledgers.export_to(export, ledger.id, ledger.n)
        await asyncio.to_thread(_check, context, export, receipts, int(asked[1]) if asked else None)


def _check(
    context: Context, export: BinaryIO, receipts: list[tuple[int, str]], n: int | None
) -> None:
    export.seek(0)
    try:
        findings = replay.verify(export, context.library, receipts)
    except Unsound as unsound:
        context.answer(context.words("audit.unsound", replay.describe(unsound)))
        return
    if findings.stop and not (n is not None and n < findings.stop.n):
        context.answer(context.words("audit.doubtful", replay.describe(findings)))
    elif n is not None:
        _explain(context, findings, n)
    else:
        context.answer(context.words("audit.sound", replay.describe(findings)))


def _explain(context: Context, findings: replay.Findings, n: int) -> None:
    entries, working, files = findings.entries, "", []
    entry, asked = next(islice(with_commands(entries), n, None))
    if source := _source_of_dice(entry, entries):
        key, promised_in, promise, sides = source
        proof = prove(entry, bytes.fromhex(key), sides)
        files = [Document(f"request-{n}.json", entry.fixed)]
        working = context.words(
            "proof.working", entry, key, promised_in, promise, proof, files[0].name
        )
    opened = next((x.text for each in entries for x in opened_by(each) if x.n == asked.n), None)
    told = context.words("proof.explained", entry, asked, opened, findings.unseen.get(n), working)
    context.answer(told, files=files)


def _source_of_dice(
    entry: Entry, entries: Sequence[Entry]
) -> tuple[str, int, str, list[int]] | None:
    """The key, if it is public; the entry that promised it; the promise; and each die's sides."""
    if entry.key and entry.rolls:
        before = entries[entry.n - 1]
        return (
            entry.key,
            before.n,
            str(before.next),
            [x.sides for x in entry.rolls for _ in x.faces],
        )
    opening, last = next(x for x in reversed(entries) if x.kind in KEYLESS), entries[-1]
    if entry.vault_rolls and last.kind == "close" and opening.n < entry.n:
        sides = [x.sides for x in entry.vault_rolls for _ in range(x.count)]
        return last.result["vault_key"], opening.n, opening.result["vault"], sides
    return None


VERBS = (
    Verb(
        "verify",
        verify,
        About.LATEST,
        argument="entry",
        takes_file=True,
        largest_file=LARGEST_MOVE,
        seldom_has_file=True,
    ),
)
