"""Rule 12.3: where a force may fall back, before a battle or after one."""

from collections.abc import Iterator
from functools import partial

from bot.engine.choices import Choice
from bot.engine.refusals import Illegal
from bot.engine.sides import Side, enemy_of
from bot.engine.steps import Order, Situation
from bot.games.hannibal import forces, stances
from bot.games.hannibal.attrition import Hardship
from bot.games.hannibal.events import Force, Retreated, Sheltered, Trapped
from bot.games.hannibal.orders import Retreat, Shelter
from bot.games.hannibal.position import Unit
from bot.games.hannibal.troops import Pick, choose, worst_first
from bot.games.hannibal.war import Question, War


class Rout(Question):
    """A beaten force goes to an adjacent area, or into its city."""

    area: str

    takes = (Retreat, Shelter)
    rule = "12.3"

    def brief(self, war: War) -> Force:
        return forces.force_at(war, self.side, self.area)

    def options(self, war: War) -> Iterator[Order]:
        away: list[Order] = [Retreat(to) for to in ways_out(war, self.side, self.area)]
        inside: list[Order] = [Shelter()] if war.holds(self.side, self.area) else []
        yield from inside + away if prefers_walls(war, self.side, self.area) else away + inside

    def choices(self, war: War) -> Iterator[Choice]:
        area, units = self.area, len(war.units(self.side, self.area, "field"))
        for order in self.options(war):
            if isinstance(order, Retreat):
                yield choice(war, self.side, area, order, units, None)
            else:
                yield Choice(str(order), "shelter", {"area": area}, complete=True, place=area)

    def forced(self, war: War) -> bool:
        return not war.commander(self.side, self.area, "field") or super().forced(war)

    def situation(self, war: War) -> Situation:
        options = list(self.options(war))
        answers = {
            **dict.fromkeys(("cautious", "bold", "fight", "never fight"), options[0]),
            "withdraw": next((o for o in options if isinstance(o, Retreat)), options[0]),
            "shelter": Shelter() if Shelter() in options else options[0],
        }
        ours, theirs = war.opposed(self.side, self.area)
        return stances.situation(war, self.side, self.area, ours, theirs, answers)

    def answer(self, war: War, order: Order) -> None:
        war.pop()
        if isinstance(order, Retreat):
            to = destination(war, self.side, self.area, order, self.rule)
            leave_garrison(war, self.side, self.area, order)
            war.record(Retreated(forces.force_at(war, self.side, self.area), to))
            fall_back(war, self.side, self.area, to)
        elif order == Shelter():
            go_inside(war, self.side, self.area, war.units(self.side, self.area, "field"))
        else:
            raise Illegal(self.rule, "all_must_retreat")


def begin(war: War, side: Side, area: str, *, cornered: bool) -> None:
    if not (units := war.units(side, area, "field")):
        return
    if not cornered and (war.holds(side, area) or ways_out(war, side, area)):
        war.push(Rout(side, area))
    else:
        war.record(Trapped(forces.force_at(war, side, area)))
        war.destroy(units)


def choice(
    war: War, side: Side, area: str, order: Retreat, units: int, escapes: int | None
) -> Choice:
    """A retreat by so many units, with each garrison that they could leave as a variant."""
    assert order.to
    facts = {"to": order.to, "alps": war.map.land[area][order.to].way == "alps", "escapes": escapes}
    then = partial(_garrisons, order.to, units) if war.holds(side, area) else None
    return Choice(str(order), "retreat", facts, True, then, place=order.to)


def _garrisons(to: str, units: int) -> Iterator[Choice]:
    for number in range(1, units):
        draft = str(Retreat(to, (Pick(number),)))
        yield Choice(draft, "garrison", {"number": number}, complete=True, place=to)


def prefers_walls(war: War, side: Side, area: str) -> bool:
    """A garrison keeps to its city, and so does any army at its capital."""
    return area == war.capital(side) or not war.commander(side, area, "field")


def ways_out(war: War, side: Side, area: str) -> list[str]:
    """Adjacent areas that are free of the enemy, the safest first."""
    enemy, routes = enemy_of(side), war.map.land[area]

    def is_free(to: str) -> bool:
        mere_garrison = war.holds(enemy, to) and not war.commander(enemy, to, "field")
        return not war.is_neutral(to) and (mere_garrison or not war.faces_enemy(side, to))

    def danger(to: str) -> tuple[bool, bool, int, bool]:
        hostile, alps = war.holds(enemy, to), routes[to].way == "alps"
        return alps, hostile, -len(war.army(side, to)), not war.holds(side, to)

    return sorted(filter(is_free, routes), key=danger)


def destination(war: War, side: Side, area: str, order: Retreat, rule: str) -> str:
    ways = ways_out(war, side, area)
    to = war.area_of(order.to) if order.to else next(iter(ways), None)
    if to is None or to not in ways:
        raise Illegal(rule, "no_way_out", to=to, ways=ways)
    return to


def leave_garrison(war: War, side: Side, area: str, order: Retreat) -> None:
    outside = war.units(side, area, "field")
    if staying := choose(order.leaving, worst_first(outside), "9.1"):
        if len(staying) == len(outside):
            raise Illegal("9.2", "nobody_retreats")
        go_inside(war, side, area, staying)


def go_inside(war: War, side: Side, area: str, units: list[Unit]) -> None:
    """Leaders stay in the field as long as any of their units do."""
    if not war.holds(side, area):
        raise Illegal("9.1", "no_walls", area=area)
    war.put(units, area, "city")
    if not war.units(side, area, "field"):
        war.put(war.leaders_at(side, area), area, "city")
    war.record(Sheltered(forces.force_at(war, side, area, "city")))


def fall_back(war: War, side: Side, area: str, to: str) -> None:
    """A mere garrison in the way keeps behind its walls."""
    units = war.units(side, area, "field")
    war.put(war.units(enemy_of(side), to, "field"), to, "city")
    war.put([*units, *war.leaders_at(side, area, "field")], to, "field")
    war.mark(side, "retreat", area, to)
    for leader in war.leaders_at(side, to):
        leader.engaged = False
    if war.map.land[area][to].way == "alps":
        war.push(Hardship(forces.party_of(None, units), "alps"))
