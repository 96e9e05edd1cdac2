"""Rule 7: national recruiting, and recruiting and promotion on the march."""

from collections.abc import Iterator
from functools import partial

from msgspec import Struct

from bot.engine.choices import Choice
from bot.engine.refusals import Illegal
from bot.engine.sides import CARTHAGE, enemy_of
from bot.engine.steps import Order
from bot.games.hannibal import control, forces
from bot.games.hannibal.data import Kind
from bot.games.hannibal.events import Levied, Promoted, Recruited, RecruitsRolled
from bot.games.hannibal.orders import Keep, Place, Recruit
from bot.games.hannibal.position import Leader, Unit
from bot.games.hannibal.troops import batches, best_first
from bot.games.hannibal.war import Procedure, Question, War

_MOUNTED: tuple[Kind, ...] = ("cavalry", "elephants")


class Muster(Procedure):
    """S3 and S4: a die gives the number of recruits, within the limit."""

    def run(self, war: War) -> None:
        side = war.side
        (face,) = war.dice.roll("recruiting", 6)
        limit, on_board = control.limit(war, side), sum(u.side == side for u in war.position.units)
        question = Recruitment(side, 0, war.rules.recruiting.mounted)
        most = min(max(face, war.rules.recruiting.least), len(question.cities(war)))
        question.due = max(0, min(most, limit - on_board))
        war.record(RecruitsRolled(side, face, limit, on_board, question.due))
        if question.due:
            war.push(question)


class Quota(Struct, frozen=True):
    due: int
    mounted: int
    elephants: bool
    cities: list[str]


class Recruitment(Question):
    due: int
    mounted: int
    """How many more may be cavalry or elephants."""
    used: list[str] = []  # noqa: RUF012 (msgspec copies it)

    takes = (Recruit,)
    rule = "7.2"

    def brief(self, war: War) -> Quota:
        return Quota(self.due, self.mounted, bool(self.cities(war, "elephants")), self.cities(war))

    def options(self, war: War) -> Iterator[Order]:
        yield Recruit()
        for kind in self._kinds():
            yield from (Recruit(kind, cities=(city,)) for city in self.cities(war, kind)[:2])
        yield Recruit(number=0)

    def choices(self, war: War) -> Iterator[Choice]:
        facts = {"due": self.due, "mounted": min(self.mounted, self.due)}
        yield Choice(str(Recruit()), "recruit_all", facts, complete=True)
        for kind in self._kinds():
            if self.cities(war, kind):
                then = partial(self._one_more, war, Recruit(kind))
                yield Choice(str(Recruit(kind)), "recruit_kind", {"kind": kind}, then=then)
        yield Choice(str(Recruit(number=0)), "recruit_none", complete=True)

    def pass_for(self, war: War, order: Order) -> Order | None:
        """Not `done`: who sends it here may mean the recruiting, and would lose his year."""
        return None if order.closes or isinstance(order, Keep | Place) else Recruit()

    def answer(self, war: War, order: Order) -> None:
        assert isinstance(order, Recruit)
        if order.number == 0:
            self.due = 0
        elif order == Recruit():
            self._raise(war, "cavalry", self.cities(war)[: min(self.mounted, self.due)])
            self._raise(war, "infantry", self.cities(war)[: self.due])
        else:
            self._raise(war, order.kind or "infantry", self._chosen(war, order))
        if not self.due:
            war.pop()

    def cities(self, war: War, kind: Kind = "infantry") -> list[str]:
        """Those that can still raise a unit: where a leader is first, then the largest."""
        led = {leader.area for leader in war.leaders(self.side)}
        beset = war.fielded(enemy_of(self.side))
        able = (
            city
            for city in war.map.cities
            if war.holds(self.side, city)
            and city not in self.used
            and not (city in beset and control.is_blockaded(war, city))
            and self._can_raise(war, city, kind)
        )
        return sorted(able, key=lambda c: (c not in led, -control.worth(war, self.side, c)))

    def _kinds(self) -> tuple[Kind, ...]:
        return "infantry", "fleet", *(_MOUNTED if self.mounted else ())

    def _one_more(self, war: War, order: Recruit) -> Iterator[Choice]:
        """The order with each further city that could raise its kind."""
        for city in self.cities(war, order.kind or "infantry"):
            longer = Recruit(order.kind, cities=(*order.cities, city))
            try:
                self._chosen(war, longer)
            except Illegal:
                continue
            leader = war.commander(self.side, city)
            facts = {
                "city": city,
                "leader": leader and leader.name,
                "units": len(war.army(self.side, city)),
                "allied": war.map.cities[city].owner != self.side,
                "also": bool(order.cities),
            }
            then, theater = partial(self._one_more, war, longer), war.map.area[city].theater
            yield Choice(str(longer), "recruit_at", facts, True, then, theater, city)

    def _can_raise(self, war: War, city: str, kind: Kind) -> bool:
        punic_africa = self.side == CARTHAGE and war.map.area[city].theater == "Africa"
        if punic_africa and war.position.omen == "senate":
            return False
        return {"fleet": war.map.cities[city].port, "elephants": punic_africa}.get(kind, True)

    def _chosen(self, war: War, order: Recruit) -> list[str]:
        kind, number = order.kind or "infantry", order.number or len(order.cities) or 1
        able = self.cities(war, kind)
        if number > self.due:
            raise Illegal("7.1", "too_many_recruits", due=self.due)
        if kind in _MOUNTED and number > self.mounted:
            raise Illegal(self.rule, "too_many_mounted", most=war.rules.recruiting.mounted)
        if order.cities and not number == len(order.cities) == len(set(order.cities)):
            raise Illegal(self.rule, "one_to_a_city")
        for city in order.cities:
            if city in self.used:
                raise Illegal(self.rule, "one_to_a_city")
            if city not in able:
                raise Illegal(self.rule, "cannot_raise", kind=kind, city=city, able=able)
        if number > len(able):
            raise Illegal(self.rule, "cannot_raise", kind=kind, city=None, able=able)
        return list(order.cities) or able[:number]

    def _raise(self, war: War, kind: Kind, cities: list[str]) -> None:
        for city in cities:
            foreign = war.map.cities[city].owner != self.side
            war.enlist(self.side, city, kind, "recruit", allied=foreign)
        self.used += cities
        self.due -= len(cities)
        self.mounted -= len(cities) if kind in _MOUNTED else 0
        if cities:
            war.record(Recruited(self.side, kind, cities))


def check_levy(war: War, leader: Leader) -> None:
    """Rule 7.3. S3: the recruiting limit does not apply."""
    area = war.map.area[leader.area]
    if not area.recruits or (area.city and area.city.owner == leader.side):
        raise Illegal("7.3", "nobody_to_levy", area=area.name)
    if area.name not in control.controlled(war, leader.side):
        raise Illegal("7.3", "not_controlled", area=area.name)
    if area.name in war.position.turn.levied:
        raise Illegal("7.3", "levied_already", area=area.name)
    forces.afford(leader, war.rules.actions.levy)


def levy(war: War, leader: Leader) -> None:
    check_levy(war, leader)
    forces.spend(war, leader, war.rules.actions.levy)
    war.position.turn.levied.append(leader.area)
    war.enlist(leader.side, leader.area, "infantry", "recruit", allied=True).under = leader.name
    war.record(Levied(leader.side, leader.name, leader.area))


def check_promotion(war: War, leader: Leader) -> Unit:
    """Rule 7.4: the recruit whom he would drill. S15: never an ally."""
    recruits = [u for u in forces.column(war, leader) if u.grade == "recruit" and not u.allied]
    if not recruits:
        raise Illegal("7.4", "nobody_to_promote", leader=leader.name)
    forces.afford(leader, war.rules.actions.promote)
    return best_first(recruits)[0]


def promote(war: War, leader: Leader) -> None:
    unit = check_promotion(war, leader)
    forces.spend(war, leader, war.rules.actions.promote)
    unit.grade, unit.under = "regular", leader.name
    war.record(Promoted(leader.side, batches([unit]), leader.name))
