"""Standing orders as choices: a stance, and then for whom, when and for how long."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from bot.engine.choices import Choice
from bot.engine.play import Play
from bot.engine.standing import DOCTRINES
from bot.referee.library import Edition

CONDITIONS = (
    *("if outnumbered", "if outnumbered 2:1", "unless outnumbered", "unless outnumbered 2:1"),
    *("if stronger", "if odds 3:2", "if odds 2:1", "if odds 3:1"),
)


@dataclass(frozen=True)
class _Terms:
    """What can still be added to a standing order."""

    pieces: list[str]
    others: list[str]

    def after(self, draft: str, left: frozenset[str]) -> Iterator[Choice]:
        def adding(term: str, words: str, *, grouped: bool = True) -> Choice:
            longer = f"{draft} {words}"
            return Choice(
                longer,
                "standing_term",
                {"words": words},
                complete=True,
                then=partial(self.after, longer, left - {term}),
                heading=term if grouped else "",
            )

        if "whom" in left:
            yield from (adding("whom", f"for {name}") for name in self.pieces)
            yield Choice(
                f"{draft} for",
                "standing_others",
                then=lambda: (adding("whom", f"for {name}", grouped=False) for name in self.others),
                heading="whom",
            )
        if "when" in left:
            yield from (adding("when", condition) for condition in CONDITIONS)
        if "long" in left:
            yield adding("long", "this turn")


def stances(edition: Edition, war: Play[Any, Any], side: str) -> list[Choice]:
    """The first steps towards a side's standing orders."""
    subjects = set(edition.game.subjects(war, side).meant)
    counters = [counter for counter in edition.game.view(war).counters if counter.side == side]
    pieces = subjects & {name for c in counters for name in (c.leader, c.formation)}
    terms = _Terms(sorted(pieces), sorted(subjects - pieces))
    return [
        Choice(
            name,
            "standing_stance",
            {"name": name},
            complete=True,
            then=partial(terms.after, name, frozenset(("whom", "when", "long"))),
        )
        for name in (*DOCTRINES, *edition.cover.stances)
    ]
