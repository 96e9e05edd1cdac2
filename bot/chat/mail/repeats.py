"""Stops a holiday program that does not say what it is, and whose words begin like a command."""

import time
from typing import NamedTuple

MOST_SAME = 5
MOST_ALIKE = 20
"""That differ only in their digits, as a help desk's do. So may a person's `odds` or `rules`."""
LONGEST_GAP = 3600
"""Seconds. A program answers at once, while a person may well send `status` every day."""


class _Run(NamedTuple):
    text: int
    letters: int
    same: int
    alike: int
    at: float


class Repeats:
    def __init__(self) -> None:
        self._runs: dict[str, _Run] = {}

    def excess(self, user: str, text: str) -> int:
        """Count a mail. Gives by how many it is over a limit, or 0."""
        now, letters = time.monotonic(), "".join(filter(str.isalpha, text))
        run = _Run(hash(text), hash(letters), 1, 1, now)
        last = self._runs.get(user)
        if last and last.letters == run.letters and now - last.at < LONGEST_GAP:
            same = last.same + 1 if last.text == run.text else 1
            run = run._replace(same=same, alike=last.alike + 1)
        self._runs[user] = run
        return max(0, run.same - MOST_SAME, run.alike - MOST_ALIKE)

    def forget(self, user: str) -> None:
        """He has played, so the same words again would be another move."""
        self._runs.pop(user, None)
