"""Starting a game: `games`, `new` and `join`."""

from msgspec import Raw

from bot.engine.names import find, fold, take
from bot.engine.refusals import Refusal
from bot.engine.standing import DOCTRINES
from bot.referee import dispatches, moves
from bot.referee.book import Book
from bot.referee.commands import seats
from bot.referee.desk import Desk
from bot.referee.hearing import Hearing
from bot.referee.library import Billing, names_of
from bot.referee.match import LONGEST_NAME, Course, Match, Seat
from bot.referee.verb import About, Verb
from bot.render.wording import REFEREE

BEACON = "beacon"


async def games(hearing: Hearing, _: str) -> None:
    covers = {name: box.cover for name, box in hearing.library.boxes.items()}
    hearing.answer(REFEREE("start.games", covers))


async def new(hearing: Hearing, text: str) -> None:
    words = fold(text).replace(",", " ").split()
    if not words:
        await games(hearing, text)
        return
    box = hearing.library.boxes[take(words, "game", hearing.library.names)]
    option_names = names_of(box.cover.options | {BEACON: Billing(BEACON)})
    scenario = box.cover.default_scenario
    if words and not option_names.beginning(words[0]):
        scenario = take(words, "scenario", names_of(box.cover.scenarios))
    chosen = set()
    while words:
        chosen.add(take(words, "option", option_names))
    if hearing.has_game and hearing.book.ledger.is_open:
        raise Refusal("channel_taken", started=hearing.is_playing)

    edition, options = box.edition(scenario), sorted(chosen - {BEACON})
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
    hearing.found = Book.open(
        hearing.command, hearing.keys, Desk(match, beacon=BEACON in chosen), **recorded
    )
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
    elif len(match.open_seats) == 1:
        (side,) = match.open_seats
    else:
        raise Refusal("which_side", empty=match.open_seats)
    seat = Seat(command.user, command.name[:LONGEST_NAME])
    if side not in match.open_seats:
        raise Refusal("seat_taken", side=side, seat=match.seats[side], empty=match.open_seats)
    if side not in match.empty_seats:
        seats.hand_over(hearing, side, seat)
        return

    runner = moves.take_up(hearing)
    match.seats[side] = seat
    if not match.empty_seats:
        runner.start()
    doctrines = [hearing.button(name, f"standing {side} {name}") for name in DOCTRINES]
    hearing.announce(hearing.words("start.joined", match, side), buttons=doctrines)
    await moves.enter_and_tell(hearing, "join", runner, before="", side=side, name=seat.name)


def scenarios(hearing: Hearing, _: str) -> list[str]:
    return [
        " ".join(filter(None, (game, scenario, option)))
        for game, box in hearing.library.boxes.items()
        for option in ("", *box.cover.options)
        for scenario in box.cover.scenarios
    ]


def empty_seats(hearing: Hearing, _: str) -> list[str]:
    return hearing.match.open_seats


VERBS = (
    Verb("games", games, About.OPEN),
    Verb("new", new, About.OPEN, "game", offers=scenarios),
    Verb("join", join, argument="side", offers=empty_seats),
)
