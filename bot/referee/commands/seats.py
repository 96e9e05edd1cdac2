"""Keeping a game alive: `substitute`, `abandon` and `relocate`."""

import re

from bot.engine.instructions import Instructions
from bot.engine.refusals import NotUnderstood, Refusal
from bot.referee import dispatches, proxies
from bot.referee.hearing import Hearing
from bot.referee.match import Seat
from bot.referee.verb import Verb

_USER = re.compile(r"(?:(?:with|by|to) )?(?:<@!?(?P<id>\d+)>|@?(?P<name>[^\s<>@]{1,32}))")


async def substitute(hearing: Hearing, text: str) -> None:
    hearing.require_under_way()
    match, command = hearing.match, hearing.command
    named, text = proxies.without_side(text, list(match.seats))
    side = named or hearing.acting_side()
    moderated = match.players[side] != command.user
    if moderated:
        _require_moderator(hearing)
    if not text:
        seat = match.taken_seats[side]
        seat.offered = not seat.offered
        hearing.book.enter(
            "vacancy", {"seat": side, "offered": seat.offered, "moderator": moderated}
        )
        buttons = [hearing.button(f"join {side}", f"join {side}")] if seat.offered else []
        hearing.announce(hearing.words("seats.offered", match, side), buttons=buttons)
        return
    # Where ids are numbers, as on Discord, a plain name is nobody's, and the seat would be lost.
    if not (found := _USER.fullmatch(text)) or (command.user.isdecimal() and not found["id"]):
        raise NotUnderstood("not_a_user")
    hand_over(
        hearing, side, Seat(found["id"] or found["name"], found["name"] or ""), moderated=moderated
    )


def hand_over(hearing: Hearing, side: str, seat: Seat, *, moderated: bool = False) -> None:
    """The seat goes with its secrets. Only a newcomer gets a fresh clock: a swap gains nothing."""
    match = hearing.match
    if seat.user in match.people:
        raise Refusal("already_playing")
    if match.clock and side in match.clock.sides and seat.user not in match.former_players:
        match.restart_clock(match.clock.sides, hearing.now)
    match.former_players.append(match.players[side])
    match.seats[side], match.offer, match.course.undo_to = seat, None, None
    result = {"seat": side, "user": seat.user, "name": seat.name, "moderator": moderated}
    hearing.book.enter("substitute", result)
    dispatches.announce_with_questions(
        hearing, hearing.words("seats.handed", match, side, moderated)
    )
    left, secret = (
        match.instructions.get(side, Instructions()),
        match.course.pending.secrets.get(side),
    )
    hearing.whisper(
        seat.user, hearing.words("seats.inherited", hearing.book.ledger, side, left, secret)
    )


async def abandon(hearing: Hearing, _: str) -> None:
    hearing.require_open()
    _require_moderator(hearing)
    hearing.book.enter("abandon", {"moderator": True})
    hearing.book.close(by_referee=True)
    hearing.announce(
        hearing.words("seats.abandoned", hearing.command.name), pings=hearing.match.people
    )


async def relocate(hearing: Hearing, _: str) -> None:
    command = hearing.command
    if (
        not hearing.has_game
        or not hearing.book.ledger.is_open
        or hearing.book.ledger.channel == command.channel
    ):
        mine = [
            ledger for ledger in await hearing.ledgers.played_by(command.user) if ledger.is_open
        ]
        raise Refusal("relocate_which", ledgers=[x for x in mine if x.channel != command.channel])
    hearing.my_seats()
    if command.direct and len(hearing.match.people) > 1:
        raise Refusal("relocate_to_dm")
    if (there := await hearing.ledgers.open_in(command.channel)) and there.game:
        raise Refusal("channel_taken", started=True)
    left = hearing.book.ledger.channel
    hearing.announce(hearing.words("seats.moved_to", command.channel))
    hearing.book.move_here()
    hearing.book.enter("relocate", {"from": left, "to": command.channel})
    dispatches.announce_with_questions(hearing, hearing.words("seats.moved_from", left))


def _require_moderator(hearing: Hearing) -> None:
    command = hearing.command
    if not command.moderator or command.server != hearing.book.ledger.server:
        raise Refusal("not_a_moderator")


VERBS = (
    Verb("substitute", substitute, argument="player"),
    Verb("abandon", abandon, final=True),
    Verb("relocate", relocate),
)
