"""The tables that `resolve` can read: those that games ship, and players' own."""

from functools import lru_cache
from typing import Any

import msgspec
from msgspec import Struct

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
        outcome = msgspec.structs.asdict(resolution.outcome)
        column = self.chart.headings[lookup.entrance.column]
        sums = {"table": self.name, "column": column, "total": resolution.total}
        return sums | outcome | self.provenance

    def entry(self, author: str, lookup: Lookup, resolution: Resolution) -> Resolved:
        return msgspec.convert(self.result(lookup, resolution) | {"name": author}, Resolved)

    def tell(self, outcome: object) -> str:
        fields = as_json(outcome)
        return self.words(f"charts.{fields['outcome']}", fields)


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
