"""Rule 15: a scenario's opening position."""

from bot.dice.rolls import Dice
from bot.engine.sides import CARTHAGE, SIDES, Side
from bot.games.punic_wars import control
from bot.games.punic_wars.data import Data, Deployment
from bot.games.punic_wars.position import SYRACUSA, HalfYear, Leader, Position
from bot.games.punic_wars.war import War


def opening(data: Data, *, open_ended: bool) -> Position:
    scenario, hexmap = data.scenario, data.map
    allegiance = {region: side for side in SIDES for region in scenario.powers[side].regions}
    position = Position(
        year=scenario.first_year,
        half=HalfYear(CARTHAGE),
        open_ended=open_ended,
        treasury={side: scenario.powers[side].treasury for side in SIDES},
        allegiance=allegiance,
        holder={
            town.name: side
            for town in hexmap.settlements
            if (side := allegiance.get(hexmap.region_of[town.hex].name))
        },
        free_syracusa=SYRACUSA not in allegiance,
    )
    if scenario.syracusa_ally:
        position.holder[SYRACUSA] = scenario.syracusa_ally
    war = War(data, Dice.blind(), position, [])
    for side in SIDES:
        for deployment in scenario.powers[side].forces:
            deploy(war, side, deployment)
    for holder in (*SIDES, None):
        control.muster_militia(war, holder)
    position.opening_revenue = {side: control.revenue(war, side) for side in SIDES}
    return position


def deploy(war: War, side: Side, deployment: Deployment) -> None:
    hex = war.map.locate(deployment.at)
    war.put(side, hex, "field", deployment.army)
    war.put(side, hex, "walls", deployment.garrison)
    war.put(side, hex, "sea", deployment.fleet)
    if deployment.garrison:
        war.position.holder[deployment.at] = side
    if name := deployment.leader:
        inside = deployment.garrison and not deployment.army
        rating, moves = war.data.scenario.powers[side].leaders[name], war.costs.movement.allowance
        war.position.leaders.append(
            Leader(name, side, rating, hex, "walls" if inside else "field", moves)
        )
