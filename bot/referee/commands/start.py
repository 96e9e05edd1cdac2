"""Starting a game: `games`, `new`, `join` and `computer`."""

import asyncio

from msgspec import Raw

from bot.engine.names import find, fold, take
from bot.engine.refusals import Refusal
from bot.engine.runner import Runner
from bot.engine.standing import DOCTRINES
from bot.referee.commands import seats
from bot.referee.editions.scenario_file import ScenarioFile, understood
from bot.referee.library import Billing, Box, Library, names_of
from bot.referee.messages import Button
from bot.referee.pipeline.context import Context
from bot.referee.pipeline.verb import About, Verb
from bot.referee.pipeline.writer import Writer
from bot.referee.play import announce, moves
from bot.referee.state.match import LONGEST_NAME, Course, Match, Seat
from bot.referee.state.snapshot import Snapshot
from bot.render.wording import REFEREE

MOST_CHANGES = 15
MOST_OPEN_GAMES = 500
BEACON, SOLO = "beacon", "solo"
_IN_ANY_GAME = {BEACON: Billing(BEACON), SOLO: Billing(SOLO, aliases=("computer", "solitaire"))}


async def games(context: Context, _: str) -> None:
    covers = {name: box.cover for name, box in context.library.boxes.items()}
    context.answer(REFEREE("start.games", covers))


async def new(context: Context, text: str) -> None:
    attachment = context.command.attachment
    file = await asyncio.to_thread(ScenarioFile, attachment.content) if attachment else None
    words = fold(text or (file.heading.game if file else "")).replace(",", " ").split()
    if not words:
        _offer_first_games(context)
        return
    box = _box_meant(context.library, words)
    billings = box.cover.options | _IN_ANY_GAME
    option_names = names_of(billings)
    scenario = ""
    if words and not option_names.beginning(words[0]):
        scenario = take(words, "scenario", names_of(box.cover.scenarios))
    if file:
        edition = await asyncio.to_thread(file.edition, context.library, box.game.name, scenario)
    else:
        edition = box.edition(scenario or box.cover.default_scenario)
    scenario, chosen = edition.scenario, set()
    while words:
        chosen.add(option := take(words, "option", option_names))
        if not billings[option].is_in(scenario):
            raise Refusal("option_elsewhere", option=option, only=billings[option].scenarios_only)
    if context.has_game and context.writer.ledger.is_open:
        raise Refusal("channel_taken", started=context.is_playing)
    if await context.ledgers.open_games(context.command.server) >= MOST_OPEN_GAMES:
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
    context.found = Writer.open(
        context.command, context.keys, Snapshot(match, beacon=BEACON in chosen), **recorded
    )
    context.announce(
        announce.paragraphed(
            context.words("start.opened", match),
            understood(edition, MOST_CHANGES) if file else "",
            announce.questions(context),
        ),
        buttons=announce.buttons(context),
        files=announce.maps(context, announce.present_view(context))[-1:],
    )


async def join(context: Context, text: str) -> None:
    match, command = context.match, context.command
    side = _open_seat(context, text)
    seat = Seat(command.user, command.name[:LONGEST_NAME])
    if side not in match.empty_seats:
        seats.hand_over(context, side, seat)
        return
    runner = moves.take_up(context)
    match.seats[side] = seat
    doctrines = [context.button(name, f"standing {side} {name}") for name in DOCTRINES]
    context.announce(context.words("start.joined", match, side), buttons=doctrines)
    left = match.empty_seats[0] if match.solo and match.empty_seats else None
    await _fill(context, runner, left, side=side, name=seat.name)


async def computer(context: Context, text: str) -> None:
    side = _open_seat(context, text, *context.match.sides_of(context.command.user))
    if side in context.match.empty_seats:
        await _fill(context, moves.take_up(context), side)
    else:
        context.require_under_way()
        seats.hand_over(context, side, Seat.for_computer())


def _box_meant(library: Library, words: list[str]) -> Box:
    """Takes the game's name from the words. It can be left out, as in `new zama`."""
    boxes = [x for x in library.boxes.values() if names_of(x.cover.scenarios).exactly(words[0])]
    if len(boxes) == 1 and not library.names.beginning(words[0]):
        return boxes[0]
    return library.boxes[take(words, "game", library.names)]


def _offer_first_games(context: Context) -> None:
    covers = {
        n: box.cover for n, box in context.library.boxes.items() if box.cover.learning_scenario
    }
    buttons = [
        Button(
            str(REFEREE("start.learn", cover.scenarios[cover.learning_scenario].title, bool(solo))),
            f"new {name} {cover.learning_scenario} {solo}".strip(),
        )
        for name, cover in covers.items()
        for solo in (SOLO, "")
    ]
    context.answer(REFEREE("start.first_game", covers.values()), buttons=buttons)


def _open_seat(context: Context, text: str, *also: str) -> str:
    """The side that is named or, if only one seat is open, that one."""
    context.require_open()
    match = context.match
    if text:
        side = find(fold(text).removeprefix("as "), "side", names_of(context.edition.cover.sides))
    elif len(match.open_seats) == 1:
        (side,) = match.open_seats
    else:
        raise Refusal("which_side", empty=match.open_seats)
    if side not in (*match.open_seats, *also):
        raise Refusal("seat_taken", side=side, seat=match.seats[side], empty=match.open_seats)
    return side


async def _fill(context: Context, runner: Runner, computers: str | None, **result: object) -> None:
    """Enter the seats just taken, the computer's among them, and start if none is left."""
    before = ""
    if computers:
        context.match.seats[computers], result["computer"] = Seat.for_computer(), computers
        before = context.words("start.computer_joined", computers)
    if not context.match.empty_seats:
        runner.start()
    await moves.enter_and_tell(context, "join", runner, before=before, **result)


def scenarios(context: Context, _: str) -> list[str]:
    return [
        " ".join(filter(None, (game, scenario, option)))
        for game, box in context.library.boxes.items()
        for option in ("", *box.cover.options)
        for scenario in box.cover.scenarios
        if not option or box.cover.options[option].is_in(scenario)
    ]


def empty_seats(context: Context, _: str) -> list[str]:
    return context.match.open_seats


VERBS = (
    Verb("games", games, About.OPEN),
    Verb("new", new, About.OPEN, "game", offers=scenarios, takes_file=True),
    Verb("join", join, argument="side", offers=empty_seats),
    Verb("computer", computer, argument="side", offers=empty_seats),
)
