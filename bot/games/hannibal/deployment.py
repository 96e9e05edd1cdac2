"""Rule 10: both sides deploy in secret."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.choices import Choice
from bot.engine.refusals import Illegal
from bot.engine.sides import ROME, Side, enemy_of
from bot.engine.steps import Order, Situation
from bot.engine.view import View
from bot.games.hannibal import forces, odds, sketch, stances, trials
from bot.games.hannibal.data import Battle, Kind
from bot.games.hannibal.events import Force
from bot.games.hannibal.melee import Host
from bot.games.hannibal.orders import Deploy
from bot.games.hannibal.position import SECTORS, Line, Sector, Unit
from bot.games.hannibal.troops import Pick, Picks, batches, best_first, count, take, worst_first
from bot.games.hannibal.war import Question, War

_REST = (Pick("rest"),)
_INFANTRY_TO_SPARE = 8
"""With fewer, a guard or a reserve costs the center more than it saves."""


class Array(Struct, frozen=True):
    ours: Force
    theirs: Force
    usual: str


class Estimate(Struct, frozen=True):
    """Rule 1.4: a side's chance before it has a plan, which is the one that its choices quote."""

    side: Side
    wins: int


class Deployment(Question):
    area: str
    attacks: bool

    takes = (Deploy,)
    rule = "10.2"
    sealed = True

    def brief(self, war: War) -> Array:
        ours, theirs = (
            forces.force_at(war, s, self.area) for s in (self.side, enemy_of(self.side))
        )
        return Array(ours, theirs, str(usual(war.rules.battle, *self.armies(war))))

    def outlook(self, war: War, order: Order | None) -> trials.Forecast | Estimate:
        return forecast(war, self.side, self.area, self._line(war, order), attacks=self.attacks)

    def sketch(self, war: War, order: Order | None) -> View:
        ours = host(war, self.side, self.area, self._line(war, order))
        return sketch.of_line(war, self.area, ours)

    def options(self, war: War) -> Iterator[Order]:
        yield Deploy()
        yield Deploy(breaks_at=1)
        yield Deploy(center=_REST)

    def choices(self, war: War) -> Iterator[Choice]:
        line = replace(usual(war.rules.battle, *self.armies(war)), breaks_at=None)
        yield self._choice(war, Deploy(), "usual_line", ())
        if line.left != line.right:
            yield self._choice(war, mirrored(line), "mirrored_line", ())
        yield self._choice(war, Deploy(center=_REST), "own_line", ("left", "right", "reserve"))

    def situation(self, war: War) -> Situation:
        answers = dict.fromkeys(("cautious", "bold", "fight"), Deploy())
        return stances.situation(war, self.side, self.area, *self.armies(war), answers)

    def answer(self, war: War, order: Order) -> None:
        assert isinstance(order, Deploy)
        war.position.turn.lines[self.side] = draw_up(war.rules.battle, *self.armies(war), order)
        war.pop()

    def armies(self, war: War) -> tuple[list[Unit], list[Unit]]:
        return war.opposed(self.side, self.area)

    def _line(self, war: War, order: Order | None) -> Line | None:
        if not isinstance(order, Deploy):
            return None
        return draw_up(war.rules.battle, *self.armies(war), order)

    def _choice(
        self, war: War, order: Deploy, says: str, unfilled: tuple[Sector, ...], **facts: object
    ) -> Choice:
        then = None if order.breaks_at else partial(self._variants, war, order, unfilled)
        sector = str(facts.get("sector", ""))
        return Choice(str(order), says, facts, True, then, sector, heading=sector and "sector")

    def _variants(self, war: War, order: Deploy, unfilled: tuple[Sector, ...]) -> Iterator[Choice]:
        """Units are taken from the center for one sector after another, and `break` comes last."""
        rules, (units, enemy) = war.rules.battle, self.armies(war)
        for n, sector in enumerate(unfilled, start=1):
            for picks in _detachments(rules, units, sector):
                changed = replace(order, **{sector: picks})
                try:
                    draw_up(rules, units, enemy, changed)
                except Illegal:
                    continue
                named = list(map(str, picks))
                yield self._choice(war, changed, "sector", unfilled[n:], sector=sector, picks=named)
        for losses in range(1, endurance(rules, units)):
            draft = str(replace(order, breaks_at=losses))
            yield Choice(draft, "breaks_at", {"losses": losses}, complete=True, heading="break_off")


def usual(rules: Battle, units: list[Unit], enemy: list[Unit]) -> Deploy:
    """Rule 10.3: cavalry shared between the flanks, infantry to guard them, and a relief."""
    riders, infantry = min(count(units, "cavalry"), len(units) - 1), count(units, "infantry")
    guarded = infantry >= _INFANTRY_TO_SPARE and count(enemy, "cavalry")
    guard = _some(min(1, rules.flank_infantry) if guarded else 0, "infantry")
    left, right = (_some(n, "cavalry") + guard for n in (riders - riders // 2, riders // 2))
    legions = sum(u.side == ROME and u.kind == "infantry" and not u.allied for u in units)
    relief = (Pick(1, "infantry", origin="national"),) if legions >= _INFANTRY_TO_SPARE else ()
    return Deploy(left, _REST, right, relief, endurance(rules, units))


def mirrored(line: Deploy) -> Deploy:
    return replace(line, left=line.right, right=line.left)


def endurance(rules: Battle, units: list[Unit]) -> int:
    """The losses past which no side fights on, whatever it was told."""
    return ceil(len(units) * rules.endurance / 100)


def draw_up(rules: Battle, units: list[Unit], enemy: list[Unit], order: Deploy) -> Line:
    """The line that an order describes. What it leaves unsaid is as usual."""
    sectors = _filled(units, order if any(order.sectors.values()) else usual(rules, units, enemy))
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
    return Line({sector: [unit.id for unit in sectors[sector]] for sector in SECTORS}, breaks_at)


def host(war: War, side: Side, area: str, line: Line | None) -> Host:
    """A side's army as it stands in this line or, with none, in the usual one."""
    units, enemy = war.opposed(side, area)
    line = line or draw_up(war.rules.battle, units, enemy, Deploy())
    sectors = {name: [u for u in units if u.id in ids] for name, ids in line.sectors.items()}
    return Host(side, war.commander(side, area, "field"), sectors, line.breaks_at)


def forecast(
    war: War, side: Side, area: str, line: Line | None, *, attacks: bool
) -> trials.Forecast | Estimate:
    """The enemy's line is secret, so he is taken to stand in the usual one."""
    if not line:
        attacker = odds.battle_at(war, side if attacks else enemy_of(side), area)
        return Estimate(side, odds.percent(attacker if attacks else 1 - attacker))
    ours, theirs = host(war, side, area, line), host(war, enemy_of(side), area, None)
    return trials.forecast(war.rules.battle, ours, theirs, attacks=attacks)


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


def _detachments(rules: Battle, units: list[Unit], sector: Sector) -> Iterator[Picks]:
    """Every mixture for a flank, and units of one kind for the reserve."""
    riders, beasts = count(units, "cavalry"), count(units, "elephants")
    if sector == "reserve":
        for kind in dict.fromkeys(unit.kind for unit in units):
            yield from (_some(n, kind) for n in range(1, count(units, kind) + 1))
        return
    numbers = product(range(beasts + 1), range(riders, -1, -1), range(rules.flank_infantry + 1))
    for elephants, cavalry, infantry in filter(any, numbers):
        yield (
            _some(cavalry, "cavalry") + _some(infantry, "infantry") + _some(elephants, "elephants")
        )


def _some(number: int, kind: Kind) -> Picks:
    return (Pick(number, kind),) if number else ()
