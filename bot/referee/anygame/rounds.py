"""Simultaneous orders. A round begins with its first seal, and opens when every seat has one."""

from markupsafe import Markup

from bot.dice.ledger import Seal
from bot.engine.refusals import Refusal
from bot.referee.anygame import flow, seat_names
from bot.referee.pipeline import consent, parse
from bot.referee.pipeline.context import Context
from bot.referee.results import RoundOpened, SealedBySeat

MOST_VERSIONS = 20
"""Of one seat's orders in one round. Those replaced stay sealed until the game ends."""


async def seal(context: Context, text: str) -> None:
    match, mine = context.match, context.my_sides()
    if not text:
        context.answer(own_orders(context, mine), private=True)
        return
    if not context.command.private:
        raise Refusal("seal_in_private", seen=True)
    side, writer, other = _sealing_seat(context, mine, text), context.writer, context.other
    is_first = not flow.round_is_open(context)
    versions = writer.snapshot.sealed_by.setdefault(side, [])
    if len(versions) >= MOST_VERSIONS:
        raise Refusal("too_many_versions", most=MOST_VERSIONS)
    sealed = writer.seal()
    if versions and side not in other.redrafted:
        other.redrafted.append(side)
    versions.append(sealed.n)
    other.acting_for.pop(context.command.user, None)
    # The others get a whole deadline, unless it was already running for them.
    afresh = is_first and (bool(other.mover) or not (match.clock and match.clock.alarms))
    if not other.has_passed:
        other.mover = None
    flow.turn_to_next(context, afresh=afresh)
    writer.enter("seal", SealedBySeat(context.author, side))
    opened = None if flow.missing(context) else open_by_referee(context)
    told = context.words("seals.lodged", side, len(versions) > 1)
    context.answer(context.words("seals.yours", side, lines(sealed), not opened), private=True)
    if opened:
        flow.prompt(context, told, published(context, opened))
    elif is_first:
        flow.prompt(context, told)
    else:
        context.announce(f"{told}\n{flow.questions(context)}")


async def reveal(context: Context) -> None:
    """Opens a round early. A seat that is missing would lose its orders, so it has a say too."""
    context.require_under_way()
    if not flow.round_is_open(context):
        raise Refusal("nothing_sealed")
    context.acting_as()
    needed = context.match.taken_seats if flow.missing(context) else ()
    if consent.is_given(context, "reveal", needed):
        opened = _open(context, context.author)
        context.writer.enter("reveal", opened)
        flow.prompt(context, published(context, opened))


def open_by_referee(context: Context) -> RoundOpened:
    opened = _open(context, None)
    context.writer.note("reveal", opened)
    return opened


def published(context: Context, opened: RoundOpened) -> Markup:
    orders = [(side, lines(seal)) for side, seal in zip(opened.sides, opened.opens, strict=True)]
    return context.words("seals.opened", orders, opened.missing)


def own_orders(context: Context, sides: list[str]) -> Markup:
    snapshot = context.writer.snapshot
    seals = {seal.n: seal for seal in snapshot.seals}
    standing = {side: snapshot.sealed_by[side][-1] for side in sides if side in snapshot.sealed_by}
    told = [context.words("seals.yours", x, lines(seals[n]), True) for x, n in standing.items()]
    return Markup("\n").join(told) or context.words("seals.none_yet")


def lines(seal: Seal) -> list[str]:
    return [line for line in parse.read(seal.text).rest.splitlines() if line.strip()]


def _sealing_seat(context: Context, mine: list[str], text: str) -> str:
    """One who holds several seats can begin with the one that he means."""
    # While the text is secret, a replay has only the entry's word for which seat it named.
    shut = None if context.knows_text else context.recorded(SealedBySeat)
    if shut and shut.side in mine:
        return shut.side
    named, _ = seat_names.without_seat(context.match, text)
    likeliest = (named, context.other.acting_for.get(context.command.user), *flow.missing(context))
    return next((side for side in likeliest if side and side in mine), mine[0])


def _open(context: Context, name: str | None) -> RoundOpened:
    match, writer, missing = context.match, context.writer, flow.missing(context)
    sealed = writer.snapshot.sealed_by
    sides = [side for side in match.seats if side in sealed]
    opens = [seal for side in sides for seal in writer.unseal(sealed[side][-1:])]
    writer.snapshot.sealed_by = {}
    match.drop_offer()
    flow.turn_to_next(context, afresh=True)
    return RoundOpened(opens=opens, name=name, sides=sides, missing=missing)
