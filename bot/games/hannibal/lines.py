"""Rules 10.2 and 10.3: the line in which an army stands."""

from math import ceil

from msgspec.structs import replace

from bot.engine.refusals import Illegal
from bot.engine.sides import ROME
from bot.games.hannibal import plans
from bot.games.hannibal.data import Battle, Kind
from bot.games.hannibal.melee import Host
from bot.games.hannibal.orders import Deploy
from bot.games.hannibal.position import SECTORS, Leader, Line, Sector, Unit
from bot.games.hannibal.troops import Pick, Picks, batches, best_first, count, take, worst_first

REST = (Pick("rest"),)
_INFANTRY_TO_SPARE = 8
"""With fewer, a guard or a reserve costs the center more than it saves."""


def usual(rules: Battle, units: list[Unit], enemy: list[Unit]) -> Deploy:
    """Rule 10.3: cavalry shared between the flanks, infantry to guard them, and a relief."""
    riders, infantry = min(count(units, "cavalry"), len(units) - 1), count(units, "infantry")
    guarded = infantry >= _INFANTRY_TO_SPARE and count(enemy, "cavalry")
    guard = some(min(1, rules.flank_infantry) if guarded else 0, "infantry")
    left, right = (some(n, "cavalry") + guard for n in (riders - riders // 2, riders // 2))
    legions = sum(u.side == ROME and u.kind == "infantry" and not u.allied for u in units)
    relief = (Pick(1, "infantry", origin="national"),) if legions >= _INFANTRY_TO_SPARE else ()
    return Deploy(left, REST, right, relief, endurance(rules, units))


def mirrored(line: Deploy) -> Deploy:
    return replace(line, left=line.right, right=line.left)


def endurance(rules: Battle, units: list[Unit]) -> int:
    """The losses past which no side fights on, whatever it was told."""
    return ceil(len(units) * rules.endurance / 100)


def draw_up(rules: Battle, units: list[Unit], enemy: list[Unit], order: Deploy) -> Line:
    """The line that an order describes. What it leaves unsaid is as usual."""
    sectors = _filled(units, order if any(order.sectors.values()) else usual(rules, units, enemy))
    if order.plan and not plans.offered(rules):
        raise Illegal("10.2", "no_plans")
    if order.breaks_at == 0:
        raise Illegal("10.2", "break_too_soon")
    breaks_at = min(order.breaks_at or len(units), endurance(rules, units))
    if not sectors["center"]:
        raise Illegal("10.2", "empty_center")
    infantry = count(units, "infantry")
    if 2 * count(sectors["center"], "infantry") < infantry:
        raise Illegal("10.2", "thin_center", least=(infantry + 1) // 2)
    flanks = sectors["left"], sectors["right"]
    if any(count(flank, "infantry") > rules.flank_infantry for flank in flanks):
        raise Illegal("10.2", "crowded_flank", most=rules.flank_infantry)
    ids = {sector: [unit.id for unit in sectors[sector]] for sector in SECTORS}
    return Line(ids, breaks_at, order.plan if plans.offered(rules, units, enemy) else None)


def host(
    rules: Battle,
    units: list[Unit],
    leader: Leader | None,
    enemy: list[Unit],
    line: Line | None = None,
) -> Host:
    """An army as it stands in this line or, with none, in the usual one."""
    line = line or draw_up(rules, units, enemy, Deploy())
    sectors = {name: [u for u in units if u.id in ids] for name, ids in line.sectors.items()}
    return Host(units[0].side, leader, sectors, line.breaks_at, line.plan)


def some(number: int, kind: Kind) -> Picks:
    return (Pick(number, kind),) if number else ()


def _filled(units: list[Unit], order: Deploy) -> dict[Sector, list[Unit]]:
    """The reserve takes the worst that fit, and the other sectors the best."""
    wanted = [(sector, pick) for sector, picks in order.sectors.items() for pick in picks]
    sweeping = [pick for _, pick in wanted if pick.amount in ("all", "rest")]
    if len(set(sweeping)) < len(sweeping):
        raise Illegal("10.2", "deployed_twice")
    free, sectors = list(units), {sector: list[Unit]() for sector in SECTORS}
    for sector, pick in sorted(wanted, key=lambda want: want[1].looseness):
        free = worst_first(free) if sector == "reserve" else best_first(free)
        sectors[sector] += take(pick, free, units, "10.2")
    if free:
        raise Illegal("10.2", "left_out", units=batches(free))
    return sectors
