"""The computer's bid for envoys. Worth is counted in money."""

from collections.abc import Callable
from functools import partial
from random import Random

from bot.engine import bidding
from bot.engine.envoys import price_of
from bot.engine.players import Advice
from bot.engine.sides import CARTHAGE, ROME, SIDES, Side
from bot.games.punic_wars import control, diplomacy, supply, tables
from bot.games.punic_wars.computer import levies
from bot.games.punic_wars.position import SYRACUSA
from bot.games.punic_wars.war import War

_HORIZON = 6
"""Years for which a change of sides is expected to last."""
_SHORT = 3
_LOST_IN_REVOLT = 0.35
_GARRISONED = 0.3
"""The share of a region's worth that changes sides, if its chief settlement does not."""


def recruit_and_bid(war: War, luck: Random, recruit: Callable[[War], Advice]) -> Advice:
    """The recruits, and the bid that goes with them. The war must be the computer's own copy.

    What it keeps back for envoys is settled before the bid is drawn, so the treasury shows nothing.
    """
    mix, treasury = weights(war), war.position.treasury
    prices = war.costs.diplomacy.envoys
    kept = min(treasury[war.side], round(sum(w * price_of(prices, n) for n, w in enumerate(mix))))
    treasury[war.side] -= kept
    advice = recruit(war)
    treasury[war.side] += kept
    return bidding.with_bid(advice, mix, luck)


def weights(war: War) -> list[float]:
    """How often to send no envoy, one, and so on."""
    if not (embassy := diplomacy.embassy(war)) or levies.is_last_stand(war):
        return [1]
    return bidding.weights(embassy, partial(worth, war), {x: _dearness(war, x) for x in SIDES})


def worth(war: War, row: tables.Row | None) -> float:
    """To Carthage, with Rome's loss counted as its gain."""
    position, prices = war.position, war.costs.recruits
    left = position.year - war.data.scenario.last_year
    years = _HORIZON if position.open_ended else min(left, _HORIZON)
    match row:
        case tables.Revolt():
            return _revolt(war, row.region)
        case tables.Alliance():
            return years * _changing_hands(war, SYRACUSA, row.side)
        case tables.SyracusaDefects():
            forces = row.army * prices.army + row.fleet * prices.fleet
            return years * _changing_hands(war, SYRACUSA, row.side) + _sign(row.side) * forces
        case tables.NumidiansDefect():
            return years * _defecting(war, row.region, ROME) - row.army * prices.army
        case tables.SouthItalyDefects():
            return years * sum(_defecting(war, region, CARTHAGE) for region in row.regions)
        case tables.IllyrianWar():
            return years * war.costs.diplomacy.illyrian_war
    return 0


def _dearness(war: War, side: Side) -> float:
    """Money that is needed for supply is worth the troops that would go unpaid."""
    means = war.position.treasury[side] + supply.income(war, side)
    spare = means - supply.bill(war, war.forces(side)).total
    return 1 if spare >= war.costs.diplomacy.envoys[0] else _SHORT


def _revolt(war: War, name: str) -> float:
    region = war.map.region_named[name]
    armies = (x for side in SIDES for x in war.armies(side) if x.hex in region.hexes)
    troops = sum(_sign(army.side) * army.strength for army in armies)
    revenue = _sign(control.controllers(war).get(name)) * region.value
    return -revenue - troops * _LOST_IN_REVOLT * war.costs.recruits.army


def _changing_hands(war: War, name: str, to: Side) -> int:
    region = war.map.region_named[name]
    return (_sign(to) - _sign(war.position.holder.get(region.chief))) * region.value


def _defecting(war: War, name: str, to: Side) -> float:
    chief = war.map.settlement_named[war.map.region_named[name].chief]
    garrisoned = any(war.force(side, chief.hex, "walls") for side in SIDES)
    return _changing_hands(war, name, to) * (_GARRISONED if garrisoned else 1)


def _sign(side: Side | None) -> int:
    return {CARTHAGE: 1, ROME: -1, None: 0}[side]
