"""Rule 5.4: under Roman Impetuosity, the strongest force in Italy must attempt battle."""

from bot.engine.refusals import Illegal
from bot.engine.sides import CARTHAGE, ROME
from bot.engine.steps import Order
from bot.games.hannibal import defence, forces, marches
from bot.games.hannibal.events import Goaded, Unbound
from bot.games.hannibal.orders import Attack, Done, Journey, LocalAction, Move
from bot.games.hannibal.war import Procedure, War


class Goading(Procedure):
    def run(self, war: War) -> None:
        if war.side != ROME or war.position.omen != "impetuosity":
            return
        in_italy = [x for x in war.leaders(ROME) if war.map.area[x.area].theater == "Italy"]
        leader = max(in_italy, key=lambda x: len(forces.column(war, x)), default=None)
        restrained = leader is not None and not defence.is_impetuous(war, ROME, leader.area)
        war.position.turn.bound = leader.name if leader and not restrained else None
        if leader and duties(war):
            forces.enrol(leader, forces.column(war, leader))
            war.record(Goaded(ROME, leader.name))
        else:
            war.position.turn.bound = None
            if war.edition >= 2:
                war.record(Unbound(leader.name if leader else None, restrained))


def duties(war: War) -> list[Order]:
    """The orders by which the bound leader can still bring on a battle, if there are any."""
    bound, cost = war.position.turn.bound, war.rules.actions.battle
    leader = next((x for x in war.position.leaders if x.name == bound), None)
    if not leader or leader.points < cost or not forces.column(war, leader):
        return []
    hostile = war.fielded(CARTHAGE)
    if leader.area in hostile:
        return [Attack(leader.name)]
    return [
        Move(leader.name, to=path[-1])
        for points, path in marches.Roads(war, leader.area, leader, armed=True).within_reach()
        if path[-1] in hostile and points + cost <= leader.points
    ]


def enforce(war: War, order: Order) -> None:
    """Until he has attempted battle, he does nothing else and the turn cannot end."""
    if not (owed := duties(war)):
        war.position.turn.bound = None  # Once no battle is in reach, he is free for the turn.
        return
    bound = war.position.turn.bound
    if isinstance(order, Move) and order.troops is None and not (order.leaving or order.via):
        dutiful = Move(bound, to=war.area_of(order.to)) in owed
    else:
        dutiful = isinstance(order, Attack)
    if isinstance(order, Done) or (not dutiful and _obeyed_by(war, order) == bound):
        raise Illegal("5.4", "must_attack", leader=bound, orders=[str(each) for each in owed])


def _obeyed_by(war: War, order: Order) -> str | None:
    if isinstance(order, Journey):
        leader, _ = forces.traveller(war, order)
        return leader.name if leader else None
    return forces.on_the_spot(war, order).name if isinstance(order, LocalAction) else None
