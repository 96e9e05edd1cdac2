"""Keeping a game alive: `substitute`, `abandon` and `relocate`."""

import re

from bot.engine.instructions import Instructions
from bot.engine.refusals import NotUnderstood, Refusal
from bot.referee.pipeline.context import Context
from bot.referee.pipeline.verb import Verb
from bot.referee.play import announce, left_orders
from bot.referee.state.match import Seat

_USER = re.compile(r"(?:(?:with|by|to) )?(?:<@!?(?P<id>\d+)>|@?(?P<name>[^\s<>@]{1,32}))")


async def substitute(context: Context, text: str) -> None:
    context.require_under_way()
    match, command = context.match, context.command
    named, text = left_orders.without_side(text, list(match.seats))
    side = named or context.acting_side()
    moderated = match.players[side] != command.user
    if moderated:
        _require_moderator(context)
    if not text:
        seat = match.taken_seats[side]
        seat.offered = not seat.offered
        context.writer.enter(
            "vacancy", {"seat": side, "offered": seat.offered, "moderator": moderated}
        )
        buttons = [context.button(f"join {side}", f"join {side}")] if seat.offered else []
        context.announce(context.words("seats.offered", match, side), buttons=buttons)
        return
    # Where ids are numbers, as on Discord, a plain name is nobody's, and the seat would be lost.
    if not (found := _USER.fullmatch(text)) or (command.user.isdecimal() and not found["id"]):
        raise NotUnderstood("not_a_user")
    hand_over(
        context, side, Seat(found["id"] or found["name"], found["name"] or ""), moderated=moderated
    )


def hand_over(context: Context, side: str, seat: Seat, *, moderated: bool = False) -> None:
    """The seat goes with its secrets. Only a newcomer gets a fresh clock: a swap gains nothing."""
    match = context.match
    if seat.user in match.people:
        raise Refusal("already_playing")
    if match.clock and side in match.clock.sides and seat.user not in match.former_players:
        match.restart_clock(match.clock.sides, context.now)
    match.former_players.append(match.players[side])
    match.seats[side], match.offer, match.course.undo_to = seat, None, None
    result = {"seat": side, "user": seat.user, "name": seat.name, "moderator": moderated}
    context.writer.enter("substitute", result)
    announce.announce_with_questions(context, context.words("seats.handed", match, side, moderated))
    left, secret = (
        match.instructions.get(side, Instructions()),
        match.course.pending.secrets.get(side),
    )
    context.whisper(
        seat.user, context.words("seats.inherited", context.writer.ledger, side, left, secret)
    )


async def abandon(context: Context, _: str) -> None:
    context.require_open()
    _require_moderator(context)
    context.writer.enter("abandon", {"moderator": True})
    context.writer.close(by_referee=True)
    context.announce(
        context.words("seats.abandoned", context.command.name), pings=context.match.people
    )


async def relocate(context: Context, _: str) -> None:
    command = context.command
    if (
        not context.has_game
        or not context.writer.ledger.is_open
        or context.writer.ledger.channel == command.channel
    ):
        mine = [
            ledger for ledger in await context.ledgers.played_by(command.user) if ledger.is_open
        ]
        raise Refusal("relocate_which", ledgers=[x for x in mine if x.channel != command.channel])
    context.my_seats()
    if command.direct and len(context.match.people) > 1:
        raise Refusal("relocate_to_dm")
    if (there := await context.ledgers.open_in(command.channel)) and there.game:
        raise Refusal("channel_taken", started=True)
    left = context.writer.ledger.channel
    context.announce(context.words("seats.moved_to", command.channel))
    context.writer.move_here()
    context.writer.enter("relocate", {"from": left, "to": command.channel})
    announce.announce_with_questions(context, context.words("seats.moved_from", left))


def _require_moderator(context: Context) -> None:
    command = context.command
    if not command.moderator or command.server != context.writer.ledger.server:
        raise Refusal("not_a_moderator")


VERBS = (
    Verb("substitute", substitute, argument="player"),
    Verb("abandon", abandon, final=True),
    Verb("relocate", relocate),
)
