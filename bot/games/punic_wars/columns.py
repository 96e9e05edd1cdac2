"""Rules 7.1 and 7.2: which leader an order is for, and which troops go with him."""

from bot.engine.refusals import Ambiguous, Illegal
from bot.engine.sides import enemy_of
from bot.games.punic_wars import control
from bot.games.punic_wars.events import Regrouped, WentInside
from bot.games.punic_wars.hexmap import Hex
from bot.games.punic_wars.orders import Amount, Drop, PickUp
from bot.games.punic_wars.position import Leader, Post
from bot.games.punic_wars.war import War


def actor(war: War, name: str | None, at: Hex | None = None) -> Leader:
    """The leader named; or else the one last ordered, or the only one, who is `at` the place."""
    if name:
        leader = war.own_leader(name)
        if at and leader.hex != at:
            raise Illegal("7.1", "not_there", leader=leader.name, place=war.map.name(at))
        return leader
    present = [leader for leader in war.leaders(war.side) if at in (None, leader.hex)]
    meant = [leader for leader in present if leader.name == war.position.half.acting] or present
    if len(meant) > 1:
        raise Ambiguous("which_leader", candidates=[leader.name for leader in meant])
    if not meant:
        raise Illegal("7.1", "no_leader", place=at and war.map.name(at))
    return meant[0]


def require_unbeaten(leader: Leader) -> None:
    if leader.beaten:
        raise Illegal("8.5", "beaten", leader=leader.name)


def enemy_outside(war: War, leader: Leader) -> int:
    return war.strength(enemy_of(leader.side), leader.hex, "field")


def is_shut_in(war: War, leader: Leader) -> bool:
    """Rule 9.5."""
    return leader.post == "walls" and enemy_outside(war, leader) > 0


def at_hand(war: War, leader: Leader) -> int:
    """All that he may lead from here. Troops cannot cross the walls under the enemy's eyes."""
    beyond_walls = 0 if enemy_outside(war, leader) else war.free_for(leader, _other_post(leader))
    return war.free_for(leader, leader.post) + beyond_walls


def column(war: War, leader: Leader) -> int:
    """The troops who go with him if an order does not say: at first, the force that he is with."""
    if leader.column is None:
        return war.free_for(leader, leader.post) or at_hand(war, leader)
    return min(leader.column, at_hand(war, leader))


def rival(war: War, leader: Leader) -> Leader | None:
    """Another leader of the same force, if it is too small to give each his column."""
    force, own = war.strength(leader.side, leader.hex, leader.post), column(war, leader)
    others = (x for x in war.leaders_at(leader.side, leader.hex, leader.post) if x is not leader)
    return next((x for x in others if own and own + column(war, x) > max(force, own)), None)


def counted(war: War, leader: Leader, troops: Amount | None) -> int:
    """The number of points that an order's `with` means."""
    most = at_hand(war, leader)
    if isinstance(troops, int) and troops > most:
        raise _too_few(war, leader, troops, most)
    return column(war, leader) if troops is None else most if troops == "all" else troops


def gather(war: War, leader: Leader, points: int) -> None:
    """Make this his column, bringing across the walls any that his own force lacks."""
    lacking = max(0, points - war.free_for(leader, leader.post))
    brought = war.take(leader.side, leader.hex, _other_post(leader), lacking, leader.name)
    war.put(leader.side, leader.hex, leader.post, brought)
    leader.column = points


def left_behind(war: War, leader: Leader, points: int) -> int:
    """Those of his own troops who would stay, if he set out with so many."""
    in_the_hex = war.ashore(leader.side, leader.hex) - points
    return max(0, min(in_the_hex, column(war, leader) + leader.dropped - points))


def set_out(war: War, leader: Leader, points: int) -> int:
    """Lift his column off the map. Gives the points that he is said to leave."""
    left = left_behind(war, leader, points)
    gather(war, leader, points)
    war.take(leader.side, leader.hex, leader.post, points, leader.name)
    leader.dropped = 0
    # The first edition counts everyone else in the hex too, such as a city's garrison.
    return left if war.edition >= 2 else war.ashore(leader.side, leader.hex)


def pick_up(war: War, leader: Leader, order: PickUp) -> None:
    has = column(war, leader)
    spare = at_hand(war, leader) - has
    points = spare if order.points == "all" else order.points
    if not 0 < points <= spare:
        raise _too_few(war, leader, points, spare)
    gather(war, leader, has + points)
    if war.edition >= 2:
        leader.dropped = max(0, leader.dropped - points)
        _take_from_others(war, leader)
    war.record(Regrouped(leader.name, war.map.name(leader.hex), points, has + points, False))


def drop(war: War, leader: Leader, order: Drop) -> None:
    """Dropped troops go inside a friendly settlement, unless told to stay outside."""
    has = column(war, leader)
    points = has if order.points == "all" else order.points
    if not 0 < points <= has:
        raise Illegal("7.2", "cannot_drop", leader=leader.name, points=points, column=has)
    inside = drops_inside(war, leader) and not order.outside
    if not inside and is_shut_in(war, leader):
        raise Illegal("9.5", "shut_in", leader=leader.name, enemy=enemy_outside(war, leader))
    _cross_walls(war, leader, has, points, "walls" if inside else "field")
    leader.column = has - points
    if war.edition >= 2:
        leader.dropped += points
    war.record(Regrouped(leader.name, war.map.name(leader.hex), -points, has - points, inside))


def drops_inside(war: War, leader: Leader) -> bool:
    """Rule 9.4: a relief force that is kept from the gates drops its troops in the field."""
    at_home = war.own_settlement(leader.side, leader.hex) is not None
    return at_home and (leader.post == "walls" or can_enter(war, leader))


def can_enter(war: War, leader: Leader) -> bool:
    return leader.post == "field" and control.shelter(war, leader.side, leader.hex) is not None


def enter(war: War, leader: Leader) -> None:
    place, points = war.map.name(leader.hex), column(war, leader)
    if leader.post == "field":
        control.require_open_gates(war, leader.side, leader.hex)
    if not can_enter(war, leader):
        raise Illegal(
            "3.2", "cannot_enter", leader=leader.name, place=place, inside=leader.post == "walls"
        )
    _cross_walls(war, leader, points, points, "walls")
    leader.post, leader.way_back = "walls", None
    war.record(WentInside(leader.side, leader.name, points, place))


def _take_from_others(war: War, leader: Leader) -> None:
    """Rule 7.2: troops whom he has picked up leave the column of any other leader in his hex."""
    force = war.force(leader.side, leader.hex, leader.post)
    assert force
    unbound = max(0, column(war, leader) - force.points.get(leader.name, 0))
    for other in war.leaders_at(leader.side, leader.hex):
        left = war.free_for(other, other.post) - (unbound if other.post == leader.post else 0)
        if other is not leader and left < column(war, other):
            other.column = max(0, left)


def _cross_walls(war: War, leader: Leader, has: int, points: int, to: Post) -> None:
    gather(war, leader, has)
    war.put(
        leader.side,
        leader.hex,
        to,
        war.take(leader.side, leader.hex, leader.post, points, leader.name),
    )
    control.note_investments(war)


def _other_post(leader: Leader) -> Post:
    return "walls" if leader.post == "field" else "field"


def _too_few(war: War, leader: Leader, wanted: int, most: int) -> Illegal:
    here = war.ashore(leader.side, leader.hex)
    others = here - war.free_for(leader, "field") - war.free_for(leader, "walls")
    return Illegal(
        "7.2", "too_few_troops", leader=leader.name, wanted=wanted, most=most, others=others
    )
