"""Rules 14.3 to 14.5: fleets intercept and fight."""

from bot.engine.refusals import Ambiguous, Illegal
from bot.engine.sides import Side, enemy_of
from bot.games.hannibal import battles, chances, control, diplomacy, forces, leaders, odds
from bot.games.hannibal.areas import Route
from bot.games.hannibal.battlefield import Battlefield
from bot.games.hannibal.events import Drowned, FleetsMet, Retreated, Trapped
from bot.games.hannibal.interception import Watch
from bot.games.hannibal.lines import endurance
from bot.games.hannibal.melee import Host
from bot.games.hannibal.orders import AttackFleet
from bot.games.hannibal.position import SECTORS, Leader, Unit
from bot.games.hannibal.troops import batches, best_first
from bot.games.hannibal.war import Party, Procedure, War


class Patrol(Watch):
    """Fleets need no leader to intercept, and no Battle Factor counts at sea."""

    home: str
    """Where the voyage began."""

    rule = "14.3"

    def force(self, war: War, station: str) -> tuple[Leader | None, list[Unit]]:
        return None, ready(war, self.side, station)

    def quarry(self, war: War) -> tuple[Leader | None, list[Unit]]:
        return None, [unit for unit in war.members(self.party) if unit.kind == "fleet"]

    def approach(self, war: War, station: str) -> Route | None:
        return war.map.sea[station].get(self.area)

    def wins(self, war: War, station: str) -> float:
        return chance(war, ready(war, self.side, station), war.members(self.party))

    def estimate(self, war: War, station: str) -> float:
        ours = afloat(war, ready(war, self.side, station))
        return odds.battle(ours, afloat(war, war.members(self.party)))

    def close(self, war: War, station: str) -> None:
        fleets = ready(war, self.side, station)
        war.put(fleets, self.area, "sea")
        if station != self.area:
            war.mark(self.side, "voyage", station, self.area)
        war.push(SeaFight(self.area, forces.party_of(None, fleets), self.party, self.home))


class SeaFight(Procedure):
    area: str
    attacker: Party
    defender: Party
    home: str | None = None
    """Where the defender set sail, if he was caught on a voyage."""

    def run(self, war: War) -> None:
        ours, theirs = war.members(self.attacker), war.members(self.defender)
        attacker, defender = host(war, ours), host(war, theirs)
        aboard = forces.leader_of(war, self.defender)
        war.record(
            FleetsMet(
                forces.described(attacker.side, None, self.area, ours),
                forces.described(defender.side, aboard, self.area, theirs),
            )
        )
        field = Battlefield(war.rules.battle, war.dice, attacker, defender)
        _, loser = battles.fight_out(war, field, self.area, "sea fight")
        room = war.rules.sea.capacity * (len(defender.standing) + len(defender.fled))
        if drowned := _cargo(theirs)[room:]:
            war.destroy(drowned)
            war.record(Drowned(defender.side, batches(drowned)))
        if loser is attacker or not self.home:
            self._make_port(war, loser)
        if self.home and (loser is defender or not room):  # Even a winner can lose every ship.
            self._turn_back(war, self.home)

    def _turn_back(self, war: War, home: str) -> None:
        leader, left = forces.leader_of(war, self.defender), war.members(self.defender)
        if left:
            war.record(Retreated(forces.described(war.side, leader, self.area, left), home))
        for unit in left:
            war.put([unit], home, "sea" if unit.kind == "fleet" else war.lodging(war.side, home))
            unit.spent = True
        if leader:
            war.put([leader], home, war.lodging(war.side, home))
            leader.points = 0
        leaders.meet_fate(war, [leader])
        war.halt()
        control.tidy(war)

    def _make_port(self, war: War, loser: Host) -> None:
        side, left = loser.side, [*loser.standing, *loser.fled]
        if side == war.side:
            war.thwart(side)
        if not left:
            return
        force = forces.described(side, None, self.area, left)
        ports = (area for area in control.by_distance(war, self.area) if is_haven(war, side, area))
        if port := next(ports, None):
            war.record(Retreated(force, port))
            war.put(left, port, "sea")
        else:
            war.record(Trapped(force))
            war.destroy(left)


def chance(war: War, attacker: list[Unit], defender: list[Unit]) -> float:
    """How often the attacker wins. Each side is its fleets, and any troops aboard."""
    return chances.sea_fight(war.rules.battle, host(war, attacker), host(war, defender))


def afloat(war: War, units: list[Unit]) -> odds.Might:
    """Troops aboard fight for one round of about three."""
    fleets = odds.might(war.rules.battle, (unit for unit in units if unit.kind == "fleet"))
    troops = odds.might(war.rules.battle, _cargo(units)[: fleets.units])
    return fleets._replace(fire=fleets.fire + troops.fire / 3)


def ready(war: War, side: Side, area: str) -> list[Unit]:
    return [fleet for fleet in war.fleets(side, area) if not fleet.spent]


def is_haven(war: War, side: Side, area: str) -> bool:
    """Rule 14.4: a port of its own that is not blockaded."""
    return (
        war.holds(side, area) and war.map.cities[area].port and not control.is_blockaded(war, area)
    )


def stations(war: War, area: str) -> list[str]:
    """Where the waiting side has fleets, in this area or one sea route from it."""
    side = enemy_of(war.side)
    afloat = {
        u.area for u in war.position.units if u.side == side and u.kind == "fleet" and not u.spent
    }
    near = (station for station in (area, *war.map.sea[area]) if station in afloat)
    return [station for station in near if not diplomacy.confines(war, side, station, area)]


def targets(war: War) -> list[str]:
    """Where the moving side could attack a fleet."""
    side, enemy = war.side, enemy_of(war.side)
    theirs = sorted({u.area for u in war.position.units if u.side == enemy and u.kind == "fleet"})
    return [area for area in theirs if ready(war, side, area) and not is_haven(war, enemy, area)]


def attack(war: War, order: AttackFleet) -> None:
    able = targets(war)
    if not order.target and len(able) > 1:
        raise Ambiguous("which_fleet", areas=able)
    area = war.area_of(order.target) if order.target else next(iter(able), None)
    if area is None or area not in able:
        raise Illegal("14.4", "no_fleet_to_attack", areas=able)
    ours, theirs = ready(war, war.side, area), war.fleets(enemy_of(war.side), area)
    war.push(SeaFight(area, forces.party_of(None, ours), forces.party_of(None, theirs)))


def host(war: War, units: list[Unit]) -> Host:
    """Rule 14.5: all in the center, with one land unit fighting from each fleet."""
    sectors = {sector: list[Unit]() for sector in SECTORS}
    fleets = sectors["center"] = [unit for unit in units if unit.kind == "fleet"]
    breaks_at, marines = endurance(war.rules.battle, fleets), _cargo(units)[: len(fleets)]
    return Host(fleets[0].side, None, sectors, breaks_at, marines=marines)


def _cargo(units: list[Unit]) -> list[Unit]:
    return best_first(unit for unit in units if unit.kind != "fleet")
