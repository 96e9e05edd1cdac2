"""Rule 12: the score, and the four levels of victory."""

from bot.engine.sides import CARTHAGE, ROME, SIDES, Side, enemy_of
from bot.games.rome_at_war.data import Objective
from bot.games.rome_at_war.events import Score, Won
from bot.games.rome_at_war.grid import distance
from bot.games.rome_at_war.position import Verdict
from bot.games.rome_at_war.war import War

_LEVELS = (
    Verdict(CARTHAGE, decisive=True),
    Verdict(CARTHAGE, decisive=False),
    Verdict(ROME, decisive=False),
    Verdict(ROME, decisive=True),
)


def steps_left(war: War, side: Side) -> int:
    """On the field, or yet to come."""
    position = war.position
    return sum(unit.steps for unit in (*position.units, *position.awaited) if unit.side == side)


def steps_lost(war: War, side: Side) -> int:
    """Those that left as the scenario allows are not among them (S20, S23)."""
    kept = steps_left(war, side) + war.position.escaped.get(side, 0)
    return war.data.starting_steps[side] - kept


def score(war: War, side: Side) -> Score:
    victory, scenario, enemy = war.rules.victory, war.data.scenario, enemy_of(side)
    steps = victory.step * steps_lost(war, enemy)
    commanders = victory.commander * war.position.commanders_lost.get(enemy, 0)
    objectives = sum(o.points for o in scenario.objectives if o.side == side and is_met(war, o))
    if way_out := scenario.armies[side].exit:
        objectives += way_out.points_per_step * war.position.escaped.get(side, 0)
    breaks_at = -(-war.data.starting_steps[side] * victory.breaks_at_percent // 100)
    total = steps + commanders + objectives
    return Score(side, steps, commanders, objectives, total, steps_lost(war, side), breaks_at)


def is_met(war: War, objective: Objective) -> bool:
    at = war.data.landmarks[objective.landmark]
    near = {unit.side for unit in war.position.units if distance(unit.area, at) <= objective.within}
    if objective.by == "holds":
        return near == {objective.side}
    return enemy_of(objective.side) not in near


def check(war: War) -> None:
    """Rule 12.2: after each activation."""
    scores = [score(war, side) for side in SIDES]
    if any(each.lost >= each.breaks_at or not steps_left(war, each.side) for each in scores):
        judge(war)


def judge(war: War) -> None:
    """Rule 12.3."""
    scores = {side: score(war, side) for side in SIDES}
    broken = [side for side, each in scores.items() if each.lost >= each.breaks_at]
    if len(broken) == 1:
        winner = enemy_of(broken[0])
    else:
        winner = ROME if scores[ROME].total > scores[CARTHAGE].total else CARTHAGE
    loser = enemy_of(winner)
    lead = scores[winner].total - scores[loser].total
    decisive = 100 * lead >= war.rules.victory.decisive_percent * war.data.starting_steps[loser]
    earned = verdict = Verdict(winner, decisive)
    if war.position.free_setup:  # S21
        verdict = _LEVELS[min(_LEVELS.index(earned) + 1, len(_LEVELS) - 1)]
    war.position.verdict, war.position.activity = verdict, None
    war.record(Won(verdict, list(scores.values()), broken, shifted=verdict != earned))
    war.end(verdict.winner)
