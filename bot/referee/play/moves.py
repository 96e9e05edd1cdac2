"""Enters a change in a game, and tells the channel."""

from msgspec import Raw

from bot.dice.ledger import Entry, digest
from bot.engine.events import Report
from bot.engine.runner import Runner
from bot.referee.pipeline.context import Context
from bot.referee.play import news


def note_mended_rules(context: Context) -> None:
    """A game goes on under today's rules, with an entry that says so if they are new to it."""
    match, edition = context.match, context.edition
    if (match.rules, match.data) != (edition.game.rules_version, edition.digest):
        match.rules, match.data = edition.game.rules_version, edition.digest
        match.course.undo_to = None
        # A verifier with these rules cannot replay up to here, but can replay from here.
        state = bytes(match.course.state).decode()
        context.writer.note("rules", {"rules": match.rules, "data": match.data, "state": state})
        context.announce(context.words("play.rules_mended"))


def take_up(context: Context, *, sealed: bool = False) -> Runner:
    """The game, with this command's dice and all that the players have left."""
    note_mended_rules(context)
    if sealed:
        context.writer.seal()
    match, edition = context.match, context.edition
    war = edition.load(match.course.state, context.writer.dice)
    return Runner(edition.game, war, match.course.pending, match.instructions)


async def enter_and_tell(
    context: Context, kind: str, runner: Runner, *, before: str, **result: object
) -> None:
    """Tell the events after a text, with a report and its maps wherever a turn ended."""
    began = context.match.course.turn_began
    entry = _enter(context, kind, runner, result)
    await news.tell(context, entry, runner, before=before, began=began)


def _enter(context: Context, kind: str, runner: Runner, result: dict[str, object]) -> Entry:
    match, writer, war = context.match, context.writer, runner.war
    state = Raw(war.save())
    if state != match.course.state or "back_to" in result:
        match.course.state, match.asked, match.offer = state, writer.next_n, None
        if kind not in ("order", "undo"):
            match.course.undo_to = None
    if any(isinstance(event, Report) for event in war.events):
        match.course.turn_began, match.course.undo_to = writer.next_n, None
    view = runner.game.view(war)
    _put_questions(context, runner)
    _lapse_standing_orders(context, view.turn)
    result |= {"orders": runner.given, "events": war.events, "view": digest(view)}
    # A player's sealed order is opened when it is played. Standing orders stay shut until the end.
    if opens := writer.unseal(
        [given.n for given in runner.given if given.by == "player" and given.n]
    ):
        result["opens"] = opens
    if war.winner:
        result["winner"] = match.winner = war.winner
    entry = writer.enter(kind, result)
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
