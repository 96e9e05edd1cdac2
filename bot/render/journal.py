"""The ledger of a game with no rules, told turn by turn."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain

import msgspec
from jinja2 import TemplateError
from markupsafe import Markup
from msgspec.structs import replace

from bot.dice.ledger import Entry, with_commands
from bot.dice.tables.printed import OwnChart, Table
from bot.render import workings
from bot.render.passages import Passage, Seating, names_in, passages, players
from bot.render.tables import narrow
from bot.render.wording import WITHOUT_RULES as WORDS

MOST_ROWS = 60
"""Lines of a table. A larger one is only named."""

_VERB = re.compile(r"^\W*+(?:game\s+[0-9a-f]{4,}\W+)?[^\W\d_]+[:,*_]*\s*", re.IGNORECASE)


@dataclass(frozen=True)
class Turn:
    number: int
    title: str
    """Empty for what came before the first turn that the entries name."""
    passages: list[Passage] = field(default_factory=list)


class Journal:
    def __init__(
        self,
        entries: Sequence[Entry],
        seated: Mapping[str, str] | None = None,
        tables: Iterable[Entry] = (),
    ) -> None:
        """Where the entries begin later than the ledger does, `seated` gives each seat's player,
        and `tables` the earlier entries that hold tables.
        """
        # As JSON, a table takes a tenth of the memory.
        self._tables = [
            (x.result["table"], x.n, msgspec.json.encode(x.result["content"]))
            for x in chain(tables, entries)
            if "content" in x.result
        ]
        opening = entries[0].result if entries[0].kind == "open" else {}
        self.title, self.organiser = str(opening.get("title", "")), str(opening.get("name", ""))
        held = players(entries)
        self.players = {seat: held.get(seat, []) for seat in opening.get("seats", ())}
        winner = next((e.result["winner"] for e in entries if "winner" in e.result), "")
        self.is_drawn = winner == "draw"
        self.winners: list[str] = winner.split(", ") if winner and not self.is_drawn else []
        self._names = names_in(entries)
        self._is_opened = {n for e in entries if e.kind == "reveal" for n in _opened(e)}
        self.turns = [Turn(0, "")]
        for passage in _with_seats(entries, Seating(seated)):
            if passage.entry.kind == "turn":
                self.turns.append(
                    Turn(passage.entry.result["number"], passage.entry.result["turn"])
                )
            self.turns[-1].passages.append(passage)

    @classmethod
    def of(cls, entries: Sequence[Entry]) -> "Journal | None":
        """None for the ledger of any other kind of game, or of a channel's dice."""
        return cls(entries) if entries[0].result.get("game") == "other" else None

    def told(self, passage: Passage) -> Markup:
        """Who did what, and what came of it."""
        # A ledger outlives releases, and may hold entries that today's templates cannot word.
        with suppress(TemplateError, LookupError, TypeError, ValueError):
            return self._told(passage)
        return WORDS("journal.command", passage, "")

    def _told(self, passage: Passage) -> Markup:
        entry, who = passage.entry, passage.side or passage.name
        words = _VERB.sub("", passage.text)
        match entry.kind:
            case "roll" if rolls := workings.rolls_of(entry, words):
                return WORDS("dice.rolled", who, rolls)
            case "resolve" if (chart := self._chart(entry)) and (
                attacks := workings.attacks_of(entry, words, chart)
            ):
                return WORDS("journal.resolved", who, entry.result["table"], attacks)
            case "table" if "content" in entry.result and (chart := self._chart(entry)):
                lines = narrow(chart.grid())
                return WORDS("journal.table", passage, lines if len(lines) <= MOST_ROWS else [])
            case "seal":
                unplayed = [] if entry.n in self._is_opened else _lines(passage.text)
                return WORDS("journal.sealed", passage, unplayed)
            case "reveal":
                sealed = [_lines(seal["text"]) for seal in entry.result["opens"]]
                orders = list(zip(entry.result["sides"], sealed, strict=True))
                return WORDS("seals.opened", orders, entry.result["missing"])
            case "substitute":
                user = entry.result["user"]
                return WORDS("journal.substituted", passage, self._names.get(user, user))
            case kind if f"of_{kind}" in WORDS.macros("journal"):
                return WORDS(f"journal.of_{kind}", passage, entry.result)
        has_outcome = entry.kind in WORDS.macros("outcomes")
        outcome = WORDS(f"outcomes.{entry.kind}", entry.result) if has_outcome else ""
        return WORDS("journal.command", passage, outcome)

    def _chart(self, entry: Entry) -> OwnChart | None:
        """The table that an entry names, as it then stood."""
        name = entry.result["table"]
        held = [content for table, n, content in self._tables if table == name and n <= entry.n]
        return OwnChart(msgspec.json.decode(held[-1], type=Table)) if held else None


def _with_seats(entries: Sequence[Entry], seating: Seating) -> list[Passage]:
    return [
        replace(passage, side=seating.follow(entry, asked.by))
        for passage, (entry, asked) in zip(passages(entries), with_commands(entries), strict=True)
    ]


def _lines(command: str) -> list[str]:
    """What follows its verb."""
    return [line for line in _VERB.sub("", command).splitlines() if line.strip()]


def _opened(entry: Entry) -> list[int]:
    return [seal["n"] for seal in entry.result["opens"]]
