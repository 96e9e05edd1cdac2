"""Dice outside the rules of any game: `roll`."""

from bot.dice import notation
from bot.dice.ledger import Entry, as_json
from bot.referee.pipeline.context import Context
from bot.referee.pipeline.verb import About, Verb
from bot.referee.state.match import LONGEST_NAME
from bot.render.wording import REFEREE


async def roll(context: Context, text: str) -> None:
    rolls = notation.roll(text, context.open_writer().dice)
    enter(context, "roll", rolls.result)
    context.announce(REFEREE("dice.rolled", context.command.name, rolls))


def enter(context: Context, kind: str, result: object) -> Entry:
    """With its author's nickname, since he may hold no seat that names him."""
    return context.writer.enter(
        kind, as_json(result) | {"name": context.command.name[:LONGEST_NAME]}
    )


VERBS = (Verb("roll", roll, About.OPEN, "dice", True, aliases=("r",)),)
