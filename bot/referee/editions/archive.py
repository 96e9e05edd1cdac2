"""A game's data files as they are today, and as each earlier edition had them.

`data/GAME/archive/N/` is a copy of the folder as it was first released. A ledger names its data by
a digest, and the copy that gives that digest is the one that its game is played with for life.
"""

import tomllib
from functools import cache
from importlib.resources.abc import Traversable

import msgspec
from msgspec import Struct

from bot.dice.ledger import digest
from bot.referee.editions.changes import SCENARIO, Tables, changed
from bot.referee.editions.looks import without_looks

COVER = "game"
"""The file that offers a game to players. It holds no rule, and is no part of a digest."""


class Source(Struct, frozen=True):
    """The files from which one scenario is played, as JSON."""

    files: str
    is_archived: bool
    """If not, the host has edited them, and a game that begins with them keeps its own copy."""

    @property
    def tables(self) -> Tables:
        """A table for each file but the cover."""
        return {name: table for name, table in self.with_cover.items() if name != COVER}

    @property
    def with_cover(self) -> Tables:
        return msgspec.json.decode(self.files, type=Tables)

    def digests(self, changes: str) -> list[str]:
        """The names that a ledger may give it, with a scenario file. New games take the first."""
        whole = changed(self.tables, changes)
        # A host's copy is named without its looks, so that he can go on changing those.
        return (
            [digest(whole)] if self.is_archived else [digest(without_looks(whole)), digest(whole)]
        )


class Archive:
    def __init__(self, folder: Traversable) -> None:
        self._folder = folder
        self.today = cache(lambda scenario: _source(folder, scenario, is_archived=False))
        self.copies = cache(self._copies)
        self.newest = cache(self._newest)

    @property
    def cover(self) -> Tables:
        return _read(self._folder / f"{COVER}.toml")

    def named(self, scenario: str, changes: str, data: str) -> Source | None:
        """The files that a ledger's digest stands for, if they are here."""
        today = [self.today(scenario)] if _has(self._folder, scenario) else []
        for source in (*self.copies(scenario), *today):
            try:
                if data in source.digests(changes):
                    return source
            except LookupError:  # The scenario file names something that this copy lacks.
                continue
        return None

    def _newest(self, scenario: str) -> Source:
        """Today's files or, if they play just as an archived copy does, that copy."""
        today = self.today(scenario)
        rules = without_looks(today.tables)
        return next((x for x in self.copies(scenario) if without_looks(x.tables) == rules), today)

    def _copies(self, scenario: str) -> list[Source]:
        archive = self._folder / "archive"
        folders = sorted(archive.iterdir(), key=lambda x: x.name) if archive.is_dir() else []
        return [_source(x, scenario, is_archived=True) for x in folders if _has(x, scenario)]


def _has(folder: Traversable, scenario: str) -> bool:
    scenarios = folder / "scenarios"
    return scenarios.is_dir() and any(x.name == f"{scenario}.toml" for x in scenarios.iterdir())


def _source(folder: Traversable, scenario: str, *, is_archived: bool) -> Source:
    files = [file for file in folder.iterdir() if file.name.endswith(".toml")]
    tables = {file.name.removesuffix(".toml"): _read(file) for file in files}
    tables[SCENARIO] = _read(folder / "scenarios" / f"{scenario}.toml")
    return Source(msgspec.json.encode(tables).decode(), is_archived)


def _read(file: Traversable) -> Tables:
    return tomllib.loads(file.read_text("utf-8-sig"))
