"""Reads a message of orders, line by line."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from typing import Any

from msgspec import Struct

from bot.engine.game import Game
from bot.engine.grammar import split_lines
from bot.engine.names import fold
from bot.engine.play import Play
from bot.engine.refusals import NotUnderstood, Refusal
from bot.engine.steps import Order


class Line(Struct, frozen=True):
    number: int
    typed: str
    order: Order


def read(game: Game[Any, Any], war: Play[Any, Any], side: str, text: str) -> list[Line]:
    """Check the wording of every line, before any runs."""
    lines: list[Line] = []

    def understand(typed: str) -> Order:
        if lines and fold(typed) == "again":
            return copy(lines[-1].order)
        return game.parse(war, side, typed)

    for number, typed in enumerate(split_lines(text), start=1):
        with blaming(number, typed):
            try:
                _add(lines, Line(number, typed, understand(typed)))
            except NotUnderstood:
                # A comma or `and` may be inside an order, so it divides only what is not one.
                for clause in game.clauses(war, side, typed):
                    _add(lines, Line(number, clause, understand(clause)))
    if not lines:
        raise NotUnderstood("no_orders")
    if sum(line.order.secret for line in lines) > 1:
        raise Refusal("one_secret_at_a_time")
    return lines


def _add(lines: list[Line], line: Line) -> None:
    if not lines:
        lines.append(line)
        return
    last = lines.pop()
    for order in last.order.followed_by(line.order):
        lines.append(last if order is last.order else Line(line.number, line.typed, order))


@contextmanager
def blaming(number: int, typed: str) -> Iterator[None]:
    """A refusal raised within names this line."""
    try:
        yield
    except Refusal as refusal:
        refusal.line = (number, typed)
        raise
