"""Rule 1.5: what each standing order says to a question that interrupts a turn."""

from collections.abc import Mapping, Sized

from bot.engine.sides import Side
from bot.engine.steps import Order, Situation
from bot.games.hannibal.war import War

Answers = Mapping[str, Order | None]
"""By stance or doctrine. One with no order does not fit."""

RASHNESS = 0.15
"""How much better the chances must be to seek a battle than to accept one."""
_CAUTIOUS_FIGHTS_AT = 0.6
_BOLD_FIGHTS_AT = 0.35


def doctrines(chance: float, fight: Order, avoid: Order) -> Answers:
    return {
        "cautious": fight if chance >= _CAUTIOUS_FIGHTS_AT else avoid,
        "bold": fight if chance >= _BOLD_FIGHTS_AT else avoid,
    }


def situation(
    war: War, side: Side, area: str, ours: Sized, theirs: Sized, answers: Answers, *places: str
) -> Situation:
    """It concerns the side's leaders in `area`, that area and its theater, and any other places."""
    return Situation(
        {stance: order for stance, order in answers.items() if order},
        len(ours),
        len(theirs),
        leaders=tuple(leader.name for leader in war.leaders_at(side, area)),
        places=(area, war.map.area[area].theater, *places),
    )
