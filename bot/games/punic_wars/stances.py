"""Rule 1.6: what each standing order says to a question of the enemy's half-year."""

from collections.abc import Mapping

from bot.engine.steps import Order, Situation
from bot.games.punic_wars.combat import Forecast
from bot.games.punic_wars.events import Combatant
from bot.games.punic_wars.hexmap import Hex
from bot.games.punic_wars.war import War

Answers = Mapping[str, Order | None]
"""By stance or doctrine. One with no order does not fit."""


def doctrines(forecast: Forecast, ours: Combatant, fight: Order, avoid: Order) -> Answers:
    wins, defeats = forecast.faces_won_and_lost(ours)
    return {
        "cautious": fight if wins > defeats else avoid,
        "bold": avoid if forecast.is_hopeless(ours) else fight,
    }


def situation(war: War, hex: Hex, ours: Combatant, theirs: int, answers: Answers) -> Situation:
    """It concerns the hex, its region, our commander, and the enemy's leader who is acting."""
    return Situation(
        {stance: order for stance, order in answers.items() if order},
        ours.points,
        theirs,
        leaders=tuple(filter(None, (ours.leader, _aggressor(war, hex)))),
        places=(war.map.name(hex), war.map.region_of[hex].name),
    )


def _aggressor(war: War, hex: Hex) -> str | None:
    """None for a garrison that sallies with no leader."""
    if voyage := war.position.voyage:
        return voyage.leader
    present = (leader.name for leader in war.leaders_at(war.side, hex))
    return next((name for name in present if name == war.position.half.acting), None)
