"""What a player means by the words after `map`."""

from collections.abc import Callable

from bot.engine.board import Board
from bot.engine.names import Names, find
from bot.engine.refusals import NotUnderstood


def find_place(board: Board, typed: str, locate: Callable[[str], str]) -> str:
    """A theater or a place for `draw` to frame. `locate` is the game's own reading of a name."""
    theaters = Names.of(board.theaters)
    if theater := theaters.exactly(typed):
        return theater
    try:
        return locate(typed)
    except NotUnderstood:
        if not theaters.beginning(typed):
            raise
        return find(typed, "place", theaters)
