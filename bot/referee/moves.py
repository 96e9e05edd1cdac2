"""Enters a change in a game, and tells the channel."""

from msgspec import Raw

from bot.dice.ledger import Entry, digest
from bot.engine.events import Report
from bot.engine.runner import Runner
from bot.referee import dispatches
from bot.referee.hearing import Hearing
from bot.render.story import chapters, events_of


def note_mended_rules(hearing: Hearing) -> None:
    """A game goes on under today's rules, with an entry that says so if they are new to it."""
    match, edition = hearing.match, hearing.edition
    if (match.rules, match.data) != (edition.game.rules_version, edition.digest):
        match.rules, match.data = edition.game.rules_version, edition.digest
        match.course.undo_to = None
        # A verifier with these rules cannot replay up to here, but can replay from here.
        state = bytes(match.course.state).decode()
        hearing.book.note("rules", {"rules": match.rules, "data": match.data, "state": state})
        hearing.announce(hearing.words("play.rules_mended"))


def take_up(hearing: Hearing, *, sealed: bool = False) -> Runner:
    """The game, with this command's dice and all that the players have left."""
    note_mended_rules(hearing)
    if sealed:
        hearing.book.seal()
    match, edition = hearing.match, hearing.edition
    war = edition.load(match.course.state, hearing.book.dice)
    return Runner(edition.game, war, match.course.pending, match.instructions)


async def enter_and_tell(
    hearing: Hearing, kind: str, runner: Runner, *, before: str, **result: object
) -> None:
    """Tell the events after a text, with a report and its maps wherever a turn ended."""
    began = hearing.match.course.turn_began
    entry, words = _enter(hearing, kind, runner, result), hearing.edition.words
    _tell_owners(hearing, runner)
    *ended, rest = chapters(entry.result["events"])
    if ended:
        earlier = await hearing.ledgers.entries(hearing.book.ledger.id, since=began)
        turns = chapters(events_of([*earlier, entry]))[-len(ended) - 1 : -1]
        for part, turn in zip(ended, turns, strict=True):
            assert turn.view
            if told := "\n".join(filter(None, [before, words.events(part.events)])):
                hearing.announce(told, files=dispatches.pictures(hearing, part.events))
            hearing.announce(
                dispatches.report(hearing, turn), files=dispatches.maps(hearing, turn.view)
            )
            before = ""
    dispatches.announce_with_questions(
        hearing,
        "\n".join(filter(None, [before, words.events(rest.events)])),
        "\n".join(
            dispatches.dropped(hearing, (drop for drop in runner.dropped if not drop.private))
        ),
        files=dispatches.pictures(hearing, rest.events),
    )


def _enter(hearing: Hearing, kind: str, runner: Runner, result: dict[str, object]) -> Entry:
    match, book, war = hearing.match, hearing.book, runner.war
    state = Raw(war.save())
    if state != match.course.state or "back_to" in result:
        match.course.state, match.asked, match.offer = state, book.next_n, None
        if kind not in ("order", "undo"):
            match.course.undo_to = None
    if any(isinstance(event, Report) for event in war.events):
        match.course.turn_began, match.course.undo_to = book.next_n, None
    view = runner.game.view(war)
    _put_questions(hearing, runner)
    _lapse_standing_orders(hearing, view.turn)
    result |= {"orders": runner.given, "events": war.events, "view": digest(view)}
    # A player's sealed order is opened when it is played. Standing orders stay shut until the end.
    if opens := book.unseal(
        [given.n for given in runner.given if given.by == "player" and given.n]
    ):
        result["opens"] = opens
    if war.winner:
        result["winner"] = match.winner = war.winner
    entry = book.enter(kind, result)
    if war.winner:
        book.close(by_referee=True)
    return entry


def _put_questions(hearing: Hearing, runner: Runner) -> None:
    """The clock starts afresh when the game turns to someone else, or a turn ends."""
    match = hearing.match
    questions = [] if match.empty_seats else runner.unanswered
    match.to_play = asked = [question.side for question in questions]
    for question in questions:
        match.first_asked.setdefault(f"{question.side} {question.kind}", match.asked)
    turn_ended = match.course.turn_began == hearing.book.next_n
    if match.clock and asked and set(asked) <= set(match.clock.sides) and not turn_ended:
        match.clock.sides = asked
    else:
        match.restart_clock(asked, hearing.now)


def _lapse_standing_orders(hearing: Hearing, turn: int) -> None:
    for side, left in hearing.match.instructions.items():
        if lapsed := [
            order for order in left.standing if order.turn is not None and order.turn < turn
        ]:
            left.standing = [order for order in left.standing if order not in lapsed]
            notice = hearing.words("away.lapsed", hearing.book.ledger, lapsed)
            hearing.whisper(hearing.match.players[side], notice)


def _tell_owners(hearing: Hearing, runner: Runner) -> None:
    """In private: what a player's secret orders did, and which of them failed."""
    for side, user in hearing.match.players.items():
        given = [g for g in runner.given if g.side == side and g.by in ("standing", "ahead")]
        failed = [drop for drop in runner.dropped if drop.side == side and drop.private]
        news = [hearing.words("play.proxied", hearing.book.ledger, given)] if given else []
        if news := news + dispatches.dropped(hearing, failed):
            hearing.whisper(user, "\n".join(news))
