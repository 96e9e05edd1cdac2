"""Moves a game to another channel."""

from bot.engine.refusals import Refusal
from bot.referee.kinds import kind_of
from bot.referee.pipeline.context import Context
from bot.referee.results import Relocated
from bot.referee.state.match import Relocate


async def check(context: Context, to: Relocate) -> None:
    """The game takes its tables with it, and they must not replace anyone's in the new server."""
    if (there := await context.ledgers.open_in(to.channel)) and there.game:
        raise Refusal("channel_taken", started=True)
    if to.server != context.writer.ledger.server:
        shelf, people = await context.ledgers.shelf.in_server(to.server, ""), context.match.people
        for name in context.writer.snapshot.tables:
            if name in shelf and shelf[name].author not in people:
                raise Refusal("table_in_the_way", name=name)


async def move(context: Context, to: Relocate) -> None:
    await check(context, to)
    writer, left = context.writer, context.writer.ledger.channel
    context.announce(context.words("seats.moved_to", to.channel), pings=context.match.people)
    writer.move_to(to.channel, to.server)
    writer.enter("relocate", Relocated(left, to.channel))
    kind_of(context.match).announce(context, context.words("seats.moved_from", left))
