"""Every command that the referee knows. Front ends build their menus from this list."""

from bot.referee.commands import agree, audit, dice, look, manual, play, start

VERBS = tuple(
    verb for group in (start, play, look, manual, agree, dice, audit) for verb in group.VERBS
)
VERB_NAMED = {spelling: verb for verb in VERBS for spelling in (verb.name, *verb.aliases)}
