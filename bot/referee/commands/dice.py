"""Dice outside the rules of any game: `roll`."""

import msgspec

from bot.dice import notation
from bot.referee import results
from bot.referee.commands.resolve import roll_on_table
from bot.referee.pipeline.context import Context
from bot.referee.pipeline.verb import About, Verb


async def roll(context: Context, text: str) -> None:
    if await roll_on_table(context, text):
        return
    writer = context.open_writer()
    rolls = notation.roll(text, writer.dice, context.reading)
    writer.enter("roll", msgspec.convert(rolls.result | {"name": context.author}, results.Rolled))
    context.announce(context.words("dice.rolled", context.command.name, rolls))


VERBS = (Verb("roll", roll, About.OPEN, argument="dice", required=True, aliases=("r",)),)
