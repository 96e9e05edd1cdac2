"""Fits any number of choices into the few rows of buttons and menus that a message can have."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise
from operator import itemgetter
from typing import TypeVar

from bot.engine.choices import Choice
from bot.referee.messages import Button, Menu
from bot.referee.pad.drafts import heading
from bot.render.wording import Wording, unescaped

T = TypeVar("T")

ROWS = 4
"""Of a message's five. The last is for sending and going back."""
MOST_BUTTONS = 10
MENU_ITEMS = 25
BUTTON_LABEL = 38
"""What can be read on a phone. A menu has room for longer labels."""


@dataclass(frozen=True)
class Part:
    """Some of a long list, which is shown when it is picked from the list's index."""

    title: str
    choices: list[Choice]


@dataclass
class Layout:
    words: Wording
    press: Callable[[Choice], Button]
    turn_to: Callable[[str, int], Button]
    """Makes the button, with this label, that shows the part with this number."""
    menus: list[Menu] = field(default_factory=list)
    buttons: list[Button] = field(default_factory=list)
    shown: list[Choice] = field(default_factory=list)
    """The choices that are on show, or in the index."""

    def arrange(self, title: str, choices: list[Choice], part: int | None) -> None:
        """A list too long for the rows is shown by its likeliest and an index of its parts."""
        if len(choices) <= ROWS * MENU_ITEMS and len(self._grouped(choices)) <= ROWS:
            self._list(title, choices)
            return
        parts = self._parts(choices)
        if part is not None and part < len(parts):
            self._list(parts[part].title, parts[part].choices)
        elif len(choices) <= 2 * MENU_ITEMS:
            self._list(title, choices)
        else:
            self._index(choices, parts)

    def _list(self, title: str, choices: list[Choice]) -> None:
        """A few are buttons. More have a menu for each group if there is room, or share menus."""
        self.shown = choices
        items = [self.press(choice) for choice in choices]
        if len(items) <= MOST_BUTTONS and all(len(item.label) <= BUTTON_LABEL for item in items):
            self.buttons = items
            return
        groups = self._grouped(choices)
        if len(groups) > 1 and len(groups.get("", ())) == 1:
            self.buttons = [self.press(*groups.pop(""))]  # Such as the order that ends a turn.
        self.menus = [
            menu
            for name, group in groups.items()
            for menu in self._menus(name or title, [self.press(choice) for choice in group])
        ]
        while len(self.menus) > ROWS and self._join_smallest():
            pass
        if len(self.menus) > ROWS:
            self.menus, self.buttons = self._menus(title, items), []

    def _join_smallest(self) -> bool:
        """Make one menu of two neighbours, if any two fit in one."""
        sizes = [len(one.items) + len(other.items) for one, other in pairwise(self.menus)]
        if min(sizes) > MENU_ITEMS:
            return False
        n = sizes.index(min(sizes))
        one, other = self.menus[n : n + 2]
        title = self._say("both", one.title, other.title)
        self.menus[n : n + 2] = [Menu(title, [*one.items, *other.items])]
        return True

    def _index(self, choices: list[Choice], parts: list[Part]) -> None:
        self.shown = choices
        likeliest = [self.press(choice) for choice in choices[:MENU_ITEMS]]
        index = [
            self.turn_to(self._say("part", part.title, len(part.choices)), number)
            for number, part in enumerate(parts)
        ]
        self.menus = [Menu(self._say("likeliest"), likeliest)]
        self.menus += self._menus(self._say("all", len(choices)), index)

    def _parts(self, choices: list[Choice]) -> list[Part]:
        """One for each group, alphabetically. With too many groups for an index, plain runs."""
        groups = self._grouped(choices)
        if len(groups) > (ROWS - 1) * MENU_ITEMS - len(choices) // (ROWS * MENU_ITEMS):
            groups = {"": choices}
        parts = []
        for name, group in sorted(groups.items(), key=itemgetter(0)):
            runs = _runs(group, ROWS * MENU_ITEMS)
            for run in runs:
                if name and len(runs) == 1:
                    parts.append(Part(name, run))
                else:
                    ends = [self.press(choice).label for choice in (run[0], run[-1])]
                    parts.append(Part(self._say("run", name, *ends), run))
        return parts

    def _menus(self, title: str, items: list[Button]) -> list[Menu]:
        runs = _runs(items, MENU_ITEMS)
        if len(runs) == 1:
            return [Menu(title, items)]
        return [Menu(self._say("run", title, run[0].label, run[-1].label), run) for run in runs]

    def _say(self, macro: str, *facts: object) -> str:
        return unescaped(self.words(f"pad.{macro}", *facts))

    def _grouped(self, choices: list[Choice]) -> dict[str, list[Choice]]:
        """By their headings."""
        sections: dict[tuple[str, str], list[Choice]] = {}
        for choice in choices:
            sections.setdefault(choice.section, []).append(choice)
        return {heading(self.words, group[0]): group for group in sections.values()}


def _runs(items: list[T], length: int) -> list[list[T]]:
    return [items[start : start + length] for start in range(0, len(items), length)]
