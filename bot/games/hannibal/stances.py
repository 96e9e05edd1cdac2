"""Rule 1.5: what each standing order says to a question that interrupts a turn."""

from collections.abc import Mapping, Sized

from bot.engine.sides import Side, enemy_of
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
    """It concerns `area`, its theater, any other places, and both sides' leaders there."""
    ours_here = war.leaders_at(side, area)
    opposed = [x for at in (area, *places) for x in war.leaders_at(enemy_of(side), at)]
    return Situation(
        {stance: order for stance, order in answers.items() if order},
        len(ours),
        len(theirs),
        leaders=tuple(leader.name for leader in ours_here + opposed),
        places=(area, war.map.area[area].theater, *places),
    )
