"""Orders for when a player is away: `standing` and `later`."""

from typing import TypeVar

from bot.engine import proxy
from bot.engine.instructions import Instructions
from bot.engine.names import fold
from bot.engine.refusals import Refusal
from bot.engine.runner import Runner
from bot.engine.standing import DOCTRINES
from bot.referee import moves, proxies
from bot.referee.hearing import Hearing
from bot.referee.verb import Verb

T = TypeVar("T")

MOST_STANDING = 20
MOST_AHEAD = 6


async def standing(hearing: Hearing, text: str) -> None:
    side, text, left = _instructions(hearing, text)
    if text:
        runner = _take_up(hearing)
        if not _cleared(left.standing, text):
            n = hearing.book.sealed_in or 0
            order = proxies.read_standing(hearing.edition, runner.war, side, text, n)
            left.standing = [*(old for old in left.standing if not order.replaces(old)), order]
            if len(left.standing) > MOST_STANDING:
                raise Refusal("too_many_left", most=MOST_STANDING, verb="standing")
        await _enter(hearing, "standing", side, runner)
    hearing.answer(hearing.words("away.standing", side, left.standing), private=True)


async def later(hearing: Hearing, text: str) -> None:
    side, text, left = _instructions(hearing, text)
    if text:
        runner = _take_up(hearing)
        if not _cleared(left.ahead, text):
            n = hearing.book.sealed_in or 0
            left.ahead.append(proxies.read_ahead(hearing.edition, runner.war, side, text, n))
            if len(left.ahead) > MOST_AHEAD:
                raise Refusal("too_many_left", most=MOST_AHEAD, verb="later")
            for question in runner.war.questions:
                if question.side == side and proxy.is_due(
                    runner.game, runner.war, question, left.ahead[-1]
                ):
                    raise Refusal("due_now")
        await _enter(hearing, "later", side, runner)
    hearing.answer(hearing.words("away.ahead", side, left.ahead), private=True)


def stances(hearing: Hearing, _: str) -> list[str]:
    return [*DOCTRINES, *hearing.edition.cover.stances, "clear"]


def _instructions(hearing: Hearing, text: str) -> tuple[str, str, Instructions]:
    mine = list(hearing.my_seats())
    named, text = proxies.without_side(text, mine)
    side = named or (hearing.acting_side() if hearing.is_playing else mine[0])
    return side, text, hearing.match.instructions.setdefault(side, Instructions())


def _take_up(hearing: Hearing) -> Runner:
    hearing.require_private()
    return moves.take_up(hearing, sealed=True)


def _cleared(orders: list[T], text: str) -> bool:
    """Carry out `clear` or `clear 2`, if that is what the text says."""
    if not (found := proxies.CLEAR.fullmatch(fold(text))):
        return False
    if found[1] and not 1 <= int(found[1]) <= len(orders):
        raise Refusal("nothing_to_clear", held=len(orders))
    del orders[slice(int(found[1]) - 1, int(found[1])) if found[1] else slice(None)]
    return True


async def _enter(hearing: Hearing, kind: str, side: str, runner: Runner) -> None:
    """A standing order answers at once a question that is already waiting for it."""
    held, told = len(runner.pending.secrets), hearing.words("away.left", side)
    if hearing.is_playing:
        runner.advance()
    if runner.given or len(runner.pending.secrets) > held:
        await moves.enter_and_tell(hearing, kind, runner, before=told, side=side)
    else:
        hearing.book.enter(kind, {"side": side})
        hearing.announce(told)


VERBS = (
    Verb("standing", standing, argument="order", offers=stances),
    Verb("later", later, argument="orders"),
)
