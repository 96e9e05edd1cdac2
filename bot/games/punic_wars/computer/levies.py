"""The computer's recruiting: garrisons first, then ships, then troops for the leaders."""

from collections import Counter
from collections.abc import Iterable, Iterator

from bot.engine.players import Advice
from bot.engine.sides import ROME
from bot.games.punic_wars import atlas, control, orders, recruitment, supply
from bot.games.punic_wars.computer.survey import Survey
from bot.games.punic_wars.data import HoldIslands, HoldOut
from bot.games.punic_wars.hexmap import Region, Settlement
from bot.games.punic_wars.war import War

_NAVY = 1 / 5
"""Fleet points for each point of revenue."""
_ISLAND_NAVY = 1 / 3
_PRUDENCE = 0.95
"""The share of next year's revenue that is counted on."""
_RICH = 6
_ARMY = 10
_GENERALSHIP = 8
"""How much farther, in movement points, recruits are sent for each point of a leader's rating."""
_OVERSEAS = 20

Want = tuple[Region, Settlement, int, bool]
"""So many army points or, if the last is true, fleet points."""


def recruit(war: War) -> Advice:
    return raise_for(war, wants(Survey(war, war.side), recruitment.musters(war, fleet=False)))


def raise_for(war: War, wishes: Iterable[Want]) -> Advice:
    """Each in turn, as far as the treasury and the regions allow."""
    purse, musters = Purse(war), recruitment.musters(war, fleet=False)
    needs_upkeep = not Survey(war, war.side).is_last_year
    room = {region.name: recruitment.room(war, region) for region, _ in musters}
    raised = Counter[tuple[str, bool]]()
    for region, town, wanted, fleet in wishes:
        for _ in range(min(wanted, room[region.name])):
            if not purse.buy(fleet, needs_upkeep and not _is_emergency(war, town, fleet)):
                break
            room[region.name] -= 1
            raised[town.name, fleet] += 1
    levies = [orders.Raise(points, town, fleet) for (town, fleet), points in raised.items()]
    return Advice([*levies, orders.Done()], "recruit" if levies else "save")


def _is_emergency(war: War, town: Settlement, fleet: bool) -> bool:
    """A besieged capital is manned, whoever else must go unpaid for it."""
    return not fleet and town is war.capital(war.side) and control.is_besieged(war, town)


def is_last_stand(war: War) -> bool:
    """Whether the side must only hold its capital, and can still recruit there before the siege."""
    goal = war.data.scenario.victory
    holds_out = war.edition >= 2 and isinstance(goal, HoldOut) and goal.side == war.side
    return holds_out and not control.is_besieged(war, war.capital(war.side))


class Purse:
    """What can be bought now, and still be supplied for two years."""

    def __init__(self, war: War) -> None:
        bill = supply.bill(war, war.forces(war.side))
        self._costs, self._army, self._fleet = war.costs, bill.army, bill.fleet
        self._money = war.position.treasury[war.side]
        self._income = supply.income(war, war.side) * (1 if is_last_stand(war) else _PRUDENCE)

    def buy(self, fleet: bool, needs_upkeep: bool) -> bool:
        prices, rates = self._costs.recruits, self._costs.supply
        left = self._money - (prices.fleet if fleet else prices.army)
        army, ships = self._army + (not fleet), self._fleet + fleet
        upkeep = rates.army.of(army) + rates.fleet.of(ships)
        if left < 0 or (needs_upkeep and upkeep > self._income + left / 2):
            return False
        self._money, self._army, self._fleet = left, army, ships
        return True


def wants(survey: Survey, musters: list[tuple[Region, Settlement]]) -> Iterator[Want]:
    if survey.has_last_word:
        return
    ashore = survey.ours.ashore
    for region, town in sorted(musters, key=lambda muster: -survey.worth(muster[1])):
        # A rich region gets a point to spare, against revolts and raids.
        spare = region.value >= _RICH and survey.threat(town.hex)[0] > 0
        yield region, town, survey.reserve(town.hex) + spare - ashore.get(town.hex, 0), False
    if survey.is_last_year:
        for _ in range(max((region.value for region, _ in musters), default=0)):
            yield from ((region, town, 1, False) for region, town in musters)
    yield from ships_wanted(survey)
    for region, town in sorted(musters, key=lambda muster: -_usefulness(survey, *muster)):
        yield region, town, region.value, False


def ships_wanted(survey: Survey) -> Iterator[Want]:
    """Built where most already are, so that they sail together."""
    war, goal, moored = survey.war, survey.data.scenario.victory, survey.ours.sea
    ports = recruitment.musters(war, fleet=True)
    if ports and not (isinstance(goal, HoldOut) and goal.side == war.side):
        share = _ISLAND_NAVY if isinstance(goal, HoldIslands) else _NAVY
        lacking = round(supply.income(war, war.side) * share) - sum(moored.values())
        region, port = max(ports, key=lambda x: x[0].value + 2 * moored.get(x[1].hex, 0))
        yield region, port, min(lacking, region.value // 2), True


def _usefulness(survey: Survey, region: Region, town: Settlement) -> float:
    """A consul can appear with any army, but other leaders must fetch their recruits."""
    ours, roads = survey.ours, atlas.by_land(survey.data, town.hex)
    massed = region.value + min(ours.ashore.get(town.hex, 0), _ARMY) / 2
    near: list[float] = [
        _GENERALSHIP * (rating - 1) - roads.get(hex, _OVERSEAS)
        for hex, rating in ours.rating.items()
    ]
    if survey.side == ROME:
        near.append(ours.sea.get(town.hex, 0) / 2)
    return massed + max(near, default=0)
