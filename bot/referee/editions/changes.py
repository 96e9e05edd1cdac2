"""Lays a player's scenario file over a game's own data. docs/scenarios.md gives the format."""

import re
import tomllib
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from msgspec import Struct

LARGEST_NUMBER = 1_000
LONGEST_KEY = 30
"""Parts, as in `a.b.c`. No game's data is half as deep."""
SCENARIO = "scenario"

Tables = dict[str, Any]
"""TOML as it was read. A game has a table for each of its files, and one for the scenario."""

_NAMED_BY = ("name", "leader", "title")
# A string that is never closed runs to the end, so that no text is scanned twice.
_STRING_OR_COMMENT = re.compile(
    r"""
      \"{3} (?:[^"\\]|\\.?|"(?!""))*+ "{0,5}
    | '{3} (?:[^']|'(?!''))*+ '{0,5}
    | " (?:[^"\\\n]|\\.?)*+ "?
    | ' [^'\n]*+ '?
    | \# [^\n]*+
    """,
    re.VERBOSE | re.DOTALL,
)
_KEY = re.compile(r"[-\w. \t]+")


class Heading(Struct, frozen=True):
    """What a scenario file says of itself."""

    game: str = ""
    scenario: str = ""
    title: str = ""


class Change(Struct, frozen=True):
    """A value that differs. One that was added has no `was`, and one taken away no `now`."""

    path: tuple[str, ...]
    was: object
    now: object


class TooLarge(ValueError):
    """A number far beyond any that a game needs."""


class KeyTooLong(ValueError):
    def __init__(self, line: int) -> None:
        super().__init__(line)
        self.line = line


@lru_cache(maxsize=4)
def read_toml(text: str) -> Tables:
    """A player's TOML, which the caller must not change: a new game reads it several times."""
    # tomllib's time and memory grow with the square of a key's parts.
    bare = _STRING_OR_COMMENT.sub(lambda found: "\n" * found[0].count("\n"), text)
    for key in _KEY.finditer(bare):
        if key[0].count(".") >= LONGEST_KEY:
            raise KeyTooLong(bare.count("\n", 0, key.start()) + 1)
    return tomllib.loads(text)


def changed(tables: Tables, text: str) -> Tables:
    """A key that names none of the game's files belongs to the scenario."""
    written = {k: v for k, v in read_toml(text).items() if k not in Heading.__struct_fields__}
    for value in leaves(written):
        if isinstance(value, int | float) and not abs(value) <= LARGEST_NUMBER:
            raise TooLarge
    files = {key: written.pop(key) for key in tables if key in written}
    merged: Tables = _merge(tables, files | {SCENARIO: written})
    return merged


def differences(was: object, now: object, path: tuple[str, ...] = ()) -> Iterator[Change]:
    """Each as a scenario file would name it."""
    if was == now:
        return
    if isinstance(was, dict) and isinstance(now, dict):
        for key in was | now:
            within = path if (*path, key) == (SCENARIO,) else (*path, key)
            yield from differences(was.get(key), now.get(key), within)
    elif isinstance(was, list) and isinstance(now, list) and len(was) == len(now):
        for number, (old, new) in enumerate(zip(was, now, strict=True), start=1):
            yield from differences(old, new, (*path, _name(old) or str(number)))
    elif isinstance(was, list) and isinstance(now, list) and _is_roster(was + now):
        yield from (Change(path, item, None) for item in was if item not in now)
        yield from (Change(path, None, item) for item in now if item not in was)
    else:
        yield Change(path, was, now)


def leaves(value: object, but: str | None = None) -> Iterator[object]:
    """Every key and plain value, however deep, but those under one key."""
    if isinstance(value, dict):
        yield from value
        value = [value[key] for key in value if key != but]
    if isinstance(value, list):
        for item in value:
            yield from leaves(item, but)
    else:
        yield value


def _merge(old: object, new: object) -> Any:
    if isinstance(new, dict) and isinstance(old, dict):
        merged = old | {key: _merge(old.get(key), value) for key, value in new.items()}
        return {key: value for key, value in merged.items() if not _removes(value, old.get(key))}
    if isinstance(new, dict) and isinstance(old, list):
        places = {str(index + 1): index for index in range(len(old))}
        places |= {name: index for index, item in enumerate(old) if (name := _name(item))}
        written = {places[key]: value for key, value in new.items()}
        items = [_merge(item, written.get(index, item)) for index, item in enumerate(old)]
        return [item for item, was in zip(items, old, strict=True) if not _removes(item, was)]
    return new


def _removes(new: object, old: object) -> bool:
    """TOML has no null, so `false` takes away whatever is not itself true or false."""
    return new is False and not isinstance(old, bool | None)


def _is_roster(items: list[object]) -> bool:
    """A list of names or of pieces, as opposed to a row of figures."""
    return all(isinstance(item, str | dict) for item in items)


def _name(item: object) -> str | None:
    """What an item of a list can be called, besides its number."""
    if not isinstance(item, dict):
        return None
    return next((str(item[key]) for key in _NAMED_BY if key in item), None)
