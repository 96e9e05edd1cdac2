"""Starting a game: `games`, `new`, `join` and `computer`."""

from functools import partial

from msgspec import Raw

from bot.dice.readings import FIRST_READING
from bot.engine.names import fold, take
from bot.engine.players import Level
from bot.engine.refusals import NotUnderstood, Refusal
from bot.referee import followers
from bot.referee.anygame import opening
from bot.referee.commands import seats
from bot.referee.editions.scenario_file import ScenarioFile, understood
from bot.referee.kinds import kind_of
from bot.referee.library import Billing, Box, Edition, Library, names_of
from bot.referee.messages import Button
from bot.referee.pipeline.context import Context
from bot.referee.pipeline.subcommands import first_word
from bot.referee.pipeline.verb import About, Verb
from bot.referee.play import announce
from bot.referee.results import GameOpened
from bot.referee.state.match import Course, Match, Seat
from bot.referee.state.other_game import OTHER
from bot.referee.state.snapshot import Snapshot

MOST_CHANGES = 15
MOST_OPEN_GAMES = 500
BEACON, SOLO, EASY = "beacon", "solo", "easy"
_IN_ANY_GAME = {
    BEACON: Billing(BEACON),
    SOLO: Billing(SOLO, aliases=("computer", "solitaire")),
    EASY: Billing(EASY),
}
_LEVELS: dict[str, Level] = {EASY: "easy", "strong": "strong", "hard": "strong"}


async def games(context: Context, _: str) -> None:
    covers = {name: box.cover for name, box in context.library.boxes.items()}
    context.answer(context.words("start.games", covers))


async def new(context: Context, text: str) -> None:
    word, rest = first_word(text)
    if fold(word) == OTHER:
        await _require_room(context)
        opening.open_game(context, rest)
        return
    try:
        await _new_of_our_own(context, text)
    except NotUnderstood as unknown:
        if unknown.reason != "unknown_name" or context.command.attachment or context.is_replay:
            raise
        raise NotUnderstood("unknown_game", text=text, name=unknown.facts) from None


async def _new_of_our_own(context: Context, text: str) -> None:
    recorded, attachment = context.recorded(GameOpened), context.command.attachment
    file, named_by_file = None, recorded.game if recorded and recorded.changes else ""
    if attachment and not recorded:
        file = await context.compute(partial(ScenarioFile, attachment.content))
        named_by_file = file.heading.game
    if not (words := fold(text or named_by_file).replace(",", " ").split()):
        _offer_first_games(context)
        return
    box = _box_meant(context.library, words)
    billings = box.cover.options | _IN_ANY_GAME
    scenario = ""
    if words and not names_of(billings).beginning(words[0]):
        scenario = take(words, "scenario", names_of(box.cover.scenarios))
    if recorded:
        edition = _recorded_edition(box, scenario, recorded)
    elif file:
        edition = await context.compute(
            partial(file.edition, context.library, box.game.name, scenario)
        )
    else:
        edition = box.edition(scenario or box.cover.default_scenario)
    chosen = _options(words, billings, edition.scenario)
    await _require_room(context)
    _open_game(context, edition, chosen, recorded.data if recorded else edition.digest)


def _recorded_edition(box: Box, scenario: str, recorded: GameOpened) -> Edition:
    """In a replay. Unless the command names the scenario, a scenario file may have."""
    unnamed = recorded.scenario if recorded.changes else box.cover.default_scenario
    edition = box.edition_named(
        scenario or unnamed, recorded.changes, recorded.rules, recorded.data
    )
    if not edition:
        raise Refusal("newer_rules")
    return edition


def _options(words: list[str], billings: dict[str, Billing], scenario: str) -> set[str]:
    chosen = set()
    while words:
        chosen.add(option := take(words, "option", names_of(billings)))
        if not billings[option].is_in(scenario):
            raise Refusal("option_elsewhere", option=option, only=billings[option].scenarios_only)
    return chosen


async def _require_room(context: Context) -> None:
    command = context.command
    if (here := await context.ledgers.open_in(command.channel)) and here.game:
        match = Snapshot.load(here.snapshot).match
        raise Refusal("channel_taken", started=bool(match and not match.empty_seats))
    if await context.ledgers.open_games(command.server) >= MOST_OPEN_GAMES:
        raise Refusal("too_many_games", most=MOST_OPEN_GAMES)
    own, most = followers.channels_opened_by(command.user), followers.MOST_GAMES_OPENED
    if command.channel.startswith(own) and await context.ledgers.open_games_in(own) >= most:
        raise Refusal("too_many_of_your_own", most=most)


def _open_game(context: Context, edition: Edition, chosen: set[str], data: str) -> None:
    options = sorted(chosen - set(_IN_ANY_GAME))
    match = Match(
        game=edition.game.name,
        scenario=edition.scenario,
        options=options,
        rules=edition.rules,
        data=data,
        changes=edition.changes,
        own_data=edition.own_data,
        seats=dict.fromkeys(edition.game.sides),
        course=Course(Raw(edition.set_up(options))),
        solo=bool({SOLO, EASY} & chosen),
        solo_level=_usual_level(context) if SOLO in chosen and EASY not in chosen else "easy",
    )
    named = ("game", "scenario", "options", "rules", "data", "changes")
    opened = partial(GameOpened, **{field: getattr(match, field) for field in named})
    context.open_ledger(Snapshot(match, beacon=BEACON in chosen), opened)
    context.announce(
        announce.paragraphed(
            context.words("start.opened", match),
            understood(edition, MOST_CHANGES) if edition.changes else "",
            announce.questions(context),
        ),
        buttons=announce.buttons(context),
        files=announce.maps(context, announce.present_view(context))[-1:],
    )


async def join(context: Context, text: str) -> None:
    await _seat(context, _open_seat(context, text), Seat(context.command.user, context.author))


async def computer(context: Context, text: str) -> None:
    words = fold(text).replace(",", " ").split()
    if level := next((_LEVELS[word] for word in words if word in _LEVELS), None):
        text = " ".join(word for word in words if _LEVELS.get(word) != level)
    side = _open_seat(context, text, *context.match.sides_of(context.command.user))
    await _seat(context, side, Seat.for_computer(level or _usual_level(context)))


def _usual_level(context: Context) -> Level:
    """Under the first reading there was only the easy computer."""
    return "strong" if context.reading > FIRST_READING else "easy"


async def _seat(context: Context, side: str, seat: Seat) -> None:
    if side in context.match.empty_seats:
        await kind_of(context.match).fill(context, side, seat)
        return
    if seat.is_computer:
        context.require_under_way()
    seats.hand_over(context, side, seat)


def _box_meant(library: Library, words: list[str]) -> Box:
    """Takes the game's name from the words. It can be left out, as in `new zama`."""
    for length in (3, 2, 1):
        spelt = " ".join(words[:length])
        boxes = [x for x in library.boxes.values() if names_of(x.cover.scenarios).exactly(spelt)]
        if len(boxes) == 1 and not library.names.beginning(spelt):
            return boxes[0]
    return library.boxes[take(words, "game", library.names)]


def _offer_first_games(context: Context) -> None:
    covers = {
        n: box.cover for n, box in context.library.boxes.items() if box.cover.learning_scenario
    }
    buttons = [
        Button(
            str(
                context.words(
                    "start.learn", cover.scenarios[cover.learning_scenario].title, bool(solo)
                )
            ),
            f"new {name} {cover.learning_scenario} {solo}".strip(),
        )
        for name, cover in covers.items()
        for solo in (EASY, "")
    ]
    context.answer(context.words("start.first_game", covers.values()), buttons=buttons)


def _open_seat(context: Context, text: str, *also: str) -> str:
    """The side that is named or, if only one seat is open, that one."""
    context.require_open()
    match = context.match
    if text:
        side = kind_of(match).side_named(context, text)
    elif len(match.open_seats) == 1:
        (side,) = match.open_seats
    else:
        raise Refusal("which_side", empty=match.open_seats)
    if side not in (*match.open_seats, *also):
        raise Refusal("seat_taken", side=side, seat=match.seats[side], empty=match.open_seats)
    return side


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


def seats_and_levels(context: Context, _: str) -> list[str]:
    return [f"{side} {level}".strip() for side in context.match.open_seats for level in ("", EASY)]


VERBS = (
    Verb("games", games, About.OPEN),
    Verb("new", new, About.OPEN, argument="game", offers=scenarios, takes_file=True),
    Verb("join", join, argument="side", offers=empty_seats),
    Verb("computer", computer, argument="side", offers=seats_and_levels),
)
