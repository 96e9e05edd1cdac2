"""Looking at a game: `status`, `forces`, `map`, `report` and `mygames`."""

from bot.dice.ledger import as_json
from bot.engine.names import Names, fold
from bot.engine.refusals import Refusal
from bot.engine.view import View
from bot.referee import dispatches
from bot.referee.desk import Desk
from bot.referee.hearing import Hearing
from bot.referee.messages import MapFile
from bot.referee.verb import About, Verb
from bot.render.story import chapters, events_of, standing
from bot.render.wording import REFEREE

MOST_NEWS = 30
MOST_REPORTS = 2
MOST_GAMES = 20


async def status(hearing: Hearing, _: str) -> None:
    match, words = hearing.match, hearing.edition.words
    entries = standing(await hearing.ledgers.entries(hearing.book.ledger.id))
    his = [e.n for e in entries if e.kind == "order" and e.by == hearing.command.user]
    news = [
        event
        for event in events_of(entry for entry in entries if not his or entry.n > his[-1])
        if event["event"] != "Report"
    ]
    view = dispatches.present_view(hearing)
    hearing.answer(
        dispatches.paragraphed(
            words("look.status", match, view, words("sheets.standing", as_json(view.sheet))),
            words("look.news", words.events(news[-MOST_NEWS:]), bool(his), len(news) > MOST_NEWS),
            dispatches.questions(hearing),
        ),
        buttons=dispatches.buttons(hearing),
    )


async def forces(hearing: Hearing, _: str) -> None:
    view = dispatches.present_view(hearing)
    hearing.answer(hearing.words("sheets.forces", view.title, as_json(view.sheet)))


async def map_(hearing: Hearing, place: str) -> None:
    view, edition = dispatches.present_view(hearing), hearing.edition
    files = dispatches.maps(hearing, view)
    if place:
        around = edition.game.locate(edition.load(hearing.match.course.state), place)
        name = f"{dispatches.file_name(view)}-{around.replace(' ', '-')}.png"
        files = [MapFile(name, hearing.book.ledger.id, view, close_up=True, around=around)]
    hearing.answer(hearing.words("look.map", view), files=files)


async def report(hearing: Hearing, turn: str) -> None:
    hearing.require_game()
    told = chapters(events_of(await hearing.ledgers.entries(hearing.book.ledger.id)))
    reports = [(chapter, chapter.view) for chapter in told if chapter.view]
    if not reports:
        raise Refusal("no_report_yet")
    asked = [(chapter, view) for chapter, view in reports if _is_turn(view, turn)]
    if not asked:
        raise Refusal("no_such_report", first=reports[0][1].title, last=reports[-1][1].title)
    for chapter, view in asked[-MOST_REPORTS if turn else -1 :]:
        hearing.answer(dispatches.report(hearing, chapter), files=dispatches.maps(hearing, view))


async def mygames(hearing: Hearing, _: str) -> None:
    ledgers = await hearing.ledgers.played_by(hearing.command.user)
    lines = []
    for ledger in sorted(ledgers, key=lambda ledger: not ledger.is_open)[:MOST_GAMES]:
        match = Desk.load(ledger.desk).match
        assert match
        edition = hearing.library.edition(match.game, match.scenario, match.changes)
        war, mine = edition.load(match.course.state), match.sides_of(hearing.command.user)
        asked = [prompt.side for prompt in edition.prompts(match.course.state)]
        title = edition.game.view(war).title
        lines.append(edition.words("look.my_game", ledger, match, title, mine, asked))
    hearing.answer(REFEREE("look.my_games", lines), private=True)


def places(hearing: Hearing, _: str) -> list[str]:
    edition = hearing.edition
    return Names.of(edition.game.vocabulary(edition.load(hearing.match.course.state))).spellings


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
