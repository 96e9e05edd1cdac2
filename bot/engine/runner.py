"""Runs a message of orders, line by line, through the questions that they raise."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal

from msgspec import Struct

from bot.engine.game import Game, Giver
from bot.engine.grammar import split_lines
from bot.engine.play import Play
from bot.engine.refusals import NotUnderstood, Refusal
from bot.engine.steps import Order, Question


class Given(Struct, frozen=True):
    """An order that was applied. Replay needs only these."""

    side: str
    order: str
    by: Giver


class Queue(Struct):
    """The lines of a message that have not run yet. Saved while they wait for an answer."""

    side: str
    lines: list[str]
    depth: int | None = None
    """Where in the stack their own question stands. Any question above it is an interruption."""
    spoiled: bool = False
    """Whether one of the message's lines has been dropped."""


class Dropped(Struct, frozen=True):
    side: str
    lines: list[str]
    why: Literal["illegal", "held", "thwarted", "lapsed"]
    refusal: Refusal | None = None


class Runner:
    """If `submit` raises, the game must be thrown away: nothing of the message counts."""

    def __init__(self, game: Game[Any, Any], war: Play[Any, Any], queues: list[Queue]) -> None:
        self.game, self.war, self.queues = game, war, queues
        self.understood: list[str] = []
        self.given: list[Given] = []
        self.dropped: list[Dropped] = []
        self._typed: list[str] = []
        self._fresh: Queue | None = None

    def start(self) -> None:
        self.game.start(self.war)
        self._advance()

    def submit(self, side: str, text: str) -> None:
        self._typed = split_lines(text)
        if not self._typed:
            raise NotUnderstood("no_orders")
        for index, line in enumerate(self._typed):
            with self._blaming(index):
                self.understood.append(str(self.game.parse(self.war, side, line)))
        self._fresh = Queue(side, self.understood.copy())
        self.queues.append(self._fresh)
        self._advance()

    def _advance(self) -> None:
        """Play on until someone must be asked."""
        while True:
            self._drop_stale_lines()
            if not (question := self.war.question):
                return
            if queue := self._queue_for(question):
                self._run_line(question, queue)
            elif question.forced(self.war):
                self._apply(question, question.default(self.war), "forced")
            else:
                return

    def _queue_for(self, question: Question[Any]) -> Queue | None:
        for queue in reversed(self.queues):
            interrupted = queue.depth is not None and len(self.war.stack) > queue.depth
            if queue.side == question.side and not interrupted:
                return queue
        return None

    def _run_line(self, question: Question[Any], queue: Queue) -> None:
        """Run the next line or, if it is for a later question, pass this one."""
        with self._undone_if_refused(queue):
            order = self.game.parse(self.war, queue.side, queue.lines[0])
            if order.closes and queue.spoiled:
                self._drop(queue, "held")
                return
            if not isinstance(order, question.takes) and (
                implied := question.pass_for(self.war, order)
            ):
                self._apply(question, implied, "default")
            else:
                self._apply(question, order, "player")
                del queue.lines[0]
            depths = (n for n, step in enumerate(self.war.stack, start=1) if step is question)
            queue.depth = next(depths, None)

    def _apply(self, question: Question[Any], order: Order, by: Giver) -> None:
        self.game.apply(self.war, question.side, order, by)
        self.given.append(Given(question.side, str(order), by))

    @contextmanager
    def _undone_if_refused(self, queue: Queue) -> Iterator[None]:
        """Before any die a bad line refuses its whole message. After one, it alone is dropped."""
        war = self.war
        if queue is self._fresh and not war.dice.rolls:
            with self._blaming(len(self._typed) - len(queue.lines)):
                yield
            return
        state, events, rolls = war.save(), len(war.events), len(war.dice.rolls)
        try:
            yield
        except Refusal as refusal:
            if len(war.dice.rolls) > rolls:
                raise  # A rule that rolls and then refuses is a fault: its dice must be shown.
            before = self.game.load(war.data, state, war.dice)
            war.position, war.stack = before.position, before.stack
            del war.events[events:]
            self.dropped.append(Dropped(queue.side, [queue.lines.pop(0)], "illegal", refusal))
            queue.spoiled = True

    @contextmanager
    def _blaming(self, index: int) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            refusal.line = (index + 1, self._typed[index])
            raise

    def _drop_stale_lines(self) -> None:
        asked = self.war.question.side if self.war.question else None
        for queue in self.queues:
            # Lines wait only while their own question does: never into a later turn.
            lapsed = (
                queue.side != asked if queue.depth is None else queue.depth > len(self.war.stack)
            )
            if self.war.winner:
                queue.lines.clear()
            elif queue.side in self.war.thwarted:
                self._drop(queue, "thwarted")
            elif lapsed:
                self._drop(queue, "lapsed")
        self.war.thwarted.clear()
        self.queues[:] = [queue for queue in self.queues if queue.lines]

    def _drop(self, queue: Queue, why: Literal["held", "thwarted", "lapsed"]) -> None:
        if queue.lines:
            self.dropped.append(Dropped(queue.side, queue.lines, why))
            queue.lines = []
