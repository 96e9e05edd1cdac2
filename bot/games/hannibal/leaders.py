"""Rule 6: consuls and generals."""

from collections.abc import Iterable, Iterator
from itertools import combinations, product

from msgspec import Struct

from bot.engine.choices import Choice
from bot.engine.refusals import Illegal
from bot.engine.sides import ROME, SIDES, Side
from bot.engine.steps import Order
from bot.games.hannibal import control
from bot.games.hannibal.data import General
from bot.games.hannibal.events import Appointed, FateRolled, Placed, Retired
from bot.games.hannibal.orders import Keep, Place
from bot.games.hannibal.position import Leader
from bot.games.hannibal.war import Procedure, Question, War

_WORTH_A_LEADER = 3
"""Units. A new leader is sent to no smaller force unless he is told."""


class Officer(Struct, frozen=True):
    name: str
    area: str
    units: int


class Arrivals(Procedure):
    """Rule 6.3: Fabius comes in his year, without an election."""

    def run(self, war: War) -> None:
        for side in SIDES:
            for general in _unemployed(war, side):
                if general.arrives == war.position.year:
                    _appoint(war, side, general, drawn=False)


class Prorogation(Question):
    """Rule 6.2: which serving leaders Rome keeps."""

    takes = (Keep,)
    rule = "6.2"

    def brief(self, war: War) -> list[Officer]:
        return [Officer(x.name, x.area, len(war.army(ROME, x.area))) for x in self._outgoing(war)]

    def options(self, war: War) -> Iterator[Order]:
        names = [leader.name for leader in self._outgoing(war)]
        return map(Keep, combinations(names, min(len(names), war.rules.command.kept)))

    def choices(self, war: War) -> Iterator[Choice]:
        names = [leader.name for leader in self._outgoing(war)]
        for number in range(war.rules.command.kept, -1, -1):
            for kept in combinations(names, number):
                yield Choice(str(Keep(kept)), "keep", {"leaders": kept}, complete=True)

    def pass_for(self, war: War, order: Order) -> Order | None:
        return None if order.closes else self.default(war)

    def answer(self, war: War, order: Order) -> None:
        assert isinstance(order, Keep)
        named = [war.own_leader(name, self.side) for name in order.leaders]
        outgoing = self._outgoing(war)
        most, kept = war.rules.command.kept, sum(leader in outgoing for leader in named)
        if kept > most:
            raise Illegal(self.rule, "too_many_kept", most=most)
        if kept < min(most, len(outgoing), len(named)):
            newcomer = next(leader.name for leader in named if leader not in outgoing)
            raise Illegal(self.rule, "stays_anyway", name=newcomer, most=most)
        if retiring := [leader for leader in outgoing if leader not in named]:
            war.position.leaders = [x for x in war.position.leaders if x not in retiring]
            war.record(Retired(self.side, [leader.name for leader in retiring]))
        war.pop()

    def _outgoing(self, war: War) -> list[Leader]:
        """The best first."""
        general, year = war.data.general, war.position.year
        serving = (x for x in war.leaders(self.side) if general[x.name].arrives != year)
        return sorted(serving, key=lambda x: (-x.factor, -general[x.name].points))


class Election(Procedure):
    """Rules 6.2 and 6.4: Rome draws its consuls, and Carthage a general if it lacks one."""

    def run(self, war: War) -> None:
        side, command, year = war.side, war.rules.command, war.position.year
        wanted = command.consuls if side == ROME else len(war.leaders(side)) < command.generals
        drawn = []
        for _ in range(wanted):
            pool = [g for g in _unemployed(war, side) if (g.from_year or g.arrives or year) >= year]
            if pool:
                drawn.append(war.dice.draw("leader", pool))
                _appoint(war, side, drawn[-1], drawn=True)
        if drawn:
            war.push(Placement(side, [general.name for general in drawn]))


class Placement(Question):
    """Rule 6.4: a new leader takes command at the capital, or with an army."""

    waiting: list[str]

    takes = (Place,)
    rule = "6.4"

    def brief(self, war: War) -> list[str]:
        return self.waiting

    def options(self, war: War) -> Iterator[Order]:
        return (Place(area, self.waiting[0]) for area in self.commands(war))

    def choices(self, war: War) -> Iterator[Choice]:
        for name, area in product(self.waiting, self.commands(war)):
            facts = {"leader": name, "area": area, "units": len(war.army(self.side, area))}
            draft = str(Place(area, name))
            yield Choice(draft, "place", facts, complete=True, group=name, place=area, piece=name)

    def pass_for(self, war: War, order: Order) -> Order | None:
        return None if order.closes or isinstance(order, Keep) else self.default(war)

    def answer(self, war: War, order: Order) -> None:
        assert isinstance(order, Place)
        name, area = order.leader or self.waiting[0], war.area_of(order.at)
        if name not in self.waiting:
            raise Illegal(self.rule, "not_new", name=name, waiting=self.waiting)
        if area not in (commands := self.commands(war)):
            raise Illegal(self.rule, "no_command_there", area=area, commands=commands)
        inside = war.lodging(self.side, area) == "city" and not war.units(self.side, area, "field")
        war.put([war.leader(name)], area, "city" if inside else "field")
        war.record(Placed(self.side, name, area))
        self.waiting.remove(name)
        if not self.waiting:
            war.pop()

    def commands(self, war: War) -> list[str]:
        """The largest army that lacks a leader comes first, then the capital."""
        side, capital = self.side, war.capital(self.side)
        led = {x.area for x in war.leaders(side) if x.name not in self.waiting}
        camps = sorted({u.area for u in war.position.units if u.side == side and u.post != "sea"})
        size = {
            area: len(war.army(side, area))
            for area in camps
            if not (war.holds(side, area) and control.is_blockaded(war, area))
        }
        armies = sorted(size, key=lambda area: -size[area])
        wanting = [area for area in armies if area not in led and size[area] >= _WORTH_A_LEADER]
        return list(dict.fromkeys([*wanting, capital, *armies]))


def meet_fate(war: War, leaders: Iterable[Leader | None]) -> None:
    """Rule 6.5: the commander of a beaten force may die."""
    for leader in filter(None, leaders):
        faces = war.dice.roll("leader's fate", 6, 2)
        dies = sum(faces) <= war.rules.command.dies_on
        war.record(FateRolled(leader.side, leader.name, faces, dies))
        if dies:
            war.position.leaders.remove(leader)
            war.position.dead.append(leader.name)


def _unemployed(war: War, side: Side) -> list[General]:
    taken = {*war.position.dead, *(leader.name for leader in war.position.leaders)}
    return [general for general in war.data.leaders[side] if general.name not in taken]


def _appoint(war: War, side: Side, general: General, *, drawn: bool) -> None:
    capital = war.capital(side)
    post = war.lodging(side, capital)
    leader = Leader(general.name, side, general.factor, capital, post, general.points)
    war.position.leaders.append(leader)
    war.record(Appointed(side, general.name, drawn))
