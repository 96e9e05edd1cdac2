"""Jobs and their outcomes as bytes. Each process has its own library, so editions go by name."""

import pickle
import traceback
from collections.abc import Iterable, Iterator, MappingView
from io import BytesIO
from typing import Any, cast

from bot.dice.budget import budget
from bot.referee.library import Edition, Library

COMMANDS = 20
"""A job has the budget of this many commands, since it may try many orders."""

_LIBRARY = "library"


def dumps(value: object) -> bytes:
    file = BytesIO()
    _Pickler(file).dump(value)
    return file.getvalue()


def perform(job: bytes, library: Library) -> bytes:
    """Do the job, and give what it returned or raised."""
    try:
        work = _Unpickler(job, library).load()
        with budget(COMMANDS):
            return dumps((work(), None))
    except Exception as error:
        error.add_note("In a worker:\n" + "".join(traceback.format_tb(error.__traceback__)))
        return dumps((None, error))


def outcome_of(answer: bytes, library: Library) -> object:
    """Returns or raises as the job did."""
    value, error = _Unpickler(answer, library).load()
    if error:
        raise error
    return value


class _Pickler(pickle.Pickler):
    def persistent_id(self, obj: object) -> object:
        if isinstance(obj, Edition):
            named = obj.scenario, obj.changes, obj.source
            return obj.game.name, named, obj.rules, obj.reading, obj.spellings
        return _LIBRARY if isinstance(obj, Library) else None

    def reducer_override(self, obj: object) -> Any:
        """Pickle would call an exception's class with its `args`, which ours do not take."""
        if isinstance(obj, Exception) and type(obj).__module__.startswith("bot."):
            return _exception, (type(obj), obj.args), vars(obj)
        if isinstance(obj, MappingView | Iterator):  # A refusal's facts may be these.
            return list, (list(cast(Iterable[object], obj)),)
        return NotImplemented


def _exception(kind: type[Exception], args: tuple[object, ...]) -> Exception:
    return kind.__new__(kind, *args)


class _Unpickler(pickle.Unpickler):
    def __init__(self, pickled: bytes, library: Library) -> None:
        super().__init__(BytesIO(pickled))
        self._library = library

    def persistent_load(self, pid: Any) -> object:
        if pid == _LIBRARY:
            return self._library
        game, named, rules, reading, spellings = pid
        box = self._library.boxes[game]
        return box.as_read(box.edition_from(*named).under(rules), reading, spellings)
