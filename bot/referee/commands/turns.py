"""Moving in a game with no rules: `turn`, `done`, `pass`, `note` and `seat`."""

import re
from functools import partial

from bot.engine.names import fold
from bot.engine.refusals import NotUnderstood, Refusal
from bot.referee.anygame import flow, move_files, seat_names
from bot.referee.messages import MoveFile
from bot.referee.pipeline import permissions
from bot.referee.pipeline.context import Context
from bot.referee.pipeline.verb import Verb, by_spelling
from bot.referee.results import Passed, Posted, Seated, TurnNamed
from bot.referee.state.other_game import LARGEST_MOVE, MODERATOR

LONGEST_TURN = 60

_TO = re.compile(r"(?:(?:it|the (?:turn|move)|turn|move|over|back)\s+)*to\b\s*", re.IGNORECASE)
_BACK = re.compile(r"(?:it )?back\b[\s:,.!]*", re.IGNORECASE)
_BEFORE_A_NOTE = re.compile(r"[:,\n]|[.!]\s|\s[-–—]\s")
_COUNT = re.compile(r"(?i:\d{1,3}|one|two|three|four|five|six|seven|eight|nine|ten)\b(?! \w)")
"""As in `3` and `3, Allied impulse`, but not in `6 June` or `218 BC`."""
_NUMBERED = re.compile(r"(\D*)(\d{1,3})")


async def turn(context: Context, text: str) -> None:
    other, side = context.other, context.acting_as()
    name, _, note = text.partition("\n")
    title = _title(
        other.turn, " ".join("".join(filter(str.isprintable, name.expandtabs())).split())
    )
    file = await move_files.take(context, side)
    other.turn, other.turns = title, other.turns + 1
    posted = TurnNamed(context.author, side, note.strip(), file, turn=title, number=other.turns)
    context.writer.enter("turn", posted)
    told = context.words("turns.named", posted)
    context.announce(told, files=_unseen_file(context, posted))


async def done(context: Context, note: str) -> None:
    side = _mover(context)
    if not context.other.mover:
        raise Refusal("all_at_once")
    if not (to := flow.next_after(context.match, side)):
        raise Refusal("nobody_to_pass_to")
    await _pass(context, side, to, note)


async def pass_(context: Context, text: str) -> None:
    """Alone it is `done`, as in a game where one may pass instead of playing."""
    other, match = context.other, context.match
    if not fold(text):
        permissions.require(context, "done")
        await done(context, "")
        return
    if not match.sides_of(context.command.user):
        context.require_under_way()
        side = context.acting_as() if context.is_organiser else MODERATOR
    else:
        side = _mover(context)
    to, note = _destination(context, text)
    if to and not match.seats[to]:
        raise Refusal("seat_is_open", side=to)
    # Passing to whoever has the move would only give him a fresh clock.
    if to == other.mover and (other.has_passed or to == side):
        raise Refusal("has_the_move", side=to)
    await _pass(context, side, to, note)


async def note(context: Context, text: str) -> None:
    context.require_other_game()
    side = context.acting_as()
    file = await move_files.take(context, side)
    if not text and not file:
        raise NotUnderstood("wrong_form", page=by_spelling(VERBS)["note"].page)
    posted = Posted(context.author, side, text, file)
    context.writer.enter("note", posted)
    context.announce(context.words("turns.noted", posted), files=_unseen_file(context, posted))


async def seat(context: Context, text: str) -> None:
    """For one who holds several: whose hand and dice he is using."""
    other, side = context.other, seat_names.seat_named(context.match, text)
    if side not in context.my_seats():
        raise Refusal("not_your_seat", side=side)
    other.acting_for[context.command.user] = side
    context.writer.enter("seat", Seated(context.author, side))
    context.announce(context.words("turns.acting_for", context.author, side))


async def _pass(context: Context, side: str, to: str | None, note: str) -> None:
    match, other = context.match, context.other
    file = await move_files.take(context, side)
    other.mover, other.has_passed, match.asked = to, True, context.writer.next_n
    other.passed_by, other.acting_for = side if side in match.seats else None, {}
    if match.offer and side not in (match.offer.side, *match.agreed):
        match.drop_offer()
    flow.turn_to_next(context, afresh=not flow.round_is_open(context))
    posted = Passed(context.author, side, note, file, to=to)
    context.writer.enter("pass", posted)
    flow.prompt(context, context.words("turns.passed", posted), files=_unseen_file(context, posted))


def _mover(context: Context) -> str:
    """The user's seat that can pass the move on."""
    other, mine = context.other, context.my_sides()
    if other.mover in mine:
        return other.mover
    if other.mover and other.has_passed:
        raise Refusal("not_your_turn")
    if not other.mover and flow.round_is_open(context):
        raise Refusal("all_at_once")
    return mine[0]


def _destination(context: Context, text: str) -> tuple[str | None, str]:
    """The seat, or None for all at once, and the note that follows it."""
    if found := _TO.match(text):
        text = text[found.end() :]
    elif (found := _BACK.match(text)) and context.other.passed_by:
        return context.other.passed_by, text[found.end() :]
    seat, note = seat_names.without_seat(context.match, text)
    if seat:
        return seat, note.lstrip(".!-–— ")
    typed, *rest = _BEFORE_A_NOTE.split(text, maxsplit=1)
    if typed.startswith(("<@", "@")):
        typed, *rest = text.split(maxsplit=1)
    note = "".join(rest).strip()
    if fold(typed) in seat_names.EVERYONE:
        return None, note
    return seat_names.seat_named(context.match, typed.rstrip(":,.")), note


def _title(last: str, typed: str) -> str:
    if fold(typed) == "next":
        if not (found := _NUMBERED.fullmatch(last or "Turn 0")):
            raise Refusal("no_next_turn", last=last)
        return f"{found[1]}{int(found[2]) + 1}"
    title = f"Turn {typed}" if _COUNT.match(typed) else typed
    if not fold(title) or len(title) > LONGEST_TURN:
        raise Refusal("not_a_turn", most=LONGEST_TURN)
    if fold(title) == fold(last):
        raise Refusal("same_turn", last=last)
    return title


def _unseen_file(context: Context, posted: Posted) -> list[MoveFile]:
    """The others have the file already, if it came in a message in the game's channel."""
    command, ledger = context.command, context.writer.ledger
    is_seen = not command.private and command.channel == ledger.channel
    return [MoveFile(posted.file.name, ledger.id, ledger.n)] if posted.file and not is_seen else []


def _seats(context: Context, _: str) -> list[str]:
    seats = context.match.taken_seats if context.is_other_game else ()
    return [f"to {side}" for side in (*seats, "all") if seats]


def _own_seats(context: Context, _: str) -> list[str]:
    return context.match.sides_of(context.command.user) if context.is_other_game else []


_move = partial(Verb, takes_file=True, largest_file=LARGEST_MOVE, yields_to_orders=True)
VERBS = (
    _move("turn", turn, argument="name", required=True),
    _move("done", done, argument="note"),
    _move("pass", pass_, argument="seat", offers=_seats),
    _move("note", note, argument="text"),
    Verb("seat", seat, argument="name", required=True, offers=_own_seats, yields_to_orders=True),
    Verb("file", move_files.hand_out, argument="entry", yields_to_orders=True),
)
