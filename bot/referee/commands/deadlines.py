"""Keeping a game moving: `deadline`, `pause`, `resume` and `notify`, and the clock's alarms."""

from bot.engine.names import Names, find, fold
from bot.engine.refusals import Refusal
from bot.referee import results
from bot.referee.commands import agree
from bot.referee.kinds import kind_of
from bot.referee.pipeline import permissions
from bot.referee.pipeline.context import Context
from bot.referee.pipeline.verb import Verb
from bot.referee.play import announce
from bot.referee.state.clocks import read_deadline
from bot.referee.state.match import Notice, SetDeadline

_NOTICES: dict[Notice, tuple[str, ...]] = {
    "ping": ("mention", "on"),
    "dm": ("direct message",),
    "off": ("none", "neither", "never"),
}


async def deadline(context: Context, text: str) -> None:
    match = context.match
    if not text:
        context.answer(context.words("clock.deadline", match.deadline))
        return
    permissions.require(context, "deadline TIME")
    context.acting_as()
    terms = SetDeadline(None if fold(text) in ("off", "none") else read_deadline(text))
    binding = any(each and kind_of(match).binds(each) for each in (match.deadline, terms.deadline))
    if binding and agree.needs_consent(context):
        agree.propose(context, terms)
    else:
        agree.set_deadline(context, terms)


async def pause(context: Context, _: str) -> None:
    context.require_under_way()
    side, match = context.acting_as(), context.match
    if match.paused_at is not None or not match.deadline:
        raise Refusal("no_clock_running")
    if side in match.may_not_pause:
        raise Refusal("pause_ended")
    match.paused_at, match.paused_by = context.now, None if context.is_first_reading else side
    context.writer.enter("pause", results.BySide(side))
    told, resuming = context.words("clock.paused", side, match), context.button("resume", "resume")
    announce.summon(context, told, list(match.seats), buttons=[resuming])


async def resume(context: Context, _: str) -> None:
    context.require_under_way()
    side, match = context.acting_as(), context.match
    if match.paused_at is None:
        raise Refusal("not_paused")
    if match.clock:
        match.clock.ends += context.now - match.paused_at
    # Otherwise a late player could pause again as often as his opponent resumed.
    if match.paused_by and match.paused_by not in (side, *match.sides_of(context.command.user)):
        match.may_not_pause.append(match.paused_by)
    match.paused_at = match.paused_by = None
    context.writer.enter("resume", results.BySide(side))
    kind_of(match).announce(context, context.words("clock.resumed", side))


async def notify(context: Context, text: str) -> None:
    chosen = find(text, "notice", Names.with_aliases({str(n): a for n, a in _NOTICES.items()}))
    notice, seats = next(notice for notice in _NOTICES if notice == chosen), context.my_seats()
    for seat in seats.values():
        seat.notice = notice
    context.writer.enter("notify", results.NoticeChosen(notice))
    context.announce(context.words("clock.notice", context.command.name, notice))


async def ring(context: Context) -> None:
    """The referee's own command, when the clock's next alarm is due."""
    match = context.match
    if not match.clock or not match.deadline or match.due is None or match.awaits_computer:
        raise Refusal("no_clock_running")
    (_, alarm), late = match.clock.alarms.pop(0), match.clock.sides
    vacated = late if alarm == "expiry" and match.deadline.then == "seat" else []
    for side in vacated:
        seat = match.taken_seats[side]
        seat.offered, seat.given_up = True, seat.given_up or "late"
    rang = results.Rang(alarm, late, vacated)
    if alarm == "expiry" and await kind_of(match).go_on_without(context, rang):
        return
    context.writer.enter("timer", rang)
    announce.summon(
        context,
        context.words(f"clock.{alarm}", match, match.clock.ends + context.downtime),
        late,
        buttons=[context.button(v, v) for v in ("status", *(f"join {side}" for side in vacated))],
    )


def _deadlines(context: Context, _: str) -> list[str]:
    return ["2 days", "3 days, grace 1 day, then default", "1 week, grace 2 days, then seat", "off"]


VERBS = (
    Verb("deadline", deadline, argument="time", offers=_deadlines),
    Verb("pause", pause),
    Verb("resume", resume),
    Verb("notify", notify, argument="how", required=True, offers=lambda context, _: list(_NOTICES)),
)
