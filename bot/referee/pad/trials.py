"""Orders tried on a copy of the game, with blind dice and nothing that the enemy has left."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any

from markupsafe import Markup

from bot.dice.ledger import as_json
from bot.dice.rolls import DieNeeded
from bot.engine.choices import Choice
from bot.engine.envoys import Chances, Envoys
from bot.engine.game import Game
from bot.engine.play import Play
from bot.engine.refusals import Refusal
from bot.engine.runner import Runner, read
from bot.engine.steps import Order, Question
from bot.render.story import chapters
from bot.render.wording import Wording

MOST_LOST = 12
"""Each line that is lost costs another trial, so a draft with more is refused whole."""
MOST_PASSES = 3
"""How many of a question's answers are tried for one that a later order would imply."""


@dataclass(frozen=True)
class Trial:
    """Where some lines of orders leave the game: at the first die, or at the next question."""

    side: str
    lines: list[str]
    orders: list[Order]
    """The lines as they were understood."""
    war: Play[Any, Any]
    at_die: bool
    question: Question[Any] | None
    """The side's own next question, if that can be known before the orders are sent."""
    bid: Chances | None = None
    """What the bid for envoys among the orders would do, if there is one."""

    def choices(self) -> list[Choice]:
        """The first steps towards the side's next order. A message can hold only one bid."""
        choices = self.question.choices(self.war) if self.question else ()
        return [choice for choice in choices if not (self.bid and choice.says == "envoys")]

    def preview(self, words: Wording, skip: int = 0) -> Markup:
        """What would happen, after the first `skip` events, and the odds of what comes next."""
        war = self.war
        told = [words.events(chapters(as_json(war.events[skip:]))[0].events)]
        own = (question for question in war.questions if question.side == self.side)
        step = war.running if self.at_die else next(own, war.question)
        # A bid changes nothing in the outlook, which would push its chances off a phone's screen.
        ends_with_bid = self.bid and isinstance(self.orders[-1], Envoys) and not self.at_die
        if step and step.kind in words.macros("outlooks") and not ends_with_bid:
            secret = next((order for order in self.orders if order.secret), None)
            told.append(words(f"outlooks.{step.kind}", as_json(step.outlook(war, secret))))
        if self.bid:
            told.append(words("envoys.chances", as_json(self.bid)))
        return Markup("\n").join(filter(None, told))


@dataclass(frozen=True)
class Lost:
    """A line that is not legal as things stand."""

    line: str
    refusal: Refusal


@dataclass(frozen=True)
class Position:
    """A game as one side may try orders on it."""

    game: Game[Any, Any]
    war: Play[Any, Any]
    side: str

    def attempt(self, lines: list[str]) -> Trial:
        """Raises the refusal that sending these lines would meet."""
        war, text = self.game.copy(self.war), "; ".join(lines)
        runner, orders = Runner(self.game, war), []
        if lines:
            orders = [line.order for line in read(self.game, war, self.side, text)]
            try:
                runner.submit(self.side, text)
            except DieNeeded:
                return Trial(
                    self.side, lines, orders, war, at_die=True, question=None, bid=self._bid(orders)
                )
        question = next((q for q in runner.unanswered if q.side == self.side), None)
        return Trial(
            self.side, lines, orders, war, at_die=False, question=question, bid=self._bid(orders)
        )

    def _bid(self, orders: list[Order]) -> Chances | None:
        bid = next((order for order in orders if isinstance(order, Envoys)), None)
        embassy = self.game.embassy(self.war) if bid else None
        return embassy.chances(self.side, bid) if embassy and bid else None

    def onward(self, trial: Trial) -> Iterator[Trial]:
        """The trial, with each answer added that a later order would imply.

        A player who is asked for his recruits may go straight on to a march.
        """
        if not (asked := trial.question) or asked.sealed:
            return
        answers = [asked.default(trial.war), *islice(asked.options(trial.war), MOST_PASSES)]
        for answer in (each for each in dict.fromkeys(answers) if not each.closes):
            with suppress(Refusal):
                passed = self.attempt([*trial.lines, str(answer)])
                later = passed.question and next(passed.question.options(passed.war))
                if (
                    later
                    and not asked.accepts(later)
                    and asked.pass_for(trial.war, later) == answer
                ):
                    yield passed

    def salvage(self, lines: list[str]) -> tuple[Trial, list[Lost]]:
        """The trial of those lines that are legal, and the lines that are not."""
        lines, lost = list(lines), list[Lost]()
        while True:
            try:
                return self.attempt(lines), lost
            except Refusal as refusal:
                if len(lost) == MOST_LOST or not refusal.line:
                    raise
                lost.append(Lost(lines.pop(refusal.line[0] - 1), refusal))
