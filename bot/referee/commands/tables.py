"""Combat tables for any game: `resolve`, `odds` and `table`."""

import asyncio
from functools import partial

from bot.dice.charts import Lookup, look_up
from bot.dice.printed import OwnChart
from bot.dice.reading import understand
from bot.dice.throws import Throw
from bot.engine.names import Names, find
from bot.engine.refusals import Refusal
from bot.referee import charts, sheets
from bot.referee.charts import Posted
from bot.referee.commands.dice import enter
from bot.referee.hearing import Hearing
from bot.referee.messages import Button, Document
from bot.referee.phrases import action_in, first_word, title_of
from bot.referee.verb import About, Verb
from bot.render.columns import aligned
from bot.render.wording import REFEREE
from bot.store.shelf import Shelved

MOST_TABLES = 200
"""In one server."""
LONGEST_SHOWN = 1_300
"""Characters. A larger table is shown in a file."""

_ACTIONS = {"add": "add", "new": "add", "remove": "remove", "delete": "remove"}
_ACTIONS |= {"show": "show", "list": "show"}


async def resolve(hearing: Hearing, text: str) -> None:
    book = hearing.open_book()
    posted, lookup = await _look_up(hearing, text)
    resolution = lookup.resolve(book.dice)
    if "content" in posted.provenance:
        book.desk.tables[posted.name] = book.next_n
    enter(hearing, "resolve", posted.result(lookup, resolution))
    told = posted.tell(resolution.outcome)
    hearing.announce(
        REFEREE("tables.resolved", hearing.command.name, posted.name, lookup, resolution, told)
    )


async def odds(hearing: Hearing, text: str) -> None:
    posted, lookup = await _look_up(hearing, text)
    chances = [(each.chance, posted.tell(each.outcome)) for each in lookup.odds()]
    hearing.answer(REFEREE("tables.odds", posted.name, lookup, chances))


async def table(hearing: Hearing, text: str) -> None:
    action, rest = action_in(text, _ACTIONS)
    if action == "add":
        await _add(hearing, rest)
    elif action == "remove":
        await _remove(hearing, rest)
    elif hearing.command.attachment:
        raise Refusal("table_not_added")
    elif rest:
        posted = await _find(hearing, rest)
        lines, files = _display(posted.name, posted.chart.grid())
        hearing.answer(REFEREE("tables.shown", posted.name, lines), files=files)
    else:
        names = dict.fromkeys([*_held(hearing), *await _shelf(hearing)])
        hearing.answer(
            REFEREE("tables.listed", list(names), list(charts.built_in(hearing.library)))
        )


async def _add(hearing: Hearing, text: str) -> None:
    file = hearing.command.attachment
    if file:
        words = text.split()
        throw = Throw.read(words[-1]) if words else None
        name = title_of(" ".join(words[:-1] if throw else words) or file.name.rpartition(".")[0])
        cells = partial(sheets.cells_in_file, file.content)
    else:
        word, pasted = first_word(text)
        name, (dice, *rest) = title_of(word), pasted.replace("\n", " \n", 1).split(" ", 1)
        pasted = "".join(rest) if (throw := Throw.read(dice.strip())) else pasted
        if not pasted.strip():
            paste = Button("paste it", f"table add {text.strip()}", form=True)
            hearing.answer(REFEREE("tables.awaited"), buttons=[paste])
            return
        cells = partial(sheets.cells_in_text, pasted.lstrip(" ").removeprefix("\n"))
    shelf = await _shelf(hearing)
    if name not in shelf and len(shelf) >= MOST_TABLES:
        raise Refusal("too_many_tables", most=MOST_TABLES)
    reading = await asyncio.to_thread(lambda: understand(cells(), throw))
    book = hearing.open_book()
    replaced, book.desk.tables[name] = name in book.desk.tables, book.next_n
    enter(hearing, "table", {"table": name, "content": reading.table})
    lines, files = _display(name, OwnChart(reading.table).grid())
    told = REFEREE("tables.added", hearing.command.name, name, reading, lines, replaced)
    hearing.announce(told, files=files)


async def _remove(hearing: Hearing, text: str) -> None:
    command, shelf, book = hearing.command, await _shelf(hearing), hearing.open_book()
    name = find(text, "table of your own", Names.of([*book.desk.tables, *shelf]))
    if name in shelf and shelf[name].author != command.user and not command.moderator:
        raise Refusal("not_your_table")
    book.desk.tables.pop(name, None)
    enter(hearing, "table", {"table": name})
    hearing.announce(REFEREE("tables.removed", command.name, name))


async def _look_up(hearing: Hearing, text: str) -> tuple[Posted, Lookup]:
    name, rest = first_word(text)
    posted = await _find(hearing, name)
    return posted, look_up(posted.chart, rest)


async def _find(hearing: Hearing, typed: str) -> Posted:
    """A ledger keeps the table that it has used, whatever other channels do with the name."""
    held, shipped = _held(hearing), charts.built_in(hearing.library)
    shelf = {} if typed in held else await _shelf(hearing)
    in_full = Names.of([*held, *shelf, *shipped])
    name = find(typed, "table", in_full, Names({x.partition("/")[2]: x for x in shipped}))
    if name in shipped:
        return shipped[name]
    if name in held:
        entry = await hearing.ledgers.shelf.entry(hearing.book.ledger.id, held[name])
        return charts.own(name, entry.result["content"])
    content = (await hearing.ledgers.shelf.entry(shelf[name].ledger, shelf[name].n)).result[
        "content"
    ]
    return charts.own(name, content, content=content)


def _held(hearing: Hearing) -> dict[str, int]:
    return hearing.book.desk.tables if hearing.found else {}


async def _shelf(hearing: Hearing) -> dict[str, Shelved]:
    shelf, command = hearing.ledgers.shelf, hearing.command
    if command.direct:
        return await shelf.in_channel(command.channel)
    return await shelf.in_server(command.server, command.channel)


def _display(name: str, grid: list[list[str]]) -> tuple[list[str], list[Document]]:
    text = "\n".join(lines := aligned(grid))
    if len(text) <= LONGEST_SHOWN:
        return lines, []
    return [], [Document(f"{title_of(name)}.txt", f"{text}\n".encode())]


def _names(hearing: Hearing, _: str) -> list[str]:
    return [*_held(hearing), *charts.built_in(hearing.library)]


def _table_offers(hearing: Hearing, typed: str) -> list[str]:
    return ["add", *(f"show {name}" for name in _names(hearing, typed))]


VERBS = (
    Verb("resolve", resolve, About.OPEN, "table", True, _names),
    Verb("odds", odds, About.OPEN, "table", True, _names),
    Verb("table", table, About.OPEN, "what", False, _table_offers, ("tables",), takes_file=True),
)
