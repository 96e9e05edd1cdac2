"""What follows by itself when troops move or die: towns fall, and fleets and leaders flee."""

from bot.engine.routes import Path
from bot.engine.sides import CARTHAGE, Side, enemy_of
from bot.games.punic_wars import atlas, control, victory
from bot.games.punic_wars.events import Captured, Defected, Escaped, FateRolled, Retreated
from bot.games.punic_wars.hexmap import Hex, Settlement, distance
from bot.games.punic_wars.position import Leader, Post
from bot.games.punic_wars.war import War


def follow(war: War) -> None:
    """Rules 3.2 and 6.5: unopposed armies take empty settlements, and drive off lone leaders."""
    for army in list(war.position.forces):
        settlement = war.data.prizes.get(army.hex)
        if (
            army.post == "field"
            and settlement
            and not war.own_settlement(army.side, army.hex)
            and not control.defenders(war, settlement)
            and not war.force(enemy_of(army.side), army.hex, "field")
        ):
            war.record(Captured(army.side, settlement.name))
            if control.is_free_syracusa(war, settlement.name):
                war.position.free_syracusa = False
            hand_over(war, settlement, army.side)
            _welcome(war, settlement, army.side)
    for leader in list(war.position.leaders):
        if not war.winner and _is_overrun(war, leader):
            _escape(war, leader)
    control.note_investments(war)


def hand_over(war: War, settlement: Settlement, side: Side) -> None:
    """A settlement changes hands. Its last holder's troops are put outside, and his ships leave."""
    loser = enemy_of(side)
    was_his = war.own_settlement(loser, settlement.hex)
    war.position.holder[settlement.name] = side
    if war.edition >= 2:
        if was_his:
            control.plant_colony(war, settlement)
        war.position.militia[settlement.name] = control.full_militia(war, settlement)
    war.shift(loser, settlement.hex, "walls", settlement.hex, "field")
    if settlement == war.capital(loser):
        victory.win(war, side, "capital")
    elif was_his:
        run_for_port(war, loser, settlement.hex)


def course_to_port(war: War, side: Side, hex: Hex) -> Path | None:
    """To the nearest friendly port in another hex."""
    ports = (x for x in atlas.by_sea(war.data, hex) if x != hex and war.own_settlement(side, x))
    port = next(ports, None)
    return atlas.course(war.data, (hex, port)) if port else None


def run_for_port(war: War, side: Side, hex: Hex) -> None:
    """Rule 10.5: a fleet leaves its hex, and takes off any leaders who have no troops there."""
    ships = war.strength(side, hex, "sea")
    if not ships or not (course := course_to_port(war, side, hex)):
        return
    port = course[-1]
    war.put(side, port, "sea", war.take(side, hex, "sea", ships))
    for leader in war.leaders_at(side, hex):
        if not war.force(side, hex, leader.post):
            leader.hex, leader.post = port, "field"
    war.mark(side, "retreat", *course)
    war.record(Retreated(side, None, ships, war.map.name(port), "sea"))


def lose(
    war: War, side: Side, hex: Hex, post: Post, points: int, leader: str | None = None
) -> None:
    """Take points off the map for good, and count them for next year's diplomacy."""
    war.position.losses[side] += sum(war.take(side, hex, post, points, leader).values())


def stranded(war: War, side: Side, hex: Hex, post: Post) -> list[Leader]:
    """The leaders of a force that has just taken losses, if those have destroyed it."""
    if war.force(side, hex, post):
        return []
    if post == "sea":
        ashore = war.own_settlement(side, hex)
        return [
            x for x in war.leaders_at(side, hex) if not ashore and not war.force(side, hex, x.post)
        ]
    if post == "walls" and control.defenders(war, war.map.settlement_at[hex]):
        return []
    return war.leaders_at(side, hex, post)


def meet_fate(war: War, leaders: list[Leader]) -> None:
    """Rule 6.4: a leader whose force is destroyed dies, or escapes."""
    for leader in leaders:
        roll = war.dice.d6(f"fate of {leader.name}")
        dies = roll.total <= war.costs.leaders.dies_on
        war.record(FateRolled(leader.name, roll, dies))
        if dies:
            war.position.leaders.remove(leader)
            war.position.fallen.append(leader.name)
            war.position.replacements += leader.side == CARTHAGE
        else:
            _escape(war, leader)
        war.thwart(leader.side)


def _welcome(war: War, settlement: Settlement, side: Side) -> None:
    """Rule 3.7: a people that has waited for this side rises, and favours it from now on."""
    region = war.map.region_of[settlement.hex]
    if points := control.friends_waiting(war, side, settlement):
        war.position.allegiance[region.name] = side
        war.put(side, settlement.hex, "field", points)
        war.record(Defected(side, (region.name,), (), points))


def _is_overrun(war: War, leader: Leader) -> bool:
    side, hex = leader.side, leader.hex
    if leader.post == "walls" or not war.force(enemy_of(side), hex, "field"):
        return False
    return not war.force(side, hex, "field") and not war.force(side, hex, "sea")


def _escape(war: War, leader: Leader) -> None:
    """To the nearest friendly army, or city that still has defenders or no enemy at its gates."""
    side = leader.side
    refuges: list[tuple[Hex, Post]] = [(army.hex, army.post) for army in war.armies(side)]
    refuges += [
        (city.hex, "walls")
        for city in war.map.settlements
        if city.size != "town"
        and war.own_settlement(side, city.hex)
        and (control.defenders(war, city) or not war.force(enemy_of(side), city.hex, "field"))
    ]
    if not refuges:
        return  # His capital is about to fall.
    leader.hex, leader.post = min(refuges, key=lambda refuge: distance(leader.hex, refuge[0]))
    leader.column = leader.way_back = None
    war.record(Escaped(leader.name, war.map.name(leader.hex)))
