"""Rule 9: a force that is threatened shelters, retreats before combat, or stands."""

from collections.abc import Iterator
from functools import partial

from msgspec import Struct

from bot.dice.rolls import Modifier, net
from bot.engine.choices import Choice
from bot.engine.refusals import Illegal
from bot.engine.sides import ROME, Side, enemy_of
from bot.engine.steps import Order, Situation
from bot.games.hannibal import battles, chances, control, forces, odds, retreats, stances
from bot.games.hannibal.battles import Onset, Regrouping
from bot.games.hannibal.events import BattleOffered, BattleRefused, Force
from bot.games.hannibal.orders import Retreat, Shelter, Stand
from bot.games.hannibal.position import Leader, Unit
from bot.games.hannibal.troops import Pick, choose, count, worst_first
from bot.games.hannibal.war import Procedure, Question, War


class Threat(Struct, frozen=True):
    ours: Force
    theirs: Force
    wins: int
    """How often in a hundred the defender would."""
    walls: bool
    escapes: int | None
    """How often in a hundred a retreat before combat succeeds, if one may be tried."""


class Threatened(Question):
    """What the two questions of this chapter share."""

    onset: Onset

    takes = (Stand, Shelter, Retreat)

    def units(self, war: War) -> list[Unit]:
        """Those that would fight if it stood."""
        raise NotImplementedError

    def chance(self, war: War) -> float:
        """How often it wins if it stands."""
        area = self.onset.area
        ours = chances.Army(self.units(war), war.commander(self.side, area))
        theirs = chances.gathered(war, self.onset.attacker, area)
        return 1 - chances.battle(war.rules.battle, theirs, ours)

    def estimate(self, war: War) -> float:
        """The same, quickly and roughly."""
        area = self.onset.area
        ours = odds.might(war.rules.battle, self.units(war), war.commander(self.side, area))
        return 1 - odds.battle(odds.might_at(war, self.onset.attacker, area), ours)

    def brief(self, war: War) -> Threat:
        side, area = self.side, self.onset.area
        escapes = odds.percent(escape_chance(war, side, area))
        return Threat(
            forces.described(side, war.commander(side, area), area, self.units(war)),
            forces.force_at(war, self.onset.attacker, area),
            odds.percent(self.chance(war)),
            war.holds(side, area),
            escapes if ways_to_refuse(war, side, area) else None,
        )

    def options(self, war: War) -> Iterator[Order]:
        if war.holds(self.side, self.onset.area):
            yield Shelter()
        yield Stand()
        yield from map(Retreat, ways_to_refuse(war, self.side, self.onset.area))

    def choices(self, war: War) -> Iterator[Choice]:
        area, threat, units = self.onset.area, self.brief(war), len(self.units(war))
        for order in self.options(war):
            if isinstance(order, Retreat):
                yield retreats.choice(war, self.side, area, order, units, threat.escapes)
            elif isinstance(order, Shelter):
                then = partial(_shelter_some, area, units)
                yield Choice(str(order), "shelter", {"area": area}, True, then, place=area)
            else:
                yield Choice(str(order), "stand", {"wins": threat.wins}, complete=True, place=area)

    def situation(self, war: War) -> Situation:
        side, area = self.side, self.onset.area
        shelter = Shelter() if war.holds(side, area) else None
        retreat = next(map(Retreat, ways_to_refuse(war, side, area)), None)
        slips_off = war.has_fabius(side, area) and not retreats.prefers_walls(war, side, area)
        avoid = (retreat if slips_off else None) or shelter or retreat or Stand()
        wins = self.chance(war) if war.edition >= 2 else self.estimate(war)
        answers = {
            "fight": Stand(),
            "never fight": avoid,
            "shelter": shelter,
            "withdraw": retreat or avoid,
            **stances.doctrines(wins, Stand(), avoid),
        }
        theirs = war.units(self.onset.attacker, area, "field")
        return stances.situation(war, side, area, self.units(war), theirs, answers)

    def take_posts(self, war: War, order: Order) -> str | None:
        """Send inside those that the order says. Gives where the rest mean to retreat."""
        side, area = self.side, self.onset.area
        if isinstance(order, Shelter):
            outside = worst_first(war.units(side, area, "field"))
            inside = choose(order.troops, outside, "9.1") if order.troops else outside
            retreats.go_inside(war, side, area, inside)
        elif isinstance(order, Retreat):
            if is_impetuous(war, side, area):
                raise Illegal("5.4", "too_proud")
            to = retreats.destination(war, side, area, order, "9.2")
            retreats.leave_garrison(war, side, area, order)
            return to
        return None


class Gates(Threatened):
    """S6: the enemy has come to a city. The answer also serves for the attack that may follow."""

    rule = "9.1"

    def units(self, war: War) -> list[Unit]:
        return war.army(self.side, self.onset.area)

    def answer(self, war: War, order: Order) -> None:
        area = self.onset.area
        war.put([*self.units(war), *war.leaders_at(self.side, area)], area, "field")
        war.position.turn.resolves[area] = self.take_posts(war, order)
        war.pop()


class Defence(Threatened):
    rule = "9.2"

    def units(self, war: War) -> list[Unit]:
        return war.units(self.side, self.onset.area, "field")

    def answer(self, war: War, order: Order) -> None:
        to = self.take_posts(war, order)
        war.pop()
        war.push(Encounter(self.onset, to))


class Challenge(Procedure):
    """Battle is attempted. A garrison comes out to join the attack."""

    onset: Onset

    def run(self, war: War) -> None:
        area, (attacker, defender) = self.onset.area, self.onset.sides
        war.put([*war.army(attacker, area), *war.leaders_at(attacker, area)], area, "field")
        for leader in (*war.leaders_at(attacker, area), *war.leaders_at(defender, area)):
            leader.engaged = False
            if leader.name == war.position.turn.bound:
                war.position.turn.bound = None
        war.record(BattleOffered(*(forces.force_at(war, side, area) for side in self.onset.sides)))
        resolves = war.position.turn.resolves
        if area in resolves and resolves[area] in (None, *ways_to_refuse(war, defender, area)):
            war.push(Encounter(self.onset, resolves.pop(area)))
        else:
            war.push(Defence(defender, self.onset))


class Encounter(Procedure):
    """The defender has chosen. Unless he gets away, there is a battle."""

    onset: Onset
    retreat_to: str | None

    def run(self, war: War) -> None:
        area, (_, side) = self.onset.area, self.onset.sides
        if not war.units(side, area, "field"):
            control.tidy(war)
        elif self.retreat_to and _slips_away(war, side, area, self.retreat_to):
            war.thwart(war.side)
            war.push(Regrouping())
            retreats.fall_back(war, side, area, self.retreat_to)
        else:
            battles.join(war, self.onset)


def check_attack(war: War, leader: Leader) -> None:
    if not war.faces_enemy(leader.side, leader.area):
        walls = war.holds(enemy_of(leader.side), leader.area)
        raise Illegal("9.3", "no_enemy", area=leader.area, walls=walls)
    if not forces.column(war, leader):
        raise Illegal("9.3", "no_troops", leader=leader.name)
    forces.afford(leader, war.rules.actions.battle)


def attack(war: War, leader: Leader) -> None:
    check_attack(war, leader)
    forces.spend(war, leader, war.rules.actions.battle)  # S5
    forces.enrol(leader, war.army(leader.side, leader.area))
    war.push(Challenge(Onset(leader.area, leader.side)))


def is_impetuous(war: War, side: Side, area: str) -> bool:
    """Rule 5.4. S2: never a force that Fabius is with."""
    if side != ROME or war.position.omen != "impetuosity":
        return False
    present = war.leaders_at(side, area)
    return bool(present) and not any(war.data.general[x.name].delayer for x in present)


def ways_to_refuse(war: War, side: Side, area: str) -> list[str]:
    return [] if is_impetuous(war, side, area) else retreats.ways_out(war, side, area)


def escape_chance(war: War, side: Side, area: str) -> float:
    if war.has_fabius(side, area):
        return 1
    lead = net(_mobility(war, enemy_of(side), area)) - net(_mobility(war, side, area))
    return 1 - odds.outrolls(lead)


def _shelter_some(area: str, units: int) -> Iterator[Choice]:
    for number in range(1, units):
        facts = {"number": number, "left": units - number}
        yield Choice(str(Shelter((Pick(number),))), "shelter_some", facts, True, place=area)


def _slips_away(war: War, side: Side, area: str, to: str) -> bool:
    force = forces.force_at(war, side, area)
    if war.has_fabius(side, area):  # S10
        war.record(BattleRefused(force, to, None, None, succeeds=True))
        return True
    ours = war.dice.d6("retreat before combat", *_mobility(war, side, area))
    theirs = war.dice.d6("forcing battle", *_mobility(war, enemy_of(side), area))
    war.record(BattleRefused(force, to, ours, theirs, ours.total >= theirs.total))
    return ours.total >= theirs.total


def _mobility(war: War, side: Side, area: str) -> list[Modifier]:
    ours, theirs = (count(units, "cavalry") for units in war.opposed(side, area))
    screen = Modifier("more cavalry", war.rules.battle.cavalry_screen if ours > theirs else 0)
    return [*forces.generalship(war.commander(side, area, "field")), screen]
