"""The tables that `resolve` can read: those that games ship, and players' own."""

from functools import cache
from typing import Any

import msgspec
from msgspec import Struct

from bot.dice.ledger import as_json
from bot.dice.tables.lookup import Chart, Lookup, Resolution
from bot.dice.tables.printed import OwnChart, Table
from bot.referee.library import Library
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

    def tell(self, outcome: object) -> str:
        fields = as_json(outcome)
        return self.words(f"charts.{fields['outcome']}", fields)


@cache
def built_in(library: Library) -> dict[str, Posted]:
    posted = {}
    for game, box in library.boxes.items():
        edition = box.edition(box.cover.default_scenario)
        for part, chart in box.game.charts(edition.data).items():
            name = f"{game}/{part}"
            posted[name] = Posted(name, chart, edition.words, {"data": edition.digest})
    return posted


def own(name: str, content: object, /, **provenance: object) -> Posted:
    return Posted(name, OwnChart(msgspec.convert(content, Table)), REFEREE, provenance)
