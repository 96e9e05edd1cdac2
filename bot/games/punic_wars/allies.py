"""Rule 8.6: a great victory brings over the neighbouring towns and allies."""

from bot.engine.sides import Side, enemy_of
from bot.games.punic_wars import aftermath, atlas, control
from bot.games.punic_wars.events import Fought, GreatVictory
from bot.games.punic_wars.hexmap import Hex, Settlement
from bot.games.punic_wars.war import War


def wavering(war: War, loser: Side, hex: Hex, slain: int) -> list[Settlement]:
    """The settlements that a side would lose, if beaten in this hex with the loss of so many."""
    rule = war.costs.victories
    if not rule or slain < rule.least_loss:
        return []
    occupied = {army.hex for army in war.armies(loser)}
    towns = [
        town
        for town in atlas.settlements_within(war.data, hex, rule.reach)
        if war.own_settlement(loser, town.hex)
        and town.hex not in occupied
        and town != war.capital(loser)
    ]
    return towns[: slain // rule.loss_per_settlement]


def hear_of(war: War, fought: Fought) -> None:
    """Rule 8.6: the news of a battle spreads, before the beaten army can retreat."""
    rule, matchup = war.costs.victories, fought.matchup
    if not rule or fought.attacker.percent == fought.defender.percent:
        return
    repulsed = fought.attacker.percent > fought.defender.percent
    loser = war.side if repulsed else enemy_of(war.side)
    slain = (fought.attacker if repulsed else fought.defender).points
    if slain < rule.least_loss:
        return
    victor, towns = enemy_of(loser), wavering(war, loser, war.map.locate(matchup.place), slain)
    regions = [
        region.name
        for town in towns
        if (region := war.map.region_of[town.hex]).chief == town.name
        and not control.is_free_syracusa(war, town.name)
    ]
    names = tuple(town.name for town in towns)
    war.record(GreatVictory(victor, matchup.place, slain, names, tuple(regions)))
    war.position.allegiance |= dict.fromkeys(regions, victor)
    for town in towns:
        aftermath.hand_over(war, town, victor)
