"""Other ways in which the players of such a game say a command, as in `end turn` for `done`.

Some write in the ledger, so a replay reads these too: a phrase must keep its meaning.
"""

import re

from bot.referee.pipeline.parse import Sentence

_THEN_A_NOTE = r"(?:\s*[.!:,\n–—-]+\s*(?P<rest>.*))?"
_PHRASES = {
    "done": (
        r"(?:end (?:of )?(?:my )?(?:turn|move)|eot|your (?:turn|move|go)|over to you"
        rf"|(?:i am |i['’]?m |all |move )(?:done|finished)|finished){_THEN_A_NOTE}"
    ),
    "pass": r"over (?P<rest>to .+)",
    "turn": r"(?P<rest>next) turn[.!]?",
    "note": r"(?:message|comment|journal(?=\W+\w)|say|upload)\b[:,]?\s*(?P<rest>.*)",
    "log": r"journal|history",
    "file": r"download|latest (?:file|move)",
    "status": (
        r"players|seats|options|turn\??|(?:done|pass)\?+"
        r"|who(?:['’]?s|se) (?:turn|move|go|missing).*"
    ),
    "draw": r"pull\b\s*(?P<rest>.*)",
    "hand": r"(?:show )?my (?:hand|cards)|show hand",
    "card": r"show (?P<rest>.+)",
    "deck": (
        r"(?P<rest>(?:give .+ to|take|return|remove|put|look at|reveal(?= (?:my )?hand))"
        r" (?!(?:back|over|care|me|it|that)\b).+|discards)"
    ),
    "die": r"dice (?P<rest>(?:new|add) .+)",
    "help": r"draw\?",  # It may offer a draw, and must not draw a card.
    "deadline": r"set (?:the |a )?deadline (?:to |of )?(?P<rest>.+)",
}
_PATTERNS = {verb: re.compile(p, re.IGNORECASE | re.DOTALL) for verb, p in _PHRASES.items()}


def read(sentence: Sentence) -> Sentence:
    """The same sentence, unless it is one of these."""
    for verb, pattern in _PATTERNS.items():
        if found := pattern.fullmatch(sentence.whole):
            rest = found.groupdict().get("rest") or ""
            return Sentence(verb, rest, sentence.whole, sentence.game)
    return sentence
