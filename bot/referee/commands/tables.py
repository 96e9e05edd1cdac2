"""Players' own tables: `table`, and the verbs that read them."""

from collections.abc import Callable
from functools import partial

from bot.dice.tables.printed import OwnChart
from bot.dice.tables.throws import Throw
from bot.dice.tables.understand import Reading, understand
from bot.engine.names import Names, find
from bot.engine.refusals import Refusal
from bot.referee import results
from bot.referee.commands.resolve import odds, resolve
from bot.referee.messages import Button, Document
from bot.referee.pipeline import permissions
from bot.referee.pipeline.context import Context
from bot.referee.pipeline.subcommands import action_in, first_word, title_of
from bot.referee.pipeline.verb import About, Verb
from bot.referee.tabletop import shelf, spreadsheets, tables
from bot.render.columns import aligned
from bot.render.tables import narrow
from bot.store.shelf import Shelved

MOST_TABLES = 200
"""In one server."""
LONGEST_SHOWN = 1_300
"""Characters. A larger table is shown in a file."""

_ACTIONS = {"add": "add", "new": "add", "remove": "remove", "delete": "remove"}
_ACTIONS |= {"show": "show", "list": "show"}


async def table(context: Context, text: str) -> None:
    action, rest = action_in(text, _ACTIONS)
    if action == "add":
        await _add(context, rest)
    elif action == "remove":
        await _remove(context, rest)
    elif context.command.attachment:
        raise Refusal("table_not_added")
    elif rest:
        posted = await shelf.find(context, rest)
        lines, files = _display(posted.name, posted.chart.grid())
        context.answer(context.words("tables.shown", posted.name, lines), files=files)
    else:
        names = dict.fromkeys([*shelf.held(context), *await shelf.shared(context)])
        context.answer(
            context.words("tables.listed", list(names), list(tables.built_in(context.library)))
        )


async def _add(context: Context, text: str) -> None:
    file = context.command.attachment
    if file:
        typed = text.split()
        throw = Throw.read(typed[-1]) if typed else None
        name = title_of(" ".join(typed[:-1] if throw else typed) or file.name.rpartition(".")[0])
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
    shared = await shelf.shared(context)
    if name not in shared and len(shared) >= MOST_TABLES:
        raise Refusal("too_many_tables", most=MOST_TABLES)
    if not context.is_first_reading:
        _require_owner(context, shared.get(name))
    recorded = context.recorded(results.TableKept)
    if file and recorded and recorded.content:
        reading = Reading(recorded.content, guessed_dice=False, empty_cells=[], left_out=[])
    else:
        reading = await context.compute(partial(_read, cells, throw, context.reading))
    writer = context.open_writer()
    replaced, writer.snapshot.tables[name] = name in writer.snapshot.tables, writer.next_n
    writer.enter("table", results.TableKept(context.author, name, reading.table))
    words = context.words  # A replay stops here, and is spared the setting of the table.
    lines, files = _display(name, OwnChart(reading.table).grid())
    told = words("tables.added", context.command.name, name, reading, lines, replaced)
    context.announce(told, files=files)


def _read(cells: Callable[[], list[list[str]]], throw: Throw | None, reading: int) -> Reading:
    return understand(cells(), throw, reading)


async def _remove(context: Context, text: str) -> None:
    command, shared, writer = context.command, await shelf.shared(context), context.open_writer()
    name = find(text, "table of your own", Names.of([*writer.snapshot.tables, *shared]))
    _require_owner(context, shared.get(name))
    writer.snapshot.tables.pop(name, None)
    writer.enter("table", results.TableKept(context.author, name))
    context.announce(context.words("tables.removed", command.name, name))


def _require_owner(context: Context, table: Shelved | None) -> None:
    permissions.require(context, "table add or remove")
    if table and table.author != context.command.user and not context.is_moderator:
        raise Refusal("not_your_table")


def _display(name: str, grid: list[list[str]]) -> tuple[list[str], list[Document]]:
    text = "\n".join(aligned(grid))
    if len(text) <= LONGEST_SHOWN and len("\n".join(lines := narrow(grid))) <= LONGEST_SHOWN:
        return lines, []
    return [], [Document(f"{title_of(name)}.txt", f"{text}\n".encode())]


def _names(context: Context, _: str) -> list[str]:
    return [*shelf.held(context), *tables.built_in(context.library)]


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
