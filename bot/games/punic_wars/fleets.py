"""Rules 10.4 and 10.5: fleets intercept and fight."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec import Struct

from bot.dice.rolls import Modifier, net
from bot.engine.choices import Choice
from bot.engine.refusals import Illegal
from bot.engine.routes import Path
from bot.engine.sides import Side, enemy_of
from bot.engine.steps import Order, Situation
from bot.games.punic_wars import aftermath, atlas, combat, stances
from bot.games.punic_wars.events import Combatant, Drowned, InterceptionRolled, Matchup, Retreated
from bot.games.punic_wars.hexmap import Hex
from bot.games.punic_wars.orders import Intercept, LetPass
from bot.games.punic_wars.position import Force, Leader, Voyage
from bot.games.punic_wars.war import Procedure, Question, War


def of(war: War, side: Side) -> list[Force]:
    return [force for force in war.forces(side) if force.post == "sea"]


def under_way(war: War) -> Voyage:
    assert war.position.voyage, "asked only between a sailing and its landfall"
    return war.position.voyage


def sink(war: War, ships: int, sailed: Path) -> None:
    """The fleet under way loses ships, and the troops that no longer fit drown."""
    voyage = under_way(war)
    voyage.ships -= ships
    drowned = max(0, voyage.troops - voyage.ships * war.costs.sea.capacity)
    voyage.troops -= drowned
    war.position.losses[war.side] += ships + drowned
    if drowned:
        war.record(Drowned(war.side, drowned))
    if not voyage.ships:
        leader = war.leader(voyage.leader)
        leader.hex, war.position.voyage = sailed[-1], None
        war.mark(war.side, "voyage", *sailed)
        aftermath.meet_fate(war, [leader])


class Chance(Struct, frozen=True):
    """A fleet that could intercept, where it would, and the fight that would follow."""

    station: str
    intercepts_on: int
    forecast: combat.Forecast


class Sighted(Struct, frozen=True):
    troops: int
    bound_for: str
    chances: list[Chance]


class Sighting(Procedure):
    """The enemy is asked only if he has a fleet that could intercept."""

    side: Side

    def run(self, war: War) -> None:
        question = Interception(self.side)
        if question.brief(war).chances:
            war.push(question)


class Interception(Question):
    """Rule 10.4: one fleet may try, once a voyage."""

    takes = (Intercept, LetPass)
    rule = "10.4"

    def brief(self, war: War) -> Sighted:
        voyage, chances = under_way(war), []
        quarry = Combatant(war.side, voyage.leader, voyage.ships)
        for fleet in sorted(of(war, self.side), key=lambda fleet: -fleet.strength):
            watched = atlas.watch(war.data, fleet.hex)
            if meeting := next((hex for hex in voyage.path[1:] if hex in watched), None):
                hunter = combat.combatant(war, self.side, fleet.hex, "sea")
                needs = war.costs.sea.intercept_on - net(_rating(war, hunter))
                with suppress(combat.NoCombat):
                    fight = combat.forecast(
                        war, combat.match(war, "sea fight", meeting, hunter, quarry)
                    )
                    chances.append(Chance(war.map.name(fleet.hex), needs, fight))
        return Sighted(voyage.troops, war.map.name(voyage.bound_for), chances)

    def options(self, war: War) -> Iterator[Order]:
        yield LetPass()
        yield from (Intercept(chance.station) for chance in self.brief(war).chances)

    def choices(self, war: War) -> Iterator[Choice]:
        yield Choice(str(LetPass()), "let_pass", complete=True)
        for chance in self.brief(war).chances:
            matchup, hex = chance.forecast.matchup, war.map.locate(chance.station)
            facts = {"place": chance.station, **combat.chances(war, matchup, matchup.attacker)}
            order = Intercept(chance.station)
            yield Choice(str(order), "intercept", facts, complete=True, place=hex)

    def situation(self, war: War) -> Situation:
        """Standing orders speak for the strongest fleet that could try."""
        chance = self.brief(war).chances[0]
        ours, theirs = chance.forecast.matchup.attacker, chance.forecast.matchup.defender
        attempt = Intercept(chance.station)
        answers = {
            "intercept": attempt,
            "never intercept": LetPass(),
            **stances.doctrines(chance.forecast, ours, attempt, LetPass()),
        }
        return stances.situation(war, war.map.locate(chance.station), ours, theirs.points, answers)

    def answer(self, war: War, order: Order) -> None:
        war.pop()
        if not isinstance(order, Intercept):
            return
        chances = {war.map.locate(chance.station): chance for chance in self.brief(war).chances}
        station = war.hex_of(order.station) if order.station else next(iter(chances))
        if station not in chances:
            raise Illegal(
                self.rule, "cannot_intercept", stations=[c.station for c in chances.values()]
            )
        matchup, needs = chances[station].forecast.matchup, war.costs.sea.intercept_on
        roll = war.dice.d6("interception", *_rating(war, matchup.attacker))
        caught = roll.total >= needs
        war.record(
            InterceptionRolled(self.side, war.map.name(station), matchup.place, roll, needs, caught)
        )
        if caught:
            self._fight(war, station, matchup)

    def _fight(self, war: War, station: Hex, matchup: Matchup) -> None:
        """Unless it is beaten, the interceptor goes back to its station."""
        fought, voyage = combat.fight(war, matchup), under_way(war)
        meeting = war.map.locate(matchup.place)
        sailed = voyage.path[: voyage.path.index(meeting, 1) + 1]
        _take_losses(war, self.side, station, fought.attacker.points)
        sink(war, fought.defender.points, sailed)
        if fought.attacker.percent > fought.defender.percent and not war.own_settlement(
            self.side, station
        ):
            aftermath.run_for_port(war, self.side, station)
        elif fought.defender.percent > fought.attacker.percent and voyage.ships:
            home = aftermath.course_to_port(war, war.side, meeting) or sailed[::-1]
            voyage.path = sailed + home[1:]
            war.record(
                Retreated(war.side, voyage.leader, voyage.ships, war.map.name(home[-1]), "sea")
            )
            war.thwart(war.side)


def matchup(war: War, leader: Leader) -> Matchup:
    """For an attack on the enemy's fleet in his own hex."""
    place = war.map.name(leader.hex)
    defender = combat.combatant(war, enemy_of(leader.side), leader.hex, "sea")
    if not defender.points:
        raise combat.NoCombat("10.5", "no_enemy_fleet", place=place)
    if not (ships := war.free_for(leader, "sea")):
        raise combat.NoCombat(
            "10.5", "too_few_ships", leader=leader.name, place=place, wanted=0, most=0
        )
    return combat.match(
        war, "sea fight", leader.hex, Combatant(leader.side, leader.name, ships), defender
    )


class SeaFight(Procedure):
    leader: str

    def brief(self, war: War) -> combat.Forecast:
        return combat.forecast(war, matchup(war, war.leader(self.leader)))

    def run(self, war: War) -> None:
        leader, enemy = war.leader(self.leader), enemy_of(war.side)
        hex, fought = leader.hex, combat.fight(war, matchup(war, leader))
        ships = fought.matchup.attacker.points
        combat.engage(war, war.side, hex, "sea", leader.name, ships, fought.attacker.points)
        aftermath.meet_fate(war, aftermath.stranded(war, war.side, hex, "sea"))
        _take_losses(war, enemy, hex, fought.defender.points)
        if fought.attacker.percent > fought.defender.percent:
            leader.beaten = True
            war.thwart(war.side)
            aftermath.run_for_port(war, war.side, hex)
        elif fought.defender.percent > fought.attacker.percent:
            aftermath.run_for_port(war, enemy, hex)
        aftermath.follow(war)


def _take_losses(war: War, side: Side, hex: Hex, ships: int) -> None:
    aftermath.lose(war, side, hex, "sea", ships)
    aftermath.meet_fate(war, aftermath.stranded(war, side, hex, "sea"))


def _rating(war: War, fleet: Combatant) -> tuple[Modifier, ...]:
    return (Modifier(fleet.leader, war.leader(fleet.leader).rating),) if fleet.leader else ()
