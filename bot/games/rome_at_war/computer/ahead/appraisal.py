"""What a plan is worth, in steps: its attacks, less the enemy's best reply, and the ground."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from bot.engine.sides import Side, enemy_of
from bot.games.rome_at_war import victory
from bot.games.rome_at_war.computer import aims
from bot.games.rome_at_war.computer.ahead.forces import Force, Post, escorts_of, posts_of
from bot.games.rome_at_war.computer.ahead.forecast import Forecast, Strike
from bot.games.rome_at_war.computer.ahead.masks import BIT
from bot.games.rome_at_war.computer.ground import Site, Survey
from bot.games.rome_at_war.grid import Area, distance
from bot.games.rome_at_war.pieces import Unit
from bot.games.rome_at_war.war import War

# The chances that a formation makes the attack that is open to it, before the position changes.
_REPLY = 1.0
_REPLY_NEXT_TURN = 0.7
_FOLLOW_UP = 0.6
_FOLLOW_UP_NEXT_TURN = 0.4
_STILL_THERE = 0.35
"""That a target which has yet to act this turn waits for the follow-up."""

_LATER = 0.75
"""The weight of all that is foreseen, beside the attacks that are made now."""
_LATE = 0.5
"""The share of the turns after which a side that is behind must press."""
_PATIENCE_OF_HORSE = 0.35
"""The share of the pull that cavalry feels while there is time, since it can close at once."""
_COVER = 0.4
_FULL_COVER = 15
"""The dice that friends nearby need, to win back that share of a loss."""
_WITH_A_WAY_OUT = 1.8
"""How much nearer to breaking an army counts as, if its steps can score by leaving."""

# In steps.
_PULL_WHEN_AHEAD = 0.09
_PULL_OF_THE_CLOCK, _MOST_PULL = 1.35, 0.45
"""For a side that is behind, the first is divided by the turns that are left."""
_PULL_IN_A_RACE = 0.18
_RALLY = 0.75
_ASTRAY = 1.0
_INERTIA = 0.01


@dataclass(frozen=True)
class Plan:
    """For the formations that would be activated. Units that it leaves out stay where they are."""

    formations: tuple[str, ...]
    posts: Mapping[Unit, Post] = field(default_factory=dict)
    escorts: Mapping[str, Unit] = field(default_factory=dict)
    """The unit that each leader joins after the moves, if he changes."""


@dataclass(frozen=True)
class Appraisal:
    value: float
    attacks: list[Strike]
    replies: list[Strike]


class Appraiser:
    """Judges plans for the active side, in a position that does not change meanwhile."""

    def __init__(self, war: War) -> None:
        self._war, self._side, self._forecast = war, war.activity.side, Forecast(war)
        self._in_company = Forecast(war, supported=True)
        enemy, self.survey = enemy_of(self._side), Survey(war, self._side)
        self.survey.pull = _pull(war, self._side)
        self.standing = posts_of(war, self._side)
        self._escorts, self._sites = escorts_of(war, self._side), dict[Unit, Site]()
        self._bearings: dict[tuple[Unit, Post], float] = {}
        self._threats: dict[tuple[Unit, Post], Strike | None] = {}
        self.theirs = self._forecast.muster.as_it_stands(enemy)
        self._is_patient = not (is_short_of_time(war, self._side) or aims.is_a_race(war))
        self._goes_on = war.position.turn < war.data.scenario.turns
        self._fresh = {
            leader.name
            for leader in war.position.leaders
            if leader.name not in war.position.acted and leader.side not in war.position.spent
        }
        self._to_break, self._rate = _to_break(war, enemy), _rate(war, self._side)

    def site(self, unit: Unit) -> Site:
        if unit not in self._sites:
            self._sites[unit] = Site(self.survey, unit, None)
        return self._sites[unit]

    def __call__(self, plan: Plan) -> Appraisal:
        posts, escorts = {**self.standing, **plan.posts}, {**self._escorts, **plan.escorts}
        ours = self._forecast.muster.force(self._side, posts, escorts)
        attacks = self._attacks(plan, ours)
        tolls: dict[Area, float] = {}
        for strike in attacks:
            tolls[strike.target] = tolls.get(strike.target, 0) + strike.toll
        replies = self._replies(ours, tolls)
        future = self._follow_up(plan, ours, tolls) - _expected(replies, 1 / self._rate)
        future += _RALLY * (_rallies(ours, self.theirs) - _rallies(self.theirs, ours))
        future += self._ground(plan, ours)
        # If these attacks break his army, there is no reply.
        survives = 1 - min(0.8, (sum(tolls.values()) / self._to_break) ** 3 / 2)
        value = _expected(attacks, self._rate) + _LATER * survives * future
        return Appraisal(value, attacks, replies)

    def _attacks(self, plan: Plan, ours: Force) -> list[Strike]:
        activity, charges = self._war.activity, self._forecast.charges(ours, self.theirs)
        barred = {*activity.attacked, *activity.stragglers}
        free = {
            unit: 1.0
            for unit, post in ours.posts.items()
            if BIT[post.area] & self.theirs.zone and not post.charges
            if unit.formation in plan.formations and unit.name not in barred
        }
        return charges + self._forecast.strikes(ours, self.theirs, free, moving=False)

    def _replies(self, ours: Force, tolls: Mapping[Area, float]) -> list[Strike]:
        theirs, later = self.theirs, _REPLY_NEXT_TURN * self._goes_on
        likelihoods = {
            unit: chance * self._left(post.area, tolls)
            for unit, post in theirs.posts.items()
            if (chance := _REPLY if unit.formation in self._fresh else later)
            and unit not in theirs.astray
        }
        return [
            reply._replace(likelihood=reply.likelihood * (1 - self._cover(ours, reply.target)))
            for reply in self._forecast.strikes(theirs, ours, likelihoods, moving=True)
        ]

    def _cover(self, ours: Force, area: Area) -> float:
        """The share of a loss there that friends nearby would win back from the attackers."""
        near = sum(
            stack.defence.dice
            for other, stack in ours.stacks.items()
            if 0 < distance(area, other) <= stack.defence.speed[0]
        )
        return _COVER * min(1, near / _FULL_COVER) * self._goes_on

    def _follow_up(self, plan: Plan, ours: Force, tolls: Mapping[Area, float]) -> float:
        """What our units then threaten. Each is weighed by itself, but counts on company."""
        waiting, later = self._fresh - {*plan.formations}, _FOLLOW_UP_NEXT_TURN * self._goes_on
        threats: dict[Area, float] = {}
        for unit, post in ours.posts.items():
            if unit not in ours.astray and (strike := self._threat(unit, post)):
                chance = _FOLLOW_UP if unit.formation in waiting else later
                threats[strike.target] = threats.get(strike.target, 0) + chance * strike.gain
        total = 0.0
        for area, threat in threats.items():
            stack = self.theirs.stacks[area]
            there = _STILL_THERE if stack.units[0].formation in self._fresh else 1
            total += min(threat, _FOLLOW_UP * stack.defence.steps) * there * self._left(area, tolls)
        return total

    def _threat(self, unit: Unit, post: Post) -> Strike | None:
        if (unit, post) not in self._threats:
            alone = self._in_company.muster.force(self._side, {unit: post}, {})
            strikes = self._in_company.strikes(alone, self.theirs, {unit: 1}, moving=True)
            self._threats[unit, post] = next(iter(strikes), None)
        return self._threats[unit, post]

    def _left(self, area: Area, tolls: Mapping[Area, float]) -> float:
        """The share of an enemy stack that should outlive our attacks."""
        if area not in tolls:
            return 1
        return max(0, 1 - tolls[area] / self.theirs.stacks[area].defence.steps)

    def _ground(self, plan: Plan, ours: Force) -> float:
        """Progress towards the enemy or the objective. On the last turn, only objectives count."""
        value = self._objectives(ours) if not self._goes_on else -_ASTRAY * len(ours.astray)
        for unit, post in plan.posts.items():
            value += self._bearing(unit, post) - self._bearing(unit, self.standing[unit])
        return value

    def _bearing(self, unit: Unit, post: Post) -> float:
        if (unit, post) not in self._bearings:
            area = post.charges or post.area
            value = self.site(unit).bearing(area, post.facing) * self._goes_on
            if unit.is_cavalry and self._is_patient and unit.name not in self.survey.posts:
                value *= _PATIENCE_OF_HORSE
            self._bearings[unit, post] = value - _INERTIA * (post != self.standing[unit])
        return self._bearings[unit, post]

    def _objectives(self, ours: Force) -> float:
        value = 0.0
        for objective in self._war.data.scenario.objectives:
            at, is_ours = self._war.data.landmarks[objective.landmark], objective.side == self._side
            near = sum(distance(area, at) <= objective.within for area in ours.stacks)
            # A second unit there is worth something, since the first may be driven off.
            value += objective.points * (1 - 0.3**near) * (objective.by == "holds" or not is_ours)
        return value


def _expected(strikes: Iterable[Strike], rate: float) -> float:
    """The defenders' losses are multiplied by `rate`, and the attackers' divided."""
    return sum((s.toll * rate - (s.toll - s.gain) / rate) * s.likelihood for s in strikes)


def _rate(war: War, side: Side) -> float:
    """Steps are dearer to the army that is nearer to breaking, or that scores by saving them."""
    ours, theirs = (
        (_to_break(war, each) + 3) / (_WITH_A_WAY_OUT if aims.way_out(war, each) else 1)
        for each in (side, enemy_of(side))
    )
    return float((ours / theirs) ** 0.3)


def _to_break(war: War, side: Side) -> int:
    score = victory.score(war, side)
    return max(1, score.breaks_at - score.lost)


def _pull(war: War, side: Side) -> float:
    """What it is worth for a unit to come one area nearer to its goal."""
    if aims.is_a_race(war):
        return _PULL_IN_A_RACE
    if any(unit.side == side for unit in war.position.awaited):
        return 0  # Going on alone invites defeat in detail.
    if aims.is_safely_ahead(war, side):
        return _PULL_WHEN_AHEAD
    turns_left = war.data.scenario.turns - war.position.turn + 1
    return min(_MOST_PULL, _PULL_OF_THE_CLOCK / turns_left)


def is_short_of_time(war: War, side: Side) -> bool:
    return aims.lateness(war) > _LATE and not aims.is_safely_ahead(war, side)


def _rallies(force: Force, enemy: Force) -> float:
    """Rule 10.1."""
    return sum(
        s.rally for area, s in force.stacks.items() if s.rally and not BIT[area] & enemy.zone
    )
