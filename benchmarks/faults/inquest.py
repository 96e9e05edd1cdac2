"""Compares the database that the trials left with what the stand-in for Discord saw."""

import re
from collections import Counter

import msgspec

from benchmarks.faults.stand_in import DIRECT, TOKEN, StandIn
from benchmarks.faults.trials import Trial
from bot.dice.ledger import Entry
from bot.dice.ledger.audit import Unsound
from bot.referee import replay
from bot.referee.messages import Message
from bot.referee.referee import shipped_library
from bot.store.database import open_database
from bot.store.ledgers import Ledgers
from bot.store.outbox import Outbox

_RECEIPT = re.compile(r"^-# (#\d+ · [0-9a-f]{32})$", re.MULTILINE)
_THROW = re.compile(r"\*\*(\d+)\*\*.*(throw \d+x\d+)")


async def inquest(trial: Trial) -> tuple[dict[str, int], dict[str, int]]:
    """What was played, and what went wrong, which should all be nought."""
    async with open_database(trial.host.database) as database:
        rows = await database.rows("SELECT id, next_key, vault_key FROM ledgers")
        exports = [await Ledgers(database).export(id) for id, *_ in rows]
        outbox = Outbox(database)
        kept = await database.rows("SELECT nonce, state FROM outbox WHERE entry OR state != 'sent'")
        messages = [(*await outbox.recall(nonce), state) for nonce, state in kept]
    ledgers = [_verified(export) for export in exports]
    entries = [entry for ledger in ledgers for entry in ledger]
    discord = trial.discord
    seen = "\n".join(map(discord.text_in, list(discord.posts)))
    receipts, recorded = Counter(_RECEIPT.findall(seen)), {entry.receipt for entry in entries}
    place = {receipt: i for i, receipt in enumerate(receipts)}
    sources = Counter(entry.source for entry in entries if entry.by != "referee")
    totals = {
        (str(e.result["total"]), e.text.split(" ", 2)[-1]) for e in entries if e.kind == "roll"
    }
    keys = [key.hex() for _, *pair in rows for key in pair if key]
    shown = [[place[e.receipt] for e in ledger if e.receipt in place] for ledger in ledgers]
    played = {
        "commands sent": len(discord.sent),
        "ledgers": len(ledgers),
        "entries": len(entries),
        "dice": sum(len(roll.faces) for entry in entries for roll in entry.rolls),
        "messages posted": sum(map(len, discord.posts.values())),
        "repeats that the nonce stopped": discord.repeats_dropped,
        "commands refused with an apology": trial.apologies(),
        "races that the deadline won": sum(
            e.kind == "timer" and "view" in e.result for e in entries
        ),
    }
    wrong = {
        "ledgers that do not verify": ledgers.count([]),
        "answered commands lost": len(receipts.keys() - recorded)
        + sum(sent.succeeded and id not in sources for id, sent in discord.sent.items()),
        "commands run twice": sum(times > 1 for times in sources.values()),
        "rolls changed": len(set(_THROW.findall(seen)) - totals),
        "faults entered": sum(entry.kind == "fault" for entry in entries),
        # A receipt covers all the entries before it.
        "receipts never posted": sum(each[-1].receipt not in receipts for each in ledgers if each),
        "receipts posted twice": sum(times > 1 for times in receipts.values()),
        "ledgers posted out of order": sum(places != sorted(places) for places in shown),
        "messages not delivered": sum(
            state != "sent" or not _arrived(msgspec.json.decode(message, type=Message), discord)
            for message, state in messages
        ),
        "tokens and keys in the log": sum(secret in trial.host.log for secret in (TOKEN, *keys)),
    }
    return played, wrong


def _verified(export: str) -> list[Entry]:
    try:
        findings = replay.verify(export, shipped_library())
    except Unsound:
        return []
    return [] if findings.unreplayed else findings.entries


def _arrived(message: Message, discord: StandIn) -> bool:
    if message.status_of:  # A later one may take its place unsent.
        return True
    if message.user:
        responses = (sent.private for sent in discord.sent.values())
        seen = discord.text_in(DIRECT + message.user) + "".join(responses)
    else:
        seen = discord.text_in(message.channel)
    versions = filter(None, (message.text, message.bare_text))
    return any(all(line in seen for line in text.split("\n")) for text in versions)
