"""Reads the course of a game out of its ledger."""

from collections.abc import Iterable, Sequence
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


def standing(entries: Iterable[Entry]) -> set[int]:
    """The numbers of the entries that no later one has set aside."""
    kept: list[int] = []
    for entry in entries:
        if (back_to := entry.result.get("back_to")) is not None:
            while kept and kept[-1] > back_to:
                kept.pop()
        kept.append(entry.n)
    return set(kept)


def events_of(entries: Sequence[Entry]) -> list[Happened]:
    kept = standing(entries)
    return [event for x in entries if x.n in kept for event in x.result.get("events", ())]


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
