"""Combat tables for any game: `resolve`, `odds` and `table`."""

from functools import partial

from msgspec.structs import asdict

from bot.dice.tables.lookup import Lookup, look_up
from bot.dice.tables.printed import OwnChart
from bot.dice.tables.throws import Throw
from bot.dice.tables.understand import Reading, understand
from bot.engine.names import Names, find
from bot.engine.refusals import Refusal
from bot.referee import results
from bot.referee.messages import Button, Document
from bot.referee.pipeline import permissions
from bot.referee.pipeline.context import Context
from bot.referee.pipeline.subcommands import action_in, first_word, title_of
from bot.referee.pipeline.verb import About, Verb
from bot.referee.tabletop import spreadsheets, tables
from bot.referee.tabletop.tables import Posted
from bot.render.columns import aligned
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
    writer.enter(
        "resolve", posted.entry(context.author, lookup, resolution), asdict(resolution.outcome)
    )
    told = posted.tell(resolution.outcome)
    context.announce(
        context.words(
            "tables.resolved", context.command.name, posted.name, lookup, resolution, told
        )
    )


async def odds(context: Context, text: str) -> None:
    posted, lookup = await _look_up(context, text)
    chances = [(each.chance, posted.tell(each.outcome)) for each in lookup.odds()]
    context.answer(context.words("tables.odds", posted.name, lookup, chances))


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
        context.answer(context.words("tables.shown", posted.name, lines), files=files)
    else:
        names = dict.fromkeys([*_held(context), *await _shelf(context)])
        context.answer(
            context.words("tables.listed", list(names), list(tables.built_in(context.library)))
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
            context.answer(context.words("tables.awaited"), buttons=[paste])
            return
        cells = partial(
            spreadsheets.cells_in_text, pasted.lstrip(" ").removeprefix("\n"), context.reading
        )
    shelf = await _shelf(context)
    if name not in shelf and len(shelf) >= MOST_TABLES:
        raise Refusal("too_many_tables", most=MOST_TABLES)
    if not context.is_first_reading:
        _require_owner(context, shelf.get(name))
    recorded = context.recorded(results.TableKept)
    if file and recorded and recorded.content:
        reading = Reading(recorded.content, guessed_dice=False, empty_cells=[], left_out=[])
    else:
        reading = await context.compute(lambda: understand(cells(), throw, context.reading))
    writer = context.open_writer()
    replaced, writer.snapshot.tables[name] = name in writer.snapshot.tables, writer.next_n
    writer.enter("table", results.TableKept(context.author, name, reading.table))
    lines, files = _display(name, OwnChart(reading.table).grid())
    told = context.words("tables.added", context.command.name, name, reading, lines, replaced)
    context.announce(told, files=files)


async def _remove(context: Context, text: str) -> None:
    command, shelf, writer = context.command, await _shelf(context), context.open_writer()
    name = find(text, "table of your own", Names.of([*writer.snapshot.tables, *shelf]))
    _require_owner(context, shelf.get(name))
    writer.snapshot.tables.pop(name, None)
    writer.enter("table", results.TableKept(context.author, name))
    context.announce(context.words("tables.removed", command.name, name))


def _require_owner(context: Context, table: Shelved | None) -> None:
    permissions.require(context, "table add or remove")
    if table and table.author != context.command.user and not context.is_moderator:
        raise Refusal("not_your_table")


async def _look_up(context: Context, text: str) -> tuple[Posted, Lookup]:
    name, rest = first_word(text)
    posted = await _find(context, name)
    return posted, look_up(posted.chart, rest, context.reading)


async def _find(context: Context, typed: str) -> Posted:
    """A ledger keeps the table that it has used, whatever other channels do with the name."""
    recorded = context.recorded(results.Resolved)
    held, shipped = _held(context), tables.built_in(context.library, recorded and recorded.data)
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
    """The tables of the server in which the entry would stand, wherever the command was typed."""
    shelf, home = context.ledgers.shelf, context.found.ledger if context.found else context.command
    if context.command.direct and not home.server:
        return await shelf.in_channel(home.channel)
    return await shelf.in_server(home.server, home.channel)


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
    Verb("resolve", resolve, About.OPEN, argument="table", required=True, offers=_names),
    Verb("odds", odds, About.OPEN, argument="table", required=True, offers=_names),
    Verb(
        "table",
        table,
        About.OPEN,
        argument="what",
        offers=_table_offers,
        aliases=("tables",),
        takes_file=True,
    ),
)
