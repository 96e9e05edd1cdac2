"""Admits a player's scenario file, or refuses it with the line and the cause."""

import re
import tomllib
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cache
from heapq import nlargest
from random import Random
from time import thread_time

import msgspec
from markupsafe import Markup

from bot.dice.budget import Overrun, budget
from bot.dice.rolls import Dice
from bot.engine.board import Board
from bot.engine.instructions import Given
from bot.engine.names import find, nearest
from bot.engine.refusals import Refusal
from bot.referee.editions.changes import (
    LARGEST_NUMBER,
    LONGEST_KEY,
    SCENARIO,
    Heading,
    KeyTooLong,
    TooLarge,
    leaves,
    read_toml,
)
from bot.referee.library import Box, Edition, Library, names_of

LARGEST_SCENARIO = 200_000
LONGEST_TITLE = 80
LONGEST_TEXT = 500
"""Characters in any one name or description."""
LONGEST_SIDE, LARGEST_BOARD = 4_000, 4_000_000
"""Pixels to a side, and in all. A map's memory grows with them: the largest shipped has 3.3M."""
MOST_VALUES = 5_000
"""Keys and values in a game's data, with the file's changes. No shipped scenario has half."""
LARGEST_POSITION = 20_000
"""Bytes as stored, which an order's cost grows with. No shipped scenario begins with 8,000."""
SLOWEST_ORDER = 0.04
"""Seconds of processor time. The next prompt is made on the event loop, where every game waits."""
TRIAL_ORDERS = 80

_SYNTAX = re.compile(r"(?P<cause>.*) \(at (?:line (?P<line>\d+),.*|end of document)\)", re.DOTALL)
_QUOTED = re.compile(r"""[`'"]([^`'"]+)[`'"]""")
# What may be needed to finish the first lines of a file, if they stop inside a list.
_ENDINGS = ("", "]", "]]", "]}", "]}]")
_CLIMBS_OUT = re.compile(r"\.\.[/\\]")


class _BadName(ValueError):
    """Too long for a message, or like a path, which a picture's file could be named by."""


class _TooMuch(ValueError):
    """So many pieces, places or moves that an order would keep other games waiting."""


class _Stalemate(ValueError):
    """The numbers allow a battle that neither side can lose."""


class _NumberMissing(ValueError):
    """Taken from a list of numbers that the rules look up, perhaps late in a game."""


class ScenarioFile:
    def __init__(self, content: bytes) -> None:
        if len(content) > LARGEST_SCENARIO:
            raise Refusal("scenario_too_large", most=LARGEST_SCENARIO)
        try:
            self.text = content.decode("utf-8-sig").replace("\r\n", "\n")
        except UnicodeDecodeError as error:
            line = content.count(b"\n", 0, error.start) + 1
            raise Refusal("scenario_not_utf8", line=line) from error
        self._lines = self.text.rstrip("\n").split("\n")
        try:
            self.heading = msgspec.convert(read_toml(self.text), Heading)
        except KeyTooLong as error:
            raise Refusal("scenario_key", line=error.line, most=LONGEST_KEY) from error
        except msgspec.ValidationError as error:
            raise Refusal("scenario_heading", cause=str(error)) from error
        except (ValueError, RecursionError) as error:
            raise self._not_toml(error) from error
        if len(self.heading.title) > LONGEST_TITLE:
            raise Refusal("scenario_title", most=LONGEST_TITLE)

    def edition(self, library: Library, game: str = "", scenario: str = "") -> Edition:
        """The game and scenario may be named by the file, by the command, or by both alike."""
        named = self.heading.game and find(self.heading.game, "game", library.names)
        if not (game := _agreed(game, named)):
            raise Refusal("scenario_of_no_game", games=list(library.boxes))
        box = library.boxes[game]
        scenarios = names_of(box.cover.scenarios)
        named = self.heading.scenario and find(self.heading.scenario, "scenario", scenarios)
        scenario = _agreed(scenario, named) or box.cover.default_scenario
        if fault := _fault(box, scenario, self.text):
            raise self._blame(box, scenario, fault)
        edition = box.edition(scenario, self.text)
        if not edition.differences and not self.heading.title:
            raise Refusal("scenario_unchanged", title=edition.title)
        return edition

    def _blame(self, box: Box, scenario: str, fault: Exception) -> Refusal:
        """The line at fault is the first by which the file fails in this very way."""
        # A trial is slow, and most faults are found without one.
        tried = not _fault(box, scenario, self.text, tried=False)

        def fails_by(line: int) -> bool:
            beginning = _finished("\n".join(self._lines[:line]))
            if beginning is None:
                return False
            return repr(_fault(box, scenario, beginning, tried=tried)) == repr(fault)

        line = bisect_left(range(len(self._lines)), True, key=fails_by)
        # An alias serves in an order, but a file must give the name itself.
        spelt = leaves(box.edition(scenario).tables, but="aliases")
        known = {leaf for leaf in spelt if isinstance(leaf, str)}
        cause = str(fault).partition(" - at ")[0]
        word = quoted[1] if (quoted := _QUOTED.search(cause)) else cause
        return Refusal(
            "scenario_unplayable",
            line=line,
            written=self._lines[line - 1],
            kind=_kind(fault),
            cause=cause or type(fault).__name__,
            word=word,
            nearest=None if word in known else nearest(word, sorted(known, reverse=True)),
            most=LONGEST_TEXT if isinstance(fault, _BadName) else LARGEST_NUMBER,
        )

    def _not_toml(self, error: Exception) -> Refusal:
        found = _SYNTAX.fullmatch(str(error))
        line = min(int((found and found["line"]) or len(self._lines)), len(self._lines))
        cause = found["cause"] if found else str(error)
        return Refusal("scenario_not_toml", line=line, written=self._lines[line - 1], cause=cause)


def understood(edition: Edition, most: int | None = None) -> Markup:
    """What a file has changed, a line for each."""
    return edition.words("scenarios.changes", edition.original, edition.differences, most)


def is_too_large(board: Board) -> bool:
    return board.width * board.height > LARGEST_BOARD


def _agreed(by_command: str, by_file: str) -> str:
    if by_command and by_file and by_command != by_file:
        raise Refusal("scenario_of_another", asked=by_command, written=by_file)
    return by_command or by_file


def _fault(box: Box, scenario: str, text: str, *, tried: bool = True) -> Exception | None:
    try:
        edition = Edition(box, scenario, text)
        _inspect(edition, box.edition(scenario))
        if tried:
            _try_out(edition, box.edition(scenario))
    except Exception as fault:  # The rules trust their data, so bad data can raise anything.
        return fault
    return None


def _inspect(edition: Edition, shipped: Edition) -> None:
    """Look for what a short trial game would not meet."""
    for count, leaf in enumerate(leaves(edition.tables)):
        if count >= MOST_VALUES:
            raise _TooMuch
        if isinstance(leaf, str) and (len(leaf) > LONGEST_TEXT or _CLIMBS_OUT.search(leaf)):
            raise _BadName
    if edition.game.can_stall(edition.data):
        raise _Stalemate
    for name in _missing_numbers(shipped.data, edition.data):
        raise _NumberMissing(name)


def _missing_numbers(was: object, now: object) -> Iterator[object]:
    """Outside the scenario itself, which may well do without a leader and his rating."""
    if isinstance(was, msgspec.Struct) and type(now) is type(was):
        for field in was.__struct_fields__:
            if field != SCENARIO:
                yield from _missing_numbers(getattr(was, field), getattr(now, field))
    elif isinstance(was, dict) and isinstance(now, dict):
        yield from (key for key in was if isinstance(was[key], int) and was[key] and key not in now)


@budget(commands=2)
def _try_out(edition: Edition, shipped: Edition) -> None:
    """A few slow orders only fill caches. On a slow host, the shipped scenario is the measure."""
    times = []
    for seconds in _trial(edition):
        times.append(seconds)
        if _slowest(times) > SLOWEST_ORDER and _slowest(times) > 2 * _slowest_in(shipped):
            raise _TooMuch


def _slowest(times: Iterable[float]) -> float:
    """But for three."""
    return nlargest(4, [*times, 0, 0, 0, 0])[-1]


@cache
@budget(commands=2)
def _slowest_in(edition: Edition) -> float:
    return _slowest(_trial(edition))


def _trial(edition: Edition) -> Iterator[float]:
    """Play a game's beginning at random, with dice that count for nothing, and time each order."""
    game, rng = edition.game, Random(0)
    if len(opening := edition.set_up(())) > LARGEST_POSITION:
        raise _TooMuch
    war = edition.load(opening, Dice(lambda sides: rng.randint(1, sides)))
    view = game.view(war)
    board = edition.board(view.board)
    if max(board.width, board.height) > LONGEST_SIDE or is_too_large(board):
        raise TooLarge
    for counter in view.counters:
        if counter.place not in board.spots:
            raise KeyError(counter.place)
    game.start(war)
    for _ in range(TRIAL_ORDERS):
        # Recruits and allies can swell an army, so it may grow in play, but only so far.
        if len(war.save()) > 2 * LARGEST_POSITION:
            raise _TooMuch
        if question := war.question:
            began = thread_time()
            order = rng.choice([question.default(war), rng.choice([*question.options(war)])])
            game.apply(war, Given(question.side, str(order), "player"))
            yield thread_time() - began


def _finished(beginning: str) -> str | None:
    for ending in _ENDINGS:
        try:
            tomllib.loads(text := f"{beginning}\n{ending}")
        except tomllib.TOMLDecodeError:
            continue
        return text
    return None


def _kind(fault: Exception) -> str:
    match fault:
        case TooLarge():
            return "too large"
        case Overrun():
            return "endless"
        case _TooMuch():
            return "too much"
        case _Stalemate():
            return "stalemate"
        case _BadName():
            return "bad name"
        case _NumberMissing():
            return "number missing"
        case KeyError():
            return "unknown name"
        case msgspec.ValidationError():
            return "unknown key" if "unknown field" in str(fault) else "invalid"
    return "breaks"
