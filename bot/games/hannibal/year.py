"""Rules 4.1 and 17: the set-up, and the sequence of a year."""

from bot.engine.events import Report
from bot.engine.sides import CARTHAGE, ROME, SIDES, Side, enemy_of
from bot.games.hannibal import control, diplomacy, victory
from bot.games.hannibal.attrition import Forage
from bot.games.hannibal.campaign import Campaign
from bot.games.hannibal.data import Kind, Levy
from bot.games.hannibal.events import TurnBegan
from bot.games.hannibal.impetuosity import Goading
from bot.games.hannibal.leaders import Arrivals, Election, Prorogation
from bot.games.hannibal.position import Leader, Turn
from bot.games.hannibal.recruiting import Muster
from bot.games.hannibal.sieges import Blockades
from bot.games.hannibal.view import view
from bot.games.hannibal.war import Procedure, War


class TurnBegins(Procedure):
    side: Side

    def run(self, war: War) -> None:
        position, side = war.position, self.side
        position.turn = Turn(side, envoys=position.turn.envoys if side == ROME else {})
        for leader in position.leaders:
            leader.points, leader.engaged = war.data.general[leader.name].points, False
        for unit in position.units:
            unit.under, unit.spent = "", False
        war.record(TurnBegan(position.year, side))
        war.push(Muster(), Goading(), Campaign(side), Forage(), Blockades(), TurnEnds())
        if war.edition >= 2:
            war.push(diplomacy.EnvoysBill())
        if position.year != war.data.scenario.first_year:
            war.push(*([Prorogation(side)] if side == ROME else []), Election())
        if side == CARTHAGE:
            war.push(Arrivals(), *diplomacy.phase(war))


class TurnEnds(Procedure):
    def run(self, war: War) -> None:
        position = war.position
        for unit in position.units:
            if unit.disorganized and unit.side == war.side:
                unit.disorganized -= 1
        if war.side == ROME and position.year <= war.data.scenario.last_year:
            victory.judge(war)
            return
        war.record(Report(view(war)))
        position.year -= war.side == ROME
        war.push(TurnBegins(enemy_of(war.side)))


def set_up(war: War) -> None:
    for side in SIDES:
        for levy in war.data.scenario.powers[side].forces:
            station(war, side, levy)
        war.position.opening_limit[side] = control.limit(war, side)


def station(war: War, side: Side, levy: Levy) -> None:
    numbers: dict[Kind, int] = {
        "infantry": levy.infantry,
        "cavalry": levy.cavalry,
        "elephants": levy.elephants,
        "fleet": levy.fleets,
    }
    for kind, number in numbers.items():
        for _ in range(number):
            war.enlist(side, levy.at, kind, levy.grade, allied=levy.allied)
    if levy.leader:
        general = war.data.general[levy.leader]
        leader = Leader(general.name, side, general.factor, levy.at, points=general.points)
        war.position.leaders.append(leader)
