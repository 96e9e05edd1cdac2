"""What the referee does unasked: rings clocks, rolls beacon dice, and plays the computer's turns.

Nothing slow is done under a ledger's lock. What was worked out is thrown away if the ledger has
been written in meanwhile.
"""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Sequence
from datetime import UTC, datetime
from functools import partial
from random import Random

from msgspec.structs import replace

from bot.dice.budget import Overrun
from bot.dice.ledger import REFEREE as REFEREES_ID
from bot.dice.ledger import Beacon
from bot.dice.ledger.beacon import round_time
from bot.engine.refusals import Refusal
from bot.referee.background import outages
from bot.referee.background.drand import Drand
from bot.referee.background.outages import Carries, Outage
from bot.referee.library import Edition
from bot.referee.mail import Mail
from bot.referee.messages import Command, Message, Reply
from bot.referee.pipeline.locate import Locator
from bot.referee.pipeline.transaction import Transactions
from bot.referee.pipeline.writer import Keys
from bot.referee.play import computer, status
from bot.referee.state.snapshot import Asking, Snapshot
from bot.render.wording import REFEREE
from bot.store.ledgers import Ledger, Ledgers
from bot.store.uptime import BEAT, Uptime

log = logging.getLogger(__name__)

AFTER_A_FAILURE = 600
"""Seconds for which a ledger is left alone, so that its fault cannot keep the referee busy."""
BEACON_IS_LATE = 6
COMPUTERS_PACE = 0.1
"""Seconds between its turns in different games, which leaves the event loop free for people."""
GIVES_WAY, GIVES_WAY_FOR = 25, 0.02
"""How often, and for how many seconds, its order waits for others' commands to be done."""

Background = Callable[[Coroutine[None, None, object]], object]
"""Starts a task that the caller does not wait for."""


class Timers:
    def __init__(
        self,
        transactions: Transactions,
        ledgers: Ledgers,
        locator: Locator,
        mail: Mail,
        uptime: Uptime,
        drand: Drand,
        keys: Keys,
    ) -> None:
        self._transactions, self._ledgers, self._locator = transactions, ledgers, locator
        self._mail, self._uptime, self._drand, self._keys = mail, uptime, drand, keys
        self._not_before: dict[tuple[str, int], int] = {}
        """When to look again at a ledger that is due, if it still ends at this entry."""
        self._thinking: set[str] = set()
        """The ledgers in which the computer has begun a turn."""
        self._stopped_clocks = outages.StoppedClocks(ledgers)

    async def run(
        self, now: datetime, unheard: Sequence[Carries] = (), background: Background | None = None
    ) -> tuple[list[Reply], datetime | None]:
        """Do one thing for each ledger that is due. Gives what was done, and when to run again."""
        unix = int(now.timestamp())
        is_timed = await self._ledgers.any_is_timed()
        await (self._beat(now) if is_timed else self._uptime.rest())
        own = unix - self._uptime.downtime
        for id, outage in (await self._stopped_clocks.update(unheard, unix, own)).items():
            if unix - outage.since > outages.SHORTEST:
                await self._tell_of(outage, id, now)
        due = await self._ledgers.due_by(own)
        self._not_before = {(x.id, x.n): self._not_before.get((x.id, x.n), 0) for x in due}
        ready = [x for x in self._unattended(due) if self._not_before[x.id, x.n] <= unix]
        done = await asyncio.gather(*(self.attend(ledger, now, background) for ledger in ready))

        due = self._unattended(await self._ledgers.due_by(own))
        times = [self._not_before.get((x.id, x.n), unix) for x in due]
        if (alarm := await self._ledgers.next_due(after=own)) is not None:
            times.append(alarm + self._uptime.downtime)
        if is_timed or alarm:
            times.append(unix + BEAT)
        again = datetime.fromtimestamp(min(times), UTC) if times else None
        return [reply for reply in done if reply], again

    def _unattended(self, due: list[Ledger]) -> list[Ledger]:
        return [ledger for ledger in due if ledger.id not in self._thinking]

    async def _beat(self, now: datetime) -> None:
        moved = await self._uptime.beat(unix := int(now.timestamp()))
        if moved < 0:  # The system's clock was set back, so these times are far in the future.
            self._not_before.clear()
        elif moved > 2 * BEAT:  # Less may be only a quick restart, just before a beat was due.
            for id in await self._ledgers.running_games():
                await self._tell_of(Outage(unix - moved), id, now)

    async def _tell_of(self, outage: Outage, id: str, now: datetime) -> None:
        """If the game is timed. Its status message gives the due time, and so is renewed too."""
        downtime = self._uptime.downtime
        if not await outages.tell_game(self._mail, id, downtime, outage, timed_only=True):
            return
        async with self._locator.hold_ledger(id) as ledger:
            context = self._transactions.context(_own(ledger, "", now), ledger)
            await self._mail.announce(id, status.message(context))

    async def attend(
        self, ledger: Ledger, now: datetime, background: Background | None = None
    ) -> Reply | None:
        """Do the one thing that a ledger waits for. Two calls at once do it only once."""
        self._not_before[ledger.id, ledger.n] = int(now.timestamp()) + AFTER_A_FAILURE
        try:
            snapshot = Snapshot.load(ledger.snapshot)
            if snapshot.asking:
                return await self._roll(ledger, snapshot.asking, now)
            assert snapshot.match
            if not snapshot.match.awaits_computer:
                assert snapshot.match.clock
                source = f"timer:{ledger.n}:{snapshot.match.clock.alarms[0][1]}"
                return await self._hear(ledger, _own(ledger, source, now))
            turn = self._take_turn(ledger, now, delay=len(self._thinking) * COMPUTERS_PACE)
            self._thinking.add(ledger.id)
            if not background:
                return await turn
            background(turn)
            return None
        except Exception:
            log.exception("Could not attend to ledger %s", ledger.id)
            return None

    async def _roll(self, ledger: Ledger, asking: Asking, now: datetime) -> Reply | None:
        due, unix = round_time(asking.round), int(now.timestamp())
        if unix >= due and (round := await self._drand.fetch(asking.round)):
            return await self._hear(ledger, replace(asking.command, at=now), round)
        late = unix - due
        self._not_before[ledger.id, ledger.n] = due if late < 0 else unix + min(1 + late // 2, BEAT)
        if late >= BEACON_IS_LATE:
            text = str(REFEREE("answers.beacon_silent", asking.round))
            # The outbox keeps one message for each nonce, so this is said once.
            once = f"{ledger.id}-{ledger.n}"
            await self._say(ledger, text, once)
        return None

    async def _take_turn(self, ledger: Ledger, now: datetime, delay: float) -> Reply | None:
        try:
            await asyncio.sleep(delay)
            return await self._play(ledger, now)
        except Exception:
            log.exception("The computer could not play in ledger %s", ledger.id)
            return None
        finally:
            self._thinking.discard(ledger.id)

    async def _play(self, ledger: Ledger, now: datetime) -> Reply | None:
        command = _own(ledger, f"computer:{ledger.n}", now)
        context = self._transactions.context(command, ledger)
        # Its rng is secret, or its deployments could be foreseen; and is no ledger's key.
        think = partial(_think, context.edition, ledger.snapshot, Random(self._keys()))
        try:
            text = await self._transactions.workers.think(think, context.edition)
        except (Refusal, Overrun):
            await self._say_stuck(ledger)
            raise
        for _ in range(GIVES_WAY):
            if not self._locator.is_busy:
                break
            await asyncio.sleep(GIVES_WAY_FOR)
        return await self._hear(ledger, replace(command, text=text))

    async def _hear(
        self, seen: Ledger, command: Command, round: Beacon | None = None
    ) -> Reply | None:
        async with self._locator.hold_ledger(seen.id) as ledger:
            if ledger.n != seen.n:
                return None
            reply = await self._transactions.hear(command, ledger, round)
        if not reply.ok:
            log.error("%s failed in ledger %s", command.id, ledger.id)
            if reply.entry:
                again = int(command.at.timestamp()) + AFTER_A_FAILURE
                self._not_before[seen.id, reply.entry.n] = again
            else:
                await self._say_stuck(ledger)
        return reply if reply.stored else None

    async def _say_stuck(self, ledger: Ledger) -> None:
        """Once for each position. The refusal itself might quote the computer's secret order."""
        match = Snapshot.load(ledger.snapshot).match
        text = str(REFEREE("answers.stuck", bool(match and match.awaits_computer)))
        once = f"{ledger.id}-{ledger.n}-s"
        await self._say(ledger, text, once)

    async def _say(self, ledger: Ledger, text: str, nonce: str) -> None:
        message = Message(channel=ledger.channel, text=text, nonce=nonce)
        await self._mail.announce(ledger.id, message)


def _think(edition: Edition, snapshot: str, rng: Random) -> str:
    match = Snapshot.load(snapshot).match
    assert match
    return computer.command(edition, match, rng)


def _own(ledger: Ledger, source: str, now: datetime) -> Command:
    return Command(
        id=source,
        at=now,
        user=REFEREES_ID,
        name="",
        channel=ledger.channel,
        server=ledger.server,
        text="",
        private=True,
    )
