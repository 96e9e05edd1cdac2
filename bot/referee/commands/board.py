"""Links to the board in the browser: `board`. They are no part of a ledger."""

from bot.engine.names import Names, find, fold
from bot.engine.refusals import Refusal
from bot.referee.pipeline.context import Context
from bot.referee.pipeline.verb import Verb
from bot.store.links import Link

ONLOOKERS, REVOKE, REVOKE_ONLOOKERS = "onlookers", "revoke", "revoke onlookers"
_REQUESTS = {
    ONLOOKERS: ("onlooker", "spectators", "watch", "share"),
    REVOKE: ("revoke all",),
    REVOKE_ONLOOKERS: ("revoke onlooker", "revoke spectators"),
}


async def board(context: Context, text: str) -> None:
    if not context.match.sides_of(user := context.command.user):
        raise Refusal("no_seat")
    links, ledger = context.ledgers.links, context.writer.ledger.id
    request = find(fold(text), "request", Names.with_aliases(_REQUESTS)) if text else ""
    if request in (REVOKE, REVOKE_ONLOOKERS):
        only_onlookers = request == REVOKE_ONLOOKERS
        ended = await links.revoke(ledger, user, only_onlookers=only_onlookers)
        context.answer(context.words("links.revoked", ended), private=True)
        return
    if not links.address:
        raise Refusal("no_board")
    link = Link(ledger, user, onlooker=request == ONLOOKERS)
    other = REVOKE_ONLOOKERS if link.onlooker else ONLOOKERS
    button = context.button(str(context.words("links.other", link)), f"board {other}")
    context.answer(context.words("links.link", link), buttons=[button], private=True).link = link


VERBS = (Verb("board", board, argument="request", offers=lambda context, _: list(_REQUESTS)),)
