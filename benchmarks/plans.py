"""Hannibal's plans against one another, and its quoted odds against fights that are really fought.

`python -m benchmarks.plans`. Each fight here is resolved by the code that a game uses.
"""

import time
from collections.abc import Iterator
from dataclasses import replace
from enum import StrEnum
from random import Random
from statistics import fmean
from typing import Annotated, NamedTuple

import typer

from bot.dice.rolls import Dice
from bot.engine.sides import CARTHAGE, ROME, Side, enemy_of
from bot.games.hannibal import chances, control, deployment, fleets, odds, sieges
from bot.games.hannibal.battlefield import Battlefield
from bot.games.hannibal.data import GRADES, PLANS, Kind, Plan
from bot.games.hannibal.melee import Host
from bot.games.hannibal.plans import reveal
from bot.games.hannibal.position import Leader, Turn
from bot.games.hannibal.war import War
from bot.referee.referee import shipped_library

FIELD = "Samnium"
_IN_DOUBT = 0.05, 0.95
"""Only fights with a quoted chance between these are checked: the rest are easy to get right."""


class Part(StrEnum):
    TABLE = "table"
    BATTLES = "battles"
    ASSAULTS = "assaults"
    SEA = "sea"


class Check(NamedTuple):
    quoted: float
    estimated: float
    fought: float
    seconds: float


def empty_map(rng: Random, attacker: Side) -> War:
    edition = shipped_library().boxes["hannibal"].edition("full")
    war = edition.load(edition.set_up(()), Dice(lambda sides: int(rng.random() * sides) + 1))
    assert isinstance(war, War)
    war.position.units, war.position.leaders, war.position.turn = [], [], Turn(attacker)
    return war


def muster(war: War, rng: Random, side: Side, area: str, size: int) -> None:
    """An army of any mixture, under any leader."""
    grades = [rng.random() for _ in GRADES]
    kinds: dict[Kind, float] = {"infantry": 1, "cavalry": rng.random() / 2}
    kinds["elephants"] = 0.1 * (side == CARTHAGE)
    for kind in rng.choices(list(kinds), list(kinds.values()), k=size):
        (grade,) = rng.choices(GRADES, grades)
        unit = war.enlist(side, area, kind, grade, allied=rng.random() < 0.2)
        unit.disorganized = int(rng.random() < 0.05)
    general = rng.choice(war.data.leaders[side])
    war.position.leaders.append(Leader(general.name, side, general.factor, area, points=9))


def fought(war: War, hosts: tuple[Host, Host], fights: int, *, by_land: bool = True) -> float:
    """The attacker's share of the victories."""
    won = 0
    for _ in range(fights):
        ours, theirs = (_fresh(host) for host in hosts)
        if by_land:
            reveal(war, ours, theirs)
        field = Battlefield(war.rules.battle, war.dice, ours, theirs)
        for _ in field.fight():
            pass
        won += field.beaten is theirs
        war.dice.rolls.clear()
    return won / fights


def _fresh(host: Host) -> Host:
    sectors = {sector: units.copy() for sector, units in host.sectors.items()}
    return Host(host.side, host.leader, sectors, host.breaks_at, host.plan, marines=host.marines)


def _drawn_up(war: War) -> tuple[Host, Host]:
    ours, theirs = (deployment.host(war, s, FIELD, None) for s in (war.side, enemy_of(war.side)))
    return ours, theirs


def _in_doubt(chance: float) -> bool:
    return _IN_DOUBT[0] < chance < _IN_DOUBT[1]


def check_battle(rng: Random, fights: int) -> Check | None:
    war = empty_map(rng, rng.choice((CARTHAGE, ROME)))
    sides = war.side, enemy_of(war.side)
    for side in sides:
        muster(war, rng, side, FIELD, rng.randint(1, 20))
    began = time.process_time()
    quoted = chances.battle(war.rules.battle, *(chances.gathered(war, s, FIELD) for s in sides))
    seconds = time.process_time() - began
    if not _in_doubt(quoted):
        return None
    estimated = odds.battle(*(odds.might_at(war, side, FIELD) for side in sides))
    return Check(quoted, estimated, fought(war, _drawn_up(war), fights), seconds)


def check_sea_fight(rng: Random, fights: int) -> Check | None:
    war = empty_map(rng, CARTHAGE)
    ours, theirs = (
        [war.enlist(side, FIELD, "fleet", rng.choice(GRADES)) for _ in range(rng.randint(1, 7))]
        for side in (CARTHAGE, ROME)
    )
    theirs += [war.enlist(ROME, FIELD, "infantry", "regular") for _ in range(rng.randint(0, 3))]
    began = time.process_time()
    quoted = fleets.chance(war, ours, theirs)
    seconds = time.process_time() - began
    if not _in_doubt(quoted):
        return None
    estimated = odds.battle(fleets.afloat(war, ours), fleets.afloat(war, theirs))
    hosts = fleets.host(war, ours), fleets.host(war, theirs)
    return Check(quoted, estimated, fought(war, hosts, fights, by_land=False), seconds)


def check_assault(rng: Random, fights: int) -> Check | None:
    war, times = empty_map(rng, CARTHAGE), rng.randint(1, 3)
    city = rng.choice([city for city in war.map.cities if war.holds(ROME, city)])
    muster(war, rng, CARTHAGE, city, rng.randint(2, 20))
    if inside := rng.choice((0, 0, 1, 2, 4)):
        muster(war, rng, ROME, city, inside)
    control.tidy(war)
    besiegers, began = chances.gathered(war, CARTHAGE, city), time.process_time()
    quoted = sieges.chance(war, besiegers, city, times)
    seconds = time.process_time() - began
    if not _in_doubt(quoted):
        return None
    might = odds.might(war.rules.battle, *besiegers)
    estimated = odds.storming(war.rules, might, sieges.defenders(war, city), times).falls
    falls = fmean(_stormed(war, city, times) for _ in range(fights))
    return Check(quoted, estimated, falls, seconds)


def _stormed(war: War, city: str, times: int) -> bool:
    trial = shipped_library().boxes["hannibal"].game.copy(war)
    trial.dice, trial.stack = war.dice, []
    war.dice.rolls.clear()
    sieges.assault(trial, trial.leaders(CARTHAGE)[0], times)
    trial.settle()
    return bool(trial.holds(CARTHAGE, city))


def table(rng: Random, fights: int) -> Iterator[str]:
    """Ten regulars a side, two of them cavalry, in the usual line and with no leader."""
    war = empty_map(rng, CARTHAGE)
    for side in (CARTHAGE, ROME):
        for n in range(10):
            war.enlist(side, FIELD, "cavalry" if n < 2 else "infantry", "regular", allied=True)
    ours, theirs = _drawn_up(war)
    plans: tuple[Plan | None, ...] = (*PLANS, None)
    yield f"| Attacker wins, against | {' | '.join(plan or 'a roll' for plan in plans)} |"
    for plan in plans:
        pairs = ((replace(ours, plan=plan), replace(theirs, plan=reply)) for reply in plans)
        row = " | ".join(f"{fought(war, hosts, fights):.0%}" for hosts in pairs)
        yield f"| {plan or 'a roll'} | {row} |"


def accuracy(part: Part, rng: Random, cases: int, fights: int) -> str:
    check = {Part.BATTLES: check_battle, Part.ASSAULTS: check_assault, Part.SEA: check_sea_fight}
    checks: list[Check] = []
    while len(checks) < cases:
        checks += filter(None, [check[part](rng, fights)])
    quoted = [100 * abs(each.quoted - each.fought) for each in checks]
    estimated = [100 * abs(each.estimated - each.fought) for each in checks]
    ms = [1000 * each.seconds for each in checks]
    return (
        f"{part}: quotes are {fmean(quoted):.1f} points off on average and {max(quoted):.1f} at "
        f"worst, and take {fmean(ms):.0f} ms ({max(ms):.0f} at worst); the computer's quick "
        f"estimates are {fmean(estimated):.1f} off ({max(estimated):.1f})"
    )


def main(
    cases: Annotated[int, typer.Option(min=1, help="Of each kind of fight.")] = 30,
    fights: Annotated[int, typer.Option(min=1, help="For each figure.")] = 4000,
    seed: int = 1,
    only: Annotated[list[Part] | None, typer.Option()] = None,
) -> None:
    """With 4,000 fights, the share that is won has itself a standard error of 0.8 points."""
    for part in only or Part:
        rng = Random(seed)
        lines = table(rng, fights) if part is Part.TABLE else [accuracy(part, rng, cases, fights)]
        for line in lines:
            typer.echo(line)


if __name__ == "__main__":
    typer.run(main)
