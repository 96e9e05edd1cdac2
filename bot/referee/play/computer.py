"""The computer in a seat. It is given the position and the question, and no secret."""

import logging
from contextlib import suppress
from random import Random

from bot.dice.budget import budget
from bot.dice.rolls import DieNeeded
from bot.engine.players import Advice, Level
from bot.engine.runner import Runner
from bot.referee.library import Edition
from bot.referee.state.match import Match, Offer, Peace

log = logging.getLogger(__name__)

THOUGHT = 20
"""It may try as much as this many commands could do."""


def command(edition: Edition, match: Match, rng: Random) -> str:
    """What it has to say, in the words that a player would use."""
    if offer := match.offer_to_computer:
        return "accept" if _suits(edition, match, offer) else "decline"
    side = next(side for side in match.to_play if side in match.computer_sides)
    state, level = bytes(match.course.state), match.taken_seats[side].level
    return f"order {advise(edition, state, side, rng, level).text}"


def advise(edition: Edition, state: bytes, side: str, rng: Random, level: Level = "easy") -> Advice:
    """A mistake of the computer's must not stop a game, so it falls back on the default."""
    game, war = edition.game, edition.load(state)
    try:
        with budget(THOUGHT):
            advice = game.consult(war, side, rng, game.computer(level))
        with budget(), suppress(DieNeeded):
            Runner(game, game.copy(war)).submit(side, advice.text)
    except Exception:
        log.exception("The computer failed in %s %s", game.name, edition.scenario)
        return Advice([next(q for q in war.questions if q.side == side).default(war)])
    return advice


def _suits(edition: Edition, match: Match, offer: Offer) -> bool:
    """It lets a learner correct and rewind at will, but makes no peace that costs it a win."""
    if not isinstance(offer.terms, Peace):
        return True
    war = edition.load(match.course.state)
    edition.game.make_peace(war, drawn=False)
    ahead = war.winner == edition.game.enemy(offer.side)
    return not ahead if offer.terms.drawn else ahead
