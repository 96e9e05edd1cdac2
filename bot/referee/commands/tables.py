"""Combat tables for any game: `resolve`, `odds` and `table`."""

import asyncio
from functools import partial

from bot.dice.tables.lookup import Lookup, look_up
from bot.dice.tables.printed import OwnChart
from bot.dice.tables.throws import Throw
from bot.dice.tables.understand import understand
from bot.engine.names import Names, find
from bot.engine.refusals import Refusal
from bot.referee.commands.dice import enter
from bot.referee.messages import Button, Document
from bot.referee.pipeline.context import Context
from bot.referee.pipeline.subcommands import action_in, first_word, title_of
from bot.referee.pipeline.verb import About, Verb
from bot.referee.tabletop import spreadsheets, tables
from bot.referee.tabletop.tables import Posted
from bot.render.columns import aligned
from bot.render.wording import REFEREE
from bot.store.shelf import Shelved

MOST_TABLES = 200
"""In one server."""
LONGEST_SHOWN = 1_300
"""Characters. A larger table is shown in a file."""

_ACTIONS = {"add": "add", "new": "add", "remove": "remove", "delete": "remove"}
_ACTIONS |= {"show": "show", "list": "show"}


async def resolve(context: Context, text: str) -> None:
    writer = context.open_writer()
    posted, lookup = await _look_up(context, text)
    resolution = lookup.resolve(writer.dice)
    if "content" in posted.provenance:
        writer.snapshot.tables[posted.name] = writer.next_n
    enter(context, "resolve", posted.result(lookup, resolution))
    told = posted.tell(resolution.outcome)
    context.announce(
        REFEREE("tables.resolved", context.command.name, posted.name, lookup, resolution, told)
    )


async def odds(context: Context, text: str) -> None:
    posted, lookup = await _look_up(context, text)
    chances = [(each.chance, posted.tell(each.outcome)) for each in lookup.odds()]
    context.answer(REFEREE("tables.odds", posted.name, lookup, chances))


async def table(context: Context, text: str) -> None:
    action, rest = action_in(text, _ACTIONS)
    if action == "add":
        await _add(context, rest)
    elif action == "remove":
        await _remove(context, rest)
    elif context.command.attachment:
        raise Refusal("table_not_added")
    elif rest:
        posted = await _find(context, rest)
        lines, files = _display(posted.name, posted.chart.grid())
        context.answer(REFEREE("tables.shown", posted.name, lines), files=files)
    else:
        names = dict.fromkeys([*_held(context), *await _shelf(context)])
        context.answer(
            REFEREE("tables.listed", list(names), list(tables.built_in(context.library)))
        )


async def _add(context: Context, text: str) -> None:
    file = context.command.attachment
    if file:
        words = text.split()
        throw = Throw.read(words[-1]) if words else None
        name = title_of(" ".join(words[:-1] if throw else words) or file.name.rpartition(".")[0])
        cells = partial(spreadsheets.cells_in_file, file.content)
    else:
        word, pasted = first_word(text)
        name, (dice, *rest) = title_of(word), pasted.replace("\n", " \n", 1).split(" ", 1)
        pasted = "".join(rest) if (throw := Throw.read(dice.strip())) else pasted
        if not pasted.strip():
            paste = Button("paste it", f"table add {text.strip()}", form=True)
            context.answer(REFEREE("tables.awaited"), buttons=[paste])
            return
        cells = partial(spreadsheets.cells_in_text, pasted.lstrip(" ").removeprefix("\n"))
    shelf = await _shelf(context)
    if name not in shelf and len(shelf) >= MOST_TABLES:
        raise Refusal("too_many_tables", most=MOST_TABLES)
    reading = await asyncio.to_thread(lambda: understand(cells(), throw))
    writer = context.open_writer()
    replaced, writer.snapshot.tables[name] = name in writer.snapshot.tables, writer.next_n
    enter(context, "table", {"table": name, "content": reading.table})
    lines, files = _display(name, OwnChart(reading.table).grid())
    told = REFEREE("tables.added", context.command.name, name, reading, lines, replaced)
    context.announce(told, files=files)


async def _remove(context: Context, text: str) -> None:
    command, shelf, writer = context.command, await _shelf(context), context.open_writer()
    name = find(text, "table of your own", Names.of([*writer.snapshot.tables, *shelf]))
    if name in shelf and shelf[name].author != command.user and not command.moderator:
        raise Refusal("not_your_table")
    writer.snapshot.tables.pop(name, None)
    enter(context, "table", {"table": name})
    context.announce(REFEREE("tables.removed", command.name, name))


async def _look_up(context: Context, text: str) -> tuple[Posted, Lookup]:
    name, rest = first_word(text)
    posted = await _find(context, name)
    return posted, look_up(posted.chart, rest)


async def _find(context: Context, typed: str) -> Posted:
    """A ledger keeps the table that it has used, whatever other channels do with the name."""
    held, shipped = _held(context), tables.built_in(context.library)
    shelf = {} if typed in held else await _shelf(context)
    in_full = Names.of([*held, *shelf, *shipped])
    name = find(typed, "table", in_full, Names({x.partition("/")[2]: x for x in shipped}))
    if name in shipped:
        return shipped[name]
    if name in held:
        entry = await context.ledgers.shelf.entry(context.writer.ledger.id, held[name])
        return tables.own(name, entry.result["content"])
    content = (await context.ledgers.shelf.entry(shelf[name].ledger, shelf[name].n)).result[
        "content"
    ]
    return tables.own(name, content, content=content)


def _held(context: Context) -> dict[str, int]:
    return context.writer.snapshot.tables if context.found else {}


async def _shelf(context: Context) -> dict[str, Shelved]:
    shelf, command = context.ledgers.shelf, context.command
    if command.direct:
        return await shelf.in_channel(command.channel)
    return await shelf.in_server(command.server, command.channel)


def _display(name: str, grid: list[list[str]]) -> tuple[list[str], list[Document]]:
    text = "\n".join(lines := aligned(grid))
    if len(text) <= LONGEST_SHOWN:
        return lines, []
    return [], [Document(f"{title_of(name)}.txt", f"{text}\n".encode())]


def _names(context: Context, _: str) -> list[str]:
    return [*_held(context), *tables.built_in(context.library)]


def _table_offers(context: Context, typed: str) -> list[str]:
    return ["add", *(f"show {name}" for name in _names(context, typed))]


VERBS = (
    Verb("resolve", resolve, About.OPEN, "table", True, _names),
    Verb("odds", odds, About.OPEN, "table", True, _names),
    Verb("table", table, About.OPEN, "what", False, _table_offers, ("tables",), takes_file=True),
)
