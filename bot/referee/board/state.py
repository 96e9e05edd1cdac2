"""How a game stands, for one link."""

from msgspec import Struct

from bot.dice.ledger import as_json
from bot.referee.board import answers
from bot.referee.board.answers import Action
from bot.referee.board.markup import html
from bot.referee.kinds import kind_of
from bot.referee.pipeline.context import Context
from bot.referee.play import announce
from bot.render.maps import vector
from bot.render.wording import unescaped


class Side(Struct, frozen=True):
    id: str
    title: str
    player: str
    is_mine: bool
    is_asked: bool


class State(Struct, kw_only=True):
    ledger: str
    n: int
    asked: int
    """A command carries this, and is refused if the game has moved on."""
    last_order: int | None
    title: str
    turn: str
    headline: str
    prompt: str = ""
    """The question in a line."""
    details: str = ""
    standing: str = ""
    tallies: dict[str, dict[str, str]] = {}
    """Each figure by which the sides are compared, for each side."""
    sides: list[Side]
    actions: list[Action]
    is_open: bool
    is_onlooker: bool
    is_my_move: bool
    must_answer: bool
    """Whether an offer waits for this player."""
    is_offering: bool
    is_sealed: bool = False
    """Whether what he is asked is to be kept from the enemy."""
    scene: vector.Scene | None = None
    """None for a game with no rules."""
    notices: list[str] = []


async def state(context: Context) -> State:
    match, ledger, words = context.match, context.writer.ledger, context.words
    user = context.command.user
    mine, asked = match.sides_of(user), match.to_play if context.is_playing else []
    to_answer = [] if context.writer.snapshot.asking else [side for side in asked if side in mine]
    offerer = match.offer.side if match.offer and ledger.is_open and mine else None
    must_answer = bool(offerer and offerer not in mine)
    heading = kind_of(match).heading(context.library, match)
    titles = {side: unescaped(words("web.side", match, side)) for side in match.seats}
    shown = State(
        ledger=ledger.id,
        n=ledger.n,
        asked=match.asked,
        last_order=await context.ledgers.last_order_by(ledger.id, user) if mine else None,
        title=heading.title,
        turn=heading.turn,
        headline=unescaped(words("web.headline", match, ledger.is_open, to_answer, asked)),
        sides=[
            Side(
                side,
                titles[side],
                unescaped(words("web.player", seat)),
                side in mine,
                side in asked,
            )
            for side, seat in match.seats.items()
        ],
        actions=_actions(context, ["accept", "decline"] if must_answer else []),
        is_open=ledger.is_open,
        is_onlooker=not mine,
        is_my_move=bool(to_answer),
        must_answer=must_answer,
        is_offering=offerer in mine and not match.offer_to_computer,
    )
    if not match.other:
        _add_position(shown, context, next(iter(to_answer), None))
    return shown


def _add_position(shown: State, context: Context, side: str | None) -> None:
    """For a game with rules: the map, the score, and the question that this side is asked."""
    match, words, view = context.match, context.words, announce.present_view(context)
    if prompt := next((each for each in context.prompts if each.side == side), None):
        question = words(f"questions.{prompt.question}", as_json(prompt.brief))
        told, _, rest = question.partition("\n")
        details = words("web.details", rest, announce.guidance(context, prompt))
        shown.details = html(details)
        shown.is_sealed = prompt.sealed
        shown.actions += _actions(context, ["undo"] if match.course.undo_to is not None else [])
        shown.actions += _actions(context, ["hint"] if match.computer_sides else [])
    else:
        told = words("web.waiting", match, shown.is_open, bool(context.writer.snapshot.asking))
    ends = announce.deadline(context) if context.is_playing else None
    shown.prompt = html(words("web.prompt", match, told, ends), answers.names(context))
    shown.standing = html(words("sheets.standing", as_json(view.sheet)))
    board = context.edition.board(view.board)
    shown.scene = vector.scene(board, view)
    for tally in board.tallies(view):
        shown.tallies.setdefault(tally.name, {})[tally.side] = tally.figure


def _actions(context: Context, verbs: list[str]) -> list[Action]:
    return answers.actions(context, (context.button(verb, verb) for verb in verbs))
