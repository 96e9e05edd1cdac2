"""Ending a game early: `resign`, and `offer` with its answers."""

from bot.engine.names import Names, find, fold
from bot.engine.refusals import Refusal
from bot.referee import moves
from bot.referee.hearing import Hearing
from bot.referee.match import Offer
from bot.referee.verb import About, Verb

TERMS = ("draw", "peace")


async def resign(hearing: Hearing, _: str) -> None:
    side = hearing.acting_side()
    runner = moves.take_up(hearing)
    hearing.edition.game.resign(runner.war, side)
    await moves.enter_and_tell(hearing, "resign", runner, before="", side=side)


async def offer(hearing: Hearing, text: str) -> None:
    side, match = hearing.acting_side(), hearing.match
    terms = find(fold(text).removeprefix("a "), "offer", Names.of(TERMS))
    match.offer = Offer(side, drawn=terms == "draw")
    hearing.book.enter("offer", {"side": side, "terms": terms})
    war = hearing.edition.load(match.course.state)
    hearing.edition.game.make_peace(war, drawn=match.offer.drawn)
    hearing.announce(
        hearing.words("agree.offered", match.offer, war.winner),
        buttons=[hearing.button(verb, verb, lapses=True) for verb in ("accept", "decline")],
        pings=match.players.values(),
    )


async def accept(hearing: Hearing, _: str) -> None:
    side, offered = _offer_to_me(hearing)
    runner = moves.take_up(hearing)
    hearing.edition.game.make_peace(runner.war, drawn=offered.drawn)
    before = hearing.words("agree.accepted", side)
    await moves.enter_and_tell(hearing, "accept", runner, before=before, side=side)


async def decline(hearing: Hearing, _: str) -> None:
    side, _offer = _offer_to_me(hearing)
    hearing.match.offer = None
    hearing.book.enter("decline", {"side": side})
    hearing.announce(hearing.words("agree.declined", side), pings=hearing.match.players.values())


def terms(hearing: Hearing, _: str) -> list[str]:
    return list(TERMS)


def _offer_to_me(hearing: Hearing) -> tuple[str, Offer]:
    sides, offered = hearing.my_sides(), hearing.match.offer
    if not offered or (side := hearing.edition.game.enemy(offered.side)) not in sides:
        raise Refusal("no_offer")
    return side, offered


VERBS = (
    Verb("resign", resign),
    Verb("offer", offer, About.GAME, "terms", True, terms),
    Verb("accept", accept),
    Verb("decline", decline),
)
