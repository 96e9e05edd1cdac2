"""Checking the record: `verify` and `close`."""

import asyncio
import re

from bot.dice.ledger import Entry, with_commands
from bot.dice.ledger.audit import KEYLESS, Unsound, opened_by
from bot.dice.ledger.proof import prove
from bot.engine.refusals import Refusal
from bot.referee import replay
from bot.referee.commands.dice import enter
from bot.referee.messages import Document
from bot.referee.pipeline.context import Context
from bot.referee.pipeline.verb import About, Verb
from bot.referee.state.snapshot import Closing
from bot.render.wording import REFEREE

_ENTRY = re.compile(r"(?:-# |entry |roll )?#?(\d{1,9})(?:[\s:·]+([0-9a-f]{8,64}))?\.?")


async def verify(context: Context, text: str) -> None:
    """With a whole receipt in place of a number, that is checked too."""
    ledger, asked = context.writer.ledger, _ENTRY.fullmatch(text.lower())
    receipts = [(int(asked[1]), asked[2])] if asked and asked[2] else []
    if text and not receipts and not (asked and int(asked[1]) <= ledger.n):
        raise Refusal("not_an_entry", last=ledger.n)
    export = await context.ledgers.export(ledger.id)
    try:
        findings = await asyncio.to_thread(replay.verify, export, context.library, receipts)
    except Unsound as unsound:
        context.answer(REFEREE("audit.unsound", replay.describe(unsound)))
        return
    if asked:
        _explain(context, findings, int(asked[1]))
    else:
        context.answer(REFEREE("audit.sound", replay.describe(findings)))


def _explain(context: Context, findings: replay.Findings, n: int) -> None:
    entries, working, files = findings.entries, "", []
    entry, asked = list(with_commands(entries))[n]
    if source := _source_of_dice(entry, entries):
        key, promised_in, promise, sides = source
        proof = prove(entry, bytes.fromhex(key), sides)
        files = [Document(f"request-{n}.json", entry.fixed)]
        working = REFEREE("proof.working", entry, key, promised_in, promise, proof, files[0].name)
    opened = next((x.text for each in entries for x in opened_by(each) if x.n == asked.n), None)
    told = REFEREE("proof.explained", entry, asked, opened, findings.unseen.get(n), working)
    context.answer(told, files=files)


def _source_of_dice(entry: Entry, entries: list[Entry]) -> tuple[str, int, str, list[int]] | None:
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


async def close(context: Context, _: str) -> None:
    """Closes a dice ledger, a game that has not begun, or one that the beacon holds up."""
    writer, command, under_way = context.writer, context.command, context.is_playing
    if not writer.ledger.is_open:
        raise Refusal("no_ledger")
    if under_way and not (context.beacon_is_overdue and context.my_sides()):
        raise Refusal("game_under_way")
    # Or anyone could see his opponent's hand by closing.
    holders, earlier = writer.snapshot.holders_of_secrets, writer.snapshot.closing
    willing = [*(earlier.users if earlier and earlier.n == writer.ledger.n else ()), command.user]
    if (awaited := sorted(holders - set(willing))) and not (command.moderator or under_way):
        writer.snapshot.closing = Closing(willing, writer.next_n)
        enter(context, "consent", {"awaited": awaited})
        told = REFEREE("audit.consent_needed", command.name, awaited)
        context.announce(told, pings=awaited, buttons=[context.button("close", "close")])
        return
    writer.close(by_referee=False)
    context.announce(REFEREE("audit.closed", context.has_game, under_way, bool(holders)))


VERBS = (
    Verb("verify", verify, About.LATEST, "entry"),
    Verb("close", close, About.OPEN, final=True),
)
