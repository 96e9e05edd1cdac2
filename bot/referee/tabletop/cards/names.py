"""Finds the cards that a player means. Names are looked for in whole decks, never in a hand."""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache

from msgspec import Struct

from bot.engine.names import fold, nearest
from bot.engine.refusals import NotUnderstood

MOST_NAMED = 50
NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")

_NUMBERED = re.compile(r"(?:#(\S+) )?(.*)")
_ARTICLE = re.compile(r"^(?:the|card|no) ")


class Fit(IntEnum):
    """How well a name was typed. The first two tell `+1` from `1`, and `A♠` from `A♥`."""

    EXACT = 0
    BUT_FOR_CASE = 1
    WHOLE = 2
    FIRST_WORDS = 3
    BEGINNING = 4
    LATER_WORDS = 5
    LOOSE = 6
    """Some of its words in any order, or its initials."""


class Named(Struct, frozen=True):
    wanted: list[list[str]]
    """For each card that was typed, the names that it fits equally well."""
    fit: Fit
    """The worst of them."""


class _Indexed(Struct, frozen=True):
    name: str
    spellings: str
    words: frozenset[str]
    initials: str | None


def cards_named(text: str, known: list[str]) -> Named | None:
    """One card, or several between commas. None if any of them is unknown."""
    if (whole := _best(text, known)) or len(typed := listed(text)) > MOST_NAMED or not typed:
        return whole
    found: list[Named] = []
    for each in typed:
        named = _best(each, known)
        parts = [named] if named else [_best(part, known) for part in each.split(" and ", 1)]
        if None in parts:
            return None
        found += filter(None, parts)
    return Named([each.wanted[0] for each in found], max(each.fit for each in found))


def listed(text: str) -> list[str]:
    return [each.strip() for each in re.split("[,;\n]", text) if each.strip()]


def without_number(name: str) -> str:
    return str(_NUMBERED.findall(name)[0][1])


def unknown(text: str, known: list[str]) -> NotUnderstood:
    """Give this only names that are public, since it suggests one."""
    if len(listed(text)) > MOST_NAMED:
        return NotUnderstood("too_many_named", most=MOST_NAMED)
    typed = next((each for each in listed(text) if not _best(each, known)), text)
    bare = {_spellings(name)[1]: name for name in known}
    near = bare.get(nearest(typed, bare) or "")
    return NotUnderstood("unknown_name", typed=typed, kind="card", nearest=near, known=[])


def _best(typed: str, known: list[str]) -> Named | None:
    return _best_of(typed, tuple(known))


@lru_cache(maxsize=4 * MOST_NAMED)
def _best_of(typed: str, known: tuple[str, ...]) -> Named | None:
    """A long list is tried again for each way of parting it from what follows."""
    return next((Named([names], fit) for fit, names in _fits(typed, known) if names), None)


def _fits(typed: str, known: tuple[str, ...]) -> Iterator[tuple[Fit, list[str]]]:
    alike = _by_lower_case(known).get(typed.lower(), [])
    yield Fit.EXACT, [name for name in alike if name == typed]
    yield Fit.BUT_FOR_CASE, list(alike)
    if not (folded := _ARTICLE.sub("", fold(typed))):
        return
    index = _index(known)
    spelt = {each.name: _spellings(each.name) for each in index if folded in each.spellings}
    near = [name for name in known if name in spelt]
    yield Fit.WHOLE, [name for name in near if folded in spelt[name]]
    # Card 1 is not the beginning of card 14.
    starts = [f"{folded} "] if folded.isdecimal() else [f"{folded} ", folded]
    for fit, start in zip((Fit.FIRST_WORDS, Fit.BEGINNING), starts, strict=False):
        yield fit, [name for name in near if any(x.startswith(start) for x in spelt[name])]
    if not folded.isdecimal():
        yield Fit.LATER_WORDS, [name for name in near if f" {folded} " in f"{spelt[name][1]} "]
        yield Fit.LOOSE, _loosely(_words(folded), index)


def _loosely(typed: frozenset[str], index: list[_Indexed]) -> list[str]:
    if len(typed) == 1:
        return [each.name for each in index if each.initials in typed]
    if typed <= set(NUMBER_WORDS):
        return []
    return [each.name for each in index if typed <= each.words]


@lru_cache(maxsize=8)
def _by_lower_case(known: tuple[str, ...]) -> dict[str, list[str]]:
    names: dict[str, list[str]] = {}
    for name in known:
        names.setdefault(name.lower(), []).append(name)
    return names


@lru_cache(maxsize=8)
def _index(known: tuple[str, ...]) -> list[_Indexed]:
    """Made once, since each of 50 names may be looked for among 1,000 cards."""
    index = []
    for name in known:
        _, bare, _ = spellings = _spellings(name)
        initials = "".join(word[0] for word in bare.split()) if " " in bare else None
        index.append(_Indexed(name, "\n".join(spellings), _words(bare), initials))
    return index


@lru_cache(maxsize=4_096)
def _words(folded: str) -> frozenset[str]:
    spelt = {str(number): word for number, word in enumerate(NUMBER_WORDS, start=1)}
    return frozenset(spelt.get(word, word) for word in folded.split())


@lru_cache(maxsize=4_096)
def _spellings(name: str) -> tuple[str, str, str]:
    """In full, without its number, and the number alone."""
    number, bare = _NUMBERED.findall(name)[0]
    return _ARTICLE.sub("", fold(name)), _ARTICLE.sub("", fold(bare)), fold(number)
