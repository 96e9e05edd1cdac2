"""Loads each game's data, wording and rulebook, once."""

import tomllib
from collections.abc import Iterable, Mapping
from functools import cache, cached_property, lru_cache, partial
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from bot.dice.ledger import digest
from bot.dice.rolls import Dice
from bot.engine.game import Game, Prompt
from bot.engine.names import Names
from bot.engine.play import Play
from bot.referee.editions.changes import SCENARIO, Tables, changed, differences
from bot.render.rulebook import Rulebook
from bot.render.wording import Wording

COVER = "game.toml"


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
    """A game with the data of one scenario, and any changes that a player's file makes to it."""

    def __init__(self, box: "Box", scenario: str, changes: str = "") -> None:
        self.game = game = box.game
        self.scenario, self.changes = scenario, changes
        self.original = box.cover.scenarios[scenario]
        self.title = tomllib.loads(changes).get("title") or self.original.title
        retitled = {scenario: replace(self.original, title=self.title)}
        self.cover = replace(box.cover, scenarios=box.cover.scenarios | retitled)
        shipped = box.tables(scenario)
        self.tables = changed(shipped, changes)
        self.differences = list(differences(shipped, self.tables))
        self.data = msgspec.convert(self.tables, game.data_type, str_keys=True)
        self.digest = digest(self.tables)
        self.words = Wording(game.name, "referee", data=self.data, cover=self.cover)
        self.board = cache(lambda name: game.board(self.data, name))
        # Autocomplete asks for the same position's options at every keystroke.
        self._prompts = lru_cache(maxsize=64)(lambda state: game.prompts(self.load(state)))

    def set_up(self, options: Iterable[str]) -> bytes:
        return msgspec.json.encode(self.game.set_up(self.data, frozenset(options)))

    def load(self, state: Raw | bytes, dice: Dice | None = None) -> Play[Any, Any]:
        war: Play[Any, Any] = self.game.load(self.data, bytes(state), dice or Dice.blind())
        return war

    def prompts(self, state: Raw) -> list[Prompt]:
        return self._prompts(bytes(state))


class Box:
    """A game, and the files that come with it."""

    def __init__(self, game: Game[Any, Any]) -> None:
        self.game = game
        self._folder = files("bot") / "data" / game.name
        self.cover = msgspec.convert(_read(self._folder / COVER), Cover)
        self.tables = cache(self._read_tables)
        self._shipped = cache(partial(Edition, self))
        self._changed = lru_cache(maxsize=64)(partial(Edition, self))

    @cached_property
    def rulebook(self) -> Rulebook:
        return Rulebook((files("bot") / "rulebooks" / f"{self.game.name}.md").read_text("utf-8"))

    def edition(self, scenario: str, changes: str = "") -> Edition:
        return self._changed(scenario, changes) if changes else self._shipped(scenario)

    def _read_tables(self, scenario: str) -> Tables:
        tables = {
            file.name.removesuffix(".toml"): _read(file)
            for file in self._folder.iterdir()
            if file.name.endswith(".toml") and file.name != COVER
        }
        return tables | {SCENARIO: _read(self._folder / "scenarios" / f"{scenario}.toml")}


class Library:
    def __init__(self, games: Iterable[Game[Any, Any]]) -> None:
        self.boxes = {game.name: Box(game) for game in games}
        self.names = names_of({name: box.cover for name, box in self.boxes.items()})

    def edition(self, game: str, scenario: str, changes: str = "") -> Edition:
        return self.boxes[game].edition(scenario, changes)

    def edition_of(self, opening: Mapping[str, Any]) -> Edition | None:
        """The one that a ledger's first result names, if it can be had from this library."""
        try:
            return self.edition(opening["game"], opening["scenario"], opening.get("changes", ""))
        except (LookupError, TypeError, ValueError, RecursionError, msgspec.ValidationError):
            return None


def _read(file: Traversable) -> Tables:
    return tomllib.loads(file.read_text("utf-8-sig"))
