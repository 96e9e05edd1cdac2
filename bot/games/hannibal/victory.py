"""Rule 16: victory."""

from typing import Literal

from bot.engine.sides import CARTHAGE, ROME, SIDES, Side, enemy_of
from bot.games.hannibal import control
from bot.games.hannibal.events import Won
from bot.games.hannibal.war import Procedure, War


class Reckoning(Procedure):
    """A city has changed hands, which may end the war at once."""

    def run(self, war: War) -> None:
        for side in SIDES:
            enemy, collapse = enemy_of(side), war.rules.victory.collapse
            if war.holds(side, war.capital(enemy)):
                return _win(war, side, "capital")
            if control.limit(war, enemy) * collapse <= war.position.opening_limit[enemy]:
                return _win(war, side, "collapse")
        return None


def leading(war: War) -> Side:
    """Rule 16.3: whose limit stands higher against its opening value. Rome has the tie."""
    opening = war.position.opening_limit
    ahead = (
        control.limit(war, CARTHAGE) * opening[ROME] > control.limit(war, ROME) * opening[CARTHAGE]
    )
    return CARTHAGE if ahead else ROME


def judge(war: War) -> None:
    _win(war, leading(war), "standing")


def _win(war: War, side: Side, by: Literal["capital", "collapse", "standing"]) -> None:
    limits = {each: control.limit(war, each) for each in SIDES}
    war.record(Won(side, by, limits, war.position.opening_limit))
    war.end(side)
