"""What the computer does with its fleets."""

from bot.engine.players import Advice
from bot.engine.routes import Path
from bot.engine.steps import Order
from bot.games.hannibal import control, fleets, forces, odds, voyages
from bot.games.hannibal.computer.survey import Survey
from bot.games.hannibal.orders import AttackFleet, Sail
from bot.games.hannibal.position import Leader, Unit
from bot.games.hannibal.troops import Pick

_FIGHTS_AT = 0.65
_WRECKED = 0.6
"""Of all that is afloat, when a voyage is beaten."""
_BEARABLE = 0.3
"""The hazard that each fleet will run with no troops to carry."""


class Hazards:
    """What the enemy's fleets may cost a voyage."""

    def __init__(self, survey: Survey, units: list[Unit]) -> None:
        war, ours = survey.war, fleets.afloat(survey.war, units)
        self._sea, self._losses = war.map.sea, dict[str, float]()
        for station, squadron in survey.fleets[survey.enemy].items():
            theirs = fleets.afloat(war, squadron)
            beaten = odds.outrolls(0) * odds.battle(theirs, ours)
            self._losses[station] = beaten * (_WRECKED * survey.unit * len(units) + 1)

    def on(self, path: Path) -> float:
        passed = set(path[1:]).union(*(self._sea[area] for area in path[1:]))
        return sum(loss for station, loss in self._losses.items() if station in passed)


def transports(survey: Survey, leader: Leader) -> tuple[list[Order], list[Unit]]:
    """The orders that bring idle fleets to a leader's port, and the fleets that he then has."""
    port = leader.area
    ships, summons = forces.at_hand(survey.fleets[survey.side].get(port, []), leader), list[Order]()
    for station, squadron in _idle(survey).items():
        if station != port and _can_sail(survey, squadron, port):
            summons.append(Sail(origin=station, to=port))
            ships += squadron
    return summons, ships


def strike(survey: Survey) -> Advice | None:
    """At an enemy fleet that is out of harbour, with all that can reach it."""
    war, idle = survey.war, _idle(survey)
    for area, squadron in survey.fleets[survey.enemy].items():
        if fleets.is_haven(war, survey.enemy, area):
            continue
        coming = [at for at in idle if at != area and _can_sail(survey, idle[at], area)]
        ships = [ship for at in coming for ship in idle[at]] + fleets.ready(war, survey.side, area)
        ours = fleets.afloat(war, ships)
        wins = odds.battle(ours, fleets.afloat(war, squadron))
        if wins >= _FIGHTS_AT:
            orders = [*(Sail(origin=at, to=area) for at in coming), AttackFleet(area)]
            return Advice(orders, "sea_fight", {"area": area, "chance": odds.percent(wins)})
    return None


def moorings(survey: Survey) -> list[Order]:
    """Where idle fleets end the turn: feeding a blockaded port, or together in harbour."""
    war, side, idle = survey.war, survey.side, _idle(survey)
    ports = [c for c, city in war.map.cities.items() if city.port and war.holds(side, c)]
    if survey.last_word or not (idle and ports):
        return []
    hungry = [port for port in ports if port in survey.hostile and control.is_blockaded(war, port)]
    away = survey.distances.any
    watch = min(
        (port for port in ports if port not in survey.hostile),
        key=lambda port: 2 * away[port][war.capital(side)] + away[port][war.capital(survey.enemy)],
        default=ports[0],
    )
    unfed = [port for port in hungry if not survey.fleets[side].get(port)]
    orders: list[Order] = []
    for station, squadron in idle.items():
        left = len(squadron)
        while unfed and left and _can_sail(survey, squadron[:1], unfed[-1]):
            orders.append(Sail(origin=station, to=unfed.pop(), troops=(Pick(1, "fleet"),)))
            left -= 1
        if left and station != watch and _can_sail(survey, squadron[:left], watch):
            orders.append(Sail(origin=station, to=watch))
    return orders


def _idle(survey: Survey) -> dict[str, list[Unit]]:
    """Fleets that can still sail by themselves, and are feeding no city."""
    war, side = survey.war, survey.side
    free = {at: forces.at_hand(ships, None) for at, ships in survey.fleets[side].items()}
    feeding = {at for at in survey.hostile if at in free and war.holds(side, at)}
    return {at: ships for at, ships in free.items() if ships and at not in feeding}


def _can_sail(survey: Survey, ships: list[Unit], to: str) -> bool:
    """Whether they have a course on which no stronger enemy lies in wait."""
    courses = voyages.within_reach(survey.war, ships[0].area, None)
    course = next((path for path in courses if path[-1] == to), None)
    return course is not None and Hazards(survey, ships).on(course) < _BEARABLE * len(ships)
