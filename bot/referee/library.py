"""Loads each game's data, wording and rulebook once, for every edition that is played."""

from collections.abc import Iterable, Mapping
from copy import copy
from functools import cache, lru_cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from bot.dice.readings import READING
from bot.dice.rolls import Dice
from bot.engine.game import Game, Prompt
from bot.engine.names import Names
from bot.engine.play import Play
from bot.engine.refusals import Refusal
from bot.games import GAMES
from bot.referee.editions import archive, looks
from bot.referee.editions.archive import Archive, Source
from bot.referee.editions.changes import Tables, changed, differences, read_toml
from bot.referee.editions.looks import Spelling
from bot.referee.state.match import Match
from bot.render.rulebook import Rulebook
from bot.render.wording import Wording

DATA = files("bot") / "data"
COVER = f"{archive.COVER}.toml"
CHANGED_KEPT = 32
"""Editions of players' scenario files, for each game. One takes up to 2 MB."""


class Billing(Struct, frozen=True, forbid_unknown_fields=True):
    """How a game, a scenario, a side or an option is offered to players."""

    title: str
    blurb: str = ""
    aliases: tuple[str, ...] = ()
    scenarios_only: tuple[str, ...] = ()
    """For an option that not every scenario has."""

    def is_in(self, scenario: str) -> bool:
        return not self.scenarios_only or scenario in self.scenarios_only


class Cover(Billing, frozen=True, kw_only=True):
    default_scenario: str
    learning_scenario: str = ""
    """The one that a newcomer is offered."""
    scenarios: dict[str, Billing]
    sides: dict[str, Billing]
    options: dict[str, Billing] = {}
    stances: dict[str, Billing] = {}
    """What a standing order can say. Each title finishes the sentence "You will…"."""
    doctrines: dict[str, str] = {}
    """What `cautious` and `bold` do in this game, finishing the same sentence."""


def names_of(billings: dict[str, Billing]) -> Names:
    return Names.with_aliases({name: (b.title, *b.aliases) for name, b in billings.items()})


class Edition:
    """A game's rules, one scenario's data, and any changes that a player's file makes to it."""

    def __init__(
        self,
        box: "Box",
        scenario: str,
        changes: str = "",
        source: Source | None = None,
        spellings: tuple[Spelling, ...] | None = None,
    ) -> None:
        """With the newest data and today's spellings, unless others are given."""
        self.game = game = box.game
        self.scenario, self.changes = scenario, changes
        self.source = source = source or box.archive.newest(scenario)
        original = source.with_cover
        today = box.archive.today(scenario).with_cover if scenario in box.cover.scenarios else {}
        self.spellings = looks.new_spellings(original, today) if spellings is None else spellings
        shown = looks.drawn_as(original, today) | {
            archive.COVER: (today or original)[archive.COVER]
        }
        shipped = looks.respelt(shown, original, self.spellings)
        cover = msgspec.convert(shipped.pop(archive.COVER), Cover)

        self.original = cover.scenarios[scenario]
        self.title = read_toml(changes).get("title") or self.original.title
        retitled = {scenario: replace(self.original, title=self.title)}
        self.cover = replace(cover, scenarios=cover.scenarios | retitled)
        self.tables = changed(shipped, changes)
        self.differences = list(differences(shipped, self.tables))
        self.data = msgspec.convert(self.tables, game.data_type, str_keys=True)
        self.digest = source.digests(changes)[0]
        self.words = Wording(game.name, "referee", data=self.data, cover=self.cover)
        self.board = cache(lambda name: game.board(self.data, name))
        self._siblings = {(game.rules_version, READING): self}
        self._use(game.rules_version, READING)

    @property
    def own_data(self) -> str:
        """What a game must keep for itself, since no archive holds it."""
        return "" if self.source.is_archived else self.source.files

    def under(self, rules: int, reading: int = READING) -> "Edition":
        """The same data and boards, with another version of the rules or of the reading."""
        if (rules, reading) not in self._siblings:
            sibling = self._siblings[rules, reading] = copy(self)
            sibling._use(rules, reading)
        return self._siblings[rules, reading]

    def set_up(self, options: Iterable[str]) -> bytes:
        return msgspec.json.encode(self.game.set_up(self.data, frozenset(options)))

    def load(self, state: Raw | bytes, dice: Dice | None = None) -> Play[Any, Any]:
        war: Play[Any, Any] = self.game.load(
            self.data, bytes(state), dice or Dice.blind(), self.rules, self.reading
        )
        return war

    def prompts(self, state: Raw) -> list[Prompt]:
        return self._prompts(bytes(state))

    def _use(self, rules: int, reading: int) -> None:
        self.rules, self.reading = rules, reading
        # Autocomplete asks for the same position's options at every keystroke.
        kept = 4 if self.changes else 64  # A scenario file seldom has more than one game.
        self._prompts = lru_cache(kept)(lambda state: self.game.prompts(self.load(state)))


class Box:
    """A game, and the files that come with it."""

    def __init__(self, game: Game[Any, Any], data: Traversable = DATA) -> None:
        self.game = game
        self.archive = Archive(data / game.name)
        self.cover = msgspec.convert(self.archive.cover, Cover)
        self._shipped = cache(self._make)
        self._changed = lru_cache(maxsize=CHANGED_KEPT)(self._make)
        self._source_named = lru_cache(maxsize=2 * CHANGED_KEPT)(self.archive.named)

    @property
    def rulebook(self) -> Rulebook:
        """For the newest rules."""
        return self.rulebook_for(self.game.rules_version)

    def rulebook_for(self, rules: int) -> Rulebook:
        folder = "" if rules >= self.game.rules_version else f"archive/{rules}/"
        return _rulebook(f"{folder}{self.game.name}.md")

    def tables(self, scenario: str) -> Tables:
        """As today's files have them."""
        return self.archive.today(scenario).tables

    def edition(self, scenario: str, changes: str = "") -> Edition:
        """The newest, which a new game gets."""
        source = self.archive.newest(scenario)
        return self.edition_from(scenario, changes, source).under(self.game.rules_version)

    def edition_named(
        self, scenario: str, changes: str, rules: int, data: str, own_data: str = ""
    ) -> Edition | None:
        """The one with this version of the rules and this digest of data, if both are here."""
        source = (
            Source(own_data, False) if own_data else self._source_named(scenario, changes, data)
        )
        if not source or not 1 <= rules <= self.game.rules_version:
            return None
        return self.edition_from(scenario, changes, source).under(rules)

    def as_read(self, edition: Edition, reading: int, spellings: tuple[Spelling, ...]) -> Edition:
        """The edition with orders read as a ledger says that they were."""
        spelt = edition
        if spellings != edition.spellings:
            spelt = self._changed(edition.scenario, edition.changes, edition.source, spellings)
        return spelt.under(edition.rules, reading)

    def edition_from(self, scenario: str, changes: str, source: Source) -> Edition:
        return (self._changed if changes else self._shipped)(scenario, changes, source, None)

    def _make(
        self, scenario: str, changes: str, source: Source, spellings: tuple[Spelling, ...] | None
    ) -> Edition:
        return Edition(self, scenario, changes, source, spellings)


@cache
def _rulebook(path: str) -> Rulebook:
    return Rulebook((files("bot") / "rulebooks" / path).read_text("utf-8"))


class Library:
    def __init__(self, games: Iterable[Game[Any, Any]], data: Traversable = DATA) -> None:
        self.boxes = {game.name: Box(game, data) for game in games}
        self.names = names_of({name: box.cover for name, box in self.boxes.items()})

    def edition(self, game: str, scenario: str, changes: str = "") -> Edition:
        """The newest. A game that has begun needs `edition_for`."""
        return self.boxes[game].edition(scenario, changes)

    def edition_for(self, match: Match) -> Edition:
        """The game's own. If its data is lost, it goes on with today's, under its own rules."""
        if match.other:
            raise Refusal("no_rules")
        box, scenario, changes = self.boxes[match.game], match.scenario, match.changes
        if match.rules > box.game.rules_version:
            raise Refusal("newer_rules")
        own = box.edition_named(scenario, changes, match.rules, match.data, match.own_data)
        return own or box.edition(scenario, changes).under(match.rules)

    def rulebook_for(self, match: Match) -> Rulebook:
        return self.boxes[match.game].rulebook_for(match.rules)

    def edition_of(self, opening: Mapping[str, Any]) -> Edition | None:
        """The one that a ledger's first result names or, failing that, the nearest that is here."""
        try:
            box, scenario = self.boxes[opening["game"]], opening["scenario"]
            changes = opening.get("changes", "")
            named = box.edition_named(scenario, changes, opening["rules"], opening["data"])
            return named or box.edition(scenario, changes)
        except (LookupError, TypeError, ValueError, OSError, RecursionError):
            return None


@cache
def shipped_library() -> Library:
    return Library(GAMES)
