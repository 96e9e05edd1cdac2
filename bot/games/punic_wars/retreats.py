"""Rule 8.5: a beaten army retreats a hex, or inside its walls."""

from collections.abc import Iterator

from msgspec import Struct

from bot.engine.choices import Choice
from bot.engine.refusals import Illegal
from bot.engine.sides import Side, enemy_of
from bot.engine.steps import Order, Situation
from bot.games.punic_wars import aftermath, combat, control, stances
from bot.games.punic_wars.attrition import Attrition
from bot.games.punic_wars.events import Retreated, WentInside
from bot.games.punic_wars.hexmap import Hex, distance
from bot.games.punic_wars.orders import Enter, Withdraw
from bot.games.punic_wars.position import Post, name_of
from bot.games.punic_wars.war import Question, War


class Beaten(Struct, frozen=True):
    leader: str | None
    points: int
    place: str


def open_hexes(war: War, side: Side, hex: Hex) -> list[Hex]:
    """Neighbours with no enemy in the field, those nearest to a friendly settlement first."""
    homes = [town.hex for town in war.map.settlements if war.own_settlement(side, town.hex)]
    free = [
        there for there in war.map.by_land[hex] if not war.force(enemy_of(side), there, "field")
    ]
    return sorted(free, key=lambda there: min(distance(there, home) for home in homes))


def chosen(war: War, order: Withdraw, ways: list[Hex], rule: str) -> Hex:
    to = war.hex_of(order.to) if order.to else next(iter(ways), None)
    if to is None or to not in ways:
        raise Illegal(rule, "no_way_there", places=[war.map.name(hex) for hex in ways])
    return to


def require_shelter(war: War, side: Side, hex: Hex, order: Enter, rule: str) -> None:
    wanted = war.hex_of(order.target) if order.target else hex
    if wanted != hex or not war.own_settlement(side, hex):
        raise Illegal(rule, "no_shelter", place=war.map.name(hex))
    control.require_open_gates(war, side, hex)


def go_inside(war: War, side: Side, hex: Hex) -> None:
    leader, points = war.commander(side, hex, "field"), war.strength(side, hex, "field")
    war.shift(side, hex, "field", hex, "walls")
    war.record(WentInside(side, name_of(leader), points, war.map.name(hex)))
    control.note_investments(war)


def as_choice(war: War, escape: Order, says: str, **facts: object) -> Choice:
    """`says` and `facts` label a withdrawal. Going inside is always labelled alike."""
    if isinstance(escape, Enter):
        place, says, facts = escape.target, "shelter", {}
    else:
        assert isinstance(escape, Withdraw)
        place = escape.to
    assert place
    hex = war.map.locate(place)
    return Choice(str(escape), says, {"place": place, **facts}, complete=True, place=hex)


def by_stance(escapes: list[Order]) -> stances.Answers:
    return {
        "shelter": next((order for order in escapes if isinstance(order, Enter)), None),
        "withdraw": next((order for order in escapes if isinstance(order, Withdraw)), None),
    }


def begin(war: War, side: Side, hex: Hex, attacker: str | None) -> None:
    """With nowhere to go, it stays and rolls for attrition."""
    if control.shelter(war, side, hex) or open_hexes(war, side, hex):
        war.push(Retreat(side, hex, attacker))
    else:
        war.push(Attrition(side, hex, "field", "trapped", leader=attacker))


class Retreat(Question):
    hex: Hex
    attacker: str | None
    """A beaten attacker takes only his own column. A defender's whole force goes."""

    takes = (Enter, Withdraw)
    rule = "8.5"

    def brief(self, war: War) -> Beaten:
        place = war.map.name(self.hex)
        if self.attacker:
            return Beaten(self.attacker, war.leader(self.attacker).column or 0, place)
        leader = war.commander(self.side, self.hex, "field")
        return Beaten(name_of(leader), war.strength(self.side, self.hex, "field"), place)

    def options(self, war: War) -> Iterator[Order]:
        if shelter := control.shelter(war, self.side, self.hex):
            yield Enter(target=shelter.name)
        yield from (Withdraw(war.map.name(hex)) for hex in self._ways(war))

    def choices(self, war: War) -> Iterator[Choice]:
        return (as_choice(war, escape, "retreat") for escape in self.options(war))

    def forced(self, war: War) -> bool:
        """Troops with no leader are not asked: the question would cost their owner a day."""
        beaten, victors = self.brief(war), war.ashore(war.side, self.hex)
        is_routed = not self.attacker and combat.gives_way(war, victors, beaten.points)
        return not beaten.leader or is_routed or super().forced(war)

    def situation(self, war: War) -> Situation | None:
        if self.attacker:
            return None
        escapes = list(self.options(war))
        usual = dict.fromkeys(("fight", "never fight", "cautious", "bold"), escapes[0])
        ours = combat.combatant(war, self.side, self.hex, "field")
        theirs = war.ashore(war.side, self.hex)
        return stances.situation(war, self.hex, ours, theirs, {**usual, **by_stance(escapes)})

    def answer(self, war: War, order: Order) -> None:
        post: Post
        if isinstance(order, Withdraw):
            to, post = chosen(war, order, self._ways(war), self.rule), "field"
            war.mark(self.side, "retreat", self.hex, to)
        else:
            assert isinstance(order, Enter)
            require_shelter(war, self.side, self.hex, order, self.rule)
            to, post = self.hex, "walls"
        beaten = self.brief(war)
        if self.attacker:
            leader = war.leader(self.attacker)
            war.put(
                self.side,
                to,
                post,
                war.take(self.side, self.hex, "field", beaten.points, leader.name),
            )
            leader.hex, leader.post, leader.way_back = to, post, None
        else:
            war.shift(self.side, self.hex, "field", to, post)
        war.record(Retreated(self.side, beaten.leader, beaten.points, war.map.name(to), post))
        war.pop()
        aftermath.follow(war)

    def _ways(self, war: War) -> list[Hex]:
        way_back = war.leader(self.attacker).way_back if self.attacker else None
        return sorted(open_hexes(war, self.side, self.hex), key=lambda hex: hex != way_back)
