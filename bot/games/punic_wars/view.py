"""What is shown of a war. Nothing in this game is hidden but the dice to come."""

from collections.abc import Iterator

from msgspec import Struct

from bot.engine.sides import SIDES, Side
from bot.engine.view import Arrow, Clash, Counter, Flag, Tally, Tint, View
from bot.games.punic_wars import control, supply
from bot.games.punic_wars.events import Bill
from bot.games.punic_wars.hexmap import Hex
from bot.games.punic_wars.position import FORCES, SYRACUSA, Post
from bot.games.punic_wars.war import War


class Stack(Struct, frozen=True):
    """A force and its leaders, or leaders alone."""

    place: str
    post: Post
    points: int
    leaders: list[tuple[str, int]]
    besieged: bool


class Standing(Struct, frozen=True):
    side: Side
    treasury: int
    revenue: int
    opening_revenue: int
    bill: Bill
    regions: list[str]
    stacks: list[Stack]
    years_on_islands: int


class Sheet(Struct, frozen=True):
    year: int
    side: Side
    open_ended: bool
    sides: list[Standing]
    free_syracusa: bool
    syracusa: Side | None
    illyrian_war: bool
    revolts: list[str]
    winner: str | None


def view(war: War) -> View:
    position, controllers = war.position, control.controllers(war)
    sieges = control.besieged(war)
    standings = [_standing(war, side, controllers, sieges) for side in SIDES]
    held = [war.map.settlement_named[name] for name in sorted(position.holder)]
    return View(
        title=f"{position.year} BC · {war.side.title()}",
        turn=war.data.scenario.first_year - position.year + 1,
        counters=tuple(counter for side in standings for counter in _counters(war, side)),
        tints=tuple(Tint(region, side) for region, side in sorted(controllers.items())),
        flags=tuple(Flag(t.hex, position.holder[t.name], t.hex in sieges) for t in held),
        arrows=(*position.arrows, *_under_way(war)),
        clashes=tuple(map(Clash, position.clashes)),
        tallies=tuple(tally for side in standings for tally in _tallies(side)),
        sheet=Sheet(
            year=position.year,
            side=war.side,
            open_ended=position.open_ended,
            sides=standings,
            free_syracusa=position.free_syracusa,
            syracusa=position.holder.get(SYRACUSA),
            illyrian_war=position.illyrian_war,
            revolts=sorted(position.revolts),
            winner=war.winner,
        ),
    )


def _standing(war: War, side: Side, controllers: dict[str, Side], sieges: set[Hex]) -> Standing:
    regions = sorted(name for name, controller in controllers.items() if controller == side)
    return Standing(
        side=side,
        treasury=war.position.treasury[side],
        revenue=sum(war.map.region_named[name].value for name in regions),
        opening_revenue=war.position.opening_revenue[side],
        bill=supply.bill(war, war.forces(side)),
        regions=regions,
        stacks=sorted(
            _stacks(war, side, sieges), key=lambda stack: (-stack.points, stack.place, stack.post)
        ),
        years_on_islands=war.position.years_on_islands.get(side, 0),
    )


def _stacks(war: War, side: Side, sieges: set[Hex]) -> Iterator[Stack]:
    voyage = war.position.voyage if side == war.side else None
    posts: dict[tuple[Hex, Post], list[tuple[str, int]]] = {
        (f.hex, f.post): [] for f in war.forces(side)
    }
    for leader in sorted(war.leaders(side), key=lambda leader: -leader.rating):
        if voyage and voyage.leader == leader.name:
            # A voyage that waits on an interception is shown on its first hex of water.
            place = war.map.name(voyage.path[1])
            yield Stack(place, "sea", voyage.ships, [(leader.name, leader.rating)], False)
            yield from [Stack(place, "field", voyage.troops, [], False)] if voyage.troops else []
            continue
        aboard = not war.force(side, leader.hex, leader.post) and (leader.hex, "sea") in posts
        post = "sea" if aboard else leader.post
        posts.setdefault((leader.hex, post), []).append((leader.name, leader.rating))
    for (hex, post), leaders in posts.items():
        besieged = post == "walls" and hex in sieges
        yield Stack(war.map.name(hex), post, war.strength(side, hex, post), leaders, besieged)


def _counters(war: War, standing: Standing) -> Iterator[Counter]:
    for stack in standing.stacks:
        hex, kind = war.map.locate(stack.place), FORCES[stack.post]
        commander, *others = stack.leaders or [("", 0)]
        yield Counter(hex, standing.side, kind, stack.points, *commander)
        yield from (Counter(hex, standing.side, kind, 0, *other) for other in others)


def _under_way(war: War) -> list[Arrow]:
    """A voyage that has not yet landed, as in a preview or when the enemy may intercept it."""
    voyage = war.position.voyage
    return [Arrow(war.side, "voyage", voyage.path)] if voyage and war.edition >= 2 else []


def _tallies(standing: Standing) -> Iterator[Tally]:
    yield Tally("Revenue", standing.side, standing.revenue)
    yield Tally("Treasury", standing.side, standing.treasury)
    yield Tally("Army", standing.side, standing.bill.army)
    yield Tally("Fleet", standing.side, standing.bill.fleet)
