"""Rule 13: assaults and blockades."""

from msgspec import Struct

from bot.engine.events import Engaged
from bot.engine.refusals import Illegal
from bot.engine.sides import Side, enemy_of
from bot.games.hannibal import attrition, battles, chances, control, forces, leaders, melee, odds
from bot.games.hannibal.events import Assaulted, Captured, Force, Means
from bot.games.hannibal.melee import MILITIA, Host
from bot.games.hannibal.position import Leader, Unit
from bot.games.hannibal.victory import Reckoning
from bot.games.hannibal.war import Procedure, War


class Walls(Struct, frozen=True):
    garrison: Force
    militia: int
    fortress: int
    manned: int
    """The levels of it that count (13.2)."""
    dice: int
    dice_back: int
    falls: int
    """How often in a hundred, to the assaults ordered."""


class Storm(Procedure):
    """Rule 13.2: one round of center melee, and then another if the order says so."""

    leader: str
    times: int
    quoted: int = 0
    """The assaults that its chance is given for, if the order comes to more or fewer than these."""

    def brief(self, war: War) -> Walls:
        city, times = war.leader(self.leader).area, self.quoted or self.times
        ours, theirs = hosts(war, war.side, city)
        dice, dice_back = _dice(war, ours, theirs)
        return Walls(
            forces.force_at(war, theirs.side, city, "city"),
            control.militia(war, city),
            war.map.cities[city].fortress,
            theirs.walls,
            len(dice),
            len(dice_back),
            odds.percent(chance(war, chances.gathered(war, war.side, city), city, times)),
        )

    def run(self, war: War) -> None:
        leader = war.leader(self.leader)
        side, city = leader.side, leader.area
        forces.spend(war, leader, war.rules.actions.assault)  # S5
        forces.enrol(leader, war.army(side, city))
        war.position.turn.assaults.append(city)
        ours, theirs = hosts(war, side, city)
        again = self._fight(war, leader, ours, theirs)
        if not theirs.standing and war.army(side, city):
            for present in war.leaders_at(side, city):
                present.points = max(0, present.points - war.rules.sieges.occupation)
            capture(war, side, city, "assault")
        elif again:
            war.push(Storm(self.leader, self.times - 1))
        control.tidy(war)

    def _fight(self, war: War, leader: Leader, ours: Host, theirs: Host) -> bool:
        """Gives whether another assault follows."""
        city = leader.area
        rules, townsmen = war.rules.battle, control.militia(war, city)
        before = (
            forces.force_at(war, ours.side, city),
            forces.force_at(war, theirs.side, city, "city"),
        )
        pairs = [(ours, theirs), (theirs, ours)] if theirs.standing else []
        volleys = [
            melee.throw(war.dice, host, "center", wanted)
            for (host, _), wanted in zip(pairs, _dice(war, ours, theirs), strict=False)
        ]
        for volley, (_, enemy) in zip(volleys, pairs, strict=True):
            melee.land(war.dice, rules, volley, enemy, "center")
        war.destroy([*ours.destroyed, *theirs.destroyed])
        _lose_militia(war, city, sum(unit.id == MILITIA for unit in theirs.destroyed))
        battles.disorganize(war, ours.fled)
        again = bool(theirs.standing) and self.times > 1 and _can_assault(war, leader)
        left, lost = len(theirs.standing), len(ours.destroyed)
        war.record(Assaulted(*before, townsmen, volleys, left, again, lost))
        winner = "" if theirs.standing else ours.side
        war.record(Engaged("assault", city, ours.summed_up(), theirs.summed_up(), winner))
        war.position.clashes.append(city)
        return again


class Blockades(Procedure):
    """S19: a side's blockaded cities go hungry at the end of its own turn."""

    def run(self, war: War) -> None:
        side, beset = war.side, war.fielded(enemy_of(war.side))
        for city in sorted(beset):
            fed = bool(war.fleets(side, city))  # S17
            if war.holds(side, city) and control.is_blockaded(war, city) and not fed:
                _starve(war, side, city)
        control.tidy(war)
        lost = war.position.militia_lost
        war.position.militia_lost = {c: n for c, n in lost.items() if control.is_blockaded(war, c)}


def hosts(war: War, side: Side, city: str) -> tuple[Host, Host]:
    """The besiegers, and the garrison with its militia."""
    enemy = enemy_of(side)
    ours = Host(side, war.commander(side, city), {"center": war.army(side, city)})
    theirs = Host(enemy, war.commander(enemy, city), {"center": garrison(war, city)})
    theirs.walls = war.rules.sieges.manned(war.map.cities[city].fortress, len(theirs.standing))
    ours.exposure = war.rules.sieges.exposure
    return ours, theirs


def chance(war: War, besiegers: chances.Army, city: str, times: int) -> float:
    """How often the city falls to so many assaults."""
    held = chances.Army(garrison(war, city), war.commander(war.position.holder[city], city))
    return chances.assault(war, besiegers, held, city, times)


def militia(war: War, city: str) -> list[Unit]:
    side, number = war.position.holder[city], control.militia(war, city)
    return [Unit(MILITIA, side, "infantry", "recruit", city) for _ in range(number)]


def garrison(war: War, city: str) -> list[Unit]:
    return militia(war, city) + war.army(war.position.holder[city], city)


def defenders(war: War, city: str) -> odds.Defenders:
    leader, walls = war.commander(war.position.holder[city], city), war.map.cities[city].fortress
    return odds.defenders(war.rules, garrison(war, city), leader, walls)


def check_assault(war: War, leader: Leader) -> None:
    city, most = leader.area, war.rules.sieges.assaults
    if not war.holds(enemy_of(leader.side), city):
        raise Illegal("13.1", "no_enemy_city", area=city)
    if war.faces_enemy(leader.side, city):
        raise Illegal("13.1", "enemy_outside", area=city)
    if not forces.column(war, leader):
        raise Illegal("13.1", "no_troops", leader=leader.name)
    if not control.is_blockaded(war, city):
        ours, theirs = len(war.army(leader.side, city)), len(garrison(war, city))
        raise Illegal("13.1", "too_few_to_assault", city=city, ours=ours, theirs=theirs)
    if war.position.turn.assaults.count(city) >= most:
        raise Illegal("13.1", "assaulted_enough", city=city, most=most)
    forces.afford(leader, war.rules.actions.assault)


def assaults_left(war: War, leader: Leader) -> int:
    """As many as the city can yet be given this turn, and he can pay for."""
    allowed = war.rules.sieges.assaults - war.position.turn.assaults.count(leader.area)
    return min(allowed, leader.points // war.rules.actions.assault)


def assault(war: War, leader: Leader, times: int, *, persists: bool = False) -> None:
    check_assault(war, leader)
    if not 1 <= times <= (most := war.rules.sieges.assaults):
        raise Illegal("13.1", "assaulted_enough", city=leader.area, most=most)
    left = assaults_left(war, leader)
    war.push(Storm(leader.name, times, quoted=left if persists else min(times, left)))


def capture(war: War, side: Side, city: str, by: Means) -> None:
    war.record(Captured(side, city, by))
    if by != "treachery":
        leaders.meet_fate(war, [war.commander(enemy_of(side), city)])
        battles.promote(war, war.army(side, city), war.rules.battle.skirmish_promotes)  # S14
    hand_over(war, side, city)
    war.push(Reckoning())


def hand_over(war: War, side: Side, city: str) -> None:
    loser = enemy_of(side)
    war.position.holder[city] = side
    war.position.militia_lost.pop(city, None)
    war.put([*war.army(loser, city), *war.leaders_at(loser, city)], city, "field")


def _dice(war: War, ours: Host, theirs: Host) -> tuple[list[int], list[int]]:
    """What the besiegers' dice need, and the defenders'."""
    rules, sieges = war.rules.battle, war.rules.sieges
    from_the_walls = [rules.hits_on["veteran"]] * sieges.wall_dice * theirs.walls
    return (
        melee.center_dice(rules, ours, theirs, open_front=sieges.open_front),
        melee.center_dice(rules, theirs, ours) + from_the_walls,
    )


def _can_assault(war: War, leader: Leader) -> bool:
    try:
        check_assault(war, leader)
    except Illegal:
        return False
    return True


def _starve(war: War, side: Side, city: str) -> None:
    units = war.army(side, city)
    force = forces.described(side, war.commander(side, city), city, units)
    if garrison(war, city):
        lost = attrition.suffer(war, force, units, "blockade", control.militia(war, city))
        _lose_militia(war, city, lost)
    if not garrison(war, city):
        capture(war, enemy_of(side), city, "hunger")


def _lose_militia(war: War, city: str, number: int) -> None:
    if number:
        war.position.militia_lost[city] = war.position.militia_lost.get(city, 0) + number
