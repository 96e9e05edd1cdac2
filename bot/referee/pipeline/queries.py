"""Reads a question about a game, such as `how do I win?`, as the command that answers it.

None of these commands writes in a ledger, so a question that is misread does no harm.
"""

import re

from bot.engine.names import Names, fold
from bot.referee.pipeline import parse
from bot.referee.pipeline.context import Context
from bot.referee.pipeline.parse import Sentence

LONGEST = 200

_QUESTIONS = {
    "status": (
        r"how (?:do|can|does) \w+ win(?: .*)?|how to win|who(?: is| s|s) (?:winning|ahead|to play)"
        r"|what(?: has| just)? happened(?: .*)?|what did i miss"
        r"|who(?:se| s) (?:turn|move)(?: is it)?"
        r"|what(?: is| s|s) (?:the score|going on|happening|new)|score|is it my (?:turn|move)"
    ),
    "options": r"what (?:can|could|may|do|should) (?:i|we|(?P<rest>.+)) do(?: now| next)?|what now",
    "show": (
        r"(?:(?:what|who|where)(?: is| are| s|s)|tell me about|describe)"
        r" (?:the |an? )?(?P<rest>.+)"
    ),
    "rules": r"how (?:do i|can i|to|does|do) (?P<rest>.+?)(?: works?)?",
}
_WITHOUT_RULES = {"status": "status", "options": "status", "show": "card", "rules": "help"}
_ODDS = re.compile(
    r"odds (?:for |of )?(?P<ours>.+?) (?:vs?|versus|against) (?P<theirs>.+)", re.DOTALL
)


def read(context: Context, command: str) -> Sentence | None:
    """None for anything that is not such a question."""
    if not context.has_game or len(command) > LONGEST:
        return None
    sentence = parse.read(command)
    text = fold(sentence.whole)
    if (
        context.has_rules
        and (found := _ODDS.fullmatch(text))
        and _names_a_piece(context, found["ours"])
    ):
        return Sentence("preview", f"{found['ours']} vs {found['theirs']}", sentence.whole)
    for verb, pattern in _QUESTIONS.items():
        if found := re.fullmatch(pattern, text):
            rest = found.groupdict().get("rest") or ""
            if context.is_other_game:
                verb, rest = _WITHOUT_RULES[verb], rest if verb == "show" else ""
            return Sentence(verb, rest, sentence.whole)
    return None


def _names_a_piece(context: Context, words: str) -> bool:
    """Otherwise `odds` is a look-up in a table, as in `odds crt 12 vs 5`."""
    edition, (first, *rest) = context.edition, words.replace(",", " ").split() or [""]
    names = Names.of(edition.game.vocabulary(edition.load(context.match.course.state)))
    return bool(names.exactly(first)) and not any(word.isdecimal() for word in rest)
