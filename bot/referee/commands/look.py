"""Looking at a game: `status`, `forces`, `map`, `report` and `mygames`."""

from bot.dice.ledger import as_json
from bot.engine.names import Names, fold
from bot.engine.refusals import Refusal
from bot.engine.view import View
from bot.referee.messages import MapFile
from bot.referee.pipeline.context import Context
from bot.referee.pipeline.verb import About, Verb
from bot.referee.play import announce
from bot.referee.state.snapshot import Snapshot
from bot.render.story import chapters, events_of, standing
from bot.render.wording import REFEREE

MOST_NEWS = 30
MOST_REPORTS = 2
MOST_GAMES = 20


async def status(context: Context, _: str) -> None:
    match, words = context.match, context.edition.words
    entries = standing(await context.ledgers.entries(context.writer.ledger.id))
    his = [e.n for e in entries if e.kind == "order" and e.by == context.command.user]
    news = [
        event
        for event in events_of(entry for entry in entries if not his or entry.n > his[-1])
        if event["event"] != "Report"
    ]
    view = announce.present_view(context)
    context.answer(
        announce.paragraphed(
            words("look.status", match, view, words("sheets.standing", as_json(view.sheet))),
            words("look.news", words.events(news[-MOST_NEWS:]), bool(his), len(news) > MOST_NEWS),
            announce.questions(context),
        ),
        buttons=announce.buttons(context),
    )


async def forces(context: Context, _: str) -> None:
    view = announce.present_view(context)
    context.answer(context.words("sheets.forces", view.title, as_json(view.sheet)))


async def map_(context: Context, place: str) -> None:
    view, edition = announce.present_view(context), context.edition
    files = announce.maps(context, view)
    if place:
        around = edition.game.locate(edition.load(context.match.course.state), place)
        name = f"{announce.file_name(view)}-{around.replace(' ', '-')}.png"
        files = [MapFile(name, context.writer.ledger.id, view, close_up=True, around=around)]
    context.answer(context.words("look.map", view), files=files)


async def report(context: Context, turn: str) -> None:
    context.require_game()
    told = chapters(events_of(await context.ledgers.entries(context.writer.ledger.id)))
    reports = [(chapter, chapter.view) for chapter in told if chapter.view]
    if not reports:
        raise Refusal("no_report_yet")
    asked = [(chapter, view) for chapter, view in reports if _is_turn(view, turn)]
    if not asked:
        raise Refusal("no_such_report", first=reports[0][1].title, last=reports[-1][1].title)
    for chapter, view in asked[-MOST_REPORTS if turn else -1 :]:
        context.answer(announce.report(context, chapter), files=announce.maps(context, view))


async def mygames(context: Context, _: str) -> None:
    ledgers = await context.ledgers.played_by(context.command.user)
    lines = []
    for ledger in sorted(ledgers, key=lambda ledger: not ledger.is_open)[:MOST_GAMES]:
        match = Snapshot.load(ledger.snapshot).match
        assert match
        edition = context.library.edition_for(match)
        war, mine = edition.load(match.course.state), match.sides_of(context.command.user)
        asked = [prompt.side for prompt in edition.prompts(match.course.state)]
        title = edition.game.view(war).title
        lines.append(edition.words("look.my_game", ledger, match, title, mine, asked))
    context.answer(REFEREE("look.my_games", lines), private=True)


def places(context: Context, _: str) -> list[str]:
    edition = context.edition
    return Names.of(edition.game.vocabulary(edition.load(context.match.course.state))).spellings


def _is_turn(view: View, typed: str) -> bool:
    """A turn is named by its number, or by any words of its title."""
    words = set(fold(typed).split()) - {"turn", "year"}
    return words <= {str(view.turn), *fold(view.title).split()}


VERBS = (
    Verb("status", status),
    Verb("forces", forces),
    Verb("map", map_, argument="place", offers=places),
    Verb("report", report, argument="turn"),
    Verb("mygames", mygames, About.OPEN),
)
