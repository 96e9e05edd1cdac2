"""What the strong computer may spend on an answer, and the copies on which it tries orders.

The dice are the computer's own, so it learns nothing of the real ones. Its thought is counted in
positions, not seconds, so a seed plays the same game on every machine.
"""

from random import Random
from typing import Any, Generic

from bot.dice.rolls import Dice
from bot.engine.game import Game, W


class Lookahead(Generic[W]):
    """The thought behind one answer. A search takes one from `left` for each position weighed."""

    def __init__(self, game: Game[W, Any], luck: Random, positions: int) -> None:
        self._game, self._seed, self.left = game, luck.getrandbits(32), positions

    @property
    def is_spent(self) -> bool:
        """Nothing stops by itself at this: a search asks, between one candidate and the next."""
        return self.left <= 0

    def imagine(self, war: W) -> W:
        """A copy that can roll. Each has the same dice, so that candidates compare fairly."""
        self.left -= 1
        copy, die = self._game.copy(war), Random(self._seed)
        copy.dice = Dice(lambda sides: die.randint(1, sides))
        return copy
