"""Starting a game: `games`, `new` and `join`."""

from msgspec import Raw

from bot.engine.names import find, fold, take
from bot.engine.refusals import Refusal
from bot.referee import dispatches, moves
from bot.referee.book import Book
from bot.referee.desk import Desk
from bot.referee.hearing import Hearing
from bot.referee.library import names_of
from bot.referee.match import Course, Match, Seat
from bot.referee.verb import About, Verb
from bot.render.wording import REFEREE

LONGEST_NAME = 32


async def games(hearing: Hearing, _: str) -> None:
    covers = {name: box.cover for name, box in hearing.library.boxes.items()}
    hearing.answer(REFEREE("start.games", covers))


async def new(hearing: Hearing, text: str) -> None:
    words = fold(text).replace(",", " ").split()
    if not words:
        await games(hearing, text)
        return
    box = hearing.library.boxes[take(words, "game", hearing.library.names)]
    option_names = names_of(box.cover.options)
    scenario = box.cover.default_scenario
    if words and not option_names.beginning(words[0]):
        scenario = take(words, "scenario", names_of(box.cover.scenarios))
    chosen = set()
    while words:
        chosen.add(take(words, "option", option_names))
    if hearing.has_game and hearing.book.ledger.is_open:
        raise Refusal("channel_taken", started=hearing.is_playing)

    edition, options = box.edition(scenario), sorted(chosen)
    match = Match(
        game=box.game.name,
        scenario=scenario,
        options=options,
        rules=box.game.rules_version,
        data=edition.digest,
        seats=dict.fromkeys(box.game.sides),
        course=Course(Raw(edition.set_up(options))),
    )
    recorded = {
        key: getattr(match, key) for key in ("game", "scenario", "options", "rules", "data")
    }
    hearing.found = Book.open(hearing.command, hearing.keys, Desk(match), **recorded)
    hearing.announce(
        dispatches.paragraphed(hearing.words("start.opened", match), dispatches.questions(hearing)),
        buttons=dispatches.buttons(hearing),
        files=dispatches.maps(hearing, dispatches.present_view(hearing))[-1:],
    )


async def join(hearing: Hearing, text: str) -> None:
    hearing.require_open()
    match, command = hearing.match, hearing.command
    if text:
        side = find(fold(text).removeprefix("as "), "side", names_of(hearing.edition.cover.sides))
    elif len(match.empty_seats) == 1:
        (side,) = match.empty_seats
    else:
        raise Refusal("which_side", empty=match.empty_seats)
    if seat := match.seats[side]:
        raise Refusal("seat_taken", side=side, seat=seat, empty=match.empty_seats)

    runner = moves.take_up(hearing)
    seat = match.seats[side] = Seat(command.user, command.name[:LONGEST_NAME])
    if not match.empty_seats:
        runner.start()
    joined = hearing.words("start.joined", match, side)
    await moves.enter_and_tell(hearing, "join", runner, before=joined, side=side, name=seat.name)


def scenarios(hearing: Hearing, _: str) -> list[str]:
    return [
        " ".join(filter(None, (game, scenario, option)))
        for game, box in hearing.library.boxes.items()
        for option in ("", *box.cover.options)
        for scenario in box.cover.scenarios
    ]


def empty_seats(hearing: Hearing, _: str) -> list[str]:
    return hearing.match.empty_seats


VERBS = (
    Verb("games", games, About.OPEN),
    Verb("new", new, About.OPEN, "game", offers=scenarios),
    Verb("join", join, argument="side", offers=empty_seats),
)
