"""Rule 5: diplomacy."""

from functools import cache

from bot.dice.rolls import net
from bot.engine import envoys
from bot.engine.sides import CARTHAGE, ROME, SIDES, Side, enemy_of
from bot.engine.steps import Order
from bot.games.hannibal import control, sieges
from bot.games.hannibal.data import Defection, Omen
from bot.games.hannibal.events import DiplomacyRolled, EnvoysPaid, GaulsRose, Joined
from bot.games.hannibal.victory import Reckoning
from bot.games.hannibal.war import Procedure, War

_DICE = 2


class Bid(envoys.Bid[War]):
    """Rule 5.7."""

    side: Side

    rule = "5.7"

    def answer(self, war: War, order: Order) -> None:
        assert isinstance(order, envoys.Envoys)
        price = envoys.price(war.rules.diplomacy.envoys, order, self.rule)
        war.position.turn.envoys[self.side] = order.number
        war.record(envoys.EnvoysSent(self.side, order.number, price))
        war.pop()


class EnvoysBill(Procedure):
    """Rule 5.7: envoys are paid once the turn's new leaders are in, and before any has acted."""

    def run(self, war: War) -> None:
        sent = war.position.turn.envoys.get(war.side, 0)
        if price := envoys.price_of(war.rules.diplomacy.envoys, sent):
            for leader in war.leaders(war.side):
                leader.points = max(0, leader.points - price)
            war.record(EnvoysPaid(war.side, price))


class Diplomacy(Procedure):
    def run(self, war: War) -> None:
        position, rules = war.position, war.rules.diplomacy
        faces, sent = war.dice.roll(envoys.ROLL, 6, _DICE), envoys.modifiers(position.turn.envoys)
        rolled = rules.table.read(sum(faces) + position.sway + net(sent))
        result = _counted_as(war, rolled, has_fabius=_fabius_in_italy(war))
        war.record(DiplomacyRolled(faces, position.sway, rolled, result, tuple(sent)))
        position.sway, position.omen = 0, "no event" if isinstance(result, Defection) else result
        if isinstance(result, Defection):
            join(war, result.people, result.joins, invaded=False)
        elif result == "gauls":
            for _ in range(rules.gauls):
                war.enlist(CARTHAGE, rules.gauls_rise_in, "infantry", "recruit", allied=True)
            war.record(GaulsRose(rules.gauls_rise_in, rules.gauls))
        elif result == "treachery" and (city := wavering_city(war)):
            sieges.capture(war, CARTHAGE, city, "treachery")
        control.tidy(war)


def phase(war: War) -> list[Bid | Diplomacy]:
    """The bids are opened, and then the dice are rolled. Nobody could bid for the first year's."""
    has_bids = _has_envoys(war) and war.position.year != war.data.scenario.first_year
    return [*(Bid(side) for side in SIDES if has_bids), Diplomacy()]


def embassy(war: War) -> envoys.Embassy[Omen | Defection] | None:
    if war.position.year <= war.data.scenario.last_year or war.winner or not _has_envoys(war):
        return None
    rules = war.rules.diplomacy
    has_fabius = _fabius_in_italy(war) or _fabius_is_due(war)
    read = cache(lambda total: _counted_as(war, rules.table.read(total), has_fabius=has_fabius))
    return envoys.Embassy(Bid.rule, war.side, rules.envoys, _DICE, war.position.sway, read)


def confines(war: War, side: Side, origin: str, to: str) -> bool:
    """Rule 5.3: whether the Defense of Italy closes this route."""
    if side != ROME or war.position.omen != "defense of italy":
        return False
    return war.map.area[origin].theater == "Italy" != war.map.area[to].theater


def trespass(war: War, side: Side, area: str) -> None:
    """Rule 5.5: a neutral whose land is entered joins the other side."""
    if war.is_neutral(area):
        join(war, war.map.area[area].people or area, enemy_of(side), invaded=True)


def join(war: War, people: str, side: Side, *, invaded: bool) -> None:
    """Rule 5.2. An enemy garrison is put out of the gates."""
    cities = cities_of(war, people)
    war.position.joined.append(people)
    for city in cities:
        if not war.holds(side, city):
            sieges.hand_over(war, side, city)
    for _ in range(war.rules.diplomacy.allies):
        war.enlist(side, cities[0], "infantry", "regular", allied=True)
    war.record(Joined(people, side, cities, war.rules.diplomacy.allies, invaded))
    war.push(Reckoning())


def cities_of(war: War, people: str) -> list[str]:
    return [name for name in war.map.cities if (war.map.area[name].people or name) == people]


def _has_envoys(war: War) -> bool:
    return war.edition >= 2 and bool(war.rules.diplomacy.envoys)


def _counted_as(war: War, rolled: Omen | Defection, *, has_fabius: bool) -> Omen | Defection:
    if isinstance(rolled, Defection):
        return "no event" if rolled.people in war.position.joined else rolled
    if rolled == "defense of italy" and not has_fabius:
        return "impetuosity"  # S1
    return "no event" if rolled == "treachery" and not wavering_city(war) else rolled


def _fabius_in_italy(war: War) -> bool:
    return any(
        war.data.general[leader.name].delayer and war.map.area[leader.area].theater == "Italy"
        for leader in war.leaders(ROME)
    )


def _fabius_is_due(war: War) -> bool:
    """Rule 6.3: in his year he comes to Rome before the roll."""
    return any(x.delayer and x.arrives == war.position.year - 1 for x in war.data.leaders[ROME])


def wavering_city(war: War) -> str | None:
    """The empty Roman city in Italy that is nearest the largest Carthaginian army there."""
    italy = [area.name for area in war.map.areas if area.theater == "Italy"]
    camp = max(italy, key=lambda area: len(war.army(CARTHAGE, area)))
    for area in control.by_distance(war, camp) if war.army(CARTHAGE, camp) else ():
        roman = area in italy and war.holds(ROME, area) and area != war.capital(ROME)
        if roman and not war.army(ROME, area):
            return area
    return None
