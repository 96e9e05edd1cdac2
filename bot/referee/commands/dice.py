"""Dice outside the rules of any game: `roll`."""

from bot.dice import notation
from bot.dice.ledger import Entry, as_json
from bot.referee.hearing import Hearing
from bot.referee.match import LONGEST_NAME
from bot.referee.verb import About, Verb
from bot.render.wording import REFEREE


async def roll(hearing: Hearing, text: str) -> None:
    rolls = notation.roll(text, hearing.open_book().dice)
    enter(hearing, "roll", rolls.result)
    hearing.announce(REFEREE("dice.rolled", hearing.command.name, rolls))


def enter(hearing: Hearing, kind: str, result: object) -> Entry:
    """With its author's nickname, since he may hold no seat that names him."""
    return hearing.book.enter(kind, as_json(result) | {"name": hearing.command.name[:LONGEST_NAME]})


VERBS = (Verb("roll", roll, About.OPEN, "dice", True, aliases=("r",)),)
