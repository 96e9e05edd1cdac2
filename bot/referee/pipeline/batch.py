"""Several commands in one text: where each begins and ends."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace as with_fields
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.names import Names, fold
from bot.referee.pipeline import dispatch, parse, permissions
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

    @property
    def takes_its_paragraph(self) -> bool:
        return self.verb in _WITH_A_PARAGRAPH or self.adds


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
    return step.takes_its_paragraph or (step.verb in _WITH_A_NOTE and not verb)
