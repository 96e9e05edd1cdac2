"""Keeping a game moving: `deadline`, `pause`, `resume` and `notify`, and the clock's alarms."""

from bot.engine.events import Report
from bot.engine.names import Names, find, fold
from bot.engine.refusals import Refusal
from bot.referee import dispatches, moves
from bot.referee.clocks import read_deadline
from bot.referee.commands import agree
from bot.referee.hearing import Hearing
from bot.referee.match import Notice, SetDeadline
from bot.referee.verb import About, Verb

_NOTICES: dict[Notice, tuple[str, ...]] = {
    "ping": ("mention", "on"),
    "dm": ("direct message",),
    "off": ("none", "neither", "never"),
}


async def deadline(hearing: Hearing, text: str) -> None:
    match = hearing.match
    if not text:
        hearing.answer(hearing.words("clock.deadline", match.deadline))
        return
    hearing.my_seats()
    terms = SetDeadline(None if fold(text) in ("off", "none") else read_deadline(text))
    # A reminder binds nobody. A player who has yet to join consents by joining.
    binding = any(each and each.then != "remind" for each in (match.deadline, terms.deadline))
    if binding and len(match.people) > 1:
        agree.propose(hearing, terms)
    else:
        agree.set_deadline(hearing, terms)


async def pause(hearing: Hearing, _: str) -> None:
    side, match = hearing.acting_side(), hearing.match
    if match.paused_at is not None or not match.deadline:
        raise Refusal("no_clock_running")
    match.paused_at = hearing.now
    hearing.book.enter("pause", {"side": side})
    hearing.announce(hearing.words("clock.paused", side, match))


async def resume(hearing: Hearing, _: str) -> None:
    side, match = hearing.acting_side(), hearing.match
    if match.paused_at is None:
        raise Refusal("not_paused")
    if match.clock:
        match.clock.ends += hearing.now - match.paused_at
    match.paused_at = None
    hearing.book.enter("resume", {"side": side})
    dispatches.announce_with_questions(hearing, hearing.words("clock.resumed", side))


async def notify(hearing: Hearing, text: str) -> None:
    chosen = find(text, "notice", Names.with_aliases({str(n): a for n, a in _NOTICES.items()}))
    notice, seats = next(notice for notice in _NOTICES if notice == chosen), hearing.my_seats()
    for seat in seats.values():
        seat.notice = notice
    hearing.book.enter("notify", {"notice": notice})
    hearing.announce(hearing.words("clock.notice", hearing.command.name, notice))


async def ring(hearing: Hearing) -> None:
    """The referee's own command, when the clock's next alarm is due."""
    match = hearing.match
    assert match.clock
    assert match.deadline
    (_, alarm), late = match.clock.alarms.pop(0), match.clock.sides
    if alarm == "expiry" and match.deadline.then == "default":
        await _play_defaults(hearing, late)
        return
    vacated = late if alarm == "expiry" and match.deadline.then == "seat" else []
    for side in vacated:
        match.taken_seats[side].offered = True
    hearing.book.enter("timer", {"alarm": alarm, "sides": late, "offered": vacated})
    dispatches.summon(
        hearing,
        hearing.words(f"clock.{alarm}", match, match.clock.ends + hearing.downtime),
        late,
        buttons=[hearing.button(v, v) for v in ("status", *(f"join {side}" for side in vacated))],
    )


async def _play_defaults(hearing: Hearing, late: list[str]) -> None:
    """Until the game turns to the other side or the turn ends, as the clock would have run."""
    runner = moves.take_up(hearing)
    while not any(isinstance(event, Report) for event in runner.war.events):
        if not (question := next((q for q in runner.unanswered if q.side in late), None)):
            break
        runner.play_default(question)
    hearing.match.clock = None
    await moves.enter_and_tell(hearing, "timer", runner, before="", alarm="expiry", sides=late)


def _deadlines(hearing: Hearing, _: str) -> list[str]:
    return ["2 days", "3 days, grace 1 day, then default", "1 week, grace 2 days, then seat", "off"]


VERBS = (
    Verb("deadline", deadline, argument="time", offers=_deadlines),
    Verb("pause", pause),
    Verb("resume", resume),
    Verb("notify", notify, About.GAME, "how", True, lambda hearing, _: list(_NOTICES)),
)
