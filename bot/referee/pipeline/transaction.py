"""Runs one command on a ledger that is locked, and commits all that it did in one transaction."""

import logging

from bot.dice.budget import Overrun
from bot.dice.ledger import REFEREE as REFEREES_ID
from bot.dice.ledger import Beacon, beacon
from bot.dice.rolls import DieNeeded
from bot.engine.refusals import Refusal
from bot.referee import followers
from bot.referee.library import Library
from bot.referee.mail import letters, opened
from bot.referee.messages import Command, Reply
from bot.referee.pipeline import dispatch, overflow
from bot.referee.pipeline.context import Context
from bot.referee.pipeline.replies import refused, reply_to
from bot.referee.pipeline.verbs import VERB_NAMED
from bot.referee.pipeline.writer import Keys, beacon_source
from bot.referee.play import status
from bot.referee.workers import Workers
from bot.render.wording import REFEREE
from bot.store.ledgers import Ledger, Ledgers
from bot.store.uptime import Uptime

log = logging.getLogger(__name__)


class Transactions:
    def __init__(
        self,
        library: Library,
        ledgers: Ledgers,
        uptime: Uptime,
        keys: Keys,
        workers: Workers | None = None,
    ) -> None:
        self._library, self._ledgers, self._uptime, self._keys = library, ledgers, uptime, keys
        self.workers = workers or Workers(library)

    def context(
        self, command: Command, ledger: Ledger | None, round: Beacon | None = None
    ) -> Context:
        context = Context(
            command, self._library, self._ledgers, self._keys, self._uptime.downtime, None
        )
        context.workers = self.workers
        if ledger:
            context.write_in(ledger, round)
        return context

    async def repeat(self, command: Command, ledger: Ledger | None) -> Reply | None:
        """The first answer again, if the command has been run before."""
        found = await self._ledgers.answer_to(
            command.id, command.channel, ledger.id if ledger else None
        )
        if not found:
            return None
        if found[0].by != command.user:  # The answer may hold its sender's secrets.
            raise Refusal("id_taken")
        context = self.context(command, ledger)
        context.messages = [m for m in opened(found[1]) if not (m.status_of or m.copy_of)]
        return reply_to(context, entry=found[0])

    async def hear(
        self, command: Command, ledger: Ledger | None, round: Beacon | None = None
    ) -> Reply:
        """With `round`, the command is one that has been waiting for it."""
        try:
            return await self.run(self.context(command, ledger, round))
        except (Refusal, Overrun) as error:
            return self.refuse(command, ledger, error)

    async def run(self, context: Context) -> Reply:
        """Raises what stopped the command, unless a die has been drawn."""
        try:
            await dispatch.run(context, VERB_NAMED)
        except DieNeeded:
            return await self._ask_beacon(context)
        except Exception as error:
            if context.found and context.found.has_rolled:
                return await self._fault(context, error)
            raise
        return await self._commit(context)

    def refuse(self, command: Command, ledger: Ledger | None, refusal: Refusal | Overrun) -> Reply:
        return refused(self.context(command, ledger), refusal)

    async def _ask_beacon(self, context: Context) -> Reply:
        command, writer = context.command, context.writer
        round = dispatch.round_for(command)
        if await self._ledgers.answer_to(beacon_source(round), "", writer.ledger.id):
            return self.refuse(command, None, Refusal("round_taken"))
        writer.enter_ask(round, command)
        context.messages.clear()
        context.announce(REFEREE("answers.asked", round, beacon.round_time(round)))
        return await self._commit(context)

    async def _fault(self, context: Context, error: Exception) -> Reply:
        """A die that was drawn is always shown, or a failure would be a way to roll again."""
        entry = context.writer.enter_fault()
        context.messages.clear()
        if isinstance(error, Overrun):
            context.announce(REFEREE("answers.stopped", entry))
            # The clock or the computer would only meet the same again, so they wait for a person.
            return await self._commit(context, rests=context.command.user == REFEREES_ID)
        context.announce(REFEREE("answers.fault", entry))
        reply = await self._commit(context)
        log.error("Entry %d of %s is a fault", entry.n, context.writer.ledger.id, exc_info=error)
        return reply

    async def _game_nearby(self, command: Command) -> Ledger | None:
        """A running game that the user may think he is rolling for, from a thread or in private."""
        near = await self._ledgers.lately_played_by(command.user) if command.direct else []
        near += filter(
            None, [await self._ledgers.open_in(command.parent)] if command.parent else []
        )
        return next((ledger for ledger in near if ledger.game and ledger.is_open), None)

    async def _commit(self, context: Context, *, rests: bool = False) -> Reply:
        writer = context.found
        if not writer or not writer.pages:
            overflow.fit(context.messages)
            return reply_to(context)
        entries = [page.entry for page in writer.pages]
        if not writer.ledger.game and (game := await self._game_nearby(context.command)):
            context.add_line(REFEREE("notices.own_record", game.channel))
        context.add_receipts(entries)
        overflow.fit(context.messages)
        entry = next(entry for entry in entries if entry.source == writer.source)
        reply = reply_to(context, entry=entry, stored=True)
        for private in (message for message in context.messages if message.user):
            private.ledger = writer.ledger.id
        said = [*context.messages, *status.update(context)]
        await self._ledgers.write(
            writer.ledger,
            writer.pages,
            letters(said, writer.ledger.id, _audience(context)),
            source=writer.source,
            origin=context.command.channel,
            due=None if rests else writer.due,
            players=writer.new_players,
            file=context.move_file,
        )
        return reply


def _audience(context: Context) -> set[str]:
    """It includes whoever sent the command, and whoever has just lost his seat by it."""
    writer = context.writer
    users = followers.audience(writer.ledger.channel, writer.snapshot.match)
    return (users | writer.players_before | {context.command.user}) - {REFEREES_ID}
