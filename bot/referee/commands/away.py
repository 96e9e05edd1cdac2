"""Orders for when a player is away: `standing` and `later`."""

from functools import partial
from typing import TypeVar

from bot.engine import proxy
from bot.engine.instructions import Instructions
from bot.engine.names import fold
from bot.engine.refusals import Refusal
from bot.engine.runner import Runner
from bot.engine.standing import DOCTRINES
from bot.referee import results
from bot.referee.pipeline.context import Context
from bot.referee.pipeline.verb import Verb
from bot.referee.play import large_games, left_orders, moves
from bot.referee.play.announce import paragraphed

T = TypeVar("T")

MOST_STANDING = 20
MOST_AHEAD = 6


async def standing(context: Context, text: str) -> None:
    side, text, left = _instructions(context, text)
    if text:
        runner = _take_up(context)
        if not _cleared(left.standing, text):
            n = context.writer.sealed_in or 0
            order = left_orders.read_standing(context.edition, runner.war, side, text, n)
            left.standing = [*(old for old in left.standing if not order.replaces(old)), order]
            if len(left.standing) > MOST_STANDING:
                raise Refusal("too_many_left", most=MOST_STANDING, verb="standing")
        await _enter(context, "standing", side, runner)
    context.answer(context.words("away.standing", side, left.standing), private=True)


async def later(context: Context, text: str) -> None:
    side, text, left = _instructions(context, text)
    if text:
        runner = _take_up(context)
        if not _settled_inheritance(context, side, text) and not _cleared(left.ahead, text):
            n = context.writer.sealed_in or 0
            left.ahead.append(left_orders.read_ahead(context.edition, runner.war, side, text, n))
            if len(left.ahead) > MOST_AHEAD:
                raise Refusal("too_many_left", most=MOST_AHEAD, verb="later")
            for question in runner.war.questions:
                if question.side == side and proxy.is_due(
                    runner.game, runner.war, question, left.ahead[-1]
                ):
                    raise Refusal("due_now")
        await _enter(context, "later", side, runner)
    waiting = context.words("away.inherited", context.match.inherited.get(side, []))
    ahead = context.words("away.ahead", side, left.ahead)
    pending = context.match.course.pending
    bid = context.words("away.bid", pending.bids.get(side), pending.bids_shown)
    context.answer(paragraphed(ahead, bid, waiting), private=True)


def stances(context: Context, _: str) -> list[str]:
    return [*DOCTRINES, *context.edition.cover.stances, "clear"]


def _instructions(context: Context, text: str) -> tuple[str, str, Instructions]:
    mine = list(context.my_seats())
    named, text = left_orders.without_side(text, mine)
    side = named or (context.acting_side() if context.is_playing else mine[0])
    return side, text, context.match.instructions.setdefault(side, Instructions())


def _take_up(context: Context) -> Runner:
    context.require_private()
    return moves.take_up(context, sealed=True)


def _settled_inheritance(context: Context, side: str, text: str) -> bool:
    """Carry out `confirm`, if that is what the text says. A plain `clear` drops them."""
    match, words = context.match, fold(text)
    if side not in match.inherited or words not in ("confirm", "clear", "clear all"):
        return False
    left = match.instructions[side]
    left.ahead = [*match.inherited.pop(side), *left.ahead][:MOST_AHEAD]
    return words == "confirm"


def _cleared(orders: list[T], text: str) -> bool:
    """Carry out `clear` or `clear 2`, if that is what the text says."""
    if not (found := left_orders.CLEAR.fullmatch(fold(text))):
        return False
    if found[1] and not 1 <= int(found[1]) <= len(orders):
        raise Refusal("nothing_to_clear", held=len(orders))
    del orders[slice(int(found[1]) - 1, int(found[1])) if found[1] else slice(None)]
    return True


async def _enter(context: Context, kind: str, side: str, runner: Runner) -> None:
    """A standing order answers at once a question that is already waiting for it."""
    held, told = len(runner.pending.secrets), context.words("away.left", side)
    if context.is_playing:
        await large_games.play(context, runner.advance)
    if runner.given or len(runner.pending.secrets) > held:
        await moves.enter_and_tell(
            context, kind, runner, partial(results.Moved, side=side), before=told
        )
    else:
        context.writer.enter(kind, results.BySide(side))
        context.announce(told)


VERBS = (
    Verb("standing", standing, argument="order", offers=stances),
    Verb("later", later, argument="orders"),
)
