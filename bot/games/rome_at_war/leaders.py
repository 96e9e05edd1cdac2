"""Rule 11: how leaders die, and who follows them."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from bot.engine.refusals import Illegal
from bot.engine.sides import Side
from bot.games.rome_at_war.data import Ratings
from bot.games.rome_at_war.events import Attached, FateRolled, Replaced
from bot.games.rome_at_war.grid import nearness
from bot.games.rome_at_war.orders import Who
from bot.games.rome_at_war.pieces import Leader, Unit, largest_first, names_of
from bot.games.rome_at_war.war import War


def own(war: War, side: Side, who: Who) -> Leader:
    """The one living leader on the field whom an order names."""
    if len(who) > 1 or who[0] not in war.data.formations:
        raise Illegal("3.5", "not_a_leader", name=" ".join(who))
    if war.data.sides[who[0]] != side:
        raise Illegal("1.2", "not_yours", name=who[0])
    leader = war.leader(who[0])
    if not leader or leader.fallen or not leader.area:
        raise Illegal("1.2", "not_on_field", name=who[0])
    return leader


def commander_of(war: War, formation: str) -> Leader | None:
    """Rule 11.3: where an army commander has no successor, his first subordinate commands."""
    formations = war.data.formations
    chief = formations[formation].under or formation
    staff = [x for x in war.position.leaders if formations[x.name].under == chief]
    return war.leader(chief) or next(iter(staff), None)


@contextmanager
def in_peril(war: War) -> Iterator[None]:
    """Rule 11.1: around a combat. Each leader whose area loses a step in it rolls once."""
    posts = [
        (leader, leader.area, {unit: unit.steps for unit in war.field.at(leader.area)})
        for leader in war.position.leaders
        if leader.area and not leader.fallen
    ]
    yield
    combat = war.rules.combat
    for leader, area, stack in posts:
        if all(unit.steps == steps for unit, steps in stack.items()):
            continue
        wiped_out = not any(unit.steps for unit in stack)
        dies_on = combat.leader_dies_alone_on if wiped_out else combat.leader_dies_on
        face = war.dice.d6(f"fate of {leader.name}").face
        war.record(FateRolled(leader.side, leader.name, leader.successor, area, face, dies_on))
        if face >= dies_on:
            _fall(war, leader)
        elif leader.escort not in war.field.units:
            rejoin(war, leader)


def rejoin(war: War, leader: Leader) -> None:
    """He joins the nearest of his own units or, with none left, of his army's."""
    area, units = leader.area, war.troops(leader.name) or war.army(leader.side)
    leader.area = leader.escort = None
    if area and units:
        unit = min(largest_first(units), key=lambda unit: nearness(area, unit.area))
        leader.area, leader.escort = unit.area, unit.name
        war.record(Attached(leader.side, leader.name, unit.name, unit.area))


def see_off(war: War, gone: Iterable[Unit]) -> None:
    """Rule 5.7: a leader leaves the map only with the last of his formation."""
    escorts = names_of(gone)
    for leader in war.position.leaders:
        if leader.escort in escorts and war.troops(leader.name):
            rejoin(war, leader)
        elif leader.escort in escorts:
            leader.area = leader.escort = None


def replace_the_fallen(war: War) -> None:
    """Rule 11.2."""
    for leader in [leader for leader in war.position.leaders if leader.fallen]:
        if war.troops(leader.name):
            leader.ratings = _successor(war, leader)
            leader.fallen, leader.successor = False, True
            war.record(Replaced(leader.side, leader.name, leader.ratings))
            rejoin(war, leader)
        else:  # S17
            war.position.leaders.remove(leader)
            war.record(Replaced(leader.side, leader.name, None))


def _fall(war: War, leader: Leader) -> None:
    """S14: his ratings serve, from where he fell, until recovery."""
    leader.fallen, leader.escort = True, None
    if not war.data.formations[leader.name].under and not leader.successor:
        lost = war.position.commanders_lost
        lost[leader.side] = lost.get(leader.side, 0) + 1


def _successor(war: War, leader: Leader) -> Ratings:
    least, was = war.rules.generic_leader, leader.ratings
    if war.data.formations[leader.name].irreplaceable:
        return least  # S16
    return Ratings(
        max(least.range, was.range - 1),
        max(least.tactical, was.tactical - 1),
        max(least.initiative, was.initiative - 1),
    )
