"""Every legal order, as a tree that a player can walk by tapping: who, what, where, how many."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from bot.engine.names import fold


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
    """A heading that it shares with its like, such as a region, by which a long list is divided."""
    place: str = ""
    """The spot on the board that it means: where a piece stands, or is to go or strike."""
    piece: str = ""
    """The leader or unit that it picks, by its `name` or `leader` in the view."""


def words_of(draft: str) -> Counter[str]:
    return Counter(fold(draft).replace(",", " ").replace(":", " ").split())


def path_to(first: Iterable[Choice], draft: str) -> list[Choice]:
    """The choices that use most of a draft's words, from the first step on."""
    typed = words_of(draft)

    def descend(choices: Iterable[Choice]) -> tuple[int, list[Choice]]:
        best: tuple[int, list[Choice]] = (0, [])
        fitting = [(words, c) for c in choices if (words := words_of(c.draft)) <= typed]
        # The same words can make two orders, so the one that is spelt as typed is tried first.
        fitting.sort(key=lambda each: (fold(each[1].draft) != fold(draft), -each[0].total()))
        for words, choice in fitting:
            used, rest = descend(choice.then()) if choice.then and words != typed else (0, [])
            best = max(best, (used or words.total(), [choice, *rest]), key=lambda found: found[0])
            if best[0] == typed.total():
                break
        return best

    return descend(first)[1]
