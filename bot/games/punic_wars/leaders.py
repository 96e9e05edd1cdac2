"""Rule 6: Rome's elections, and the leaders whom Carthage sends to replace her dead."""

from collections.abc import Iterator
from functools import partial

from msgspec import Struct

from bot.engine.choices import Choice
from bot.engine.refusals import Illegal
from bot.engine.sides import CARTHAGE, ROME, Side
from bot.engine.steps import Order
from bot.games.punic_wars.events import Elected, Retired, TookCommand
from bot.games.punic_wars.hexmap import Hex
from bot.games.punic_wars.orders import Keep, LeadersOrder, Place
from bot.games.punic_wars.position import Leader, name_of
from bot.games.punic_wars.war import Procedure, Question, War


class Candidate(Struct, frozen=True):
    name: str
    rating: int
    place: str
    points: int


class Proconsul(Question):
    """Rule 6.2: Rome may keep one serving leader."""

    takes = (Keep,)
    rule = "6.2"

    def brief(self, war: War) -> list[Candidate]:
        serving = [_candidate(war, leader) for leader in war.leaders(ROME)]
        return sorted(serving, key=lambda leader: (-leader.rating, -leader.points))

    def options(self, war: War) -> Iterator[Order]:
        yield from (Keep(leader.name) for leader in self.brief(war))
        yield Keep(None)

    def choices(self, war: War) -> Iterator[Choice]:
        for x in self.brief(war):
            facts = {"leader": x.name, "rating": x.rating, "place": x.place, "points": x.points}
            hex = war.map.locate(x.place)
            yield Choice(str(Keep(x.name)), "keep", facts, complete=True, place=hex, piece=x.name)
        yield Choice(str(Keep(None)), "keep_none", complete=True)

    def pass_for(self, war: War, order: Order) -> Order:
        """To give a serving leader an order is to keep him."""
        named = order.leader if isinstance(order, LeadersOrder) else None
        serving = any(leader.name == named for leader in war.leaders(ROME))
        return Keep(named) if serving else self.default(war)

    def answer(self, war: War, order: Order) -> None:
        assert isinstance(order, Keep)
        kept = war.own_leader(order.leader) if order.leader else None
        retiring = [leader for leader in war.leaders(ROME) if leader is not kept]
        for leader in retiring:
            war.position.leaders.remove(leader)
        war.record(Retired(name_of(kept), tuple(leader.name for leader in retiring)))
        war.pop()


class Election(Procedure):
    """Rule 6.2: the consuls are drawn blind."""

    def run(self, war: War) -> None:
        war.position.consuls = []
        for number in range(1, war.costs.leaders.consuls + 1):
            pool = _pool(war, ROME)
            consul = _appoint(war, ROME, *war.dice.draw(f"consul {number}", pool))
            war.position.consuls.append(consul.name)
            war.record(Elected(consul.name, consul.rating, number, len(pool)))
        war.push(Placement(ROME, war.position.consuls.copy()))


class Placement(Question):
    """Rule 6.2: each consul appears at Roma or with any Roman army."""

    unplaced: list[str]

    takes = (Place,)
    rule = "6.2"

    def brief(self, war: War) -> list[Candidate]:
        return [_candidate(war, war.leader(name)) for name in self.unplaced]

    def options(self, war: War) -> Iterator[Order]:
        for name in self.unplaced:
            yield from (Place(leader=name, at=war.map.name(hex)) for hex in self._commands(war))

    def choices(self, war: War) -> Iterator[Choice]:
        """The better consul first. The last to be placed needs no choosing."""
        if len(self.unplaced) == 1:
            yield from self._places(war, self.unplaced[0])
            return
        for consul in sorted(self.brief(war), key=lambda consul: -consul.rating):
            facts = {"leader": consul.name, "rating": consul.rating}
            then = partial(self._places, war, consul.name)
            yield Choice(consul.name, "consul", facts, then=then, piece=consul.name)

    def buttons(self, options: list[Order]) -> list[Order]:
        return super().buttons(
            [o for o in options if isinstance(o, Place) and o.leader == self.unplaced[0]]
        )

    def forced(self, war: War) -> bool:
        """With one place to go, it does not matter which consul goes first."""
        return len(self._commands(war)) == 1 if war.edition >= 2 else super().forced(war)

    def pass_for(self, war: War, order: Order) -> Order | None:
        return None if isinstance(order, Keep) else self.default(war)

    def answer(self, war: War, order: Order) -> None:
        assert isinstance(order, Place)
        consul, hex = war.own_leader(order.leader or self.unplaced[0]), war.hex_of(order.at)
        if consul.name not in self.unplaced:
            raise Illegal(self.rule, "already_placed", name=consul.name, unplaced=self.unplaced)
        if hex not in (commands := self._commands(war)):
            raise Illegal(self.rule, "no_command_there", places=[war.map.name(h) for h in commands])
        _take_command(war, consul, hex)
        self.unplaced.remove(consul.name)
        if not self.unplaced:
            war.pop()

    def _places(self, war: War, consul: str) -> Iterator[Choice]:
        for hex in self._commands(war):
            order = Place(leader=consul, at=war.map.name(hex))
            ships, points = war.strength(ROME, hex, "sea"), war.ashore(ROME, hex)
            facts = {"leader": consul, "place": order.at, "points": points, "ships": ships}
            yield Choice(str(order), "command", facts, complete=True, place=hex, piece=consul)

    def _commands(self, war: War) -> list[Hex]:
        """The largest army that has no leader comes first, and so is the default."""
        led = {leader.hex for leader in war.leaders(ROME) if leader.name not in self.unplaced}
        armies = sorted(war.armies(ROME), key=lambda army: (army.hex in led, -army.strength))
        return list(dict.fromkeys([*(army.hex for army in armies), war.capital(ROME).hex]))


class Replacement(Procedure):
    """Rule 6.3: for each leader lost, another takes the largest army that has none."""

    def run(self, war: War) -> None:
        for _ in range(war.position.replacements):
            led = {leader.hex for leader in war.leaders(CARTHAGE)}
            unled = [army for army in war.armies(CARTHAGE) if army.hex not in led]
            army = max(unled, key=lambda army: army.strength, default=None)
            name, _rating = _pool(war, CARTHAGE)[0]
            leader = _appoint(war, CARTHAGE, name, war.costs.leaders.replacement_rating)
            _take_command(war, leader, army.hex if army else leader.hex)
        war.position.replacements = 0


def _pool(war: War, side: Side) -> list[tuple[str, int]]:
    """Those not serving. Once all of them have fallen, their kinsmen come forward."""
    serving = {leader.name for leader in war.leaders(side)}
    idle = [(n, r) for n, r in war.data.scenario.powers[side].leaders.items() if n not in serving]
    living = [(name, rating) for name, rating in idle if name not in war.position.fallen]
    return living or [(name, war.costs.leaders.replacement_rating) for name, _ in idle]


def _appoint(war: War, side: Side, name: str, rating: int) -> Leader:
    leader = Leader(
        name, side, rating, war.capital(side).hex, "walls", war.costs.movement.allowance
    )
    war.position.leaders.append(leader)
    return leader


def _take_command(war: War, leader: Leader, hex: Hex) -> None:
    leader.hex, leader.post = hex, "field" if war.force(leader.side, hex, "field") else "walls"
    war.record(TookCommand(leader.side, leader.name, leader.rating, war.map.name(hex)))


def _candidate(war: War, leader: Leader) -> Candidate:
    points = war.strength(leader.side, leader.hex, leader.post)
    return Candidate(leader.name, leader.rating, war.map.name(leader.hex), points)
