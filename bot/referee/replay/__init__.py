"""Verifies an export: its chain and dice, and then that its results follow from its commands."""

from collections.abc import Iterable

from markupsafe import Markup
from msgspec import Struct

from bot.dice.ledger import Entry, with_commands
from bot.dice.ledger.audit import Unsound, audit
from bot.dice.rolls import Dice
from bot.engine.refusals import Refusal
from bot.referee.library import Library
from bot.referee.replay import cards
from bot.referee.replay.rerun import Rerun
from bot.render.wording import REFEREE

_NOTHING_TO_REPLAY = ("open", "close", "restart", "ask")


class Findings(Struct, frozen=True):
    entries: list[Entry]
    unreplayed: list[int]
    """Entries whose dice are sound, but which were made under other rules or are unknown here."""
    hidden: list[int]
    """Moves of cards that only the vault's key could check."""
    unseen: dict[int, list[str]]
    """The cards that each entry moved in secret, once the vault is open."""


def verify(export: str, library: Library, receipts: Iterable[tuple[int, str]] = ()) -> Findings:
    """Raises `Unsound` at the first bad entry."""
    entries = audit(export, receipts)
    game, table = Rerun(library, entries), cards.Recount(library, entries)
    unreplayed = []
    for entry, asked in with_commands(entries):
        dice = Dice(entry.stream(bytes.fromhex(entry.key or ""), entry.beacon))
        try:
            if entry.kind in cards.KINDS:
                followed = table.follow(entry, asked, dice)
            else:
                followed = game.follow(entry, dice) or entry.kind in _NOTHING_TO_REPLAY
        except (Refusal, ValueError, LookupError, TypeError, AttributeError) as error:
            raise Unsound(entry.n, "not_allowed") from error
        if not followed:
            unreplayed.append(entry.n)
    return Findings(entries, unreplayed, table.hidden, table.unseen)


def describe(verdict: Findings | Unsound) -> Markup:
    """In plain sentences, for chat or a terminal."""
    if isinstance(verdict, Unsound):
        cause = REFEREE(f"unsound.{verdict.reason}", **verdict.facts)
        return REFEREE("audit.first_fault", verdict.n, cause)
    faces = sum(len(roll.faces) for entry in verdict.entries for roll in entry.rolls)
    unreplayed, hidden = _runs(verdict.unreplayed), _runs(verdict.hidden)
    return REFEREE("audit.findings", verdict.entries, faces, unreplayed, hidden)


def _runs(numbers: list[int]) -> list[tuple[int, int]]:
    """Consecutive numbers as their first and last."""
    present = set(numbers)
    firsts = [n for n in numbers if n - 1 not in present]
    return list(zip(firsts, [n for n in numbers if n + 1 not in present], strict=True))
