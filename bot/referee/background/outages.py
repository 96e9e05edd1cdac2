"""An outage counts against no player, and his games are told when it is over.

While the whole referee is down, every clock stands still: see `Uptime`. While one front end is,
only the clocks of its players' games do.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.referee.mail import Mail
from bot.referee.messages import Button, Message
from bot.referee.state.snapshot import Snapshot
from bot.render.wording import REFEREE
from bot.store.ledgers import Ledgers

Carries = Callable[[str], bool]
"""Whether a user plays through some front end."""

SHORTEST = 120
"""Seconds. Games are not told of a shorter one: whoever wrote in it still awaits his answer."""


@dataclass
class Outage:
    """As one game has met it."""

    since: int
    """In Unix time."""
    partly: bool = False
    """Whether some of its players could be heard all along."""


class StoppedClocks:
    """Those of the games in which someone cannot be heard."""

    def __init__(self, ledgers: Ledgers) -> None:
        self._ledgers, self._last = ledgers, 0
        self._stopped: dict[str, Outage] = {}

    async def update(self, unheard: Sequence[Carries], unix: int, own: int) -> dict[str, Outage]:
        """Excuse the time since the last call. Gives the games whose clocks now run again.

        It is counted by the referee's `own` clock, so that its downtime is not given back twice.
        """
        if self._stopped and own > self._last:
            await self._ledgers.excuse(self._stopped, own - self._last)
        self._last, before, stopped = own, self._stopped, {}
        for id, users in (await self._ledgers.timed_players() if unheard else {}).items():
            cut_off = [any(carries(user) for carries in unheard) for user in users]
            if any(cut_off):
                stopped[id] = before.get(id) or Outage(unix, partly=not all(cut_off))
        self._stopped = stopped
        return {id: outage for id, outage in before.items() if id not in stopped}


async def tell_game(
    mail: Mail, id: str, downtime: int, outage: Outage, *, timed_only: bool = False
) -> bool:
    """Unless it waits for no person. Gives whether it was told.

    The timers notice an outage only while some deadline runs, and so tell `timed_only`. A front
    end that loses commands while it is away tells the rest.
    """
    ledger = await mail.ledgers.get(id)
    match = ledger and ledger.is_open and Snapshot.load(ledger.snapshot).match
    if not ledger or not match or match.empty_seats or match.awaits_computer:
        return False
    clock, lost = match.clock if match.due is not None else None, downtime + ledger.excused
    if timed_only and not clock:
        return False
    text = REFEREE("outages.back", outage.since, clock and clock.ends + lost, outage.partly)
    # The outbox keeps one message for each nonce, so a timed game is not told by both. Their
    # counts differ by the seconds that the front end took to connect.
    once = f"back-{id}-{ledger.n}-{lost // SHORTEST if clock else outage.since}"
    message = Message(
        channel=ledger.channel, text=str(text), buttons=[Button("status", "status", id)], nonce=once
    )
    # A follower needs to hear of it only if his deadline has moved.
    await (mail.announce(id, message) if clock else mail.post(message))
    return True
