"""Verifies an export: its chain and dice, and then that its results follow from its commands."""

from collections.abc import Iterable

import msgspec
from markupsafe import Markup
from msgspec import Struct

from bot.dice import notation
from bot.dice.audit import Unsound, audit
from bot.dice.ledger import Entry
from bot.dice.rolls import Dice
from bot.engine.refusals import Refusal
from bot.referee import language
from bot.referee.library import Library
from bot.referee.rerun import Rerun, expect
from bot.render.wording import REFEREE

_NOTHING_TO_REPLAY = ("open", "close", "restart", "ask")


class Findings(Struct, frozen=True):
    entries: list[Entry]
    unreplayed: list[int]
    """Entries whose dice are sound, but which were made under other rules or are unknown here."""


def verify(export: str, library: Library, receipts: Iterable[tuple[int, str]] = ()) -> Findings:
    """Raises `Unsound` at the first bad entry."""
    entries = audit(export, receipts)
    game = Rerun(library, entries)
    unreplayed = []
    for entry in entries:
        try:
            if not _follow(entry, game):
                unreplayed.append(entry.n)
        except (
            Refusal,
            notation.BadNotation,
            msgspec.DecodeError,
            LookupError,
            TypeError,
        ) as error:
            raise Unsound(entry.n, "not_allowed") from error
    return Findings(entries, unreplayed)


def describe(verdict: Findings | Unsound) -> Markup:
    """In plain sentences, for chat or a terminal."""
    if isinstance(verdict, Unsound):
        cause = REFEREE(f"unsound.{verdict.reason}", **verdict.facts)
        return REFEREE("audit.first_fault", verdict.n, cause)
    faces = sum(len(roll.faces) for entry in verdict.entries for roll in entry.rolls)
    return REFEREE("audit.findings", verdict.entries, faces, _runs(verdict.unreplayed))


def _follow(entry: Entry, game: Rerun) -> bool:
    """Whether the entry could be replayed."""
    dice = Dice(entry.stream(bytes.fromhex(entry.key or ""), entry.beacon))
    if entry.kind == "roll":
        expect(entry, dice, total=notation.roll(language.read(entry.text).rest, dice).total)
        return True
    return game.follow(entry, dice) or entry.kind in _NOTHING_TO_REPLAY


def _runs(numbers: list[int]) -> list[tuple[int, int]]:
    """Consecutive numbers as their first and last."""
    present = set(numbers)
    firsts = [n for n in numbers if n - 1 not in present]
    return list(zip(firsts, [n for n in numbers if n + 1 not in present], strict=True))
