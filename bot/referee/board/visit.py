"""A game as the holder of a link meets it."""

from datetime import UTC, datetime

from bot.referee.messages import Command
from bot.referee.pipeline.context import Context
from bot.referee.referee import Referee, secret_key
from bot.referee.state.snapshot import Snapshot
from bot.store.links import Link

ONLOOKER = "(onlooker)"
"""The user in whose name an onlooker looks, and not that of the player who made his link."""


async def context_for(referee: Referee, link: Link) -> Context:
    """The game as it stands, with an empty command from the link's holder."""
    ledger = await referee.ledgers.get(link.ledger)
    assert ledger, "a link goes with its ledger"
    match = Snapshot.load(ledger.snapshot).match
    assert match, "only a game has links"
    user = ONLOOKER if link.onlooker else link.user
    command = Command(
        id="",
        at=datetime.now(UTC),
        user=user,
        name=next((seat.name for seat in match.taken_seats.values() if seat.user == user), ""),
        channel=ledger.channel,
        server=ledger.server,
        text="",
        private=True,
        ledger=ledger.id,
        link="onlooker" if link.onlooker else "seat",
    )
    downtime = referee.uptime.downtime
    context = Context(command, referee.library, referee.ledgers, secret_key, downtime, None)
    context.workers = referee.workers
    context.write_in(ledger)
    return context
