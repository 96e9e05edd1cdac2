"""What is shown of a battle. Nothing in this game is hidden but the dice to come."""

from collections.abc import Iterator
from copy import copy

from msgspec import Struct

from bot.engine.sides import SIDES, Side
from bot.engine.view import Clash, Counter, Tally, View
from bot.games.rome_at_war import victory
from bot.games.rome_at_war.events import Score
from bot.games.rome_at_war.grid import Area, Facing
from bot.games.rome_at_war.pieces import Leader
from bot.games.rome_at_war.position import Verdict
from bot.games.rome_at_war.war import War


class Line(Struct, frozen=True, array_like=True):
    unit: str
    area: Area
    strength: int
    steps: int
    facing: Facing | None
    in_command: bool


class Muster(Struct, frozen=True):
    leader: Leader
    acted: bool
    awaited: bool
    units: list[Line]


class Standing(Struct, frozen=True):
    score: Score
    formations: list[Muster]


class Sheet(Struct, frozen=True):
    turn: int
    sides: list[Standing]
    free_setup: bool
    verdict: Verdict | None


def view(war: War) -> View:
    position = war.position
    sides = [Standing(victory.score(war, side), list(_musters(war, side))) for side in SIDES]
    active = f" · {position.activity.side.title()}" if position.activity else ""
    return View(
        title=f"Turn {position.turn} of {war.data.scenario.turns}{active}",
        turn=position.turn,
        counters=(*_units(war), *_leaders(war)),
        arrows=tuple(position.arrows),
        clashes=tuple(map(Clash, position.clashes)),
        tallies=(
            *(Tally("Score", each.score.side, each.score.total) for each in sides),
            *(Tally("Steps", side, victory.steps_left(war, side)) for side in SIDES),
        ),
        sheet=Sheet(position.turn, sides, position.free_setup, position.verdict),
    )


def _musters(war: War, side: Side) -> Iterator[Muster]:
    position = war.position
    for leader in war.leaders(side):
        units = [
            Line(unit.name, unit.area, unit.strength, unit.steps, unit.facing, war.in_command(unit))
            for unit in war.troops(leader.name)
        ]
        awaited = any(unit.formation == leader.name for unit in position.awaited)
        yield Muster(copy(leader), leader.name in position.acted, awaited, units)


def _units(war: War) -> Iterator[Counter]:
    for unit in war.position.units:
        yield Counter(
            unit.area,
            unit.side,
            unit.kind,
            unit.strength,
            name=unit.name,
            formation=unit.formation,
            morale=unit.morale,
            steps=unit.steps,
            full_steps=unit.full_steps,
            facing=unit.facing or "",
            state="" if war.in_command(unit) else "out of command",
        )


def _leaders(war: War) -> Iterator[Counter]:
    for leader in war.position.leaders:
        if leader.area:
            acted = "acted" if leader.name in war.position.acted else ""
            yield Counter(
                leader.area,
                leader.side,
                "leader",
                0,
                leader=leader.name,
                rating=leader.ratings.tactical,
                formation=leader.name,
                state="fallen" if leader.fallen else acted,
            )
