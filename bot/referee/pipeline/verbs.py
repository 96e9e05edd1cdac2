"""Every command that the referee knows. Front ends build their menus from this list."""

from bot.referee.anygame import phrases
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
    invite,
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
from bot.referee.pipeline.verb import Verb, by_spelling

_GROUPS = (
    *(start, invite, orders, turns, advice, board, look, log, manual),
    *(away, deadlines, seats, agree),
    *(dice, tables, decks, seals),
    *(audit, stats, export, closing),
)
VERBS = tuple(verb for group in _GROUPS for verb in group.VERBS)
VERB_NAMED = by_spelling(VERBS)


def file_taker(command: str) -> Verb | None:
    """The verb that would use a file sent with this command, in any kind of game."""
    verb = VERB_NAMED.get(phrases.read(parse.read(command)).verb)
    return verb if verb and verb.takes_file else None


def largest_file(command: str) -> int:
    """In bytes. Of a larger one, a front end need pass on only one byte more."""
    return verb.largest_file if (verb := file_taker(command)) else LARGEST_ATTACHMENT
