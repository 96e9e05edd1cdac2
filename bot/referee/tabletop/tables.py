"""The tables that `resolve` can read: those that games ship, and players' own."""

from functools import lru_cache
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from bot.dice.ledger import as_json
from bot.dice.tables.lookup import Chart, Lookup, Resolution
from bot.dice.tables.printed import OwnChart, Table
from bot.referee.library import Library
from bot.referee.results import Resolved
from bot.render.wording import REFEREE, Wording


class Posted(Struct, frozen=True):
    """A chart under its name."""

    name: str
    chart: Chart
    words: Wording
    provenance: dict[str, Any]
    """What an entry must say, for a replay to find the same chart."""

    def result(self, lookup: Lookup, resolution: Resolution) -> dict[str, object]:
        return {"table": self.name} | self._attack(lookup, resolution) | self.provenance

    def entry(
        self, author: str, rolled: list[tuple[Lookup, Resolution]]
    ) -> tuple[Resolved, dict[str, object]]:
        """An entry's result, and the fields that stand beside it."""
        if len(rolled) == 1:
            fields, beside = self.result(*rolled[0]), asdict(rolled[0][1].outcome)
        else:
            attacks = [self._attack(*each) | {"label": each[0].label} for each in rolled]
            fields, beside = {"table": self.name, "attacks": attacks} | self.provenance, {}
        return msgspec.convert(fields | {"name": author}, Resolved), beside

    def tell(self, outcome: object) -> str:
        fields = as_json(outcome)
        return self.words(f"charts.{fields['outcome']}", fields)

    def _attack(self, lookup: Lookup, resolution: Resolution) -> dict[str, object]:
        column = self.chart.headings[lookup.entrance.column]
        return {"column": column, "total": resolution.total} | asdict(resolution.outcome)


@lru_cache(maxsize=16)
def built_in(library: Library, data: str | None = None) -> dict[str, Posted]:
    """From each game's newest data, or from the data with this digest."""
    posted = {}
    for game, box in library.boxes.items():
        scenario = box.cover.default_scenario
        named = box.edition_named(scenario, "", box.game.rules_version, data) if data else None
        edition = named or box.edition(scenario)
        for part, chart in box.game.charts(edition.data).items():
            name = f"{game}/{part}"
            posted[name] = Posted(
                name, chart, edition.words, {"data": data if named else edition.digest}
            )
    return posted


def own(name: str, content: object, /, **provenance: object) -> Posted:
    return Posted(name, OwnChart(msgspec.convert(content, Table)), REFEREE, provenance)
