"""The first word of a command, and the game that it may name before that."""

import re

from msgspec import Struct

from bot.engine.names import fold
from bot.engine.refusals import Refusal

LONGEST_COMMAND = 6_000
LONGEST_NUMBER = 1_000
"""Digits. Python refuses to read a number of more than 4,300."""

_CARD_MOVES = ("play", "discard", "shuffle", "reshuffle", "deal", "steal", "peek")
"""These need no `deck` before them."""
_COMMAND = re.compile(
    r"""
    # A fence is taken whole only if it names a language. Were a bare one matched in both ways,
    # each would double the time to fail.
    (?:```_*+\w++\n|[\W_])*?
    (?:game\s+(?P<game>[0-9a-f]{4,})\b[\s:,]*/?)?
    (?P<all>(?P<verb>[^\W\d_]+)[:,*_]*(?:[.!?]+\s*$)?(?P<rest>.*))
    """,
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)


class Sentence(Struct, frozen=True):
    verb: str
    rest: str
    whole: str
    """The verb and the rest, for orders that are sent with no verb."""
    game: str | None = None


def check_size(text: str) -> None:
    """For commands as they arrive. A replay takes whatever its ledger once accepted."""
    # Folding spells a ligature out: one character can become eighteen.
    if len(text) > LONGEST_COMMAND or len(fold(text)) > 3 * LONGEST_COMMAND:
        raise Refusal("too_long", most=LONGEST_COMMAND)
    if has_long_number(text):
        raise Refusal("number_too_long", most=LONGEST_NUMBER)


def has_long_number(text: str) -> bool:
    return any(len(digits) > LONGEST_NUMBER for digits in re.findall(r"\d+", fold(text)))


def read(text: str) -> Sentence:
    """An empty command asks for help."""
    text = text.strip()
    if text.startswith("`"):
        text = text.rstrip("`")
    if not (match := _COMMAND.match(text)):
        return Sentence("" if fold(text) else "help", "", text)
    game = match["game"] and match["game"].lower()
    if fold(match["verb"]) in _CARD_MOVES:
        return Sentence("deck", match["all"], match["all"], game)
    return Sentence(fold(match["verb"]), match["rest"].strip(), match["all"], game)
