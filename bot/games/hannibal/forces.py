"""Rules 4.2 and 6.1: who obeys an order, and what it costs him."""

from collections.abc import Iterable

from bot.dice.readings import FIRST_READING
from bot.dice.rolls import Modifier
from bot.engine.refusals import Ambiguous, Illegal, Unaffordable
from bot.engine.sides import Side, enemy_of
from bot.games.hannibal.events import Force
from bot.games.hannibal.orders import Assault, Attack, Journey, LocalAction
from bot.games.hannibal.position import Leader, Post, Unit
from bot.games.hannibal.troops import batches, best_first, choose, worst_first
from bot.games.hannibal.war import Party, War


def described(side: Side, leader: Leader | None, area: str, units: Iterable[Unit]) -> Force:
    return Force(side, leader.name if leader else None, area, batches(units))


def force_at(war: War, side: Side, area: str, post: Post = "field") -> Force:
    return described(side, war.commander(side, area, post), area, war.units(side, area, post))


def leader_of(war: War, party: Party) -> Leader | None:
    return war.leader(party.leader) if party.leader else None


def at_hand(units: Iterable[Unit], leader: Leader | None) -> list[Unit]:
    """Those that are not beaten, and have followed nobody else this turn."""
    return [u for u in units if not u.spent and u.under in ("", leader.name if leader else "")]


def within_call(war: War, leader: Leader) -> list[Unit]:
    """The land units that could follow him."""
    return at_hand(war.units(leader.side, leader.area, leader.post), leader)


def beaten(war: War, leader: Leader) -> list[Unit]:
    """The land units with him that can do no more this turn."""
    return [unit for unit in war.units(leader.side, leader.area, leader.post) if unit.spent]


def column(war: War, leader: Leader) -> list[Unit]:
    """The land units that would follow him: all that could, but those he was told to leave."""
    left = set(war.position.turn.left.get(leader.name, ()))
    return [unit for unit in within_call(war, leader) if unit.id not in left]


def detailed(order: Journey, units: list[Unit], rule: str) -> list[Unit]:
    """Those that an order takes. The best go, and the worst are left."""
    left = choose(order.leaving, worst_first(units), rule)
    rest = best_first(unit for unit in units if unit not in left)
    return rest if order.troops is None else choose(order.troops, rest, rule)


def enrol(leader: Leader | None, units: list[Unit]) -> Party:
    """They follow him, and no other leader, for the rest of the turn."""
    for unit in units:
        unit.under = unit.under or (leader.name if leader else "")
    return party_of(leader, units)


def set_out(war: War, leader: Leader | None, units: list[Unit]) -> Party:
    """If he comes back for those that he left, they follow him again."""
    war.position.turn.left.pop(leader.name if leader else "", None)
    return enrol(leader, units)


def party_of(leader: Leader | None, units: list[Unit]) -> Party:
    return Party(leader.name if leader else None, tuple(unit.id for unit in units))


def actor(war: War, name: str | None, area: str | None = None) -> Leader:
    """The leader named or, of those in the area, the one last ordered or the only one."""
    if name:
        leader = war.own_leader(name, war.side)
        if area and leader.area != area:
            raise Illegal("4.2", "not_there", leader=name, area=area, at=leader.area)
        return leader
    present = war.leaders_at(war.side, area) if area else war.leaders(war.side)
    if not present:
        raise Illegal("4.2", "no_leader", area=area)
    acting = [leader for leader in present if leader.name == war.position.turn.acting]
    if not acting and len(present) > 1:
        raise Ambiguous("which_leader", candidates=[leader.name for leader in present])
    return (acting or present)[0]


def on_the_spot(war: War, order: LocalAction) -> Leader:
    """Rule 1.2: a fight that names nobody is for the only leader who has one at hand."""
    is_bare = not (order.leader or order.target or war.position.turn.acting)
    if is_bare and war.reading > FIRST_READING:
        able = [x for x in war.leaders(war.side) if _has_at_hand(war, x, order)]
        if len(able) == 1:
            return able[0]
    return actor(war, order.leader, war.area_of(order.target) if order.target else None)


def _has_at_hand(war: War, leader: Leader, order: LocalAction) -> bool:
    if isinstance(order, Assault):
        return war.holds(enemy_of(leader.side), leader.area)
    return isinstance(order, Attack) and war.faces_enemy(leader.side, leader.area)


def traveller(war: War, order: Journey) -> tuple[Leader | None, str]:
    """Who leads a march or voyage, if anyone does, and where it starts."""
    origin = war.area_of(order.origin) if order.origin else None
    if origin and not order.leader:
        return None, origin
    leader = actor(war, order.leader, origin)
    return leader, leader.area


def afford(leader: Leader, cost: int) -> None:
    if cost > leader.points:
        raise Unaffordable(
            "4.2", "too_few_points", leader=leader.name, cost=cost, left=leader.points
        )


def spend(war: War, leader: Leader, cost: int) -> None:
    afford(leader, cost)
    leader.points -= cost
    war.position.turn.acting = leader.name


def generalship(leader: Leader | None) -> list[Modifier]:
    return [Modifier(leader.name, leader.factor)] if leader else []
