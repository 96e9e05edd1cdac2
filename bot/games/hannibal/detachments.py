"""Rule 8.1: saying beforehand which units a leader will take on his next march or voyage."""

from bot.games.hannibal import forces, marches
from bot.games.hannibal.events import Detached
from bot.games.hannibal.orders import Drop, PickUp
from bot.games.hannibal.position import Leader, Unit
from bot.games.hannibal.troops import batches, best_first, choose, worst_first
from bot.games.hannibal.war import War


def drop(war: War, leader: Leader, order: Drop) -> None:
    marches.check_free(war, leader)
    column = worst_first(forces.column(war, leader))
    staying = choose(order.troops, column, "8.1")
    _lead_only(war, leader, [unit for unit in column if unit not in staying])


def pick_up(war: War, leader: Leader, order: PickUp) -> None:
    """He keeps those who came with him, and takes only these of the others."""
    marches.check_free(war, leader)
    kept, others = own_and_others(war, leader)
    _lead_only(war, leader, kept + choose(order.troops, best_first(others), "8.1"))


def own_and_others(war: War, leader: Leader) -> tuple[list[Unit], list[Unit]]:
    """The units that have followed him this turn and still do, and the rest that could."""
    own = [unit for unit in forces.column(war, leader) if unit.under == leader.name]
    return own, [unit for unit in forces.within_call(war, leader) if unit not in own]


def _lead_only(war: War, leader: Leader, column: list[Unit]) -> None:
    left = [unit for unit in forces.within_call(war, leader) if unit not in column]
    war.position.turn.left[leader.name] = [unit.id for unit in left]
    war.position.turn.acting = leader.name
    war.record(Detached(forces.described(leader.side, leader, leader.area, column), batches(left)))
