"""Hears one command on a ledger that is held, and commits all that it did in one transaction."""

import logging

from bot.dice import beacon
from bot.dice.ledger import REFEREE as REFEREES_ID
from bot.dice.ledger import Beacon, Entry
from bot.dice.rolls import DieNeeded
from bot.engine.names import nearest
from bot.engine.refusals import NotUnderstood, Refusal
from bot.referee import language
from bot.referee.book import Book, Keys, beacon_source
from bot.referee.commands import deadlines, play
from bot.referee.hearing import Hearing
from bot.referee.library import Library
from bot.referee.mail import letter, opened
from bot.referee.messages import Command, Reply, Waiting
from bot.referee.rulings import refuse
from bot.referee.verbs import VERB_NAMED
from bot.render.wording import REFEREE
from bot.store.ledgers import Ledger, Ledgers
from bot.store.uptime import Uptime

log = logging.getLogger(__name__)


class Proceedings:
    def __init__(self, library: Library, ledgers: Ledgers, uptime: Uptime, keys: Keys) -> None:
        self._library, self._ledgers, self._uptime, self._keys = library, ledgers, uptime, keys

    def hearing(
        self, command: Command, ledger: Ledger | None, round: Beacon | None = None
    ) -> Hearing:
        book = Book(ledger, command, self._keys, round) if ledger else None
        return Hearing(
            command, self._library, self._ledgers, self._keys, self._uptime.downtime, book
        )

    async def repeat(self, command: Command, ledger: Ledger | None) -> Reply | None:
        """The first answer again, if the command has been heard before."""
        found = await self._ledgers.answer_to(
            command.id, command.channel, ledger.id if ledger else None
        )
        if not found:
            return None
        hearing = self.hearing(command, ledger)
        hearing.messages = opened(found[1])
        return _reply(hearing, entry=found[0])

    async def hear(
        self, command: Command, ledger: Ledger | None, round: Beacon | None = None
    ) -> Reply:
        """With `round`, the command is one that has been waiting for it."""
        hearing = self.hearing(command, ledger, round)
        try:
            await _run(hearing)
        except DieNeeded:
            return await self._ask_beacon(hearing)
        except Exception as error:
            if hearing.found and hearing.found.has_rolled:
                return await self._fault(hearing, error)
            if isinstance(error, Refusal):
                return self.refuse(command, ledger, error)
            raise
        return await self._commit(hearing)

    def refuse(self, command: Command, ledger: Ledger | None, refusal: Refusal) -> Reply:
        hearing = self.hearing(command, ledger)
        refuse(hearing, refusal)
        return _reply(hearing, refused=True)

    async def _ask_beacon(self, hearing: Hearing) -> Reply:
        command, book = hearing.command, hearing.book
        round = beacon.first_round_after(int(command.at.timestamp()) + beacon.NOTICE)
        if await self._ledgers.answer_to(beacon_source(round), "", book.ledger.id):
            return self.refuse(command, None, Refusal("round_taken"))
        book.enter_ask(round, command)
        hearing.messages.clear()
        hearing.announce(REFEREE("rulings.asked", round, beacon.round_time(round)))
        return await self._commit(hearing)

    async def _fault(self, hearing: Hearing, error: Exception) -> Reply:
        """A die that was drawn is always shown, or a failure would be a way to roll again."""
        entry = hearing.book.enter_fault()
        hearing.messages.clear()
        hearing.announce(REFEREE("rulings.fault", entry))
        reply = await self._commit(hearing)
        log.error("Entry %d of %s is a fault", entry.n, hearing.book.ledger.id, exc_info=error)
        return reply

    async def _commit(self, hearing: Hearing) -> Reply:
        book = hearing.found
        if not book or not book.pages:
            return _reply(hearing)
        entries = [page.entry for page in book.pages]
        hearing.add_receipts(entries)
        entry = next(entry for entry in entries if entry.source == book.source)
        reply = _reply(hearing, entry=entry, stored=True)
        await self._ledgers.write(
            book.ledger,
            book.pages,
            [letter(message) for message in hearing.messages],
            source=book.source,
            origin=hearing.command.channel,
            due=book.due,
            players=book.new_players,
        )
        return reply


async def _run(hearing: Hearing) -> None:
    command = hearing.command
    if command.user == REFEREES_ID and not command.text:
        await deadlines.ring(hearing)
        return
    if command.question is not None and command.question != hearing.match.asked:
        raise Refusal("stale_button")
    sentence = language.read(command.text)
    verb, rest = VERB_NAMED.get(sentence.verb), sentence.rest
    if not verb and play.reads_as_order(hearing, sentence.whole):
        verb, rest = VERB_NAMED["order"], sentence.whole
    if not verb:
        raise NotUnderstood("unknown_command", nearest=nearest(sentence.verb, VERB_NAMED))
    asks = verb.final and "?" in command.text
    if asks or (rest and not verb.argument) or (verb.required and not rest):
        raise NotUnderstood("wrong_form", page=verb.page)
    await verb.run(hearing, rest)


def _reply(
    hearing: Hearing, *, entry: Entry | None = None, stored: bool = False, refused: bool = False
) -> Reply:
    # While a roll waits for the beacon, no order can be given.
    prompts = [] if hearing.found and hearing.found.desk.asking else hearing.prompts
    return Reply(
        ok=not refused and not (entry and entry.kind == "fault"),
        messages=hearing.messages,
        stored=stored,
        ledger=hearing.found.ledger.id if hearing.found else None,
        entry=entry,
        waiting=[Waiting(hearing.match.players[p.side], p.side, p.options) for p in prompts],
        winner=hearing.match.winner if hearing.has_game else None,
    )
