"""Rule 10: both sides deploy in secret."""

from collections.abc import Iterator
from dataclasses import replace as altered
from functools import partial
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.choices import Choice
from bot.engine.refusals import Illegal
from bot.engine.sides import Side, enemy_of
from bot.engine.steps import Order, Situation
from bot.engine.view import View
from bot.games.hannibal import chances, forces, lines, odds, plans, sketch, stances
from bot.games.hannibal.data import Battle, Plan
from bot.games.hannibal.events import Force
from bot.games.hannibal.lines import REST, draw_up, endurance, mirrored, some, usual
from bot.games.hannibal.melee import Host
from bot.games.hannibal.orders import Deploy
from bot.games.hannibal.position import Line, Sector, Unit
from bot.games.hannibal.troops import Picks, count
from bot.games.hannibal.war import Question, War


class Array(Struct, frozen=True):
    ours: Force
    theirs: Force
    usual: str
    plans: bool


class Estimate(Struct, frozen=True):
    """Rule 1.4: a side's chance before it has deployed, which is the one that its choices quote."""

    side: Side
    wins: int


class Forecast(Struct, frozen=True):
    """Rule 1.4: what a deployment would do against a plain `deploy`."""

    side: Side
    wins: int
    """Out of a hundred."""
    loses: float
    kills: float
    """Units destroyed, on average and after the pursuit."""
    against: dict[Plan, int]
    """If it names a plan, its chance against each of the enemy's."""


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
        return Array(
            ours, theirs, str(usual(war.rules.battle, *self.armies(war))), bool(self.plans(war))
        )

    def outlook(self, war: War, order: Order | None) -> Forecast | Estimate:
        return forecast(war, self.side, self.area, self._line(war, order), attacks=self.attacks)

    def sketch(self, war: War, order: Order | None) -> View:
        ours = host(war, self.side, self.area, self._line(war, order))
        return sketch.of_line(war, self.area, ours)

    def options(self, war: War) -> Iterator[Order]:
        yield Deploy()
        yield from (Deploy(plan=plan) for plan in self.plans(war))
        yield Deploy(breaks_at=1)
        yield Deploy(center=REST)

    def choices(self, war: War) -> Iterator[Choice]:
        yield self._choice(war, Deploy(), "usual_line", (), rolls=bool(self.plans(war)))
        for plan in self.plans(war):
            facts = {"plan": plan, "beats": plans.BEATS[plan]}
            then = partial(self._with_plan, war, plan)
            yield Choice(str(Deploy(plan=plan)), "plan", facts, complete=True, then=then)
        yield from self._other_lines(war, None)

    def situation(self, war: War) -> Situation:
        answers = dict.fromkeys(("cautious", "bold", "fight"), Deploy())
        return stances.situation(war, self.side, self.area, *self.armies(war), answers)

    def answer(self, war: War, order: Order) -> None:
        assert isinstance(order, Deploy)
        war.position.turn.lines[self.side] = draw_up(war.rules.battle, *self.armies(war), order)
        war.pop()

    def armies(self, war: War) -> tuple[list[Unit], list[Unit]]:
        return war.opposed(self.side, self.area)

    def plans(self, war: War) -> tuple[Plan, ...]:
        return plans.offered(war.rules.battle, *self.armies(war))

    def _line(self, war: War, order: Order | None) -> Line | None:
        if not isinstance(order, Deploy):
            return None
        return draw_up(war.rules.battle, *self.armies(war), order)

    def _with_plan(self, war: War, plan: Plan) -> Iterator[Choice]:
        yield from self._other_lines(war, plan)
        yield from self._variants(war, Deploy(plan=plan), ())

    def _other_lines(self, war: War, plan: Plan | None) -> Iterator[Choice]:
        line = replace(usual(war.rules.battle, *self.armies(war)), breaks_at=None, plan=plan)
        if line.left != line.right:
            yield self._choice(war, mirrored(line), "mirrored_line", ())
        massed = Deploy(center=REST, plan=plan)
        yield self._choice(war, massed, "own_line", ("left", "right", "reserve"))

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


def host(war: War, side: Side, area: str, line: Line | None) -> Host:
    """A side's army as it stands in this line or, with none, in the usual one."""
    units, enemy = war.opposed(side, area)
    return lines.host(war.rules.battle, units, war.commander(side, area, "field"), enemy, line)


def forecast(
    war: War, side: Side, area: str, line: Line | None, *, attacks: bool
) -> Forecast | Estimate:
    """The enemy's line is secret, so he is taken to stand in the usual one."""
    ours, theirs = host(war, side, area, line), host(war, enemy_of(side), area, None)

    def against(plan: Plan | None) -> tuple[int, float, float]:
        hosts = ours, altered(theirs, plan=plan)
        wins, *lost = chances.outcome(war.rules.battle, *(hosts if attacks else hosts[::-1]))
        return odds.percent(wins if attacks else 1 - wins), lost[not attacks], lost[attacks]

    wins, loses, kills = against(None)
    if not line:
        return Estimate(side, wins)
    replies = plans.offered(war.rules.battle) if line.plan else ()
    return Forecast(side, wins, loses, kills, {plan: against(plan)[0] for plan in replies})


def _detachments(rules: Battle, units: list[Unit], sector: Sector) -> Iterator[Picks]:
    """Every mixture for a flank, and units of one kind for the reserve."""
    riders, beasts = count(units, "cavalry"), count(units, "elephants")
    if sector == "reserve":
        for kind in dict.fromkeys(unit.kind for unit in units):
            yield from (some(n, kind) for n in range(1, count(units, kind) + 1))
        return
    numbers = product(range(beasts + 1), range(riders, -1, -1), range(rules.flank_infantry + 1))
    for elephants, cavalry, infantry in filter(any, numbers):
        yield (some(cavalry, "cavalry") + some(infantry, "infantry") + some(elephants, "elephants"))
