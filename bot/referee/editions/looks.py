"""What in a game's data cannot affect play: how names are spelt, and where they are drawn.

Changing them makes no new edition, and games of every edition get today's.
"""

from collections.abc import Iterable, Iterator
from copy import deepcopy

from msgspec import Struct

from bot.referee.editions.changes import Tables

SPELLINGS = "aliases"
DRAWING = ("lon", "lat", "waters", "km", "west", "north", "standard_parallel")


class Spelling(Struct, frozen=True):
    """The other names by which something can be typed, where they are not its edition's own."""

    of: str
    """Its path in the data, such as `map.settlements.Toletum`."""
    aliases: tuple[str, ...]


def without_looks(tables: Tables) -> Tables:
    bare = deepcopy(tables)
    for _, table in _within(bare):
        for key in (SPELLINGS, *DRAWING):
            table.pop(key, None)
    return bare


def drawn_as(tables: Tables, today: Tables) -> Tables:
    redrawn, todays = deepcopy(tables), dict(_within(today))
    for path, table in _within(redrawn):
        table |= {key: value for key, value in todays.get(path, {}).items() if key in DRAWING}
    return redrawn


def new_spellings(tables: Tables, today: Tables) -> tuple[Spelling, ...]:
    old = _aliases(tables)
    return tuple(Spelling(of, new) for of, new in _aliases(today).items() if new != old.get(of, ()))


def respelt(tables: Tables, original: Tables, spellings: Iterable[Spelling]) -> Tables:
    """With the aliases of `original`, except where `spellings` gives others."""
    aliases = _aliases(original) | {each.of: each.aliases for each in spellings}
    copied = deepcopy(tables)
    for path, table in _within(copied):
        table.pop(SPELLINGS, None)
        if aliases.get(path):
            table[SPELLINGS] = list(aliases[path])
    return copied


def _aliases(tables: Tables) -> dict[str, tuple[str, ...]]:
    return {path: tuple(table.get(SPELLINGS, ())) for path, table in _within(tables)}


def _within(value: object, path: str = "") -> Iterator[tuple[str, Tables]]:
    """Every table, however deep, with its path. An item of a list goes by its name."""
    if isinstance(value, dict):
        yield path.removeprefix("."), value
        for key, item in value.items():
            yield from _within(item, f"{path}.{key}")
    elif isinstance(value, list):
        for number, item in enumerate(value, start=1):
            if isinstance(item, dict):
                yield from _within(item, f"{path}.{item.get('name', number)}")
