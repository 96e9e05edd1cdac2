"""Trying orders on copies of a game, to see what comes of them and what the enemy does next.

The dice are the computer's own, so it learns nothing of the real ones. Its thought is counted in
positions, not seconds, so a seed plays the same game on every machine.
"""

from collections.abc import Callable
from random import Random
from typing import Any, Generic

from bot.dice.rolls import Dice
from bot.engine.game import Game, W
from bot.engine.players import Advice
from bot.engine.runner import Runner
from bot.engine.steps import Question


class Lookahead(Generic[W]):
    """The thought behind one answer. Each copy made, and each message played, is a position."""

    def __init__(self, game: Game[W, Any], luck: Random, positions: int) -> None:
        self._game, self._first_seed, self.left = game, luck.getrandbits(32), positions

    @property
    def is_spent(self) -> bool:
        """Nothing stops by itself at this: a search asks, between one candidate and the next."""
        return self.left <= 0

    def imagine(self, war: W, sample: int = 0) -> W:
        """A copy that can roll. One `sample` gives the same dice, so candidates compare fairly."""
        self.left -= 1
        copy, die = self._game.copy(war), Random(self._first_seed + sample)
        copy.dice = Dice(lambda sides: die.randint(1, sides))
        return copy

    def after(self, war: W, side: str, advice: Advice, sample: int = 0) -> W:
        """A copy with the orders played, and what interrupts them answered. It may refuse them."""
        runner = Runner(self._game, self.imagine(war, sample))
        runner.submit(side, advice.text)
        return self._play(runner, sample, lambda _: False)

    def play_on(self, war: W, lasts: Callable[[Question[W]], bool], sample: int = 0) -> W:
        """A copy in which the easy player goes on for both sides, while the question `lasts`."""
        runner = Runner(self._game, self.imagine(war, sample))
        runner.advance()
        return self._play(runner, sample, lasts)

    def _play(self, runner: Runner, sample: int, lasts: Callable[[Question[W]], bool]) -> W:
        war: Any = runner.war
        luck = Random(self._first_seed + sample)
        while asked := runner.unanswered:
            question = asked[0]
            if not (question.sealed or question.situation(war) or lasts(question)):
                break
            self.left -= 1
            advice = self._game.consult(war, question.side, luck)
            war.dice.rolls.clear()
            runner = Runner(self._game, war, runner.pending)
            runner.submit(question.side, advice.text)
        imagined: W = war
        return imagined
