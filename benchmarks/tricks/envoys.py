"""Players who always make the same bid for envoys, and otherwise play as the easy computer does."""

from random import Random
from typing import Any

from msgspec.structs import replace

from bot.engine.envoys import Envoys
from bot.engine.game import Game
from bot.engine.players import Advice, Player
from bot.engine.steps import Question


def habits(game: Game[Any, Any]) -> dict[str, Player]:
    return {
        "never pays envoys": _bidding(game, 0),
        "always pays envoys": _bidding(game, 1),
        "always pays two envoys": _bidding(game, 2),
    }


def _bidding(game: Game[Any, Any], number: int) -> Player:
    def player(war: Any, question: Question[Any], luck: Random) -> Advice:
        embassy, advice = game.embassy(war), game.advise(war, question, luck)
        if not (embassy and advice.orders[-1].closes):
            return advice
        *earlier, last = (order for order in advice.orders if not isinstance(order, Envoys))
        return replace(advice, orders=[*earlier, Envoys(number), last])

    return player
