"""Every command that the referee knows. Front ends build their menus from this list."""

from bot.referee.commands import (
    advice,
    agree,
    audit,
    away,
    board,
    closing,
    deadlines,
    decks,
    dice,
    export,
    log,
    look,
    manual,
    orders,
    seals,
    seats,
    start,
    stats,
    tables,
    turns,
)
from bot.referee.messages import LARGEST_ATTACHMENT
from bot.referee.pipeline import parse
from bot.referee.pipeline.verb import by_spelling

_GROUPS = (
    *(start, orders, turns, advice, board, look, log, manual),
    *(away, deadlines, seats, agree),
    *(dice, tables, decks, seals),
    *(audit, stats, export, closing),
)
VERBS = tuple(verb for group in _GROUPS for verb in group.VERBS)
VERB_NAMED = by_spelling(VERBS)


def largest_file(command: str) -> int:
    """In bytes. Of a larger one, a front end need pass on only one byte more."""
    verb = VERB_NAMED.get(parse.read(command).verb)
    return verb.largest_file if verb else LARGEST_ATTACHMENT
