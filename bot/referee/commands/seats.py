"""Keeping a game alive: `substitute`, `abandon` and `relocate`."""

import re

from bot.engine.instructions import Instructions
from bot.engine.refusals import NotUnderstood, Refusal
from bot.referee import results
from bot.referee.commands import agree
from bot.referee.pipeline import permissions
from bot.referee.pipeline.context import Context
from bot.referee.pipeline.verb import Verb
from bot.referee.play import announce, left_orders, relocation
from bot.referee.state.match import Relocate, Seat

_USER = re.compile(r"(?:(?:with|by|to) )?(?:<@!?(?P<id>\d+)>|@?(?P<name>[^\s<>@]{1,32}))")


async def substitute(context: Context, text: str) -> None:
    context.require_under_way()
    match, command = context.match, context.command
    named, text = left_orders.without_side(text, list(match.seats))
    side = named or context.acting_side()
    moderated = match.players[side] != command.user
    if moderated:
        permissions.require(context, "substitute another's seat")
    if not text:
        seat = match.taken_seats[side]
        seat.offered = not seat.offered
        context.writer.enter("vacancy", results.Vacancy(side, seat.offered, moderated))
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
    left = match.instructions.get(side, Instructions())
    if left.ahead and not context.is_first_reading:
        match.inherited[side], left.ahead = left.ahead, []
    context.writer.enter("substitute", results.Substituted(side, seat.user, seat.name, moderated))
    announce.announce_with_questions(context, context.words("seats.handed", match, side, moderated))
    secret, waiting = match.course.pending.secrets.get(side), match.inherited.get(side, [])
    told = context.words("seats.inherited", context.writer.ledger, side, left, waiting, secret)
    context.whisper(seat.user, told)


async def abandon(context: Context, _: str) -> None:
    context.require_open()
    context.writer.enter("abandon", results.Abandoned(moderator=True))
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
