"""Rule 4.5: the choices of an activation."""

from collections.abc import Iterator
from functools import partial
from itertools import chain

from bot.engine.choices import Choice
from bot.engine.sides import enemy_of
from bot.games.rome_at_war import command, examples, movement, orders
from bot.games.rome_at_war.choices import marches, pieces, strikes
from bot.games.rome_at_war.grid import distance
from bot.games.rome_at_war.orders import ALL, Who
from bot.games.rome_at_war.war import War


def first(war: War, *, charging: bool) -> Iterator[Choice]:
    """Once attacks are declared, the likeliest order is the one that rolls their dice."""
    activity = war.activity
    closing = orders.EndCharges() if charging else orders.Done()
    facts = {"attacks": len(activity.attacks), "acted": bool(activity.active)}
    close = Choice(str(closing), "end_charges" if charging else "done", facts, complete=True)
    if activity.attacks:
        yield close
    yield from strikes.obvious(war, (ALL,), charges_only=charging)
    if not charging and orders.Advance() in examples.army_orders(war):
        yield Choice(str(orders.Advance()), "advance_all", complete=True)
    deeds, can_act = partial(_deeds, war, charging), partial(_has_orders, war, charging)
    for leader in sorted(command.available(war), key=partial(_remoteness, war)):
        troops = war.troops(leader)
        free = [unit for unit in troops if movement.is_free(war, unit)]
        bodies = dict.fromkeys(chain(*(pieces.bodies_among(war, each) for each in (troops, free))))
        yield from pieces.of_formation(war, leader, bodies, deeds, can_act)
    if not activity.attacks:
        yield close


def _remoteness(war: War, leader: str) -> tuple[bool, int]:
    """A formation that has begun to act comes first, and then the one nearest to the enemy."""
    foes = {unit.area for unit in war.army(enemy_of(war.activity.side))}
    gaps = (distance(unit.area, foe) for unit in war.troops(leader) for foe in foes)
    return leader not in war.activity.active, min(gaps, default=0)


def _deeds(war: War, charging: bool, who: Who) -> Iterator[Choice]:
    yield from strikes.open_to(war, who, charges_only=charging)
    if not charging:
        origin = movement.guide_of(war, war.troops(who[0]), who).area
        yield from marches.arranged(war, origin, marches.moves(war, who))
        yield from marches.manoeuvres(war, who)
        yield from marches.rides(war, who)


def _has_orders(war: War, charging: bool, who: Who) -> bool:
    """The same as `_deeds`, but the cheapest to find first, and only as far as one."""
    kinds = () if charging else (marches.rides, marches.moves, marches.manoeuvres)
    found = chain(*(kind(war, who) for kind in kinds))
    return any(chain(found, strikes.open_to(war, who, charges_only=charging)))
