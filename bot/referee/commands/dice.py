"""Dice outside the rules of any game: `roll`."""

from bot.dice import notation
from bot.engine.refusals import NotUnderstood
from bot.referee.hearing import Hearing
from bot.referee.verb import About, Verb
from bot.render.wording import REFEREE


async def roll(hearing: Hearing, text: str) -> None:
    book = hearing.open_book()
    try:
        rolled = notation.roll(text, book.dice)
    except notation.BadNotation as bad:
        raise NotUnderstood(bad.reason, **bad.facts) from bad
    book.enter("roll", {"total": rolled.total})
    hearing.announce(REFEREE("dice.rolled", hearing.command.name, rolled))


VERBS = (Verb("roll", roll, About.OPEN, "dice", True),)
