"""The words after `table` and `deck`: an action, a name, and the rest."""

import re
from collections.abc import Mapping

from bot.engine.names import fold
from bot.engine.refusals import NotUnderstood

LONGEST_TITLE = 32

_FIRST_WORD = re.compile(r"[\s`]*([^\s`:,]*)[:,]?(.*)", re.DOTALL)


def first_word(text: str) -> tuple[str, str]:
    """The rest keeps its line breaks and tabs, which may be part of a table."""
    word, rest = _FIRST_WORD.findall(text)[0]
    return word, rest.lstrip(" ")


def action_in(text: str, actions: Mapping[str, str]) -> tuple[str | None, str]:
    """The action that the text begins with, by any of its spellings, and what follows."""
    word, rest = first_word(text)
    return (actions[fold(word)], rest) if fold(word) in actions else (None, text)


def title_of(words: str) -> str:
    """A name that is one word, so that it can be typed before numbers."""
    title = "-".join(re.findall(r"[^\W_]+", fold(words)))
    if not 0 < len(title) <= LONGEST_TITLE or title.isdecimal():
        raise NotUnderstood("not_a_title", most=LONGEST_TITLE)
    return title
