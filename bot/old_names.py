"""Lets programs import modules and classes by the names that earlier releases gave them."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

MODULES = {
    "bot.chat.discord.courier": "bot.chat.discord.delivery",
    "bot.chat.discord.logs": "bot.chat.logs",
    "bot.chat.discord.parcels": "bot.chat.discord.parts",
    "bot.chat.discord.reception": "bot.chat.discord.incoming",
    "bot.chat.discord.service": "bot.chat.service",
    "bot.dice.audit": "bot.dice.ledger.audit",
    "bot.dice.beacon": "bot.dice.ledger.beacon",
    "bot.dice.charts": "bot.dice.tables.lookup",
    "bot.dice.die": "bot.dice.notation.die",
    "bot.dice.expression": "bot.dice.notation.expression",
    "bot.dice.headings": "bot.dice.tables.headings",
    "bot.dice.layout": "bot.dice.tables.layout",
    "bot.dice.limits": "bot.dice.notation.limits",
    "bot.dice.printed": "bot.dice.tables.printed",
    "bot.dice.proof": "bot.dice.ledger.proof",
    "bot.dice.reading": "bot.dice.tables.understand",
    "bot.dice.syntax": "bot.dice.notation.syntax",
    "bot.dice.throws": "bot.dice.tables.throws",
    "bot.referee.book": "bot.referee.pipeline.writer",
    "bot.referee.changes": "bot.referee.editions.changes",
    "bot.referee.charts": "bot.referee.tabletop.tables",
    "bot.referee.clocks": "bot.referee.state.clocks",
    "bot.referee.commands.play": "bot.referee.commands.orders",
    "bot.referee.computer": "bot.referee.play.computer",
    "bot.referee.dealer": "bot.referee.tabletop.decks",
    "bot.referee.desk": "bot.referee.state.snapshot",
    "bot.referee.dispatches": "bot.referee.play.announce",
    "bot.referee.docket": "bot.referee.pipeline.locate",
    "bot.referee.doctor": "bot.referee.admin.doctor",
    "bot.referee.drand": "bot.referee.background.drand",
    "bot.referee.exports": "bot.referee.history.exports",
    "bot.referee.filters": "bot.referee.history.filters",
    "bot.referee.hearing": "bot.referee.pipeline.context",
    "bot.referee.language": "bot.referee.pipeline.parse",
    "bot.referee.match": "bot.referee.state.match",
    "bot.referee.moves": "bot.referee.play.moves",
    "bot.referee.phrases": "bot.referee.pipeline.subcommands",
    "bot.referee.proceedings": "bot.referee.pipeline.transaction",
    "bot.referee.proxies": "bot.referee.play.left_orders",
    "bot.referee.recount": "bot.referee.replay.cards",
    "bot.referee.rerun": "bot.referee.replay.rerun",
    "bot.referee.restoration": "bot.referee.admin.restore",
    "bot.referee.rulings": "bot.referee.pipeline.refusals",
    "bot.referee.scenarios": "bot.referee.editions.scenario_file",
    "bot.referee.sheets": "bot.referee.tabletop.spreadsheets",
    "bot.referee.timers": "bot.referee.background.timers",
    "bot.referee.verb": "bot.referee.pipeline.verb",
    "bot.referee.verbs": "bot.referee.pipeline.verbs",
    "bot.referee.warrants": "bot.referee.replay.secrets",
    "bot.render.maps.arrows": "bot.render.maps.lines",
    "bot.render.maps.cartouche": "bot.render.maps.headings",
    "bot.render.maps.press": "bot.render.maps.rasterize",
    "bot.render.maps.ranks": "bot.render.maps.battlefield",
    "bot.render.maps.room": "bot.render.maps.space",
    "bot.render.maps.sheet": "bot.render.maps.background",
}
"""Each old name, and today's."""

MEMBERS = {
    "bot.chat.discord.courier": {"Courier": "Delivery"},
    "bot.chat.discord.parcels": {"Parcel": "Part"},
    "bot.chat.discord.reception": {"Reception": "Incoming"},
    "bot.referee.book": {"Book": "Writer"},
    "bot.referee.commands.play": {
        name: f"bot.referee.commands.advice.{name}"
        for name in ("preview", "options", "hint", "continuations")
    },
    "bot.referee.desk": {"Desk": "Snapshot"},
    "bot.referee.docket": {"Docket": "Locator"},
    "bot.referee.hearing": {"Hearing": "Context"},
    "bot.referee.proceedings": {"Proceedings": "Transactions"},
    "bot.referee.recount": {"Recount": "HiddenCards"},
    "bot.referee.warrants": {"Warrants": "HiddenOrders"},
    "bot.render.maps.arrows": {"Course": "DrawnArrow", "Thread": "Connector"},
    "bot.render.maps.room": {"Room": "FreeSpace"},
}
"""What was renamed in each of those. A name with dots has gone to another module."""


class OldNames(MetaPathFinder, Loader):
    """An old name gives the very module that today's does, so no class exists twice."""

    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        return ModuleSpec(fullname, self) if fullname in MODULES else None

    def exec_module(self, module: ModuleType) -> None:
        moved = sys.modules[module.__name__] = import_module(MODULES[module.__name__])
        for old, new in MEMBERS.get(module.__name__, {}).items():
            home, _, name = new.rpartition(".")
            setattr(moved, old, getattr(import_module(home) if home else moved, name))
