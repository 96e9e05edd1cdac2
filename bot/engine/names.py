"""Finds what a player meant by a name, however his phone spelt it."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cached_property

from rapidfuzz import fuzz, process

from bot.engine.refusals import Ambiguous, NotUnderstood

_DASHES = re.compile("[‐-―−]")
# A minus sign stays, so that "-3" is refused and not read as 3.
_PUNCTUATION = re.compile(r"[^\w:,-]|_|-(?!\d)|(?<=\w)-")
_NEAR_ENOUGH = 65
_MOST_WORDS = 8
_FEW = 8


def fold(text: str) -> str:
    """Text without case, accents, invisible marks or punctuation, save `:` and `,`."""
    if not text.isascii():
        letters = _DASHES.sub("-", unicodedata.normalize("NFKD", text).casefold())
        text = "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf"))
    return " ".join(_PUNCTUATION.sub(" ", text.lower()).split())


class Names:
    """Spellings, and the name for which each stands."""

    def __init__(self, spellings: Mapping[str, str]) -> None:
        self._known = {fold(spelling): (spelling, name) for spelling, name in spellings.items()}

    @classmethod
    def of(cls, names: Iterable[str]) -> "Names":
        return cls({name: name for name in names})

    @classmethod
    def with_aliases(cls, aliases: Mapping[str, Iterable[str]]) -> "Names":
        return cls({each: name for name in aliases for each in (name, *aliases[name])})

    @property
    def spellings(self) -> list[str]:
        return [spelling for spelling, _ in self._known.values()]

    @property
    def meant(self) -> list[str]:
        return [name for _, name in self._known.values()]

    @cached_property
    def words(self) -> frozenset[str]:
        """Of all the spellings, folded."""
        return frozenset(word for spelling in self._known for word in spelling.split())

    def exactly(self, typed: str) -> str | None:
        return self._known[fold(typed)][1] if fold(typed) in self._known else None

    def beginning(self, typed: str) -> dict[str, str]:
        """Each name with a spelling that begins so, and the first such spelling."""
        folded, found = fold(typed), dict[str, str]()
        for key, (spelling, name) in self._known.items():
            if folded and key.startswith(folded):
                found.setdefault(name, spelling)
        return found


def find(typed: str, kind: str, *tiers: Names) -> str:
    """The one name that `typed` spells or begins. An earlier tier hides the later ones."""
    for names in tiers:
        if name := names.exactly(typed):
            return name
    for names in tiers:
        found = names.beginning(typed)
        if len(found) > 1:
            raise Ambiguous("ambiguous_name", typed=typed, candidates=sorted(found.values()))
        if found:
            return next(iter(found))
    spellings = [spelling for names in tiers for spelling in names.spellings]
    known = list(dict.fromkeys(name for names in tiers for name in names.meant))
    raise NotUnderstood(
        "unknown_name",
        typed=typed,
        kind=kind,
        nearest=nearest(typed, spellings),
        known=known if len(known) <= _FEW else [],
    )


def nearest(typed: str, spellings: Iterable[str]) -> str | None:
    """What a misspelling was probably meant to be."""
    match = process.extractOne(
        typed, list(spellings), scorer=fuzz.ratio, processor=fold, score_cutoff=_NEAR_ENOUGH
    )
    return match[0] if match else None


def take(words: list[str], kind: str, names: Names) -> str:
    """Remove from `words` the longest beginning that is a name, and give that name."""
    lengths = range(min(len(words), _MOST_WORDS), 1, -1)
    length = next((n for n in lengths if names.beginning(" ".join(words[:n]))), 1)
    name = find(" ".join(words[:length]), kind, names)
    del words[:length]
    return name
