"""Hears a command, commits all that it did in one transaction, and replies."""

import logging
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime
from functools import cache
from pathlib import Path

from rapidfuzz import fuzz, process

from bot.dice.ledger import REFEREE as REFEREES_ID
from bot.dice.ledger import Entry
from bot.engine.names import fold, nearest
from bot.engine.refusals import NotUnderstood, Refusal
from bot.games import GAMES
from bot.referee import language
from bot.referee.book import Book, Keys
from bot.referee.commands import play
from bot.referee.docket import Docket
from bot.referee.hearing import Hearing
from bot.referee.library import Library
from bot.referee.mail import Mail, letter, opened
from bot.referee.messages import LARGEST_ATTACHMENT, Command, Reply, Waiting
from bot.referee.rulings import refuse
from bot.referee.verb import About
from bot.referee.verbs import VERB_NAMED
from bot.render.wording import REFEREE
from bot.store.database import Database, open_database
from bot.store.ledgers import Ledger, Ledgers
from bot.store.outbox import Outbox
from bot.store.uptime import Uptime

log = logging.getLogger(__name__)

_LIKE_ENOUGH = 70


def secret_key() -> bytes:
    return secrets.token_bytes(32)


@cache
def shipped_library() -> Library:
    return Library(GAMES)


@asynccontextmanager
async def open_referee(path: Path | None, keys: Keys = secret_key) -> AsyncIterator["Referee"]:
    """A referee on the database at `path` or, with none, in memory."""
    async with open_database(path) as database:
        yield Referee(database, await Uptime.load(database), shipped_library(), keys)


class Referee:
    def __init__(self, database: Database, uptime: Uptime, library: Library, keys: Keys) -> None:
        self.library, self._uptime, self._keys = library, uptime, keys
        self._ledgers = Ledgers(database)
        self._docket = Docket(self._ledgers)
        self.mail = Mail(Outbox(database), self._ledgers, library)

    async def handle(self, command: Command) -> Reply:
        """Never raises: a failure of the referee's own is logged, and answered with an apology."""
        try:
            _admit(command)
            sentence = language.read(command.text)
            verb = VERB_NAMED.get(sentence.verb)
            about = verb.about if verb else About.GAME
            async with self._docket.hold(command, about, sentence.game) as ledger:
                return await self._hear(command, sentence, ledger)
        except Refusal as refusal:
            return self._refuse(command, None, refusal)
        except Exception:
            log.exception("Command %s in channel %s failed", command.id, command.channel)
            return self._refuse(command, None, Refusal("our_fault"))

    async def tick(self, now: datetime) -> datetime | None:
        """Do what has fallen due, leaving its messages in the outbox. Gives when to call again."""
        return None

    async def suggest(self, command: Command) -> list[str]:
        """Whole arguments for a command that is still being typed, the likeliest first."""
        sentence = language.read(command.text)
        verb = VERB_NAMED.get(sentence.verb)
        if not verb or not verb.offers:
            return []
        try:
            ledger = await self._docket.find(command, verb.about, sentence.game)
            offered = list(
                dict.fromkeys(verb.offers(self._hearing(command, ledger), sentence.rest))
            )
        except Refusal:
            return []
        typed = fold(sentence.rest)
        begun = [offer for offer in offered if fold(offer).startswith(typed)]
        alike = process.extract(
            typed,
            offered,
            scorer=fuzz.partial_ratio,
            processor=fold,
            score_cutoff=_LIKE_ENOUGH,
            limit=None,
        )
        return begun or [offer for offer, _, _ in alike]

    async def _hear(
        self, command: Command, sentence: language.Sentence, ledger: Ledger | None
    ) -> Reply:
        hearing = self._hearing(command, ledger)
        repeated = await self._ledgers.answer_to(
            command.id, command.channel, ledger.id if ledger else None
        )
        if repeated:
            entry, answer = repeated
            hearing.messages = opened(answer)
            return _reply(hearing, entry=entry)
        try:
            await _run(hearing, sentence)
        except Exception as error:
            if hearing.found and hearing.found.has_rolled:
                return await self._fault(hearing, error)
            if isinstance(error, Refusal):
                return self._refuse(command, ledger, error)
            raise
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
        book, command = hearing.found, hearing.command
        if not book or not book.pages:
            return _reply(hearing)
        entries = [page.entry for page in book.pages]
        hearing.add_receipts(entries)
        entry = next(entry for entry in entries if entry.source == command.id)
        reply = _reply(hearing, entry=entry, stored=True)
        await self._ledgers.write(
            book.ledger,
            book.pages,
            [letter(message) for message in hearing.messages],
            source=command.id,
            origin=command.channel,
            due=book.due,
            players=book.new_players,
        )
        return reply

    def _refuse(self, command: Command, ledger: Ledger | None, refusal: Refusal) -> Reply:
        hearing = self._hearing(command, ledger)
        refuse(hearing, refusal)
        return _reply(hearing, refused=True)

    def _hearing(self, command: Command, ledger: Ledger | None) -> Hearing:
        book = Book(ledger, command, self._keys) if ledger else None
        return Hearing(
            command, self.library, self._ledgers, self._keys, self._uptime.downtime, book
        )


def _admit(command: Command) -> None:
    if len(command.text) > language.LONGEST_COMMAND:
        raise Refusal("too_long", most=language.LONGEST_COMMAND)
    if command.attachment and len(command.attachment.content) > LARGEST_ATTACHMENT:
        raise Refusal("file_too_large", most=LARGEST_ATTACHMENT)
    if command.user == REFEREES_ID:
        raise Refusal("reserved_name")


async def _run(hearing: Hearing, sentence: language.Sentence) -> None:
    question = hearing.command.question
    if question is not None and question != hearing.match.asked:
        raise Refusal("stale_button")
    verb, rest = VERB_NAMED.get(sentence.verb), sentence.rest
    if not verb and play.reads_as_order(hearing, sentence.whole):
        verb, rest = VERB_NAMED["order"], sentence.whole
    if not verb:
        raise NotUnderstood("unknown_command", nearest=nearest(sentence.verb, VERB_NAMED))
    if (rest and not verb.argument) or (verb.required and not rest):
        raise NotUnderstood("wrong_form", page=verb.page)
    await verb.run(hearing, rest)


def _reply(
    hearing: Hearing, *, entry: Entry | None = None, stored: bool = False, refused: bool = False
) -> Reply:
    return Reply(
        ok=not refused and not (entry and entry.kind == "fault"),
        messages=hearing.messages,
        stored=stored,
        entry=entry,
        waiting=[
            Waiting(hearing.match.players[p.side], p.side, p.options) for p in hearing.prompts
        ],
        winner=hearing.match.winner if hearing.has_game else None,
    )
