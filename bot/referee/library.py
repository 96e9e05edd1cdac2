"""Loads each game's data, wording and rulebook, once."""

import tomllib
from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

import msgspec
from msgspec import Raw, Struct

from bot.dice.ledger import digest
from bot.dice.rolls import Dice
from bot.engine.game import Game, Prompt
from bot.engine.names import Names
from bot.engine.play import Play
from bot.render.rulebook import Rulebook
from bot.render.wording import Wording

COVER = "game.toml"


class Billing(Struct, frozen=True, forbid_unknown_fields=True):
    """How a game, a scenario, a side or an option is offered to players."""

    title: str
    blurb: str = ""
    aliases: tuple[str, ...] = ()


class Cover(Billing, frozen=True, kw_only=True):
    default_scenario: str
    scenarios: dict[str, Billing]
    sides: dict[str, Billing]
    options: dict[str, Billing] = {}
    stances: dict[str, Billing] = {}
    """What a standing order can say. Each title finishes the sentence "You will…"."""


def names_of(billings: dict[str, Billing]) -> Names:
    return Names.with_aliases({name: (b.title, *b.aliases) for name, b in billings.items()})


class Edition:
    """A game with the data of one scenario."""

    def __init__(self, game: Game[Any, Any], cover: Cover, scenario: str, tables: object) -> None:
        self.game, self.cover, self.scenario = game, cover, scenario
        self.title = cover.scenarios[scenario].title
        self.data = msgspec.convert(tables, game.data_type, str_keys=True)
        self.digest = digest(tables)
        self.words = Wording(game.name, "referee", data=self.data, cover=cover)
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
        self._editions: dict[str, Edition] = {}

    @cached_property
    def rulebook(self) -> Rulebook:
        return Rulebook((files("bot") / "rulebooks" / f"{self.game.name}.md").read_text("utf-8"))

    def edition(self, scenario: str) -> Edition:
        if scenario not in self._editions:
            tables = {
                file.name.removesuffix(".toml"): _read(file)
                for file in self._folder.iterdir()
                if file.name.endswith(".toml") and file.name != COVER
            }
            tables["scenario"] = _read(self._folder / "scenarios" / f"{scenario}.toml")
            self._editions[scenario] = Edition(self.game, self.cover, scenario, tables)
        return self._editions[scenario]


class Library:
    def __init__(self, games: Iterable[Game[Any, Any]]) -> None:
        self.boxes = {game.name: Box(game) for game in games}
        self.names = names_of({name: box.cover for name, box in self.boxes.items()})

    def edition(self, game: str, scenario: str) -> Edition:
        return self.boxes[game].edition(scenario)


def _read(file: Traversable) -> dict[str, Any]:
    return tomllib.loads(file.read_text("utf-8-sig"))
