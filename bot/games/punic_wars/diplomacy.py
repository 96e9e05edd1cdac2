"""Rule 5: diplomacy."""

from functools import partial

from bot.dice.rolls import Modifier
from bot.engine import envoys
from bot.engine.sides import CARTHAGE, ROME, SIDES, Side
from bot.engine.steps import Order
from bot.games.punic_wars import aftermath, control, events, supply, tables
from bot.games.punic_wars.attrition import Attrition
from bot.games.punic_wars.position import SYRACUSA
from bot.games.punic_wars.war import Procedure, War


class Bid(envoys.Bid[War]):
    """Rule 5.6."""

    side: Side

    rule = "5.6"

    def answer(self, war: War, order: Order) -> None:
        assert isinstance(order, envoys.Envoys)
        position, side = war.position, self.side
        price = envoys.price(war.costs.diplomacy.envoys, order, self.rule)
        position.envoys[side] = order.number
        if price:
            position.owed[side] = position.owed.get(side, 0) + price
        war.record(envoys.EnvoysSent(side, order.number, price))
        war.pop()


class Diplomacy(Procedure):
    def run(self, war: War) -> None:
        position = war.position
        roll = war.dice.d6(
            envoys.ROLL, Modifier("losses", _shift(war)), *envoys.modifiers(position.envoys)
        )
        position.losses, position.revolts, position.envoys = dict.fromkeys(SIDES, 0), [], {}
        row = _row(war, roll.total)
        takes_effect = _can_happen(war, row)
        war.record(events.DiplomacyRolled(roll, row.text, takes_effect))
        if takes_effect:
            if row.once:
                position.spent_events.append(row.text)
            _take_effect(war, row)
            aftermath.follow(war)


class EnvoysBill(Procedure):
    """Rule 5.6: envoys are paid as soon as revenue is in, so the money is never spent first."""

    def run(self, war: War) -> None:
        treasury, side = war.position.treasury, war.side
        if owed := war.position.owed.pop(side, 0):
            paid = min(owed, treasury[side])
            treasury[side] -= paid
            if paid < owed:
                war.position.owed[side] = owed - paid
            war.record(events.EnvoysPaid(side, paid, owed - paid, treasury[side]))


def phase(war: War) -> list[Bid | Diplomacy]:
    """The bids are opened, and then the die is rolled. Nobody could bid for the first year's."""
    has_bids = _has_envoys(war) and war.position.year != war.data.scenario.first_year
    return [*(Bid(side) for side in SIDES if has_bids), Diplomacy()]


def embassy(war: War) -> envoys.Embassy[tables.Row | None] | None:
    is_last_year = war.position.year == war.data.scenario.last_year and not war.position.open_ended
    if is_last_year or war.winner or not _has_envoys(war) or _is_insolvent(war):
        return None
    prices = war.costs.diplomacy.envoys
    return envoys.Embassy(Bid.rule, war.side, prices, 1, _shift(war), partial(_effect, war))


def ally_syracusa(war: War, side: Side, *, attacked: bool) -> None:
    war.record(events.Allied(side, attacked))
    aftermath.hand_over(war, war.map.settlement_named[SYRACUSA], side)


def _has_envoys(war: War) -> bool:
    return war.edition >= 2 and bool(war.costs.diplomacy.envoys)


def _is_insolvent(war: War) -> bool:
    """Rule 5.6: a debt that could never be collected would make further bids free."""
    means = war.position.treasury[war.side] + supply.income(war, war.side)
    return war.position.owed.get(war.side, 0) >= means


def _row(war: War, total: int) -> tables.Row:
    return war.data.tables.diplomacy[war.data.scenario.diplomacy_table].read(total)


def _can_happen(war: War, row: tables.Row) -> bool:
    # A city that has been stormed, or has defected, makes no alliances.
    moot = isinstance(row, tables.Alliance) and not war.position.free_syracusa
    return row.text not in war.position.spent_events and not moot


def _effect(war: War, total: int) -> tables.Row | None:
    row = _row(war, total)
    return row if _can_happen(war, row) and not isinstance(row, tables.NoEffect) else None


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
