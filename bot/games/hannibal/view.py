"""What is shown of a war. A deployment is no part of a position until both are in."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct

from bot.engine.sides import SIDES, Side, enemy_of
from bot.engine.view import Clash, Counter, Flag, Tally, View
from bot.games.hannibal import control, victory
from bot.games.hannibal.data import Omen
from bot.games.hannibal.position import Post, Unit
from bot.games.hannibal.troops import Batch, batches
from bot.games.hannibal.war import War

_KINDS: dict[Post, str] = {"field": "army", "city": "garrison", "sea": "fleet"}


class Stack(Struct, frozen=True):
    """A force and its leaders, or leaders alone."""

    area: str
    post: Post
    units: list[Batch]
    leaders: list[str]


class Standing(Struct, frozen=True):
    side: Side
    limit: int
    opening_limit: int
    units: int
    conquests: list[str]
    blockaded: list[str]
    stacks: list[Stack]


class Sheet(Struct, frozen=True):
    year: int
    side: Side
    omen: Omen
    sway: int
    sides: list[Standing]
    leading: Side
    winner: str | None


def view(war: War) -> View:
    position, standings = war.position, [_standing(war, side) for side in SIDES]
    return View(
        title=f"{position.year} BC · {war.side.title()}",
        turn=war.data.scenario.first_year - position.year + 1,
        counters=tuple(counter for each in standings for counter in _counters(war, each)),
        flags=tuple(
            Flag(area, each.side, area in each.blockaded)
            for each in standings
            for area in sorted(control.controlled(war, each.side))
        ),
        arrows=tuple(position.arrows),
        clashes=tuple(map(Clash, dict.fromkeys(position.clashes))),
        tallies=tuple(tally for each in standings for tally in _tallies(each)),
        sheet=Sheet(
            position.year,
            war.side,
            position.omen,
            position.sway,
            standings,
            victory.leading(war),
            war.winner,
        ),
    )


def _standing(war: War, side: Side) -> Standing:
    held = sorted(city for city, holder in war.position.holder.items() if holder == side)
    beset = war.fielded(enemy_of(side))
    return Standing(
        side=side,
        limit=control.limit(war, side),
        opening_limit=war.position.opening_limit[side],
        units=sum(unit.side == side for unit in war.position.units),
        conquests=[city for city in held if war.map.cities[city].owner != side],
        blockaded=[city for city in held if city in beset and control.is_blockaded(war, city)],
        stacks=list(_stacks(war, side)),
    )


def _stacks(war: War, side: Side) -> Iterator[Stack]:
    """The largest first."""
    units = defaultdict[tuple[str, Post], list[Unit]](list)
    leaders = defaultdict[tuple[str, Post], list[str]](list)
    for unit in war.position.units:
        if unit.side == side:
            units[unit.area, unit.post].append(unit)
    for leader in war.leaders(side):
        leaders[leader.area, leader.post].append(leader.name)
    for where in sorted({*units, *leaders}, key=lambda where: (-len(units[where]), where)):
        yield Stack(*where, batches(units[where]), leaders[where])


def _counters(war: War, standing: Standing) -> Iterator[Counter]:
    for stack in standing.stacks:
        where = stack.area, standing.side, _KINDS[stack.post]
        counted = (b.number for b in stack.units if (b.kind == "fleet") == (stack.post == "sea"))
        rated = [(name, war.data.general[name].factor) for name in stack.leaders]
        commander, *others = rated or [("", 0)]
        yield Counter(*where, sum(counted), *commander)
        yield from (Counter(*where, 0, *other) for other in others)


def _tallies(standing: Standing) -> Iterator[Tally]:
    side = standing.side
    fleets = sum(b.number for stack in standing.stacks for b in stack.units if b.kind == "fleet")
    yield Tally("Standing %", side, round(100 * standing.limit / standing.opening_limit))
    yield Tally("Limit", side, standing.limit)
    yield Tally("Army", side, standing.units - fleets)
    yield Tally("Fleet", side, fleets)
