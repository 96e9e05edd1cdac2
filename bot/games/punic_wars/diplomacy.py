"""Rule 5: diplomacy."""

from bot.dice.rolls import Modifier
from bot.engine.sides import CARTHAGE, ROME, SIDES, Side
from bot.games.punic_wars import aftermath, control, events, tables
from bot.games.punic_wars.attrition import Attrition
from bot.games.punic_wars.position import SYRACUSA
from bot.games.punic_wars.war import Procedure, War


class Diplomacy(Procedure):
    def run(self, war: War) -> None:
        position = war.position
        roll = war.dice.d6("diplomacy", Modifier("losses", _shift(war)))
        position.losses, position.revolts = dict.fromkeys(SIDES, 0), []
        row = war.data.tables.diplomacy[war.data.scenario.diplomacy_table].read(roll.total)
        # A city that has been stormed, or has defected, makes no alliances.
        moot = isinstance(row, tables.Alliance) and not position.free_syracusa
        takes_effect = row.text not in position.spent_events and not moot
        war.record(events.DiplomacyRolled(roll, row.text, takes_effect))
        if takes_effect:
            if row.once:
                position.spent_events.append(row.text)
            _take_effect(war, row)
            aftermath.follow(war)


def ally_syracusa(war: War, side: Side, *, attacked: bool) -> None:
    war.record(events.Allied(side, attacked))
    aftermath.hand_over(war, war.map.settlement_named[SYRACUSA], side)


def _shift(war: War) -> int:
    """Rule 5.2: Rome's losses raise the roll, and Carthage's lower it."""
    rule, excess = war.costs.diplomacy, war.position.losses[ROME] - war.position.losses[CARTHAGE]
    shift = min(abs(excess) // rule.losses_per_shift, rule.greatest_shift)
    return shift if excess > 0 else -shift


def _take_effect(war: War, row: tables.Row) -> None:
    match row:
        case tables.Revolt():
            _revolt(war, row.region)
        case tables.Alliance():
            ally_syracusa(war, row.side, attacked=False)
        case tables.SyracusaDefects():
            _syracusa_defects(war, row)
        case tables.NumidiansDefect():
            _numidians_defect(war, row)
        case tables.SouthItalyDefects():
            _south_italy_defects(war, row.regions)
        case tables.IllyrianWar():
            war.position.illyrian_war = True
            war.record(events.IllyrianWarBegan(war.costs.diplomacy.illyrian_war))


def _revolt(war: War, region: str) -> None:
    war.position.revolts.append(region)
    war.record(events.Revolted(region))
    hexes = war.map.region_named[region].hexes
    armies = [army for side in SIDES for army in war.armies(side) if army.hex in hexes]
    war.push(*(Attrition(army.side, army.hex, army.post, "revolt") for army in armies))


def _syracusa_defects(war: War, row: tables.SyracusaDefects) -> None:
    position, city = war.position, war.map.settlement_named[SYRACUSA]
    position.allegiance[SYRACUSA], position.free_syracusa = row.side, False
    position.militia[SYRACUSA] = control.full_militia(war, city)
    war.record(events.Defected(row.side, (SYRACUSA,), (SYRACUSA,), row.army, row.fleet))
    aftermath.hand_over(war, city, row.side)
    war.put(row.side, city.hex, "walls", row.army)
    war.put(row.side, city.hex, "sea", row.fleet)


def _numidians_defect(war: War, row: tables.NumidiansDefect) -> None:
    town = war.map.settlement_named[war.map.region_named[row.region].chief]
    garrisoned = war.force(CARTHAGE, town.hex, "walls")
    war.position.allegiance[row.region] = ROME
    war.record(events.Defected(ROME, (row.region,), () if garrisoned else (town.name,), row.army))
    if not garrisoned:
        aftermath.hand_over(war, town, ROME)
    war.put(ROME, town.hex, "field" if garrisoned else "walls", row.army)


def _south_italy_defects(war: War, regions: tuple[str, ...]) -> None:
    war.position.allegiance |= dict.fromkeys(regions, CARTHAGE)
    towns = [
        town
        for town in war.map.settlements
        if war.map.region_of[town.hex].name in regions and not war.force(ROME, town.hex, "walls")
    ]
    war.record(events.Defected(CARTHAGE, regions, tuple(town.name for town in towns)))
    for town in towns:
        aftermath.hand_over(war, town, CARTHAGE)
