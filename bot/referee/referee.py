"""The referee as front ends see it: a command in, a reply out, and a clock to tick."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, closing
from datetime import datetime
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from bot.dice.budget import Overrun
from bot.dice.ledger import REFEREE as REFEREES_ID
from bot.engine.refusals import Refusal
from bot.referee import followers
from bot.referee.background.drand import RELAYS, Drand
from bot.referee.background.outages import Carries
from bot.referee.background.timers import Background, Timers
from bot.referee.library import Library
from bot.referee.library import shipped_library as shipped_library
from bot.referee.mail import Mail
from bot.referee.messages import Command, Reply
from bot.referee.pipeline import apart, parse, replies
from bot.referee.pipeline.locate import Locator
from bot.referee.pipeline.refusals import tries_orders
from bot.referee.pipeline.suggestions import suggestions
from bot.referee.pipeline.transaction import Transactions
from bot.referee.pipeline.verb import About
from bot.referee.pipeline.verbs import VERB_NAMED, largest_file
from bot.referee.pipeline.writer import Keys
from bot.referee.state.match import LONGEST_NAME
from bot.referee.state.snapshot import Snapshot
from bot.referee.workers import QUICK, Workers
from bot.store.database import Database, open_database
from bot.store.ledgers import Ledger, Ledgers
from bot.store.outbox import Outbox
from bot.store.uptime import Uptime

log = logging.getLogger(__name__)


def secret_key() -> bytes:
    return secrets.token_bytes(32)


@asynccontextmanager
async def open_referee(
    path: Path | None,
    keys: Keys = secret_key,
    relays: Sequence[str] = RELAYS,
    *,
    isolated: bool | None = None,
) -> AsyncIterator["Referee"]:
    """A referee on the database at `path` or, with none, in memory.

    `isolated` says whether slow work is done in worker processes. With a database, it is.
    """
    library = shipped_library()
    workers = Workers(library, isolated=path is not None if isolated is None else isolated)
    async with open_database(path) as database:
        uptime = await Uptime.load(database)
        with closing(workers):
            yield Referee(database, uptime, library, keys, Drand(relays), workers)


class Referee:
    def __init__(
        self,
        database: Database,
        uptime: Uptime,
        library: Library,
        keys: Keys,
        drand: Drand,
        workers: Workers | None = None,
    ) -> None:
        self.workers = workers = workers or Workers(library)
        self.library, self.ledgers, self.uptime = library, Ledgers(database), uptime
        self.database = database
        self.mail = Mail(Outbox(database), self.ledgers, library, workers)
        self._locator = Locator(self.ledgers)
        self._transactions = Transactions(library, self.ledgers, uptime, keys, workers)
        self._timers = Timers(
            self._transactions, self.ledgers, self._locator, self.mail, uptime, drand, keys
        )

    async def handle(self, command: Command) -> Reply:
        """Never raises: a failure of the referee's own is logged, and answered with an apology."""
        try:
            _admit(command)
            if await self.ledgers.invitations.find(command.text, command.at):
                raise Refusal("holds_a_code")
            sentence = parse.read(command.text)
            if command.channel == followers.own_channel(command.user):
                await self.ledgers.followers.keep(command.user, command.name[:LONGEST_NAME])
                command = followers.placed(command, sentence)
            verb = VERB_NAMED.get(sentence.verb)
            about = verb.about if verb else About.GAME
            if verb is VERB_NAMED["close"]:
                await self._roll_first(
                    command, await self._locator.find(command, about, sentence.game)
                )
            return await self._answer(command, about, sentence.game)
        except Refusal as refusal:
            return self._transactions.refuse(command, None, refusal)
        except Exception:
            log.exception("Command %s in channel %s failed", command.id, command.channel)
            return self._transactions.refuse(command, None, Refusal("our_fault"))

    async def redeem(self, id: str, command: Command) -> Reply:
        """Spend an invitation for a follower. For a seat, the command becomes his `join`."""
        invitations, user = self.ledgers.invitations, command.user
        invitation = await invitations.get(id)
        is_live = invitation and invitation.expires > command.at.timestamp()
        if not (invitation and is_live and await invitations.claim(id, user)):
            return self._transactions.refuse(command, None, Refusal("invitation_gone"))
        await self.ledgers.followers.keep(user, command.name[:LONGEST_NAME])
        if not (invitation.ledger and invitation.side):
            return Reply(ok=True, messages=[])
        ledger = await self.ledgers.get(invitation.ledger)
        match = ledger and ledger.is_open and Snapshot.load(ledger.snapshot).match
        # A code for one vacancy must not take the seat, and its secrets, at a later one.
        if not (
            ledger and match and match.players.get(invitation.side) in (invitation.holder, user)
        ):
            return self._transactions.refuse(command, None, Refusal("invited_seat_gone"))
        # The invitation lets him speak in the game's channel, this once.
        here = replace(command, channel=ledger.channel, ledger=ledger.id, question=None)
        return await self.handle(replace(here, text=f"join {invitation.side}", attachment=None))

    async def tick(
        self, now: datetime, unheard: Sequence[Carries] = (), background: Background | None = None
    ) -> datetime | None:
        """Do what has fallen due, leaving its messages in the outbox. Gives when to call again.

        Until the next call, no deadline runs in a game with a player whom one of `unheard` carries.
        With `background`, the computer's turns are only begun: call again when one has ended.
        """
        _, again = await self._timers.run(now, unheard, background)
        return again

    async def catch_up(self, now: datetime) -> AsyncIterator[Reply]:
        """Tick until nothing more is due, giving each thing that was done."""
        while done := (await self._timers.run(now))[0]:
            for reply in done:
                yield reply

    async def suggest(self, command: Command) -> list[str]:
        """Whole arguments for a command that is still being typed, the likeliest first."""
        sentence = parse.read(command.text)
        verb = VERB_NAMED.get(sentence.verb)
        if not verb or not verb.offers:
            return []
        try:
            parse.check_size(command.text)
            ledger = await self._locator.find(command, verb.about, sentence.game)
            return await apart.run(suggestions, self._transactions.context(command, ledger))
        except Refusal:
            return []

    async def _answer(self, command: Command, about: About, game: str | None) -> Reply:
        """The ledger is locked only while it may be written in."""
        transactions = self._transactions
        async with self._locator.hold(command, about, game) as ledger:
            if repeated := await transactions.repeat(command, ledger):
                return repeated
            context = transactions.context(command, ledger)
            if context.has_rules and context.match.changes:
                # A player's long scenario file is slow to read, if the library does not have it.
                await asyncio.to_thread(self.library.edition_for, context.match)
            if lane := apart.lane_for(context):
                work = partial(replies.read, with_chronicles=apart.is_possible(context))
            else:
                try:
                    return await transactions.run(context)
                except (Refusal, Overrun) as error:
                    if not (isinstance(error, Refusal) and tries_orders(error)):
                        return transactions.refuse(command, ledger, error)
                    context = transactions.context(command, ledger)
                    work = partial(replies.refused_apart, error)
        return await apart.run(work, context, lane or QUICK)

    async def _roll_first(self, command: Command, ledger: Ledger | None) -> None:
        """Whoever has seen a roll's beacon round must not be able to drop it by closing."""
        if ledger and ledger.is_open and Snapshot.load(ledger.snapshot).asking:
            await self._timers.attend(ledger, command.at)


def _admit(command: Command) -> None:
    parse.check_size(command.text)
    if command.attachment and len(command.attachment.content) > largest_file(command.text):
        raise Refusal("file_too_large", most=largest_file(command.text))
    if command.user == REFEREES_ID:
        raise Refusal("reserved_name")
