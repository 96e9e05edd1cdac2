"""Stops a holiday program that does not say what it is, and whose words begin like a command."""

import time
from typing import NamedTuple

MOST_REPEATS = 5
LONGEST_GAP = 3600
"""Seconds. A program answers at once, while a person may well send `status` every day."""


class _Run(NamedTuple):
    words: int
    length: int
    at: float


class Repeats:
    def __init__(self) -> None:
        self._runs: dict[str, _Run] = {}

    def count(self, user: str, text: str) -> int:
        """How often he has now sent these words in a row. Digits may be a ticket's number."""
        words, now = hash("".join(filter(str.isalpha, text))), time.monotonic()
        last = self._runs.get(user)
        before = last.length if last and last.words == words and now - last.at < LONGEST_GAP else 0
        self._runs[user] = _Run(words, before + 1, now)
        return before + 1

    def forget(self, user: str) -> None:
        """He has played, so the same words again would be another move."""
        self._runs.pop(user, None)
