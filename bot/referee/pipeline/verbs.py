"""Every command that the referee knows. Front ends build their menus from this list."""

from bot.referee.commands import (
    advice,
    agree,
    audit,
    away,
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
)

_GROUPS = (
    *(start, orders, advice, look, log, manual),
    *(away, deadlines, seats, agree),
    *(dice, tables, decks, seals),
    *(audit, stats, export),
)
VERBS = tuple(verb for group in _GROUPS for verb in group.VERBS)
VERB_NAMED = {spelling: verb for verb in VERBS for spelling in (verb.name, *verb.aliases)}
