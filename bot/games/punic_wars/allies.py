"""Rule 8.6: a great victory brings over the neighbouring towns and allies."""

from bot.engine.sides import Side, enemy_of
from bot.games.punic_wars import aftermath, atlas, control
from bot.games.punic_wars.events import Fought, GreatVictory
from bot.games.punic_wars.hexmap import Hex, Settlement
from bot.games.punic_wars.tables import Loss
from bot.games.punic_wars.war import War


def wavering(
    war: War, loser: Side, hex: Hex, slain: int, *, wiped_out: bool = False
) -> list[Settlement]:
    """The settlements that a side would lose, if beaten in this hex with the loss of so many."""
    rule = war.costs.victories
    if not rule or slain < rule.least_loss:
        return []
    occupied = {army.hex for army in war.armies(loser)} - ({hex} if wiped_out else set())
    towns = [
        town
        for town in atlas.settlements_within(war.data, hex, rule.reach)
        if war.own_settlement(loser, town.hex)
        and town.hex not in occupied
        and town != war.capital(loser)
    ]
    return towns[: slain // rule.loss_per_settlement]


def at_stake(war: War, hex: Hex, attacker: Loss, defender: Loss) -> tuple[str, ...]:
    """The settlements that would go over, if a battle still to be fought had this result."""
    loser, slain = _defeat(war, attacker, defender)
    towns = wavering(war, loser, hex, slain, wiped_out=slain == war.ashore(loser, hex))
    return tuple(town.name for town in towns)


def hear_of(war: War, fought: Fought) -> None:
    """The news of a battle spreads once its losses are taken, and before anyone retreats."""
    rule, place = war.costs.victories, fought.matchup.place
    loser, slain = _defeat(war, fought.attacker, fought.defender)
    if not rule or slain < rule.least_loss:
        return
    victor, towns = enemy_of(loser), wavering(war, loser, war.map.locate(place), slain)
    regions = tuple(
        region.name
        for town in towns
        if (region := war.map.region_of[town.hex]).chief == town.name
        and not control.is_free_syracusa(war, town.name)
    )
    war.record(GreatVictory(victor, place, slain, tuple(town.name for town in towns), regions))
    war.position.allegiance |= dict.fromkeys(regions, victor)
    for town in towns:
        aftermath.hand_over(war, town, victor)


def _defeat(war: War, attacker: Loss, defender: Loss) -> tuple[Side, int]:
    """Who is beaten (8.5), and the points that he loses. A tie counts as no loss."""
    if attacker.percent > defender.percent:
        return war.side, attacker.points
    return enemy_of(war.side), defender.points if defender.percent > attacker.percent else 0
