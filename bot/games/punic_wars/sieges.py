"""Rule 9: assaults, and hunger behind walls."""

from bot.dice.rolls import Modifier
from bot.engine.refusals import Illegal
from bot.games.punic_wars import aftermath, columns, combat, control, diplomacy
from bot.games.punic_wars.attrition import Attrition
from bot.games.punic_wars.events import Combatant, Matchup
from bot.games.punic_wars.position import Leader, enemy_of, name_of
from bot.games.punic_wars.war import Procedure, War


def matchup(war: War, leader: Leader) -> Matchup:
    """Rule 9.1: walls multiply the defenders."""
    town, place = war.map.settlement_at.get(leader.hex), war.map.name(leader.hex)
    if not town or war.own_settlement(leader.side, leader.hex):
        raise combat.NoCombat("9.1", "nothing_to_assault", place=place, own=town is not None)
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
        garrison = war.strength(enemy, town.hex, "walls")
        aftermath.lose(war, enemy, town.hex, "walls", fought.defender.points)
        if fought.defender.points > garrison:
            position.militia[town.name] -= fought.defender.points - garrison
        stranded = aftermath.stranded(war, enemy, town.hex, "walls")
        aftermath.meet_fate(war, stranded if leader.column else [*stranded, leader])
        aftermath.follow(war)


class Hunger(Procedure):
    """Rule 9.3: each besieged garrison of the side rolls for attrition."""

    def run(self, war: War) -> None:
        rolls = []
        for army in war.armies(war.side):
            if army.post == "walls" and control.is_besieged(war, war.map.settlement_at[army.hex]):
                fed = army.hex in war.map.coast and not war.force(
                    enemy_of(war.side), army.hex, "sea"
                )
                port = Modifier("open port", war.costs.sieges.open_port if fed else 0)
                rolls.append(Attrition(war.side, army.hex, "walls", "siege", (port,)))
        war.push(*rolls)
