"""Puts a backup to use. Its keys may since have been revealed, so each ledger gets fresh ones."""

from datetime import datetime
from pathlib import Path

from msgspec.structs import replace

from bot.dice.ledger import REFEREE as REFEREES_ID
from bot.dice.ledger import commitment
from bot.referee.mail import audience_of, letters
from bot.referee.messages import Command, Message
from bot.referee.pipeline.writer import Writer
from bot.referee.referee import secret_key
from bot.render.wording import REFEREE
from bot.store.backup import restoring
from bot.store.database import open_database
from bot.store.inspection import ledger_ids
from bot.store.ledgers import Ledger, Ledgers


async def restore(backup: Path, path: Path, now: datetime) -> int:
    """Gives the number of ledgers that were open."""
    restarted = 0
    with restoring(backup, path, now) as draft:
        async with open_database(draft) as database:
            ledgers = Ledgers(database)
            for id in await ledger_ids(database):
                if (ledger := await ledgers.get(id)) and ledger.is_open:
                    await _restart(ledgers, ledger, now)
                    restarted += 1
    return restarted


async def _restart(ledgers: Ledgers, ledger: Ledger, now: datetime) -> None:
    command = Command(
        id=str(ledger.n), at=now, user=REFEREES_ID, name="", channel=ledger.channel, text=""
    )
    # With no key of its own, the entry reveals none.
    writer = Writer(replace(ledger, next_key=None, vault_key=secret_key()), command, secret_key)
    match, asking = writer.snapshot.match, writer.snapshot.asking
    # The round that it awaited is public by now, and may have been rolled with.
    writer.snapshot.asking = None
    if match and asking:
        match.give_back(int((now - asking.command.at).total_seconds()))
    entry = writer.note("restart", {"vault": commitment(writer.ledger.vault_key)})
    told = REFEREE("upkeep.restarted", ledger.n, bool(match), bool(asking))
    message = Message(
        channel=ledger.channel,
        text=f"{told}\n{REFEREE('audit.receipts', [entry])}",
        pings=sorted(match.people) if match else [],
    )
    await ledgers.write(
        writer.ledger,
        writer.pages,
        letters([message], ledger.id, audience_of(ledger)),
        source=entry.source,
        origin=ledger.channel,
        due=writer.due,
        players=None,
    )
