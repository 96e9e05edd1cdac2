"""Cuts a text into pieces, each of which fits in one of Discord's messages."""

import re
import textwrap
from collections.abc import Iterator

MESSAGE = 2_000

_FENCE = "```"
_LINE = 900
"""A line of this many characters fits in a message even if each of them counts double."""
_BLOCK_OR_LINE = re.compile(r"^```.*?^```$|^[^\n]*", re.DOTALL | re.MULTILINE)
_BACKTICK = re.compile(r"(?<!\\)`")


def length(text: str) -> int:
    """In UTF-16, the strictest way to count: a die or a flag takes two."""
    return len(text.encode("utf-16-le")) // 2


def split(text: str) -> list[str]:
    """All of a text, in pieces that fit in a message. Lines and tables stay whole if they can."""
    if length(text) <= MESSAGE:
        return [text]
    pieces, piece, fenced = [], "", False
    for line in _lines(text):
        if length(piece + line) + len(f"\n{_FENCE}") > MESSAGE:
            pieces.append(piece + _FENCE * fenced)
            piece = f"{_FENCE}\n" * fenced
        piece += f"{line}\n"
        fenced ^= line.startswith(_FENCE) and "\n" not in line
    return [piece.strip("\n") for piece in (*pieces, piece) if piece.strip()]


def _lines(text: str) -> Iterator[str]:
    """A fenced block that fits in a message counts as one."""
    for block in _BLOCK_OR_LINE.findall(text):
        if length(block) <= 2 * _LINE:
            yield block
        else:
            yield from (part for line in block.split("\n") for part in _wrapped(line))


def _wrapped(line: str) -> Iterator[str]:
    """The later parts begin with an ellipsis, so that no user's words come to begin a line."""
    if length(line) <= 2 * _LINE:
        yield line
        return
    lead, in_code = "", False
    for part in textwrap.wrap(line, _LINE, break_on_hyphens=False):
        opening = "`" * in_code
        in_code ^= len(_BACKTICK.findall(part)) % 2 == 1
        yield lead + opening + part + "`" * in_code
        lead = "> … " if line.startswith("> ") else "… "
