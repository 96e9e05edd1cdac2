"""Runs orders, line by line, through the questions that they raise."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import dropwhile
from random import Random
from typing import Any, Literal

from msgspec import Struct

from bot.dice.readings import FIRST_READING
from bot.dice.rolls import Dice, DieNeeded
from bot.engine import proxy
from bot.engine.envoys import Bid, Envoys
from bot.engine.game import Game
from bot.engine.instructions import Given, Giver, Instructions, Pending, Queue
from bot.engine.lines import Line as Line
from bot.engine.lines import blaming
from bot.engine.lines import read as read
from bot.engine.play import Play
from bot.engine.refusals import Illegal, Refusal, Unaffordable
from bot.engine.steps import Order, Question
from bot.engine.storming import Storming, has_fallen

Why = Literal["illegal", "held", "thwarted", "lapsed", "unfit"]

_REHEARSALS = 8
"""At most. One that runs every line ends them."""


class Dropped(Struct, frozen=True):
    side: str
    lines: list[str]
    why: Why
    refusal: Refusal | None = None
    private: bool = False


class Runner:
    """If it raises, the game must be thrown away: nothing of the command counts."""

    def __init__(
        self,
        game: Game[Any, Any],
        war: Play[Any, Any],
        pending: Pending | None = None,
        instructions: Mapping[str, Instructions] | None = None,
    ) -> None:
        self.game, self.war = game, war
        self.pending, self._instructions = pending or Pending(), instructions or {}
        self.given: list[Given] = []
        self.dropped: list[Dropped] = []
        self._lines: list[Line] = []
        self._fresh: Queue | None = None
        self._fresh_secret: Given | None = None

    @property
    def irrevocable(self) -> bool:
        """Whether a die or a secret has been shown, so that nothing may now be taken back."""
        return bool(self.war.dice.rolls) or any(given.n is not None for given in self.given)

    @property
    def unanswered(self) -> list[Question[Any]]:
        return [q for q in self.war.questions if not (q.sealed and q.side in self.pending.secrets)]

    def start(self) -> None:
        self.game.start(self.war)
        self.advance()

    def submit(self, side: str, text: str, n: int | None = None) -> list[Order]:
        """Run a message, and give its orders as understood. `n` is the entry that seals it."""
        lines = read(self.game, self.war, side, text)
        open_lines = [line for line in lines if not line.order.secret]
        secret = next((line for line in lines if line.order.secret), None)
        question = next((q for q in self.war.questions if q.side == side), None)
        with blaming(lines[0].number, lines[0].typed):
            if not question:
                raise Illegal("", "not_asked")
            is_bid = secret and isinstance(secret.order, Envoys)
            # A sealed question needs its secret answer. During any other, a bid may come alone.
            is_in_place = (secret and not is_bid) if question.sealed else (open_lines or is_bid)
            if not is_in_place:
                raise Illegal(question.rule, "not_now", question=question.kind)
        if len(open_lines) > 1 and self.war.reading > FIRST_READING:
            self._check_costs(side, open_lines)
        if secret:
            self._fresh_secret = Given(side, str(secret.order), "player", n)
            with blaming(secret.number, secret.typed):
                self._hold(secret.order, self._fresh_secret)
        self._begin(side, open_lines)
        return [line.order for line in lines]

    def play_default(self, question: Question[Any]) -> None:
        """For a side whose time has run out."""
        given = Given(question.side, str(question.default(self.war)), "deadline")
        if question.sealed:
            self.pending.secrets[question.side] = given
        else:
            self._apply(given)
        self.advance()

    def advance(self) -> None:
        """Play on until someone must be asked."""
        self._drop_stale_lines()
        while (questions := self.war.questions) and self._answer(questions):
            self._drop_stale_lines()
        question = self.war.question
        if self.pending.secrets and not (
            question and (question.sealed or question.situation(self.war))
        ):
            self.pending.secrets.clear()  # The battle for which they were sent never came.

    def _begin(self, side: str, lines: list[Line]) -> None:
        self._lines, self._fresh = lines, Queue(side, [str(line.order) for line in lines])
        self.pending.queues.append(self._fresh)
        self.advance()

    def _hold(self, order: Order, given: Given) -> None:
        """Keep a secret order until it is needed, in place of the side's last of its kind."""
        if not isinstance(order, Envoys):
            self.pending.secrets[given.side] = given
            return
        if not (embassy := self.game.embassy(self.war)):
            raise Refusal("no_roll_to_shift")
        embassy.check(given.side, order)
        if self.pending.bids_shown:
            # The rest of the message runs, since the computer cannot know that it may not bid.
            refusal = Illegal(embassy.rule, "bids_shown")
            self.dropped.append(
                Dropped(given.side, [given.order], "illegal", refusal, private=True)
            )
        else:
            self.pending.bids[given.side] = given

    def _open_bid(self, side: str) -> None:
        if given := self.pending.bids.pop(side, None):
            self._apply(given)
        else:
            self.game.skip(self.war)
        self.pending.bids_shown = False

    def _check_costs(self, side: str, lines: list[Line]) -> None:
        """Refuse a line for which, however the dice fall before it, too few points are left."""
        outcomes = []
        for seed in range(_REHEARSALS):
            outcomes.append(_Rehearsal(self.game, self.war, seed).reach(side, lines))
            if outcomes[-1][0] == len(lines):
                return
        _, refusal = max(outcomes, key=lambda outcome: (outcome[0], bool(outcome[1])))
        if refusal:
            raise refusal

    def _answer(self, questions: list[Question[Any]]) -> bool:
        """Whether the questions could be answered without asking anybody."""
        question = questions[0]
        if question.sealed:
            answers = [self._secret_for(each) for each in questions]
            for given in filter(None, answers if all(answers) else ()):
                self._apply(self.pending.secrets.pop(given.side))
            return all(answers)
        if isinstance(question, Bid):
            self._open_bid(question.side)
        elif queue := self._queue_for(question) or self._orders_ahead(question):
            self._run_line(question, queue)
        elif question.forced(self.war):
            self._apply(Given(question.side, str(question.default(self.war)), "forced"))
        elif standing := self._standing_answer(question):
            self._apply(standing)
        else:
            return False
        return True

    def _secret_for(self, question: Question[Any]) -> Given | None:
        secrets, side = self.pending.secrets, question.side
        if (given := secrets.get(side)) and (
            refusal := proxy.objection(self.game, self.war, question, given.order)
        ):
            if given is self._fresh_secret and not self.irrevocable:
                raise refusal
            self.dropped.append(
                Dropped(side, [secrets.pop(side).order], "unfit", refusal, private=True)
            )
        if side not in secrets and (standing := self._standing_answer(question)):
            secrets[side] = standing
        return secrets.get(side)

    def _standing_answer(self, question: Question[Any]) -> Given | None:
        left = self._instructions.get(question.side)
        return proxy.answer(self.game, self.war, question, left.standing) if left else None

    def _orders_ahead(self, question: Question[Any]) -> Queue | None:
        """Orders left for this question start as a message would: not at all, if one is illegal."""
        left = self._instructions.get(question.side)
        for queue in list(left.ahead) if left else ():
            if left and proxy.is_due(self.game, self.war, question, queue):
                left.ahead.remove(queue)
                try:
                    with suppress(DieNeeded):
                        Runner(self.game, self.game.copy(self.war)).submit(
                            queue.side, ";".join(queue.lines)
                        )
                except Refusal as refusal:
                    self.dropped.append(
                        Dropped(queue.side, queue.lines, "unfit", refusal, private=True)
                    )
                else:
                    self.pending.queues.append(queue)
                    return queue
        return None

    def _queue_for(self, question: Question[Any]) -> Queue | None:
        for queue in reversed(self.pending.queues):
            interrupted = queue.depth is not None and len(self.war.stack) > queue.depth
            if queue.side == question.side and not interrupted:
                return queue
        return None

    def _run_line(self, question: Question[Any], queue: Queue) -> None:
        """Run the next line or, if it is for a later question, pass this one."""
        with self._undone_if_refused(queue):
            order = self.game.parse(self.war, queue.side, queue.lines[0])
            by: Giver = "player" if queue.n is None else "ahead"
            if order.closes and queue.spoiled:
                self._drop(queue, "held")
                return
            if order.secret:
                self._hold(order, Given(queue.side, queue.lines[0], by, queue.n))
                del queue.lines[0]
                return
            for_later = not (question.accepts(order) or order.reacts)
            if for_later and (implied := question.pass_for(self.war, order)):
                self._apply(Given(queue.side, str(implied), "default"))
            else:
                told = len(self.war.events)
                self._apply(Given(queue.side, queue.lines[0], by, queue.n))
                line = queue.lines.pop(0)
                if isinstance(order, Storming) and self.war.reading > FIRST_READING:
                    fell = has_fallen(queue.side, self.war.events[told:])
                    self._after_assault(queue, line, persists=order.persists, fell=fell)
            depths = (n for n, step in enumerate(self.war.stack, start=1) if step is question)
            queue.depth = next(depths, None)

    def _after_assault(self, queue: Queue, line: str, *, persists: bool, fell: bool | None) -> None:
        """Repeat it only while that is legal. If the city holds, hand back what counted on it."""
        if persists and fell is False:
            queue.lines.insert(0, line)
        if queue.lines[:1] == [line] and not self._is_legal(queue.side, line):
            queue.lines = list(dropwhile(line.__eq__, queue.lines))
        if fell is False and queue.lines:
            with suppress(Refusal):  # A line that cannot be read is dropped when its time comes.
                later = self.game.parse(self.war, queue.side, queue.lines[0])
                if not (later.closes or isinstance(later, Storming)):
                    self.war.thwart(queue.side)

    def _is_legal(self, side: str, line: str) -> bool:
        try:
            with suppress(DieNeeded):
                self.game.apply(self.game.copy(self.war), Given(side, line, "player"))
        except Refusal:
            return False
        return True

    def _apply(self, given: Given) -> None:
        self.game.apply(self.war, given)
        self.given.append(given)

    @contextmanager
    def _undone_if_refused(self, queue: Queue) -> Iterator[None]:
        """A bad line refuses its whole message or, once that is irrevocable, is dropped alone."""
        war = self.war
        if queue is self._fresh and not self.irrevocable:
            line = self._lines[-len(queue.lines)]
            with blaming(line.number, line.typed):
                yield
            return
        before, events, rolls = self.game.copy(war), len(war.events), len(war.dice.rolls)
        try:
            yield
        except Refusal as refusal:
            if len(war.dice.rolls) > rolls:
                raise  # A rule that rolls and then refuses is a fault: its dice must be shown.
            war.position, war.stack = before.position, before.stack
            del war.events[events:]
            line_dropped = [queue.lines.pop(0)]
            self.dropped.append(
                Dropped(queue.side, line_dropped, "illegal", refusal, queue.n is not None)
            )
            queue.spoiled = True

    def _drop_stale_lines(self) -> None:
        war, asked = self.war, [question.side for question in self.war.questions]
        for queue in self.pending.queues:
            # Lines wait only while their own question does: never into a later turn.
            lapsed = (
                queue.side not in asked if queue.depth is None else queue.depth > len(war.stack)
            )
            if war.winner:
                queue.lines.clear()
            elif queue.side in war.thwarted:
                self._drop(queue, "thwarted")
            elif lapsed:
                self._drop(queue, "lapsed")
        war.thwarted.clear()
        self.pending.queues = [queue for queue in self.pending.queues if queue.lines]

    def _drop(self, queue: Queue, why: Why) -> None:
        if queue.lines:
            self.dropped.append(Dropped(queue.side, queue.lines, why, private=queue.n is not None))
            queue.lines = []


class _Rehearsal(Runner):
    """A message played on a copy, with dice that count for nothing and an enemy who is guessed."""

    def __init__(self, game: Game[Any, Any], war: Play[Any, Any], seed: int) -> None:
        super().__init__(game, game.copy(war))
        self._rng = rng = Random(seed)
        self.war.dice = Dice(lambda sides: rng.randint(1, sides))

    @property
    def irrevocable(self) -> bool:
        return False

    def reach(self, side: str, lines: list[Line]) -> tuple[int, Unaffordable | None]:
        """How many of the lines run and, if the next is refused for its cost, that refusal."""
        refusal = None
        try:
            self._begin(side, lines)
            while self.pending.queues and self.unanswered:
                question = self.unanswered[0]
                if question.sealed:
                    self.play_default(question)
                else:
                    guess = self._rng.choice(list(question.options(self.war)))
                    self._apply(Given(question.side, str(guess), "deadline"))
                    self.advance()
        except Refusal as error:
            refusal = error if isinstance(error, Unaffordable) else None
        dropped = sum(len(drop.lines) for drop in self.dropped)
        waiting = sum(len(queue.lines) for queue in self.pending.queues)
        return len(lines) - dropped - waiting, refusal
