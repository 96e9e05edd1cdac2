"""The computer's bid for envoys. Worth is counted as in `Survey`: in points of recruiting limit."""

from functools import partial
from random import Random

from bot.engine import bidding
from bot.engine.players import Advice
from bot.engine.sides import CARTHAGE, SIDES, Side
from bot.games.hannibal import control, diplomacy
from bot.games.hannibal.data import Defection, Omen
from bot.games.hannibal.war import War

_UNIT = 1.3
_OMENS: dict[Omen, float] = {"senate": -1, "defense of italy": 0.5, "impetuosity": 1}
_ACTION = 0.6
"""An action point of a leader who has an army."""
_ARMY = 4


def with_bid(war: War, advice: Advice, luck: Random) -> Advice:
    """Any orders of the campaign. If they end the turn, the bid goes with them."""
    return bidding.with_bid(advice, weights(war), luck) if advice.orders[-1].closes else advice


def weights(war: War) -> list[float]:
    """How often to send no envoy, one, and so on."""
    if not (embassy := diplomacy.embassy(war)):
        return [1]
    return bidding.weights(embassy, partial(worth, war), {x: dearness(war, x) for x in SIDES})


def worth(war: War, result: Omen | Defection) -> float:
    """To Carthage, with Rome's loss counted as its gain."""
    rules = war.rules.diplomacy
    if isinstance(result, Defection):
        cities = diplomacy.cities_of(war, result.people)
        gain = rules.allies * _UNIT + sum(_prize(war, result.joins, city) for city in cities)
        return gain if result.joins == CARTHAGE else -gain
    if result == "treachery" and (city := diplomacy.wavering_city(war)):
        return _prize(war, CARTHAGE, city)
    return rules.gauls * _UNIT if result == "gauls" else _OMENS.get(result, 0)


def dearness(war: War, side: Side) -> float:
    """Of one action point from each leader. Those who have no army would not miss it."""
    led = {leader.area for leader in war.leaders(side)}
    return _ACTION * max(1, sum(len(war.army(side, area)) >= _ARMY for area in led))


def _prize(war: War, side: Side, city: str) -> int:
    if (holder := war.position.holder.get(city)) == side:
        return 0
    return control.worth(war, side, city) + (control.worth(war, holder, city) if holder else 0)
