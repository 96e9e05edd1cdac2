"""Every command that the referee knows. Front ends build their menus from this list."""

from bot.referee.commands import (
    agree,
    audit,
    away,
    deadlines,
    dice,
    look,
    manual,
    play,
    seats,
    start,
)

VERBS = tuple(
    verb
    for group in (start, play, look, manual, away, deadlines, seats, agree, dice, audit)
    for verb in group.VERBS
)
VERB_NAMED = {spelling: verb for verb in VERBS for spelling in (verb.name, *verb.aliases)}
