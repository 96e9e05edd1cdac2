"""Rule 12: a battle is joined, drawn and fought, and what comes of it."""

from collections.abc import Iterable

from msgspec import Struct

from bot.engine.events import Engaged, Picture
from bot.engine.sides import CARTHAGE, Side, enemy_of
from bot.games.hannibal import control, deployment, forces, leaders, plans, retreats, sketch
from bot.games.hannibal.battlefield import Battlefield
from bot.games.hannibal.data import GRADES
from bot.games.hannibal.deployment import Deployment
from bot.games.hannibal.events import BattleEnded, Deployed, Force, Promoted, Toll
from bot.games.hannibal.melee import Host
from bot.games.hannibal.position import Unit
from bot.games.hannibal.troops import batches, best_first
from bot.games.hannibal.war import Procedure, War


class Onset(Struct, frozen=True):
    area: str
    attacker: Side
    landing: bool = False

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.attacker, enemy_of(self.attacker)


def join(war: War, onset: Onset) -> None:
    """A lone unit has only one way to stand, so its side is not asked."""
    asked = (side for side in onset.sides if len(war.units(side, onset.area, "field")) > 1)
    deployments = (Deployment(side, onset.area, side == onset.attacker) for side in asked)
    war.push(*deployments, Battle(onset))


class Battle(Procedure):
    onset: Onset

    def brief(self, war: War) -> deployment.Forecast | deployment.Estimate:
        """A preview gets this far only against a lone unit, so any line is the asker's."""
        attacker = self.onset.attacker
        side, line = next(iter(war.position.turn.lines.items()), (attacker, None))
        return deployment.forecast(war, side, self.onset.area, line, attacks=side == attacker)

    def run(self, war: War) -> None:
        area = self.onset.area
        attacker, defender = (self._host(war, side) for side in self.onset.sides)
        plans.reveal(war, attacker, defender)
        field = Battlefield(war.rules.battle, war.dice, attacker, defender)
        great = min(len(host.standing) for host in field.hosts) >= war.rules.diplomacy.great_battle
        war.record(Picture(sketch.of(war, area, field)))
        winner, loser = fight_out(war, field, area, "battle")
        war.position.turn.lines.clear()
        if great:
            war.position.sway += 1 if winner.side == CARTHAGE else -1
        leaders.meet_fate(war, [loser.leader])
        if loser.side == war.side:
            war.thwart(war.side)
            for leader in war.leaders_at(loser.side, area, "field"):
                leader.points = 0
        war.push(Regrouping())
        retreats.begin(war, loser.side, area, cornered=self.onset.landing and loser is attacker)

    def _host(self, war: War, side: Side) -> Host:
        host = deployment.host(war, side, self.onset.area, war.position.turn.lines.get(side))
        shown = {name: batches(present) for name, present in host.sectors.items()}
        war.record(Deployed(side, shown, host.breaks_at))
        return host


class Regrouping(Procedure):
    def run(self, war: War) -> None:
        control.tidy(war)


def fight_out(war: War, field: Battlefield, area: str, kind: str) -> tuple[Host, Host]:
    """Fight by land or sea, and take the losses. Gives the winner and the loser."""
    before = {h.side: forces.described(h.side, h.leader, area, h.standing) for h in field.hosts}
    skirmish = any(len(host.standing) == 1 for host in field.hosts)
    for fought in field.fight():
        war.record(fought)
    loser = field.beaten
    assert loser
    winner = field.enemy(loser)
    if pursuit := field.pursue(winner):
        war.record(pursuit)
    tolls = _toll(winner, before[winner.side]), _toll(loser, before[loser.side])
    war.record(BattleEnded(*tolls, field.rounds, not loser.sectors["center"]))
    if kind == "battle":
        war.record(Picture(sketch.of(war, area, field)))
    attacker, defender = field.attacker.summed_up(), field.defender.summed_up()
    war.record(Engaged(kind, area, attacker, defender, winner.side))
    war.position.clashes.append(area)

    for host in field.hosts:
        war.destroy(host.destroyed)
        disorganize(war, host.fled)
    for unit in (*loser.standing, *loser.fled):
        unit.spent = True
    rules = war.rules.battle
    promote(war, winner.standing, rules.skirmish_promotes if skirmish else rules.winner_promotes)
    promote(war, loser.standing, 0 if skirmish else rules.loser_promotes)  # S14
    return winner, loser


def disorganize(war: War, fled: Iterable[Unit]) -> None:
    """Rule 12.1: until the end of their side's next turn. S12: not with steady flight."""
    for unit in () if war.position.steady_flight else fled:
        unit.disorganized = 2 if unit.side == war.side else 1


def promote(war: War, units: list[Unit], most: int) -> None:
    """Rule 12.2: the lowest grade first, and of those the best."""
    rising = (unit for unit in best_first(units) if unit.grade != GRADES[-1])
    chosen = sorted(rising, key=lambda unit: GRADES.index(unit.grade))[:most]
    for unit in chosen:
        unit.grade = GRADES[GRADES.index(unit.grade) + 1]
    if chosen:
        war.record(Promoted(chosen[0].side, batches(chosen)))


def _toll(host: Host, force: Force) -> Toll:
    return Toll(force, batches(host.destroyed), batches(host.fled))
