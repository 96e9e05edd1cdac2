"""Tells games that the referee was away: commands may have been lost, and due times have moved."""

from bot.referee.mail import Mail
from bot.referee.messages import Button, Message
from bot.referee.state.snapshot import Snapshot
from bot.render.wording import REFEREE
from bot.store.ledgers import Ledgers


async def tell_games(
    ledgers: Ledgers, mail: Mail, downtime: int, since: int, *, timed_only: bool = False
) -> list[str]:
    """Each game that waits for a person is told once of an outage that began at about `since`.

    The timers notice an outage only while some deadline runs, and so tell `timed_only`. A front
    end that loses commands while it is away tells the rest. Gives the games' ids.
    """
    told = []
    for id in await ledgers.running_games():
        ledger = await ledgers.get(id)
        match = ledger and Snapshot.load(ledger.snapshot).match
        if not ledger or not match or match.empty_seats or match.awaits_computer:
            continue
        clock = match.clock if match.due is not None else None
        if timed_only and not clock:
            continue
        text = REFEREE("outages.back", since, clock.ends + downtime if clock else None)
        # The outbox keeps one message for each nonce, so a timed game is not told by both.
        once = f"back-{id}-{ledger.n}-{downtime if clock else since}"
        status = Button("status", "status", id)
        await mail.post(
            Message(channel=ledger.channel, text=str(text), buttons=[status], nonce=once)
        )
        told.append(id)
    return told
