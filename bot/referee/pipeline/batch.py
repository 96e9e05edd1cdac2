"""Several commands in one text: where each begins and ends, and whether any is sure to fail.

Each is a transaction of its own, since a die that has been rolled must never be taken back. So
they are checked before the first is run, as far as that can be done without telling a secret.
"""

import re
import secrets
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace as with_fields
from functools import cache, partial

from msgspec import Struct
from msgspec.structs import replace

from bot.dice.budget import Overrun, budget
from bot.dice.rolls import DieNeeded
from bot.engine.lines import read
from bot.engine.names import Names, fold, nearest
from bot.engine.refusals import NotUnderstood, Refusal
from bot.referee.messages import Reply
from bot.referee.pipeline import apart, dispatch, parse, permissions, replies
from bot.referee.pipeline.context import Context
from bot.referee.pipeline.verbs import VERB_NAMED

MOST_COMMANDS = 40
MOVES = ("order", "done", "pass")
"""These answer the game's question."""

_LOOKS = {
    *(verb for verb, link in permissions.ON_THE_BOARD.items() if link == "onlooker"),
    *("games", "mygames", "preview", "hint", "pad", "odds", "hand", "card", "board"),
    *("verify", "stats", "export"),
}
_HARMLESS = {"roll", "resolve", "note", "turn"}
"""These touch no secret, and change nothing that a later command depends on."""
_WITH_A_NOTE = {"note", "done", "pass", "turn"}
_WITH_A_PARAGRAPH = {"seal", "later", "preview"}
_ADDS = re.compile(r"(?:new|add)\b", re.IGNORECASE)
_BULLET = re.compile(r"\s*(?:(?:[-*•·–—]|\d{1,2}[.)])\s+)?")


class Step(Struct, frozen=True):
    verb: str
    """Empty if the text is no command."""
    text: str

    @property
    def only_looks(self) -> bool:
        return self.verb in _LOOKS

    @property
    def adds(self) -> bool:
        """Whether it defines a table, deck or die, in the lines that follow or in a file."""
        is_tabletop = self.verb in ("table", "deck", "die")
        return is_tabletop and bool(_ADDS.match(parse.read(self.text).rest))


class Batch:
    def __init__(self, context: Context, own_verb: Callable[[str], str | None]) -> None:
        """`own_verb` knows the commands that the front end carries out by itself."""
        self._context, self._own_verb, self._game_words = context, own_verb, Names({})
        if context.has_rules and context.writer.ledger.is_open:
            game, war = context.edition.game, context.edition.load(context.match.course.state)
            self._game_words = Names.of([*game.grammar.openers, *game.vocabulary(war)])
        self.verb_of = cache(self._verb_of)

    def steps(self, paragraphs: Iterable[list[str]]) -> list[Step]:
        """Orders that follow one another are one command, and so are played whole or not at all."""
        steps: list[Step] = []
        for paragraph in paragraphs:
            for i, line in enumerate(paragraph):
                verb, last = self.verb_of(line), steps[-1] if steps else Step("", "")
                if (last.verb == "order" and verb in ("order", "")) or (i and _takes(last, verb)):
                    steps[-1] = Step(last.verb, f"{last.text}\n{line}")
                else:
                    steps.append(Step(verb, _unbulleted(line)))
        return steps

    async def first_mistake(self, steps: list[Step]) -> tuple[Step, Reply] | None:
        """A step that would be refused, and the refusal. The steps have no effect."""
        is_as_now = True
        for i, step in enumerate(steps):
            command = replace(self._context.command, text=step.text)
            context = with_fields(self._context, command=command, messages=[])
            try:
                await _check(context, step, is_as_now=is_as_now, is_first=i == 0)
            except Refusal as refusal:
                return step, await apart.run(partial(replies.refused_apart, refusal), context)
            is_as_now = is_as_now and (step.only_looks or step.verb in _HARMLESS)
        return None

    def _verb_of(self, line: str) -> str:
        """Empty unless the line begins like a command or an order."""
        line = _unbulleted(line)[: parse.LONGEST_COMMAND]
        if not fold(line):
            return ""
        if own := self._own_verb(line):
            return own
        command = replace(self._context.command, text=line)
        sentence = dispatch.sentence_of(with_fields(self._context, command=command))
        verb, first = VERB_NAMED.get(sentence.verb), fold(sentence.whole).partition(" ")[0]
        if (not verb or verb.yields_to_orders) and self._game_words.exactly(first.rstrip(":,")):
            return "order"
        return verb.name if verb else ""


def _unbulleted(line: str) -> str:
    return _BULLET.sub("", line, count=1)


def _takes(step: Step, verb: str) -> bool:
    """Whether the next line of a step's paragraph belongs to it."""
    return step.verb in _WITH_A_PARAGRAPH or step.adds or (step.verb in _WITH_A_NOTE and not verb)


async def _check(context: Context, step: Step, *, is_as_now: bool, is_first: bool) -> None:
    """Once an earlier step may have changed the game, only this one's wording can be judged."""
    parse.check_size(step.text)
    sentence = dispatch.sentence_of(context)
    if not step.verb:
        raise NotUnderstood("unknown_command", nearest=nearest(sentence.verb, VERB_NAMED))
    if step.verb == "order":
        if context.is_playing and context.has_rules and (is_as_now or _is_asked(context)):
            edition, side = context.edition, context.side_to_play()
            with budget():
                read(edition.game, edition.load(context.match.course.state), side, sentence.whole)
    elif verb := VERB_NAMED.get(step.verb):
        dispatch.check_form(verb, sentence.rest, step.text)
        if is_as_now and not is_first and context.found and step.verb in (*_HARMLESS, *MOVES):
            await _rehearse(context)


def _is_asked(context: Context) -> bool:
    return bool(set(context.match.sides_of(context.command.user)) & set(context.match.to_play))


async def _rehearse(context: Context) -> None:
    """On a copy of the ledger, with dice that are never shown and are not its own."""
    context.keys = secrets.token_bytes
    ledger = context.writer.ledger
    context.write_in(replace(ledger, next_key=ledger.next_key and secrets.token_bytes(32)))
    try:
        with suppress(DieNeeded, Overrun):
            await dispatch.run(context, VERB_NAMED)
    finally:
        context.write_in(ledger)
