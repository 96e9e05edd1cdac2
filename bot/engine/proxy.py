"""The referee as a side's proxy: what the orders that it left say to the question at hand."""

from collections.abc import Iterable
from typing import Any

from bot.engine.envoys import Envoys
from bot.engine.game import Game
from bot.engine.instructions import Given, Queue
from bot.engine.play import Play
from bot.engine.refusals import Illegal, Refusal
from bot.engine.standing import ASK, StandingOrder, by_precedence
from bot.engine.steps import Question


def answer(
    game: Game[Any, Any],
    war: Play[Any, Any],
    question: Question[Any],
    orders: Iterable[StandingOrder],
) -> Given | None:
    """By the first standing order that fits. With none, or with `ask`, the player must say."""
    orders = by_precedence(orders)
    if not orders or not (situation := question.situation(war)):
        return None
    for order in orders:
        stance = order.stance_in(situation)
        if not stance or (order.turn is not None and order.turn != game.view(war).turn):
            continue
        if stance == ASK:
            return None
        if order.literal and question.sealed and not objection(game, war, question, stance):
            return Given(question.side, stance, "standing", order.n)
        if stance in situation.answers:
            return Given(question.side, str(situation.answers[stance]), "standing", order.n)
    return None


def objection(
    game: Game[Any, Any], war: Play[Any, Any], sealed: Question[Any], line: str
) -> Refusal | None:
    """Why a line would not answer a sealed question. It is tried on a copy, so tells nothing."""
    trial = game.copy(war)
    question = next(question for question in trial.questions if question.side == sealed.side)
    trial.stack.remove(question)
    trial.push(question)
    try:
        order = game.parse(trial, question.side, line)
        if not question.accepts(order):
            raise Illegal(question.rule, "not_now", question=question.kind)
        question.answer(trial, order)
    except Refusal as refusal:
        return refusal
    return None


def is_due(
    game: Game[Any, Any], war: Play[Any, Any], question: Question[Any], ahead: Queue
) -> bool:
    """Orders left ahead wait for a question that takes the first. They end no phase to reach it."""
    if ahead.turn is not None and game.view(war).turn < ahead.turn:
        return False
    try:
        first = game.parse(war, ahead.side, ahead.lines[0])
    except Refusal:
        return True  # It will be refused again, and its owner told why.
    if question.situation(war):
        return False
    if isinstance(first, Envoys):
        return True
    return question.accepts(first) or (not first.closes and bool(question.pass_for(war, first)))
