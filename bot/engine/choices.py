"""Every legal order, as a tree that a player can walk by tapping: who, what, where, how many."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import repeat
from operator import itemgetter

from bot.engine.names import fold

MOST_LISTS = 60
"""How many lists of choices are read in following one draft, whose words may fit many paths."""


@dataclass(frozen=True)
class Choice:
    """One step towards an order. It leads to at least one that is legal."""

    draft: str
    """The order so far. It has every word of the draft before it, in any order, and more."""
    says: str = ""
    """The macro in the game's `choices` template that labels it. With none, the draft does."""
    facts: Mapping[str, object] = field(default_factory=dict)
    complete: bool = False
    """Whether the draft is a legal order as it stands."""
    then: Callable[[], Iterable["Choice"]] | None = None
    """What may come next. After a complete draft these are variants, such as another number."""
    group: str = ""
    """A name that it shares with its like, such as a region's, by which a long list is divided."""
    place: str = ""
    """The spot on the board that it means: where a piece stands, or is to go or strike."""
    piece: str = ""
    """The leader or unit that it picks, by its `name` or `leader` in the view."""
    heading: str = ""
    """The macro in the game's `headings` template that titles its part of a list, given `group`."""

    @property
    def section(self) -> tuple[str, str]:
        """The same for all the choices that are listed together."""
        return self.heading, self.group

    def following(self) -> list["Choice"]:
        return list(self.then()) if self.then else []

    def hits(self, words: Iterable[str]) -> int:
        """How many of these words begin a word of its draft or its section."""
        said = words_of(f"{self.draft} {self.heading} {self.group}")
        return sum(any(each.startswith(word) for each in said) for word in words)


def words_of(draft: str) -> Counter[str]:
    return Counter(fold(draft).replace(",", " ").replace(":", " ").split())


def path_to(first: Iterable[Choice], draft: str) -> list[Choice]:
    """The choices that use most of a draft's words, from the first step on."""
    typed, spelling = words_of(draft), fold(draft)

    def merit(path: list[Choice]) -> tuple[int, bool]:
        """The same words can make two orders, so the one that is spelt as typed is preferred."""
        last = path[-1].draft if path else ""
        return words_of(last).total(), fold(last) == spelling

    def descend(choices: Iterable[Choice]) -> list[Choice]:
        best: list[Choice] = []
        fitting = [(words, c) for c in choices if (words := words_of(c.draft)) <= typed]
        fitting.sort(
            key=lambda each: (not spelling.startswith(fold(each[1].draft)), -each[0].total())
        )
        for words, choice in fitting:
            rest = descend(choice.following()) if words != typed and next(tries, None) else []
            best = max(best, [choice, *rest], key=merit)
            if merit(best)[1]:
                break
        return best

    tries = repeat(True, MOST_LISTS)
    return descend(first) if typed else []


def is_spelt_by(path: list[Choice], draft: str) -> bool:
    """Whether a path uses every word of a draft."""
    return words_of(draft) == words_of(path[-1].draft if path else "")


def search(
    first: Iterable[Choice], words: Collection[str], most_opened: int, *, anyones: bool = False
) -> list[Choice]:
    """The choices, at any depth, that have the most of these words, the likeliest first.

    The tree is too large to read whole, so only the most promising choices are opened. Once there
    is a match the rest stay shut, unless the words, such as `move`, could be `anyones` order.
    """
    found: list[tuple[int, Choice]] = []
    unopened: list[tuple[int, Choice]] = []

    def score(choices: Iterable[Choice], parents: int) -> None:
        for choice in choices:
            hits = choice.hits(words)
            if hits > parents:
                found.append((hits, choice))
            if choice.then and not choice.complete and hits < len(words):
                unopened.append((hits, choice))

    score(first, 0)
    for _ in range(most_opened):
        best = max((hits for hits, _ in found), default=0)
        promising = max(unopened, key=itemgetter(0), default=None)
        if not promising or (best and not promising[0] and not anyones):
            break
        unopened.remove(promising)
        hits, choice = promising
        score(choice.following(), hits)
    best = max((hits for hits, _ in found), default=0)
    return [choice for hits, choice in found if hits == best]
