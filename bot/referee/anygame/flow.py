"""Works out for whom such a game is waiting, and tells the channel."""

from collections.abc import Iterable

from markupsafe import Markup
from msgspec.structs import replace

from bot.referee.messages import Button, File
from bot.referee.pipeline.context import Context
from bot.referee.play import announce
from bot.referee.state.match import Match
from bot.render.wording import unescaped


def round_is_open(context: Context) -> bool:
    """Whether any sealed orders are waiting to be opened."""
    return bool(context.writer.snapshot.sealed_by)


def missing(context: Context) -> list[str]:
    """The seats that have sealed no orders this round."""
    sealed = context.writer.snapshot.sealed_by
    return [side for side in context.match.taken_seats if side not in sealed]


def next_after(match: Match, side: str) -> str | None:
    """The next seat round the table that has a player, other than this one."""
    seats = list(match.seats)
    place = seats.index(side)
    return next((each for each in seats[place + 1 :] + seats[:place] if match.seats[each]), None)


def turn_to_next(context: Context, *, afresh: bool) -> None:
    """Call this before the entry is written. Unless `afresh`, a running clock goes on."""
    match, mover = context.match, context.other.mover
    if match.empty_seats:
        return
    asked = missing(context) if not mover or round_is_open(context) else [mover]
    match.to_play = asked
    for side, seat in match.taken_seats.items():
        if side in asked:
            seat.call(context.unix_time, context.downtime)
        elif not match.offer:
            seat.called_at = None
    if match.clock and asked and not afresh:
        match.clock.sides = asked
    else:
        match.restart_clock(asked, context.now)


def questions(context: Context) -> Markup:
    match, words = context.match, context.words
    if not context.is_playing:
        return announce.outside_play(context)
    return words("play.waiting", match, round_is_open(context), announce.deadline(context))


def buttons(context: Context, *, lapsing: bool = True) -> list[Button]:
    """A second tap on `done` must not end a second move, so that button can go stale."""
    match = context.match
    if not context.writer.ledger.is_open:
        return [context.button(verb, verb) for verb in ("verify", "export")]
    joins = [context.button(f"join {side}", f"join {side}") for side in match.open_seats]
    if match.empty_seats:
        return [*joins, *announce.invite_buttons(context)]

    def labelled(name: str, command: str, *, form: bool = False) -> Button:
        label = unescaped(context.words(f"buttons.{name}"))
        return replace(context.button(label, command), form=form)

    acts = []
    if not context.other.mover or round_is_open(context):
        acts += [labelled("seal", "seal", form=True), labelled("sealed", "seal")]
    if context.other.mover:
        done = replace(labelled("done", "done"), question=match.asked if lapsing else None)
        acts += [done, replace(done, label=labelled("done_with", "").label, form=True)]
    acts.append(labelled("roll", "roll", form=True))
    if context.writer.snapshot.decks:
        acts += [labelled("draw", "draw"), labelled("hand", "hand")]
    return [replace(acts[0], main=True), *acts[1:], *announce.board_button(context), *joins]


def prompt(context: Context, *paragraphs: str, files: Iterable[File] = ()) -> None:
    """Say these, and call whoever is to play or, at the end, everyone."""
    match = context.match
    announce.summon(
        context,
        announce.paragraphed(*paragraphs, questions(context)),
        match.to_play if context.writer.ledger.is_open else list(match.seats),
        buttons=buttons(context),
        files=files,
    )
