"""Rules 11.2 and 11.3: the dice that units throw, and what their hits do."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import ge

from bot.dice.rolls import Dice
from bot.engine.events import Belligerent
from bot.engine.sides import ROME, Side
from bot.games.hannibal.data import Battle, Plan
from bot.games.hannibal.events import Blow, Fate, Volley
from bot.games.hannibal.position import Leader, Sector, Unit
from bot.games.hannibal.troops import worst_first

MILITIA = 0
"""The id of a militia unit, which exists only while its city is assaulted."""


@dataclass
class Host:
    """One side of a fight."""

    side: Side
    leader: Leader | None
    sectors: dict[Sector, list[Unit]]
    """The units that still stand."""
    breaks_at: int = 0
    plan: Plan | None = None
    walls: int = 0
    exposure: int = 0
    """What it subtracts when hit, for being under the enemy's walls."""
    marines: Sequence[Unit] = ()
    fled: dict[Unit, Sector] = field(default_factory=dict)
    destroyed: dict[Unit, Sector] = field(default_factory=dict)
    can_relieve: bool = False
    hits: int = 0
    sixths: int = 0
    """The hits that its dice would score on average, six times over."""

    @property
    def factor(self) -> int:
        return self.leader.factor if self.leader else 0

    @property
    def standing(self) -> list[Unit]:
        return [unit for units in self.sectors.values() for unit in units]

    @property
    def losses(self) -> int:
        return len(self.fled) + len(self.destroyed)

    def summed_up(self) -> Belligerent:
        name = self.leader.name if self.leader else ""
        strength, expected = len(self.standing) + self.losses, round(self.sixths * 100 / 6)
        return Belligerent(self.side, name, strength, len(self.destroyed), self.hits, expected)


def needs(rules: Battle, unit: Unit, *, against_cavalry: bool = False) -> int:
    """The face on which it hits."""
    if unit.disorganized:
        return rules.disorganized_hits_on
    return rules.hits_on["veteran" if against_cavalry and unit.kind == "elephants" else unit.grade]


def dice_against(rules: Battle, units: Sequence[Unit], targets: Sequence[Unit]) -> list[int]:
    """What each unit needs, the best first."""
    mounted = "cavalry" in [target.kind for target in targets]
    return sorted([needs(rules, unit, against_cavalry=mounted) for unit in units])


def center_dice(rules: Battle, host: Host, enemy: Host, *, open_front: bool = False) -> list[int]:
    """As many of its center as have room to fight, and the better leader's dice."""
    targets = enemy.sectors["center"]
    fighting = dice_against(rules, host.sectors["center"], targets)
    if not open_front:
        del fighting[rules.frontage * len(targets) :]
    return fighting + [rules.hits_on["regular"]] * (host.factor - enemy.factor)


def throw(dice: Dice, host: Host, sector: Sector, wanted: list[int]) -> Volley:
    wanted = sorted(wanted)
    faces = dice.roll(f"{host.side} {sector}", 6, len(wanted))
    hits = sum(map(ge, faces, wanted))
    host.hits += hits
    host.sixths += 7 * len(wanted) - sum(wanted)
    return Volley(host.side, sector, faces, wanted, hits, [])


def land(dice: Dice, rules: Battle, volley: Volley, host: Host, sector: Sector) -> None:
    """Spread a volley's hits over a sector, and note in it what each did."""
    if not volley.hits:
        return
    targets = in_order_of_hits(host.sectors[sector])
    faces = dice.roll(f"{host.side} morale", 6, volley.hits)
    for n, unit in enumerate(targets[: volley.hits]):
        rolled = faces[n :: len(targets)]
        bonus = rules.steadiness[unit.grade] + host.walls - host.exposure
        fate = fate_on(rules, min(rolled), bonus, behind_walls=bool(host.walls))
        if fate == "fled" and _relieve(host, unit, sector):
            fate = "relieved"
        elif fate != "stands":
            host.sectors[sector].remove(unit)
            (host.fled if fate == "fled" else host.destroyed)[unit] = sector
        kind = unit.kind if unit.id != MILITIA else "militia"
        volley.blows.append(Blow(kind, unit.grade, rolled, bonus, fate))


def in_order_of_hits(units: list[Unit]) -> list[Unit]:
    """The worst first, and militia before any."""
    return sorted(worst_first(units), key=lambda unit: unit.id != MILITIA)


def fate_on(rules: Battle, face: int, bonus: int, *, behind_walls: bool = False) -> Fate:
    if behind_walls:
        return "stands" if face > 1 and face + bonus >= rules.stands_on else "destroyed"
    if face + bonus <= rules.destroyed_on:
        return "destroyed"
    return "stands" if face + bonus >= rules.stands_on else "fled"


def _relieve(host: Host, unit: Unit, sector: Sector) -> bool:
    """Rule 11.4: a fleeing legion changes places with one in reserve."""
    if not (host.can_relieve and host.side == ROME and is_legion(unit)):
        return False
    reserve = host.sectors["reserve"]
    if not (fresh := next(filter(is_legion, reserve), None)):
        return False
    for units, leaves, comes in ((reserve, fresh, unit), (host.sectors[sector], unit, fresh)):
        units.remove(leaves)
        units.append(comes)
    host.can_relieve = False
    return True


def is_legion(unit: Unit) -> bool:
    return unit.kind == "infantry" and not unit.allied


def can_stall(rules: Battle) -> bool:
    """Two armies of a grade that stands on every face would fight for ever."""
    return any(fate_on(rules, 1, bonus) == "stands" for bonus in rules.steadiness.values())
