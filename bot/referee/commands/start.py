"""Starting a game: `games`, `new`, `join` and `computer`."""

import asyncio

from msgspec import Raw

from bot.engine.names import find, fold, take
from bot.engine.refusals import Refusal
from bot.engine.runner import Runner
from bot.engine.standing import DOCTRINES
from bot.referee import dispatches, moves
from bot.referee.book import Book
from bot.referee.commands import seats
from bot.referee.desk import Desk
from bot.referee.hearing import Hearing
from bot.referee.library import Billing, Box, Library, names_of
from bot.referee.match import LONGEST_NAME, Course, Match, Seat
from bot.referee.messages import Button
from bot.referee.scenarios import ScenarioFile, understood
from bot.referee.verb import About, Verb
from bot.render.wording import REFEREE

MOST_CHANGES = 15
MOST_OPEN_GAMES = 500
BEACON, SOLO = "beacon", "solo"
_IN_ANY_GAME = {BEACON: Billing(BEACON), SOLO: Billing(SOLO, aliases=("computer", "solitaire"))}


async def games(hearing: Hearing, _: str) -> None:
    covers = {name: box.cover for name, box in hearing.library.boxes.items()}
    hearing.answer(REFEREE("start.games", covers))


async def new(hearing: Hearing, text: str) -> None:
    attachment = hearing.command.attachment
    file = await asyncio.to_thread(ScenarioFile, attachment.content) if attachment else None
    words = fold(text or (file.heading.game if file else "")).replace(",", " ").split()
    if not words:
        _offer_first_games(hearing)
        return
    box = _box_meant(hearing.library, words)
    billings = box.cover.options | _IN_ANY_GAME
    option_names = names_of(billings)
    scenario = ""
    if words and not option_names.beginning(words[0]):
        scenario = take(words, "scenario", names_of(box.cover.scenarios))
    if file:
        edition = await asyncio.to_thread(file.edition, hearing.library, box.game.name, scenario)
    else:
        edition = box.edition(scenario or box.cover.default_scenario)
    scenario, chosen = edition.scenario, set()
    while words:
        chosen.add(option := take(words, "option", option_names))
        if not billings[option].is_in(scenario):
            raise Refusal("option_elsewhere", option=option, only=billings[option].scenarios_only)
    if hearing.has_game and hearing.book.ledger.is_open:
        raise Refusal("channel_taken", started=hearing.is_playing)
    if await hearing.ledgers.open_games(hearing.command.server) >= MOST_OPEN_GAMES:
        raise Refusal("too_many_games", most=MOST_OPEN_GAMES)

    options = sorted(chosen - set(_IN_ANY_GAME))
    match = Match(
        game=box.game.name,
        scenario=scenario,
        options=options,
        rules=box.game.rules_version,
        data=edition.digest,
        changes=edition.changes,
        seats=dict.fromkeys(box.game.sides),
        course=Course(Raw(edition.set_up(options))),
        solo=SOLO in chosen,
    )
    recorded = {
        key: getattr(match, key) for key in ("game", "scenario", "options", "rules", "data")
    }
    recorded |= {"changes": edition.changes} if file else {}
    hearing.found = Book.open(
        hearing.command, hearing.keys, Desk(match, beacon=BEACON in chosen), **recorded
    )
    hearing.announce(
        dispatches.paragraphed(
            hearing.words("start.opened", match),
            understood(edition, MOST_CHANGES) if file else "",
            dispatches.questions(hearing),
        ),
        buttons=dispatches.buttons(hearing),
        files=dispatches.maps(hearing, dispatches.present_view(hearing))[-1:],
    )


async def join(hearing: Hearing, text: str) -> None:
    match, command = hearing.match, hearing.command
    side = _open_seat(hearing, text)
    seat = Seat(command.user, command.name[:LONGEST_NAME])
    if side not in match.empty_seats:
        seats.hand_over(hearing, side, seat)
        return
    runner = moves.take_up(hearing)
    match.seats[side] = seat
    doctrines = [hearing.button(name, f"standing {side} {name}") for name in DOCTRINES]
    hearing.announce(hearing.words("start.joined", match, side), buttons=doctrines)
    left = match.empty_seats[0] if match.solo and match.empty_seats else None
    await _fill(hearing, runner, left, side=side, name=seat.name)


async def computer(hearing: Hearing, text: str) -> None:
    side = _open_seat(hearing, text, *hearing.match.sides_of(hearing.command.user))
    if side in hearing.match.empty_seats:
        await _fill(hearing, moves.take_up(hearing), side)
    else:
        hearing.require_under_way()
        seats.hand_over(hearing, side, Seat.for_computer())


def _box_meant(library: Library, words: list[str]) -> Box:
    """Takes the game's name from the words. It can be left out, as in `new zama`."""
    boxes = [x for x in library.boxes.values() if names_of(x.cover.scenarios).exactly(words[0])]
    if len(boxes) == 1 and not library.names.beginning(words[0]):
        return boxes[0]
    return library.boxes[take(words, "game", library.names)]


def _offer_first_games(hearing: Hearing) -> None:
    covers = {
        n: box.cover for n, box in hearing.library.boxes.items() if box.cover.learning_scenario
    }
    buttons = [
        Button(
            str(REFEREE("start.learn", cover.scenarios[cover.learning_scenario].title, bool(solo))),
            f"new {name} {cover.learning_scenario} {solo}".strip(),
        )
        for name, cover in covers.items()
        for solo in (SOLO, "")
    ]
    hearing.answer(REFEREE("start.first_game", covers.values()), buttons=buttons)


def _open_seat(hearing: Hearing, text: str, *also: str) -> str:
    """The side that is named or, if only one seat is open, that one."""
    hearing.require_open()
    match = hearing.match
    if text:
        side = find(fold(text).removeprefix("as "), "side", names_of(hearing.edition.cover.sides))
    elif len(match.open_seats) == 1:
        (side,) = match.open_seats
    else:
        raise Refusal("which_side", empty=match.open_seats)
    if side not in (*match.open_seats, *also):
        raise Refusal("seat_taken", side=side, seat=match.seats[side], empty=match.open_seats)
    return side


async def _fill(hearing: Hearing, runner: Runner, computers: str | None, **result: object) -> None:
    """Enter the seats just taken, the computer's among them, and start if none is left."""
    before = ""
    if computers:
        hearing.match.seats[computers], result["computer"] = Seat.for_computer(), computers
        before = hearing.words("start.computer_joined", computers)
    if not hearing.match.empty_seats:
        runner.start()
    await moves.enter_and_tell(hearing, "join", runner, before=before, **result)


def scenarios(hearing: Hearing, _: str) -> list[str]:
    return [
        " ".join(filter(None, (game, scenario, option)))
        for game, box in hearing.library.boxes.items()
        for option in ("", *box.cover.options)
        for scenario in box.cover.scenarios
        if not option or box.cover.options[option].is_in(scenario)
    ]


def empty_seats(hearing: Hearing, _: str) -> list[str]:
    return hearing.match.open_seats


VERBS = (
    Verb("games", games, About.OPEN),
    Verb("new", new, About.OPEN, "game", offers=scenarios, takes_file=True),
    Verb("join", join, argument="side", offers=empty_seats),
    Verb("computer", computer, argument="side", offers=empty_seats),
)
