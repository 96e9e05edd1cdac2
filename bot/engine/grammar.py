"""Cuts a message into lines of orders, and parses a line by a game's grammar."""

import re
from functools import cached_property, lru_cache

from lark import Lark, ParseTree, UnexpectedInput
from lark.lexer import PatternStr

from bot.dice.readings import FIRST_READING
from bot.engine.names import Names, fold, nearest
from bot.engine.refusals import NotUnderstood, Refusal

MOST_LINES = 60

_FENCE = re.compile(r"```(?:(?:text|txt|md|markdown|fix|yaml)\n)?")
_BULLET = re.compile(r"^[ \t>]*(?:[-*•–—]|\d{1,2}[.)])?[ \t]+", re.MULTILINE)
_BREAK = re.compile(r"[\n\r\u2028;；]|\.\s|(?:\band )?\bthen\b", re.IGNORECASE)
_REPEATED_VERB = re.compile(r"^/?orders?\b:?", re.IGNORECASE)
_SPELT = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NUMBERS = {word: str(number) for number, word in enumerate(_SPELT, start=1)}
# A run of spaces is tried from its first only, or the time would grow with its square.
_AND = r"(?:,\s*+(?:and\s++)?|(?<!\s)\s++and\s++)"
_ITEM = re.compile(rf"{_AND}(?=\d|(?:{'|'.join(_SPELT)})\b)", re.IGNORECASE)
_VERSUS = re.compile(r"(?=[\w ]++\Z)(?P<ours>[\w ]+?) (?:vs?|versus|against) (?P<theirs>[\w ]+)")


def split_lines(text: str) -> list[str]:
    pieces = _BREAK.split(_BULLET.sub("", _FENCE.sub("\n", text)))
    lines = [_REPEATED_VERB.sub("", piece.strip(" \t`,")).strip() for piece in pieces]
    lines = [line for line in lines if fold(line)]
    if len(lines) > MOST_LINES:
        raise Refusal("too_many_lines", most=MOST_LINES)
    return lines


def opponents(line: str) -> tuple[str, str] | None:
    """The two names in a line such as `Hannibal vs Capua`."""
    found = _VERSUS.fullmatch(fold(line))
    return (found["ours"], found["theirs"]) if found else None


class Grammar:
    """A lark grammar over folded text. Its keywords are reserved, so a name can be many `WORD`s."""

    def __init__(
        self, file: str, beside: str, listing: tuple[str, ...] = (), added: str = ""
    ) -> None:
        """One of the verbs in `listing` may serve a list: `raise 2 at Gades and 3 at Utica`.

        `added` has the keywords that the first reading lacked, with spaces between.
        """
        self._file, self._beside, self._listing = file, beside, listing
        self._added, self._released = frozenset(added.split()), frozenset[str]()
        self._without = lru_cache(maxsize=16)(self._release)
        # A line is read when it is sent and again when it runs. Nothing may change a tree.
        self.parse = lru_cache(maxsize=512)(self._parse)

    def for_names(self, reading: int, *names: Names) -> "Grammar":
        """The grammar in which no added keyword hides a name.

        A scenario file may be older than the keyword, with a troop code `GO`. And in the first
        reading any of them could stand for a name that begins so.
        """
        hiding = self._added
        if reading > FIRST_READING:
            hiding = frozenset(word for each in names for word in self._added & each.words)
        return self._without(hiding) if hiding else self

    @cached_property
    def openers(self) -> list[str]:
        """The keywords with which an order can begin."""
        first = self._lark.parse_interactive("").choices()  # type: ignore[no-untyped-call]
        patterns = [terminal.pattern for terminal in self._lark.terminals if terminal.name in first]
        return sorted({p.value for p in patterns if isinstance(p, PatternStr)} - self._released)

    def clauses(self, line: str) -> list[str]:
        """A line, cut at each comma or `and` before which an order could end and another begin."""
        verb = rf"(?:{'|'.join(self.openers)})(?:e?s)?\b"
        joint = rf"{_AND}(?={verb})|,\s*+(?=\w++\s++(?:{verb}|to\b))"
        clauses = re.split(joint, line, flags=re.IGNORECASE)
        return [item for clause in clauses for item in self._items(clause)]

    def puzzle(self, line: str) -> NotUnderstood:
        """The refusal of a line that is no order, with the verb that it was probably meant for."""
        words = fold(line).split(" ")
        said = next((word for word in words[:2] if word in self.openers), None)
        verb = said or nearest(words[0], self.openers)
        return NotUnderstood("not_an_order", verb=verb, misspelt=not said)

    def _items(self, clause: str) -> list[str]:
        verb = fold(clause).partition(" ")[0]
        first, *rest = _ITEM.split(clause) if verb in self._listing else [clause]
        return [first, *(f"{verb} {item}" for item in rest)]

    def _release(self, keywords: frozenset[str]) -> "Grammar":
        grammar = type(self)(self._file, self._beside, self._listing)
        grammar._released, grammar._lark = keywords, self._lark
        return grammar

    @cached_property
    def _lark(self) -> Lark:
        return Lark.open(self._file, rel_to=self._beside, parser="lalr", lexer="basic")

    def _parse(self, line: str) -> ParseTree:
        words = (_NUMBERS.get(word, word) for word in fold(line).split(" "))
        parser = self._lark.parse_interactive(" ".join(words))
        try:
            for token in parser.iter_parse():
                if token in self._released:
                    token.type = "WORD"
            tree: ParseTree = parser.feed_eof()  # type: ignore[no-untyped-call]
        except UnexpectedInput as error:
            raise self.puzzle(line) from error
        return tree
