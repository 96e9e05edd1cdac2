"""Sets a table narrowly enough for a phone, where a longer line of a code block would wrap."""

from textwrap import wrap

from bot.render.columns import aligned

PHONE_WIDTH = 32
_NARROWEST_TEXT = 12


def narrow(grid: list[list[str]]) -> list[str]:
    """As many columns as fit, and then the next ones below, each time beside the rolls."""
    rolls, *columns = zip(*grid, strict=True)
    room = max(PHONE_WIDTH - _width(rolls), _NARROWEST_TEXT)
    blocks, used = list[list[tuple[str, ...]]](), room
    for column in columns:
        if (used := used + _width(column)) > room + 2:
            blocks.append([])
            used = _width(column)
        blocks[-1].append(column)
    lines: list[str] = []
    for block in blocks:
        rows = [line for row in zip(rolls, *block, strict=True) for line in _folded(row, room)]
        lines += ["", *aligned(rows)]
    return lines[1:]


def _width(column: tuple[str, ...]) -> int:
    """With the gap that follows it."""
    return max(map(len, column)) + 2


def _folded(row: tuple[str, ...], room: int) -> list[list[str]]:
    """A cell that is too wide has a block to itself, and runs on to further lines."""
    if len(row[1]) <= room:
        return [list(row)]
    return [["" if n else row[0], line] for n, line in enumerate(wrap(row[1], room))]
