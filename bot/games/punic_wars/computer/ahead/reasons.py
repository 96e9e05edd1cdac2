"""Why a plan was chosen: the macro that says it in one line, and its facts."""

from bot.games.punic_wars.computer.ahead.judge import Judge, Threat, total
from bot.games.punic_wars.computer.ahead.search import Plan
from bot.games.punic_wars.computer.ahead.sites import OURS
from bot.games.punic_wars.hexmap import Hex

Reason = tuple[str, dict[str, object]]


def explain(judge: Judge, plan: Plan, rest: Plan, ordered: int) -> Reason:
    """For a plan of which so many steps are being ordered now, against the plan of resting."""
    name, stage = judge.ours.war.map.name, plan.steps[ordered - 1].hex
    aim, hex, chance = _aim(judge, plan, rest)
    if hex in {step.hex for step in plan.steps[ordered:]} - {x.hex for x in plan.steps[:ordered]}:
        return "stage", {"stage": name(stage), "place": name(hex)}
    if aim in ("sally", "sea_fight"):
        return aim, {"chance": chance}
    if aim in ("inside", "hunt", "cover", "advance"):
        return aim, {"place": name(hex)}
    return aim, {"place": name(hex), "chance": chance}


def _aim(judge: Judge, plan: Plan, rest: Plan) -> tuple[str, Hex, float]:
    """The first fight; or else a conquest or a siege; or else what it changes for next year."""
    before, after = rest.end.sites, plan.end.sites
    for n, step in enumerate(plan.steps):
        if step.kind == "enter":
            return "inside", step.hex, 0
        if step.kind == "sea_fight" and n:
            return "hunt", step.hex, step.chance
        if step.kind not in ("march", "voyage"):
            is_sally = step.kind == "battle" and not n and rest.end.is_inside
            return "sally" if is_sally else step.kind, step.hex, step.chance
    for hex in (step.hex for step in plan.steps if step.hex in before):
        if after[hex].holder == OURS != before[hex].holder:
            return "take", hex, 1
        if _siege(judge, plan, hex) > _siege(judge, rest, hex):
            return "besiege", hex, 0
    safer = total(rest.verdict.dangers) - total(plan.verdict.dangers)
    bolder = total(plan.verdict.hopes) - total(rest.verdict.hopes)
    if safer > max(0, bolder):
        return "cover", _most_grown(plan.verdict.dangers, rest.verdict.dangers), 0
    if bolder > 0:
        return "advance", _most_grown(rest.verdict.hopes, plan.verdict.hopes), 0
    return "guard", plan.end.hex, 0


def _siege(judge: Judge, plan: Plan, hex: Hex) -> float:
    target = judge.target(plan.end.sites[hex])
    return max(0, target.siege) if target else 0


def _most_grown(was: list[Threat], now: list[Threat]) -> Hex:
    gains = {threat.hex: threat.gain for threat in was}
    return max(now, key=lambda threat: threat.gain - gains.get(threat.hex, 0)).hex
