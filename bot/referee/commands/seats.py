"""Keeping a game alive: `substitute`, `abandon` and `relocate`."""

import re

from bot.engine.refusals import NotUnderstood, Refusal
from bot.referee import followers, results
from bot.referee.commands import agree
from bot.referee.kinds import kind_of
from bot.referee.pipeline import permissions
from bot.referee.pipeline.context import Context
from bot.referee.pipeline.verb import Verb
from bot.referee.play import relocation
from bot.referee.state.match import Abandon, Relocate, Seat
from bot.referee.state.other_game import MODERATOR, ORGANISER

_TO = re.compile(r"^(?:with|by|to) ")


async def substitute(context: Context, text: str) -> None:
    match, command = context.match, context.command
    # With many seats, one that is wrongly taken may have to be freed before the last is filled.
    if match.other:
        context.require_open()
    else:
        context.require_under_way()
    named, text = kind_of(match).without_side(context, text)
    side = named or context.acting_as()
    if side not in match.seats:
        raise Refusal("whose_seat", side=next(iter(match.seats)))
    if moderated := match.players.get(side) != command.user:
        permissions.require(context, "substitute another's seat")
    if not text:
        _offer(context, side, moderated=moderated)
        return
    try:
        user = context.user_named(_TO.sub("", text))
    except NotUnderstood:
        raise NotUnderstood("not_a_user") from None
    hand_over(context, side, Seat(user, "" if "<@" in text else user), moderated=moderated)


def _offer(context: Context, side: str, *, moderated: bool) -> None:
    if not (seat := context.match.seats[side]):
        raise Refusal("seat_is_open", side=side)
    if seat.offered:
        context.match.keep_seat(side, context.now)
    else:
        _require_consent(context, side)
        seat.offered, seat.given_up = True, None if moderated else "offered"
    context.writer.enter("vacancy", results.Vacancy(side, seat.offered, moderated))
    buttons = [context.button(f"join {side}", f"join {side}")] if seat.offered else []
    context.announce(context.words("seats.offered", context.match, side), buttons=buttons)


def hand_over(context: Context, side: str, seat: Seat, *, moderated: bool = False) -> None:
    """The seat goes with its secrets. Only a newcomer gets a fresh clock: a swap gains nothing."""
    match, kind = context.match, kind_of(context.match)
    if seat.user in match.people:
        raise Refusal("already_playing")
    if side in match.empty_seats:
        raise Refusal("seat_is_open", side=side)
    _require_consent(context, side)
    kind.pass_seat(context, side, seat.user)
    if match.clock and side in match.clock.sides and seat.user not in match.former_players:
        match.restart_clock(match.clock.sides, context.now)
    match.former_players += [match.players[side]] if match.seats[side] else []
    match.seats[side] = seat
    match.drop_offer()
    kind.reseated(context)
    context.writer.enter("substitute", results.Substituted(side, seat.user, seat.name, moderated))
    kind.announce(context, context.words("seats.handed", match, side, moderated))
    context.whisper(seat.user, kind.inheritance(context, side))


def _require_consent(context: Context, side: str) -> None:
    """A player consents to the handing on of his secrets by doing it himself."""
    is_his = context.match.players.get(side) == context.command.user
    if not is_his and side in kind_of(context.match).guarded_seats(context):
        raise Refusal("seat_has_secrets", side=side)


async def abandon(context: Context, _: str) -> None:
    context.require_open()
    if kind_of(context.match).guarded_seats(context):
        agree.propose(context, Abandon(), by=ORGANISER if context.is_organiser else MODERATOR)
    else:
        agree.abandon(context)


async def relocate(context: Context, _: str) -> None:
    command = context.command
    if command.direct and followers.is_unread(command.channel):
        raise Refusal("relocate_by_mail")
    if (
        not context.has_game
        or not context.writer.ledger.is_open
        or context.writer.ledger.channel == command.channel
    ):
        mine = [
            ledger
            for ledger in await context.ledgers.lately_played_by(command.user)
            if ledger.is_open
        ]
        raise Refusal("relocate_which", ledgers=[x for x in mine if x.channel != command.channel])
    context.my_seats()
    if command.direct and len(context.match.people) > 1:
        raise Refusal("relocate_to_dm")
    to = Relocate(command.channel, command.server)
    # Another server has other moderators, who would have power over both seats.
    if to.server != context.writer.ledger.server and len(context.match.people) > 1:
        permissions.require(context, "relocate to another server")
        await relocation.check(context, to)
        agree.propose(context, to)
    else:
        await relocation.move(context, to)


VERBS = (
    Verb("substitute", substitute, argument="player"),
    Verb("abandon", abandon, final=True),
    Verb("relocate", relocate),
)
