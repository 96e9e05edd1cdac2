"""Rule 9: assaults, and hunger behind walls."""

from bot.dice.rolls import Modifier
from bot.engine.refusals import Illegal
from bot.engine.sides import Side, enemy_of
from bot.games.punic_wars import aftermath, attrition, columns, combat, control, diplomacy
from bot.games.punic_wars.events import Combatant, Matchup, Surrendered
from bot.games.punic_wars.hexmap import Hex, Settlement
from bot.games.punic_wars.position import Leader, name_of
from bot.games.punic_wars.war import Procedure, War


def hostile_settlement(war: War, hex: Hex) -> Settlement:
    """The one in a hex, if the side whose half-year it is may take it."""
    town, place = war.map.settlement_at.get(hex), war.map.name(hex)
    if not town or war.own_settlement(war.side, hex):
        raise combat.NoCombat("9.1", "nothing_to_assault", place=place, own=town is not None)
    if hex not in war.data.prizes:
        raise combat.NoCombat("3.6", "aloof", place=place)
    return town


def matchup(war: War, leader: Leader) -> Matchup:
    """Rule 9.1: walls multiply the defenders."""
    town, place = hostile_settlement(war, leader.hex), war.map.name(leader.hex)
    if outside := columns.enemy_outside(war, leader):
        raise combat.NoCombat("9.1", "enemy_in_the_field", place=place, enemy=outside)
    if not (points := war.free_for(leader, "field")):
        raise combat.NoCombat("7.2", "no_troops", place=place)
    holder = war.position.holder.get(town.name)
    commander = war.commander(holder, town.hex, "walls") if holder else None
    walls = war.costs.sieges.walls[town.size]
    defender = Combatant(holder, name_of(commander), control.defenders(war, town), walls)
    return combat.match(
        war, "assault", town.hex, Combatant(leader.side, leader.name, points), defender
    )


def require_assault(war: War, place: str) -> None:
    most = war.costs.combat.assaults_per_settlement
    if war.position.half.assaults.count(place) >= most:
        raise Illegal("9.1", "assaulted_enough", place=place, most=most)


class Storm(Procedure):
    """Rule 9.2: nobody retreats from an assault, and the militia die last."""

    leader: str

    def brief(self, war: War) -> combat.Forecast:
        return combat.forecast(war, matchup(war, war.leader(self.leader)))

    def run(self, war: War) -> None:
        position, leader, enemy = war.position, war.leader(self.leader), enemy_of(war.side)
        town = war.map.settlement_at[leader.hex]
        position.half.assaults.append(town.name)
        if town.name not in position.holder:
            diplomacy.ally_syracusa(war, enemy, attacked=True)
        fought = combat.fight(war, matchup(war, leader))

        points, lost = fought.matchup.attacker.points, fought.attacker.points
        combat.engage(war, war.side, town.hex, "field", leader.name, points, lost)
        leader.column = points - lost
        stranded = _kill(war, enemy, town, fought.defender.points)
        aftermath.meet_fate(war, stranded if leader.column else [*stranded, leader])
        aftermath.follow(war)


class Sieges(Procedure):
    """Each besieged settlement of the side surrenders, or goes hungry."""

    def run(self, war: War) -> None:
        own = (war.own_settlement(war.side, hex) for hex in sorted(control.besieged(war)))
        hungry = []
        for town in filter(None, own):
            if control.is_giving_up(war, town):
                _surrender(war, town)
            else:
                hungry.append(Hunger(town.name))
        war.push(*hungry)


class Hunger(Procedure):
    """Rule 9.3: garrison and militia roll for attrition together."""

    settlement: str

    def brief(self, war: War) -> attrition.Hazard:
        town = war.map.settlement_named[self.settlement]
        blockaded = bool(war.force(enemy_of(war.side), town.hex, "sea"))
        food = provisions(war, town, blockaded)
        return attrition.hazard(war, "siege", control.defenders(war, town), food)

    def run(self, war: War) -> None:
        town, risk = war.map.settlement_named[self.settlement], self.brief(war)
        if risk.points:
            lost = attrition.roll(war, risk, war.side, town.hex, "walls", None)
            aftermath.meet_fate(war, _kill(war, war.side, town, lost))
            aftermath.follow(war)


def provisions(war: War, town: Settlement, blockaded: bool) -> tuple[Modifier, ...]:
    """Rule 9.3: what a besieged settlement adds to its roll for hunger."""
    rules = war.costs.sieges
    is_fed = town.hex in war.map.coast and not blockaded
    return (
        Modifier("open port", rules.open_port if is_fed else 0),
        Modifier("granaries", rules.granaries if control.is_capital(war, town) else 0),
    )


def _surrender(war: War, town: Settlement) -> None:
    """Rule 9.6: with its militia gone, the army outside takes it."""
    war.position.militia[town.name] = 0
    war.record(Surrendered(war.side, town.name))
    aftermath.follow(war)


def _kill(war: War, side: Side, town: Settlement, points: int) -> list[Leader]:
    """The militia die last. Gives the leaders inside, if no defender is left."""
    garrison = war.strength(side, town.hex, "walls")
    aftermath.lose(war, side, town.hex, "walls", points)
    if points > garrison:
        war.position.militia[town.name] -= points - garrison
    return aftermath.stranded(war, side, town.hex, "walls")
