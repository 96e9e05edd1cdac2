"""Rules 8.5 and 14.3: meeting an enemy who enters an adjacent area, by land or sea."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from bot.dice.rolls import Modifier, net
from bot.engine.choices import Choice
from bot.engine.refusals import Ambiguous, Illegal
from bot.engine.sides import enemy_of
from bot.engine.steps import Order, Situation
from bot.games.hannibal import chances, diplomacy, forces, odds, stances
from bot.games.hannibal.areas import Route
from bot.games.hannibal.attrition import Hardship
from bot.games.hannibal.battles import Onset, Regrouping
from bot.games.hannibal.defence import Challenge
from bot.games.hannibal.events import Force, InterceptionRolled
from bot.games.hannibal.orders import Intercept, LetPass
from bot.games.hannibal.position import Leader, Unit
from bot.games.hannibal.war import Party, Procedure, Question, War


class Chance(Struct, frozen=True):
    """Both figures are out of a hundred."""

    force: Force
    catches: int
    wins: int


class Sighting(Struct, frozen=True):
    quarry: Force
    chances: list[Chance]


class Watch(Question):
    """S9. The enemy has entered `area` by a route that cost `toll`."""

    party: Party
    area: str
    toll: int
    stations: list[str]
    """The areas from which he may be intercepted."""

    takes = (Intercept, LetPass)

    def force(self, war: War, station: str) -> tuple[Leader | None, list[Unit]]:
        raise NotImplementedError

    def quarry(self, war: War) -> tuple[Leader | None, list[Unit]]:
        """The leader who would evade, and the units that would be attacked."""
        raise NotImplementedError

    def approach(self, war: War, station: str) -> Route | None:
        raise NotImplementedError

    def wins(self, war: War, station: str) -> float:
        """How often it wins the fight that follows an interception."""
        raise NotImplementedError

    def estimate(self, war: War, station: str) -> float:
        """The same, quickly and roughly."""
        raise NotImplementedError

    def close(self, war: War, station: str) -> None:
        """Move in, and attack at once."""
        raise NotImplementedError

    def catches(self, war: War, station: str) -> float:
        ours, theirs = self._modifiers(war, station)
        return odds.outrolls(net(ours) - net(theirs))

    def best(self, war: War, wins: Callable[[War, str], float]) -> str:
        return max(self.stations, key=lambda station: wins(war, station))

    def order(self, war: War, station: str) -> Intercept:
        return Intercept(origin=station)

    def brief(self, war: War) -> Sighting:
        leader, units = forces.leader_of(war, self.party), war.members(self.party)
        each = [
            Chance(
                self._described(war, station),
                odds.percent(self.catches(war, station)),
                odds.percent(self.wins(war, station)),
            )
            for station in self.stations
        ]
        return Sighting(forces.described(war.side, leader, self.area, units), each)

    def options(self, war: War) -> Iterator[Order]:
        yield LetPass()
        yield from (self.order(war, station) for station in self.stations)

    def choices(self, war: War) -> Iterator[Choice]:
        yield Choice(str(LetPass()), "let_pass", complete=True)
        for chance in sorted(self.brief(war).chances, key=lambda chance: -chance.wins):
            station, leader = chance.force.area, chance.force.leader or ""
            facts = {"who": leader or station, "catches": chance.catches, "wins": chance.wins}
            draft = str(self.order(war, station))
            yield Choice(draft, "intercept", facts, complete=True, place=station, piece=leader)

    def situation(self, war: War) -> Situation:
        wins = self.wins if war.edition >= 2 else self.estimate
        station = self.best(war, wins)
        go, (_, ours) = self.order(war, station), self.force(war, station)
        answers = {
            "intercept": go,
            "never intercept": LetPass(),
            "never fight": LetPass(),
            **stances.doctrines(wins(war, station) - stances.RASHNESS, go, LetPass()),
        }
        _, theirs = self.quarry(war)
        return stances.situation(war, self.side, station, ours, theirs, answers, self.area)

    def answer(self, war: War, order: Order) -> None:
        war.pop()
        if not isinstance(order, Intercept):
            return
        station = self._station(war, order)
        catch, evade = self._modifiers(war, station)
        ours, theirs = war.dice.d6("interception", *catch), war.dice.d6("evasion", *evade)
        succeeds = ours.total > theirs.total
        force = self._described(war, station)
        war.record(InterceptionRolled(force, self.area, ours, theirs, succeeds))
        if succeeds:
            self.close(war, station)

    def _station(self, war: War, order: Intercept) -> str:
        if order.leader:
            station = war.own_leader(order.leader, self.side).area
        elif order.origin:
            station = war.area_of(order.origin)
        elif len(self.stations) > 1:
            raise Ambiguous("which_interceptor", orders=[str(x) for x in self.options(war)][1:])
        else:
            station = self.stations[0]
        if station not in self.stations:
            raise Illegal(self.rule, "cannot_intercept", area=station, stations=self.stations)
        return station

    def _described(self, war: War, station: str) -> Force:
        leader, units = self.force(war, station)
        return forces.described(self.side, leader, station, units)

    def _modifiers(self, war: War, station: str) -> tuple[list[Modifier], list[Modifier]]:
        """Each side adds the cost of the other's route: a hard road slows whoever takes it."""
        (ours, _), (theirs, _) = self.force(war, station), self.quarry(war)
        approach = self.approach(war, station)
        return (
            [*forces.generalship(ours), Modifier("enemy’s route", self.toll)],
            [
                *forces.generalship(theirs),
                Modifier("enemy’s route", approach.cost if approach else 0),
            ],
        )


class Interception(Watch):
    rule = "8.5"

    def force(self, war: War, station: str) -> tuple[Leader | None, list[Unit]]:
        return war.commander(self.side, station, "field"), war.units(self.side, station, "field")

    def quarry(self, war: War) -> tuple[Leader | None, list[Unit]]:
        return forces.leader_of(war, self.party), war.units(war.side, self.area, "field")

    def approach(self, war: War, station: str) -> Route:
        return war.map.land[station][self.area]

    def order(self, war: War, station: str) -> Intercept:
        leader, _ = self.force(war, station)
        return Intercept(leader.name if leader else None)

    def wins(self, war: War, station: str) -> float:
        coming = chances.in_the_field(war, self.side, station)
        ours = chances.gathered(war, self.side, self.area, coming)
        theirs = chances.in_the_field(war, war.side, self.area)
        return chances.battle(war.rules.battle, ours, theirs)

    def estimate(self, war: War, station: str) -> float:
        there = odds.might(war.rules.battle, war.army(self.side, self.area))
        ours = odds.might_at(war, self.side, station).plus(there)
        return odds.battle(ours, odds.might_at(war, war.side, self.area))

    def close(self, war: War, station: str) -> None:
        leader, units = self.force(war, station)
        war.put([*units, *war.leaders_at(self.side, station, "field")], self.area, "field")
        war.mark(self.side, "march", station, self.area)
        war.halt()
        war.push(Ambush(Onset(self.area, self.side)), Regrouping())
        if self.approach(war, station).way == "alps":
            war.push(Hardship(forces.party_of(leader, units), "alps"))


class Ambush(Procedure):
    """The interceptor attacks, if the Alps have left him anyone."""

    onset: Onset

    def run(self, war: War) -> None:
        if war.army(self.onset.attacker, self.onset.area):
            war.position.turn.resolves.pop(self.onset.area, None)
            war.push(Challenge(self.onset))


def stations(war: War, area: str) -> list[str]:
    """The areas beside this one in which the waiting side has a leader and units in the field."""
    side, beside = enemy_of(war.side), war.map.land[area]
    led = (x.area for x in war.leaders(side) if x.area in beside and x.post == "field")
    return [
        station
        for station in dict.fromkeys(led)
        if war.units(side, station, "field") and not diplomacy.confines(war, side, station, area)
    ]
