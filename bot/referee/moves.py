"""Enters a change in a game, and tells the channel."""

from typing import Any

from msgspec import Raw

from bot.dice.ledger import Entry, digest
from bot.engine.events import Report
from bot.engine.play import Play
from bot.referee import dispatches
from bot.referee.hearing import Hearing
from bot.render.story import chapters, events_of


def take_up(hearing: Hearing) -> Play[Any, Any]:
    """The game, with this command's dice. It goes on under today's rules, and says so if new."""
    match, edition = hearing.match, hearing.edition
    if (match.rules, match.data) != (edition.game.rules_version, edition.digest):
        match.rules, match.data = edition.game.rules_version, edition.digest
        match.course.undo_to = None
        # A verifier with these rules cannot replay up to here, but can replay from here.
        state = bytes(match.course.state).decode()
        hearing.book.note("rules", {"rules": match.rules, "data": match.data, "state": state})
        hearing.announce(hearing.words("play.rules_mended"))
    return edition.load(match.course.state, hearing.book.dice)


def _enter(hearing: Hearing, kind: str, war: Play[Any, Any], **result: object) -> Entry:
    match, book = hearing.match, hearing.book
    match.course.state = Raw(war.save())
    match.asked, match.offer, match.winner = book.next_n, None, war.winner
    result |= {"events": war.events, "view": digest(hearing.edition.game.view(war))}
    if war.winner:
        result["winner"] = war.winner
    entry = book.enter(kind, result)
    if war.winner:
        book.close(by_referee=True)
    return entry


async def enter_and_tell(
    hearing: Hearing,
    kind: str,
    war: Play[Any, Any],
    *,
    before: str,
    after: str = "",
    **result: object,
) -> None:
    """Tell the events between two texts, with a report and its maps wherever a turn ended."""
    course, began = hearing.match.course, hearing.match.course.turn_began
    if any(isinstance(event, Report) for event in war.events):
        course.turn_began, course.undo_to = hearing.book.next_n, None
    entry = _enter(hearing, kind, war, **result)
    words = hearing.edition.words
    *ended, rest = chapters(entry.result["events"])
    if ended:
        earlier = await hearing.ledgers.entries(hearing.book.ledger.id, since=began)
        turns = chapters(events_of([*earlier, entry]))[-len(ended) - 1 : -1]
        for part, turn in zip(ended, turns, strict=True):
            assert turn.view
            if told := "\n".join(filter(None, [before, words.events(part.events)])):
                hearing.announce(told)
            hearing.announce(
                dispatches.report(hearing, turn), files=dispatches.maps(hearing, turn.view)
            )
            before = ""
    told = "\n".join(filter(None, [before, words.events(rest.events)]))
    dispatches.announce_with_questions(hearing, told, after)
