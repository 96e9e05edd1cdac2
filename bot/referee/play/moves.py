"""Enters a change in a game, and tells the channel."""

from collections.abc import Callable

from msgspec import Raw

from bot.dice.ledger import Entry, digest
from bot.engine.events import Report
from bot.engine.runner import Runner
from bot.referee.pipeline.context import Context
from bot.referee.play import large_games, news
from bot.referee.results import DataChanged, Played


def keep_data(context: Context) -> None:
    """A game that 0.1.0 began on a host's edited files has no copy of them, so it takes one now.

    If they are gone it goes on with today's, and an entry says so.
    """
    match, edition = context.match, context.edition
    if match.own_data or (edition.source.is_archived and match.data == edition.digest):
        return
    match.own_data = edition.own_data
    if match.data not in edition.source.digests(match.changes):
        change_data(context, edition.digest)
        context.announce(context.words("play.rules_mended"))


def change_data(context: Context, data: str) -> None:
    match = context.match
    match.data, match.course.undo_to = data, None
    context.writer.note("rules", DataChanged(match.rules, data, bytes(match.course.state).decode()))


def take_up(context: Context, *, sealed: bool = False) -> Runner:
    """The game, with this command's dice and all that the players have left."""
    keep_data(context)
    if sealed:
        context.writer.seal()
    match, edition = context.match, context.edition
    war = edition.load(match.course.state, context.writer.dice)
    return context.runner(war)


async def enter_and_tell(
    context: Context, kind: str, runner: Runner, result: Callable[..., Played], *, before: str = ""
) -> None:
    """`result` is given the fields of `Played`. The channel is told `before` first."""
    since = context.match.untold
    entry = _enter(context, kind, runner, result)
    if not context.is_replay:
        await large_games.prepare_prompts(context)
        await news.tell(context, entry, runner, before=before, since=since)


def _enter(context: Context, kind: str, runner: Runner, result: Callable[..., Played]) -> Entry:
    match, writer, war = context.match, context.writer, runner.war
    state = Raw(war.save())
    if state != match.course.state or kind in ("undo", "rewind"):
        match.course.state, match.asked, match.offer = state, writer.next_n, None
        if kind not in ("order", "undo"):
            match.course.undo_to = None
    if any(isinstance(event, Report) for event in war.events):
        match.course.turn_began, match.course.undo_to = writer.next_n, None
    view = runner.game.view(war)
    _put_questions(context, runner)
    _lapse_standing_orders(context, view.turn)
    # A player's sealed order is opened when it is played. Standing orders stay shut until the end.
    opens = writer.unseal([given.n for given in runner.given if given.by == "player" and given.n])
    match.winner = war.winner
    played = result(
        orders=runner.given, events=war.events, view=digest(view), opens=opens, winner=war.winner
    )
    if not context.is_replay:
        match.untold = news.hold(context, runner)
    entry = writer.enter(kind, played)
    if war.winner:
        writer.close(by_referee=True)
    return entry


def _put_questions(context: Context, runner: Runner) -> None:
    """The clock starts afresh when the game turns to someone else, or a turn ends."""
    match = context.match
    questions = [] if match.empty_seats else runner.unanswered
    match.to_play = asked = [question.side for question in questions]
    for question in questions:
        match.first_asked.setdefault(f"{question.side} {question.kind}", match.asked)
    turn_ended = match.course.turn_began == context.writer.next_n
    if match.clock and asked and set(asked) <= set(match.clock.sides) and not turn_ended:
        match.clock.sides = asked
    else:
        match.restart_clock(asked, context.now)


def _lapse_standing_orders(context: Context, turn: int) -> None:
    for side, left in context.match.instructions.items():
        if lapsed := [
            order for order in left.standing if order.turn is not None and order.turn < turn
        ]:
            left.standing = [order for order in left.standing if order not in lapsed]
            notice = context.words("away.lapsed", context.writer.ledger, lapsed)
            context.whisper(context.match.players[side], notice)
