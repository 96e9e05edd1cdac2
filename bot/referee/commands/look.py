"""Looking at a game: `status`, `show`, `forces`, `map`, `report` and `mygames`."""

import asyncio
from functools import partial

from markupsafe import Markup

from bot.dice.ledger import as_json
from bot.engine.names import Names
from bot.engine.refusals import NotUnderstood, Refusal
from bot.referee.kinds import kind_of
from bot.referee.pipeline.context import Context
from bot.referee.pipeline.verb import About, Verb
from bot.referee.play import announce
from bot.referee.state.snapshot import Snapshot
from bot.render.maps import find_place
from bot.render.wording import REFEREE
from bot.store.ledgers import Ledger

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
        if not (rule := context.library.rulebook_for(context.match).look_up(name)):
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
    await kind_of(context.match).report(context, turn)


async def mygames(context: Context, _: str) -> None:
    ledgers = await context.ledgers.lately_played_by(context.command.user)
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


VERBS = (
    Verb("status", status),
    Verb("show", show, argument="name", required=True, offers=places),
    Verb("forces", forces),
    Verb("map", map_, argument="place", offers=theaters),
    Verb("report", report, argument="turn"),
    Verb("mygames", mygames, About.OPEN),
)
