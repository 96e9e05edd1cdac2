"""A code with which a stranger can take an open seat: `invite`. It is no part of a ledger."""

from hashlib import sha256

from bot.engine.refusals import Refusal
from bot.referee.kinds import kind_of
from bot.referee.pipeline.context import Context
from bot.referee.pipeline.verb import Verb
from bot.store.invitations import LIFE, MOST_FOR_A_PLAYER, Invitation


async def invite(context: Context, text: str) -> None:
    context.require_open()
    command, invitations = context.command, context.ledgers.invitations
    if not invitations.address:
        raise Refusal("no_mailbox")
    side = open_seat(context, text)
    invitation = Invitation(
        # A command that is delivered twice makes one invitation.
        id=sha256(f"{command.user} {command.id}".encode()).hexdigest(),
        expires=int((command.at + LIFE).timestamp()),
        inviter=command.user,
        ledger=context.writer.ledger.id,
        side=side,
        holder=context.match.players.get(side),
    )
    if not await invitations.add(invitation, command.at):
        raise Refusal("too_many_invitations", most=MOST_FOR_A_PLAYER, days=LIFE.days)
    told = context.words("invitations.for_a_seat", invitation, invitations.address)
    context.answer(told, private=True).invitation = invitation.id


def open_seat(context: Context, text: str) -> str:
    match = context.match
    # Someone's address is not repeated back, since the refusal may be public.
    if "@" in text or not (text or len(match.open_seats) == 1):
        raise Refusal("invite_to_which", sides=match.open_seats)
    side = kind_of(match).side_named(context, text) if text else match.open_seats[0]
    if side not in match.open_seats:
        raise Refusal("invite_to_which", sides=match.open_seats)
    return side


VERBS = (
    Verb("invite", invite, argument="side", offers=lambda context, _: context.match.open_seats),
)
