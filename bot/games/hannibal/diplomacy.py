"""Rule 5: diplomacy."""

from bot.engine.sides import CARTHAGE, ROME, Side, enemy_of
from bot.games.hannibal import control, sieges
from bot.games.hannibal.data import Defection, Omen
from bot.games.hannibal.events import DiplomacyRolled, GaulsRose, Joined
from bot.games.hannibal.victory import Reckoning
from bot.games.hannibal.war import Procedure, War


class Diplomacy(Procedure):
    def run(self, war: War) -> None:
        position, rules = war.position, war.rules.diplomacy
        faces = war.dice.roll("diplomacy", 6, 2)
        rolled = rules.table.read(sum(faces) + position.sway)
        result = _counted_as(war, rolled)
        war.record(DiplomacyRolled(faces, position.sway, rolled, result))
        position.sway, position.omen = 0, "no event" if isinstance(result, Defection) else result
        if isinstance(result, Defection):
            join(war, result.people, result.joins, invaded=False)
        elif result == "gauls":
            for _ in range(rules.gauls):
                war.enlist(CARTHAGE, rules.gauls_rise_in, "infantry", "recruit", allied=True)
            war.record(GaulsRose(rules.gauls_rise_in, rules.gauls))
        elif result == "treachery" and (city := _wavering_city(war)):
            sieges.capture(war, CARTHAGE, city, "treachery")
        control.tidy(war)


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
    cities = [name for name in war.map.cities if (war.map.area[name].people or name) == people]
    war.position.joined.append(people)
    for city in cities:
        if not war.holds(side, city):
            sieges.hand_over(war, side, city)
    for _ in range(war.rules.diplomacy.allies):
        war.enlist(side, cities[0], "infantry", "regular", allied=True)
    war.record(Joined(people, side, cities, war.rules.diplomacy.allies, invaded))
    war.push(Reckoning())


def _counted_as(war: War, rolled: Omen | Defection) -> Omen | Defection:
    if isinstance(rolled, Defection):
        return "no event" if rolled.people in war.position.joined else rolled
    if rolled == "defense of italy" and not _fabius_in_italy(war):
        return "impetuosity"  # S1
    return "no event" if rolled == "treachery" and not _wavering_city(war) else rolled


def _fabius_in_italy(war: War) -> bool:
    return any(
        war.data.general[leader.name].delayer and war.map.area[leader.area].theater == "Italy"
        for leader in war.leaders(ROME)
    )


def _wavering_city(war: War) -> str | None:
    """The empty Roman city in Italy that is nearest the largest Carthaginian army there."""
    italy = [area.name for area in war.map.areas if area.theater == "Italy"]
    camp = max(italy, key=lambda area: len(war.army(CARTHAGE, area)))
    for area in control.by_distance(war, camp) if war.army(CARTHAGE, camp) else ():
        roman = area in italy and war.holds(ROME, area) and area != war.capital(ROME)
        if roman and not war.army(ROME, area):
            return area
    return None
