"""Replays a game in which some orders are still sealed.

Standing orders and orders ahead are opened only when a game ends. Until then, an order that an
entry credits to one of them is accepted if such a secret could have given it. A sealed bid
for envoys does nothing until the entry that opens it, so one that is still shut needs no guess.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import Any

from bot.dice.rolls import DieNeeded
from bot.engine.envoys import Bid
from bot.engine.instructions import Given
from bot.engine.play import Play
from bot.engine.refusals import Refusal
from bot.engine.runner import Runner
from bot.engine.steps import Question
from bot.referee import results
from bot.referee.play import moves
from bot.referee.replay.record import Record
from bot.referee.replay.stand_ins import Replayed

_KIND_OF = {"player": "order", "standing": "standing", "ahead": "later"}
"""The kind of entry in which each giver leaves a secret."""


class HiddenOrders:
    def __init__(self, record: Record) -> None:
        self.record = record
        self._shut: defaultdict[tuple[str, str], set[int]] = defaultdict(set)
        """The entries that are still sealed, by side and kind."""

    @property
    def entries(self) -> list[int]:
        return sorted(n for numbers in self._shut.values() for n in numbers)

    def shut(self, side: str, kind: str) -> set[int]:
        return self._shut[side, kind]

    def runner(self, context: Replayed, war: Play[Any, Any]) -> Runner:
        match = context.match
        arguments = (context.edition.game, war, match.course.pending, match.instructions)
        return (
            _Guided(self, context, *arguments) if any(self._shut.values()) else Runner(*arguments)
        )

    async def follow(self, context: Replayed, n: int) -> None:
        """Do what the handler of `order`, `standing` or `later` did, but read no text."""
        kind, result, match = context.entry.kind, context.result, context.match
        assert isinstance(result, results.Moved | results.BySide)
        if (side := result.side) not in context.my_seats():
            raise Refusal("no_seat")
        if kind == "order":
            if side not in match.to_play:
                raise Refusal("not_your_turn")
            match.keep_seat(side, context.now)
            match.course.undo_to = None
        self._shut[side, kind].add(n)
        runner = moves.take_up(context, sealed=True)
        if isinstance(result, results.BySide):
            context.writer.enter(kind, results.BySide(side))
            return
        context.require_under_way()
        sealed = any(question.sealed and question.side == side for question in runner.unanswered)
        embassy = runner.game.embassy(runner.war)
        may_bid = kind == "order" and embassy and embassy.bidder == side
        runner.advance()
        if runner.given or sealed or may_bid:
            await moves.enter_and_tell(context, kind, runner, partial(results.Moved, side=side))


class _Guided(Runner):
    """Takes from the ledger those answers that came from a sealed entry."""

    def __init__(self, hidden: HiddenOrders, context: Replayed, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._hidden, self._entry = hidden, context.entry
        self._turn_began = context.match.course.turn_began
        played = context.recorded(results.Played)
        self._claimed = played.orders if played else []

    def advance(self) -> None:
        """A sealed order may be what needed a die. The entry that answers an `ask` shows which."""
        super().advance()
        if self._entry.kind == "ask":
            raise DieNeeded

    def _answer(self, questions: list[Question[Any]]) -> bool:
        question, claimed = questions[0], self._claimed[len(self.given) :]
        if isinstance(question, Bid):
            if claimed and self._is_bid_left_ahead(question, claimed[0]):
                self.pending.bids[question.side] = claimed[0]
            return super()._answer(questions)
        if question.sealed or not claimed or not self._could_be_hidden(question, claimed[0]):
            return super()._answer(questions)
        self._apply(claimed[0])
        return True

    def _is_bid_left_ahead(self, bid: Bid[Any], given: Given) -> bool:
        if (given.side, given.by) != (bid.side, "ahead") or not self._is_warranted(given):
            return False
        return bid.accepts(self.game.parse(self.war, given.side, given.order))

    def _could_be_hidden(self, question: Question[Any], given: Given) -> bool:
        """Lines that are known to be waiting would have run first."""
        side = question.side
        if given.side != side or self._queue_for(question):
            return False
        # The open lines of a sealed message never wait into another turn.
        has_lines = any(n >= self._turn_began for n in self._hidden.shut(side, "order"))
        match given.by:
            case "standing":
                situation = question.situation(self.war)
                answers = map(str, situation.answers.values()) if situation else ()
                return self._is_warranted(given) and given.order in answers
            case "ahead":
                return self._is_warranted(given)
            case "player":
                return has_lines and given.n is None
            case "default" if has_lines or self._hidden.shut(side, "later"):
                return given.n is None and given.order == str(question.default(self.war))
        return False

    def _is_warranted(self, given: Given) -> bool:
        return given.n in self._hidden.shut(given.side, _KIND_OF.get(given.by, ""))

    def _secret_for(self, question: Question[Any]) -> Given | None:
        """A sealed answer is held until the other side's comes, so only a later entry shows it."""
        side, secrets = question.side, self.pending.secrets
        if super()._secret_for(question) or not any(
            self._hidden.shut(side, kind) for kind in _KIND_OF.values()
        ):
            return secrets.get(side)
        was_answered = False
        for orders, late in self._from_here_on():
            if given := next((given for given in orders if given.side == side), None):
                return secrets.setdefault(side, given) if self._is_warranted(given) else None
            was_answered |= late is not None and side not in late
        unseen = Given(side, str(question.default(self.war)), "standing")
        return secrets.setdefault(side, unseen) if was_answered else None

    def _from_here_on(self) -> Iterator[tuple[list[Given], list[str] | None]]:
        """Each entry's orders and, if an alarm rang, for whom, until play goes back or ends."""
        entry, done = self._entry, len(self.given)
        while True:
            result = results.result_of(entry)
            if isinstance(result, results.WentBack) and entry is not self._entry:
                return
            orders = result.orders[done:] if isinstance(result, results.Played) else []
            yield orders, result.sides if isinstance(result, results.Rang) else None
            if not (following := self._hidden.record.after(entry.n)):
                return
            entry, done = following, 0
