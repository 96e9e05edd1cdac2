"""Dice outside the rules of any game: `roll`."""

import re

import msgspec

from bot.dice import notation
from bot.engine.refusals import Refusal
from bot.referee import results
from bot.referee.commands import named_dice, secret_rolls
from bot.referee.commands.resolve import roll_on_table
from bot.referee.pipeline.context import Context
from bot.referee.pipeline.verb import About, Verb

_SECRETLY = re.compile(
    r"^(?:in secret|secret(?:ly)?|hidden|private(?:ly)?)\b[:,]?"
    r"|[ ,]\(?(?:in secret|in private|secretly|privately)\)?\.?$",
    re.IGNORECASE,
)
_SHOW = re.compile(r"(?:show|reveal)\b", re.IGNORECASE)
_SPEAKS_OF_SECRECY = re.compile(r"\b(?:secret|hidden|private)(?:ly)?\b", re.IGNORECASE)


async def roll(context: Context, text: str) -> None:
    if not context.is_first_reading and await _is_secret(context, text):
        return
    if await roll_on_table(context, text) or named_dice.roll(context, text):
        return
    writer = context.open_writer()
    rolls = notation.roll(text, writer.dice, context.reading)
    writer.enter("roll", msgspec.convert(rolls.result | {"name": context.author}, results.Rolled))
    context.announce(context.words("dice.rolled", context.command.name, rolls))


async def _is_secret(context: Context, text: str) -> bool:
    """If it is, this makes or shows it. Nothing after `#` counts."""
    words, mark, label = text.partition("#")
    if found := _SHOW.match(text):
        await secret_rolls.show(context, text[found.end() :])
    elif _SECRETLY.search(words.rstrip()):
        dice = _SECRETLY.sub("", words.rstrip()).strip()
        await secret_rolls.roll(context, f"{dice} {mark}{label}")
    elif context.command.private and (found := _SPEAKS_OF_SECRECY.search(words)):
        raise Refusal("secret_or_label", before=words[: found.start()], after=text[found.start() :])
    else:
        return False
    return True


VERBS = (
    Verb("roll", roll, About.OPEN, argument="dice", required=True, aliases=("r",)),
    *secret_rolls.VERBS,
    *named_dice.VERBS,
)
