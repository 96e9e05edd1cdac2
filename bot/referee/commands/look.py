"""Looking at a game: `status`, `show`, `forces`, `map`, `report` and `mygames`."""

import asyncio
from functools import partial

from markupsafe import Markup

from bot.dice.ledger import as_json
from bot.engine.names import Names, fold
from bot.engine.refusals import NotUnderstood, Refusal
from bot.engine.view import View
from bot.referee.kinds import kind_of
from bot.referee.pipeline.context import Context
from bot.referee.pipeline.verb import About, Verb
from bot.referee.play import announce
from bot.referee.state.snapshot import Snapshot
from bot.render.maps import find_place
from bot.render.story import Chapter, chapters, events_of
from bot.render.wording import REFEREE
from bot.store.ledgers import Ledger

LONGEST_REPORT = 6_000
MOST_REPORTS = 2
MOST_GAMES = 20
LONGEST_NAME = 100


async def status(context: Context, _: str) -> None:
    await kind_of(context.match).status(context)


async def forces(context: Context, _: str) -> None:
    view = announce.present_view(context)
    context.answer(context.words("sheets.forces", view.title, as_json(view.sheet)))


async def map_(context: Context, place: str) -> None:
    view, edition = announce.present_view(context), context.edition
    files = announce.maps(context, view)
    if place:
        locate = partial(edition.game.locate, edition.load(context.match.course.state))
        around = find_place(edition.board(view.board), _name(place), locate)
        files = [announce.close_up(context, view, around)]
    context.answer(context.words("look.map", view), files=files)


async def show(context: Context, name: str) -> None:
    edition = context.edition
    war = edition.load(context.match.course.state)
    try:
        found = edition.game.describe(war, _name(name))
    except NotUnderstood:
        # `what is attrition?` asks about a rule.
        if not (rule := context.library.boxes[context.match.game].rulebook.look_up(name)):
            raise
        context.answer(rule)
        return
    view = edition.game.view(war)
    context.answer(
        edition.words(f"descriptions.{found.says}", **as_json(found.facts)),
        files=[announce.close_up(context, view, found.place)] if found.place else [],
    )


def _name(typed: str) -> str:
    if len(typed) > LONGEST_NAME:
        raise Refusal("long_name", most=LONGEST_NAME)
    return typed


async def report(context: Context, turn: str) -> None:
    context.require_game()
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
        context.answer(announce.shortened(text, LONGEST_REPORT), files=announce.maps(context, view))


async def mygames(context: Context, _: str) -> None:
    ledgers = await context.ledgers.played_by(context.command.user)
    listed = sorted(ledgers, key=lambda ledger: not ledger.is_open)[:MOST_GAMES]
    lines = await asyncio.to_thread(lambda: [_my_game(context, ledger) for ledger in listed])
    context.answer(REFEREE("look.my_games", lines), private=True)


def _my_game(context: Context, ledger: Ledger) -> Markup:
    match = Snapshot.load(ledger.snapshot).match
    assert match
    words, _, turn = kind_of(match).heading(context.library, match)
    mine = match.sides_of(context.command.user)
    return words("look.my_game", ledger, match, turn, mine, match.to_play)


def theaters(context: Context, typed: str) -> list[str]:
    board = context.edition.board(announce.present_view(context).board)
    return [*board.theaters, *places(context, typed)]


def places(context: Context, _: str) -> list[str]:
    edition = context.edition
    return Names.of(edition.game.vocabulary(edition.load(context.match.course.state))).spellings


def _is_turn(view: View, typed: str) -> bool:
    """A turn is named by its number, or by any words of its title."""
    words = set(fold(typed).split()) - {"turn", "year"}
    return words <= {str(view.turn), *fold(view.title).split()}


VERBS = (
    Verb("status", status),
    Verb("show", show, argument="name", required=True, offers=places),
    Verb("forces", forces),
    Verb("map", map_, argument="place", offers=theaters),
    Verb("report", report, argument="turn"),
    Verb("mygames", mygames, About.OPEN),
)
