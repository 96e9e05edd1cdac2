"""Rule 14: how a war is won."""

from typing import Literal

from bot.engine.sides import SIDES, Side, enemy_of
from bot.games.punic_wars import control
from bot.games.punic_wars.data import HoldIslands, HoldOut, ReachRevenue
from bot.games.punic_wars.events import Won
from bot.games.punic_wars.war import War


def win(
    war: War, side: Side, by: Literal["capital", "islands", "revenue", "holding out", "growth"]
) -> None:
    revenue = {each: control.revenue(war, each) for each in SIDES}
    war.record(Won(side, by, revenue, war.position.opening_revenue))
    war.end(side)


def check_half_year(war: War) -> None:
    goal = war.data.scenario.victory
    for side in SIDES:
        if isinstance(goal, ReachRevenue) and control.revenue(war, side) >= goal.revenue:
            win(war, side, "revenue")


def check_year(war: War) -> None:
    position, scenario = war.position, war.data.scenario
    if isinstance(goal := scenario.victory, HoldIslands):
        position.years_on_islands = {
            side: position.years_on_islands.get(side, 0) + 1
            for side in SIDES
            if _holds_alone(war, side, goal.regions)
        }
        for side, years in position.years_on_islands.items():
            if years >= goal.years:
                win(war, side, "islands")
    if not war.winner and not position.open_ended and position.year == scenario.last_year:
        judge(war)


def judge(war: War) -> None:
    """Rule 14.3: the war stops here."""
    if isinstance(goal := war.data.scenario.victory, HoldOut):
        win(war, goal.side, "holding out")
    else:
        # Carthage is first in SIDES, so it wins a tie.
        opening = war.position.opening_revenue
        win(war, max(SIDES, key=lambda side: control.revenue(war, side) - opening[side]), "growth")


def _holds_alone(war: War, side: Side, regions: tuple[str, ...]) -> bool:
    hexes = {hex for name in regions for hex in war.map.region_named[name].hexes}
    settlements = hexes & war.map.settlement_at.keys()
    enemy_present = any(army.hex in hexes for army in war.armies(enemy_of(side)))
    return not enemy_present and all(war.own_settlement(side, hex) for hex in settlements)
