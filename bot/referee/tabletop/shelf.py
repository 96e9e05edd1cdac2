"""The tables that a command can name: its ledger's, its server's, and those that games ship."""

from bot.engine import names as naming
from bot.engine.names import Names
from bot.referee import followers, results
from bot.referee.pipeline.context import Context
from bot.referee.tabletop import tables
from bot.referee.tabletop.tables import Posted
from bot.store.shelf import Shelved


async def find(context: Context, typed: str) -> Posted:
    """A ledger keeps the table that it has used, whatever other channels do with the name."""
    recorded = context.recorded(results.Resolved)
    kept, shipped = held(context), tables.built_in(context.library, recorded and recorded.data)
    shelf = {} if typed in kept else await shared(context)
    in_full = Names.of([*kept, *shelf, *shipped])
    name = naming.find(typed, "table", in_full, Names({x.partition("/")[2]: x for x in shipped}))
    if name in shipped:
        return shipped[name]
    if name in kept:
        entry = await context.ledgers.shelf.entry(context.writer.ledger.id, kept[name])
        return tables.own(name, entry.result["content"])
    entry = await context.ledgers.shelf.entry(shelf[name].ledger, shelf[name].n)
    return tables.own(name, entry.result["content"], content=entry.result["content"])


async def names(context: Context) -> list[str]:
    return [*held(context), *await shared(context), *tables.built_in(context.library)]


def held(context: Context) -> dict[str, int]:
    """Those that the ledger has added or used, each with the entry that holds it."""
    return context.writer.snapshot.tables if context.found else {}


async def shared(context: Context) -> dict[str, Shelved]:
    """The tables of the server in which the entry would stand, wherever the command was typed."""
    shelf, home = context.shelf, context.found.ledger if context.found else context.command
    if (context.command.direct and not home.server) or followers.is_unread(home.channel):
        return await shelf.in_channel(home.channel)
    return await shelf.in_server(home.server, home.channel)
