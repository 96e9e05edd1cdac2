"""The first word of a command, and the game that it may name before that."""

import re

from msgspec import Struct

from bot.engine.names import fold

LONGEST_COMMAND = 6_000

_CARD_MOVES = ("play", "discard", "shuffle", "reshuffle")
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
