"""Every order of a campaign, as choices: first a leader, then all that he can do."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from bot.engine.choices import Choice
from bot.engine.sides import enemy_of
from bot.games.punic_wars import attacks, columns, combat, orders, reach, recruitment, supply
from bot.games.punic_wars.events import Matchup
from bot.games.punic_wars.position import Leader
from bot.games.punic_wars.war import War


def first(war: War) -> Iterator[Choice]:
    """The leaders who can still move come first, and of those the one with most troops."""
    leaders = sorted(
        war.leaders(war.side),
        key=lambda x: (x.beaten or not x.moves, -columns.at_hand(war, x), -x.rating),
    )
    for leader in leaders:
        if any(_unsorted(war, leader)):
            facts = {
                "leader": leader.name,
                "place": war.map.name(leader.hex),
                "points": columns.column(war, leader),
                "moves": 0 if leader.beaten else leader.moves,
            }
            then = partial(_orders_for, war, leader)
            yield Choice(
                leader.name, "leader", facts, then=then, place=leader.hex, piece=leader.name
            )
    for order, matchup in attacks.allowed(war, attacks.sallies(war)):
        yield _attack(war, order, matchup)
    yield Choice(str(orders.EndCampaign()), "end_campaign", complete=True)
    yield Choice(str(orders.Done()), "skip_recruiting", complete=True)
    levies = recruitment.levies(war, supply.left_after_paying(war), in_campaign=True)
    yield from (replace(x, heading="treasury") for x in (*levies, *supply.disbanding(war)))


def _orders_for(war: War, leader: Leader) -> list[Choice]:
    """Attacks, then journeys: to the enemy, to friends, to open country, and those cut short."""
    enemies = {force.hex for force in war.forces(enemy_of(war.side))}
    friends = {force.hex for force in war.forces(war.side)}

    def rank(choice: Choice) -> int:
        if choice.says == "halted":
            return 3
        hex = choice.place
        ours = war.own_settlement(war.side, hex)
        if hex == leader.hex or hex in enemies or (hex in war.data.prizes and not ours):
            return 0
        return 1 if ours or hex in friends else 2

    return sorted(_unsorted(war, leader), key=rank)


def _unsorted(war: War, leader: Leader) -> Iterator[Choice]:
    for kind in (_attacks, reach.by_land, _regroupings, reach.by_sea):
        yield from kind(war, leader)


def _attacks(war: War, leader: Leader) -> Iterator[Choice]:
    sally = orders.Sally(leader.name, war.map.name(leader.hex))
    for order, matchup in attacks.allowed(war, [*attacks.open_to(war, leader), sally]):
        yield _attack(war, order, matchup, "attack")


def _attack(war: War, order: orders.Offensive, matchup: Matchup, heading: str = "") -> Choice:
    facts = {"place": matchup.place, **combat.chances(war, matchup, matchup.attacker)}
    is_sweep = matchup.kind == "battle" and combat.is_sweep(war, matchup)
    return Choice(
        str(order),
        "sweep" if is_sweep else matchup.kind.replace(" ", "_"),
        facts,
        complete=True,
        then=partial(_persisting, war, order, matchup) if matchup.kind == "assault" else None,
        heading=heading,
        place=war.map.locate(matchup.place),
        piece=order.leader or "",
    )


def _persisting(war: War, order: orders.Offensive, matchup: Matchup) -> Iterator[Choice]:
    """Rule 9.1: assaulting again and again, or only while the odds stay good enough.

    A single attack has no `if`, since its odds are known when it is chosen.
    """
    printed = (column.odds for column in reversed(war.data.tables.combat.columns))
    for odds in (None, *filter(matchup.odds.reaches, printed)):
        again = orders.Assault(order.leader, order.target, odds, until_it_falls=True)
        facts = {"odds": odds and str(odds)}
        yield Choice(str(again), "persist", facts, True, place=war.map.locate(matchup.place))


def _regroupings(war: War, leader: Leader) -> Iterator[Choice]:
    name, place, column = leader.name, war.map.name(leader.hex), columns.column(war, leader)
    spare = columns.at_hand(war, leader) - column
    choice = partial(Choice, heading="troops", place=leader.hex, piece=name)
    if spare:
        fewer = [
            choice(str(orders.PickUp(name, n)), "pick_up", {"points": n, "leads": column + n}, True)
            for n in range(spare - 1, 0, -1)
        ]
        facts = {"points": spare, "leads": column + spare}
        yield choice(f"pick up with {name}", "pick_up", facts, True, lambda: fewer)
    if column:
        inside = columns.drops_inside(war, leader)
        yield choice(
            f"drop from {name}",
            "drop",
            {"place": place, "inside": inside},
            then=partial(_drops, war, leader, inside),
        )
    if columns.can_enter(war, leader):
        entry = orders.Enter(name, place)
        yield choice(str(entry), "enter", {"place": place, "points": column}, True)


def _drops(war: War, leader: Leader, inside: bool) -> Iterator[Choice]:
    column = columns.column(war, leader)
    may_stay_out = inside and not columns.is_shut_in(war, leader)
    for outside in (False, True) if may_stay_out else (False,):
        for points in range(1, column + 1):
            facts = {"points": points, "leads": column - points, "outside": outside}
            order = orders.Drop(leader.name, points, outside)
            yield Choice(str(order), "drop_some", facts, complete=True, place=leader.hex)
