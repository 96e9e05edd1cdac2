"""Reads the course of a game out of its ledger."""

from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import Struct

from bot.dice.ledger import Entry
from bot.engine.view import View

Happened = dict[str, Any]
"""An event, as a ledger holds it."""


class Chapter(Struct, frozen=True):
    """The events of a turn, and the position that they left. The turn in progress has no view."""

    events: list[Happened]
    view: View | None


def standing(entries: Iterable[Entry]) -> list[Entry]:
    """The entries that no later one has set aside."""
    kept: list[Entry] = []
    for entry in entries:
        if (back_to := entry.result.get("back_to")) is not None:
            while kept and kept[-1].n > back_to:
                kept.pop()
        kept.append(entry)
    return kept


def events_of(entries: Iterable[Entry]) -> list[Happened]:
    return [event for entry in standing(entries) for event in entry.result.get("events", ())]


def chapters(events: Iterable[Happened]) -> list[Chapter]:
    """Events divided at each report. The last chapter is the turn in progress, and may be empty."""
    told: list[Chapter] = []
    turn: list[Happened] = []
    for event in events:
        if event["event"] == "Report":
            told.append(Chapter(turn, msgspec.convert(event["view"], View)))
            turn = []
        else:
            turn.append(event)
    return [*told, Chapter(turn, None)]
