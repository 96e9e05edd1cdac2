"""One of Fetial's own games: two sides, whose rules say who is to play and who has won."""

import asyncio
from functools import partial
from itertools import dropwhile

from markupsafe import Markup
from msgspec.structs import replace

from bot.dice.ledger import Entry, as_json
from bot.engine.events import Report
from bot.engine.instructions import Instructions
from bot.engine.names import Names, find, fold
from bot.engine.players import Level
from bot.engine.refusals import Refusal
from bot.engine.runner import Runner
from bot.engine.standing import DOCTRINES
from bot.engine.view import View
from bot.referee import results
from bot.referee.history import window
from bot.referee.history.filters import Found
from bot.referee.history.search import search
from bot.referee.kinds.kind import Heading, Kind, Overview
from bot.referee.library import Library, names_of
from bot.referee.messages import Button, MapFile
from bot.referee.pipeline.context import Context
from bot.referee.play import announce, large_games, left_orders, moves, news
from bot.referee.state.clocks import Deadline
from bot.referee.state.match import Ending, Match, Peace, Seat
from bot.render.story import Chapter, Happened, chapters, events_of

MOST_NEWS = 6_000
"""Characters: several turns' headlines."""
MOST_ENTRIES = 500
"""How far back `status` reads."""
MOST_REPORTS = 2

_PEACES = ("draw", "peace")


class WithRules(Kind):
    def side_named(self, context: Context, text: str) -> str:
        return find(fold(text).removeprefix("as "), "side", names_of(context.edition.cover.sides))

    def without_side(self, context: Context, text: str) -> tuple[str | None, str]:
        return left_orders.without_side(text, list(context.match.seats))

    async def fill(self, context: Context, side: str, seat: Seat) -> None:
        match, runner = context.match, moves.take_up(context)
        if seat.is_computer:
            await _enter_seats(context, runner, side, seat.level)
            return
        match.seats[side] = seat
        doctrines = [context.button(name, f"standing {side} {name}") for name in DOCTRINES]
        context.announce(context.words("start.joined", match, side), buttons=doctrines)
        left = match.empty_seats[0] if match.solo and match.empty_seats else None
        await _enter_seats(context, runner, left, match.solo_level, side=side, name=seat.name)

    def guarded_seats(self, context: Context) -> list[str]:
        """None: here a moderator acts for a player who has gone."""
        return []

    def pass_seat(self, context: Context, side: str, user: str) -> None:
        match = context.match
        match.course.undo_to = None
        left = match.instructions.get(side, Instructions())
        if left.ahead and not context.is_first_reading:
            match.inherited[side], left.ahead = left.ahead, []

    def reseated(self, context: Context) -> None:
        """The questions are the side's, whoever plays it."""

    def inheritance(self, context: Context, side: str) -> Markup:
        match = context.match
        left = match.instructions.get(side, Instructions())
        pending, waiting = match.course.pending, match.inherited.get(side, [])
        sealed = [held[side].order for held in (pending.secrets, pending.bids) if side in held]
        return context.words("seats.inherited", context.writer.ledger, side, left, waiting, sealed)

    async def resign(self, context: Context) -> None:
        side = context.acting_side()
        runner = moves.take_up(context)
        runner.game.resign(runner.war, side)
        await moves.enter_and_tell(context, "resign", runner, partial(results.Moved, side=side))

    def endings(self, context: Context) -> list[str]:
        return list(_PEACES)

    def read_ending(self, context: Context, text: str) -> tuple[Ending, str]:
        terms = Peace(find(fold(text).removeprefix("a "), "offer", Names.of(_PEACES)) == "draw")
        war = context.edition.load(context.match.course.state)
        context.edition.game.make_peace(war, drawn=terms.drawn)
        return terms, context.words("agree.verdict", war.winner) if not terms.drawn else ""

    async def end(self, context: Context, terms: Ending, side: str) -> None:
        assert isinstance(terms, Peace)
        accepted, runner = context.words("agree.accepted", side), moves.take_up(context)
        runner.game.make_peace(runner.war, drawn=terms.drawn)
        moved = partial(results.Moved, side=side)
        await moves.enter_and_tell(context, "accept", runner, moved, before=accepted)

    def binds(self, deadline: Deadline) -> bool:
        return deadline.then != "remind"

    async def go_on_without(self, context: Context, expiry: results.Rang) -> bool:
        """Until the game turns to the other side or the turn ends, as the clock would have run."""
        match, late = context.match, expiry.sides
        if not match.deadline or match.deadline.then != "default":
            return False
        runner = moves.take_up(context)
        while not any(isinstance(event, Report) for event in runner.war.events):
            if not (question := next((q for q in runner.unanswered if q.side in late), None)):
                break
            await large_games.play(context, partial(runner.play_default, question))
        match.clock = None
        defaulted = partial(results.Defaulted, alarm="expiry", sides=late)
        await moves.enter_and_tell(context, "timer", runner, defaulted)
        return True

    def questions(self, context: Context) -> Markup:
        return announce.questions(context)

    def buttons(self, context: Context) -> list[Button]:
        return announce.buttons(context)

    def announce(self, context: Context, *paragraphs: str) -> None:
        announce.announce_with_questions(context, *paragraphs)

    def heading(self, library: Library, match: Match) -> Heading:
        edition = library.edition_for(match)
        view = edition.game.view(edition.load(match.course.state))
        return Heading(edition.words, edition.title, view.title)

    def overview(self, context: Context) -> Overview:
        view = announce.present_view(context)
        buttons = [context.button(verb, verb) for verb in ("status", "forces", "map", "log")]
        if not context.is_playing:
            waiting = announce.questions(context)
        else:
            waiting = context.words("look.to_play", context.match, announce.deadline(context))
            pad = context.button(str(context.words("pad.open")), "pad")
            away = context.button(str(context.words("pad.away")), "pad standing")
            buttons = [replace(pad, main=True), *announce.board_button(context), away, *buttons]
        return Overview(_summary(context, view), waiting, buttons, [_small_map(context, view)])

    async def status(self, context: Context) -> None:
        words, ledger = context.edition.words, context.writer.ledger
        his = await context.ledgers.last_order_by(ledger.id, context.command.user)
        entries = await window.latest(
            context.ledgers, ledger, max(his or 0, ledger.n - MOST_ENTRIES)
        )
        since = entries[0].n
        told = await asyncio.to_thread(news.story, words, _after_order(his, entries))
        latest = announce.last_lines(told, MOST_NEWS)
        is_cut = latest != told or since > (his or 0)
        view = announce.present_view(context)
        details = [context.button(str(words("play.details")), f"log from {since}")] if told else []
        context.answer(
            announce.paragraphed(
                _summary(context, view),
                words("look.news", latest, his is not None, is_cut),
                announce.questions(context),
            ),
            buttons=[*announce.buttons(context), *details],
            files=[_small_map(context, view)],
        )

    async def report(self, context: Context, turn: str) -> None:
        stream = context.ledgers.stream(context.writer.ledger.id)
        moves = [entry async for entry in stream if "events" in entry.result]
        told: list[Chapter] = await asyncio.to_thread(lambda: chapters(events_of(moves)))
        reports = [(chapter, chapter.view) for chapter in told if chapter.view]
        if not reports:
            raise Refusal("no_report_yet")
        asked = [(chapter, view) for chapter, view in reports if _is_turn(view, turn)]
        if not asked:
            raise Refusal("no_such_report", first=reports[0][1].title, last=reports[-1][1].title)
        for chapter, view in asked[-MOST_REPORTS if turn else -1 :]:
            text = await asyncio.to_thread(announce.report, context, chapter)
            context.answer(announce.shortened(text, MOST_NEWS), files=announce.maps(context, view))

    def search(self, context: Context, entries: list[Entry], words: list[str]) -> Found:
        return search(context, entries, words)

    def usual_filters(self, context: Context) -> list[str]:
        return ["battles", *context.match.seats]


async def _enter_seats(
    context: Context,
    runner: Runner,
    computers: str | None,
    level: Level,
    side: str | None = None,
    name: str | None = None,
) -> None:
    """Enter the seats just taken, the computer's among them, and start if none is left."""
    before = ""
    if computers:
        context.match.seats[computers] = Seat.for_computer(level)
        before = context.words("start.computer_joined", context.match, computers)
    if not context.match.empty_seats:
        await large_games.play(context, runner.start)
    joined = partial(results.Joined, side=side, name=name, computer=computers)
    await moves.enter_and_tell(context, "join", runner, joined, before=before)


def _summary(context: Context, view: View) -> Markup:
    standing = context.words("sheets.standing", as_json(view.sheet))
    return context.words("look.status", context.match, view, standing)


def _small_map(context: Context, view: View) -> MapFile:
    name = f"{announce.file_name(view)}-overview.png"
    return MapFile(name, context.writer.ledger.id, view, overview=True)


def _is_turn(view: View, typed: str) -> bool:
    """A turn is named by its number, or by any words of its title."""
    words = set(fold(typed).split()) - {"turn", "year"}
    return words <= {str(view.turn), *fold(view.title).split()}


def _after_order(n: int | None, entries: list[Entry]) -> list[Happened]:
    """The entry of a player's order may go on to the enemy's turn, by the orders that he left."""
    if entries[0].n != n:
        return events_of(entries)
    side, later = entries[0].result["side"], events_of(entries[1:])
    own = events_of(entries)[: -len(later) or None]
    rest = dropwhile(lambda event: _is_his_own(event, side), own)
    return [*dropwhile(lambda event: event["event"] == "Report", rest), *later]


def _is_his_own(event: Happened, side: str) -> bool:
    by_enemy = event["event"] in ("Proxied", "Chosen") and event["side"] != side
    return not by_enemy and event["event"] != "Report"
