"""Cuts text into cells: CSV, TSV, Markdown, columns set with spaces, or a list of results."""

import csv
import re
from collections.abc import Iterator
from statistics import mode

from bot.dice.readings import READING
from bot.dice.tables.layout import MOST_COLUMNS, Grid, is_corner, lines_of, rolls_in

WIDEST_SHEET = 2 * MOST_COLUMNS
"""It may have notes and empty space beside the largest table."""

_WORD = re.compile(r"\S+(?: (?:to|or) \S+)?")
_BETWEEN_WIDE_GAPS = re.compile(r"\S+(?: \S+)*")
_MARKDOWN_RULE = re.compile(r"\|?(?: *:?-+:? *\|)+(?: *:?-+:?)?")
_BOLD = re.compile(r"(\*\*\*?|__)([^*_]+)\1")
_EMPHASIS = re.compile(r"(\*{1,3}|__?|`)([^*_`]+)\1")
_ITEM = re.compile(
    r"(?:[-*•] )?\*{0,2}(?P<roll>[^\s*]{1,20}?(?: (?:to|or|[-–]) \d+| or [a-z]+)?)"
    r"\*{0,2}(?P<mark>[.:)]?)\*{0,2}"
    r" (?:[-–—=:] )?(?P<result>.+)"
)


def cut(lines: list[str], reading: int = READING) -> Grid:
    """In whichever way gives the most rows that begin with a roll."""
    words = [_WORD.findall(line) for line in lines]
    if reading < 2:
        return max([*_delimited(lines, reading), words], key=rows_in)
    words = _plain(words, _BOLD)
    best = max([*_delimited(lines, reading), words], key=rows_in)
    if best is words or not rows_in(best):
        return _as_list(lines) or best
    return best


def rows_in(grid: Grid) -> int:
    return sum(line.is_row for line in lines_of([row[:WIDEST_SHEET] for row in grid]))


def _delimited(lines: list[str], reading: int) -> Iterator[Grid]:
    for separator in "\t;|,":
        markdown = separator == "|" and reading >= 2
        try:
            source = _without_frame(lines) if markdown else lines
            grid = list(csv.reader(source, delimiter=separator, skipinitialspace=True))
        except csv.Error:
            continue
        yield grid if reading < 2 else _plain(grid, _EMPHASIS if markdown else _BOLD)
    grid = [_BETWEEN_WIDE_GAPS.findall(line) for line in lines]
    yield grid if reading < 2 else _plain(grid, _BOLD)


def _without_frame(lines: list[str]) -> list[str]:
    """Markdown's rule under the headings, and the bar that begins each line, are not cells."""
    bare = ["" if _MARKDOWN_RULE.fullmatch(line.strip()) else line.strip() for line in lines]
    barred = [line for line in bare if "|" in line]
    framed = all(line.startswith("|") for line in barred)
    return [line.removeprefix("|") for line in bare] if framed else bare


def _plain(grid: Grid, emphasis: re.Pattern[str]) -> Grid:
    """Stars are dropped only in pairs around a whole cell: in `DE*` they point to a note."""
    return [
        [found[2] if (found := emphasis.fullmatch(cell.strip())) else cell for cell in row]
        for row in grid
    ]


def _as_list(lines: list[str]) -> Grid | None:
    """A roll and one result to each line, if the words are that and not a row of columns."""
    tidy = [" ".join(line.split()) for line in lines]
    found = [_ITEM.fullmatch(line) for line in tidy]
    items = {n: x for n, x in enumerate(found) if x and rolls_in(x["roll"])}
    if not items:
        return None
    # A numbered title or footnote is not punctuated as the rows are.
    mark = mode(item["mark"] for item in items.values())
    items = {n: item for n, item in items.items() if item["mark"] == mark}
    above = next((line for line in reversed(tidy[: min(items)]) if line), "").split()
    headed = bool(above) and is_corner(above[0].strip("*"))
    if not _is_list(above[headed:], [item["result"].split() for item in items.values()]):
        return None
    grid = [[line] for line in tidy]
    for n, item in items.items():
        grid[n] = [item["roll"], item["result"]]
    if headed:
        heading = " ".join(above[1:]) or "Result"
        grid[tidy.index(" ".join(above))] = [above[0], heading]
    return _plain(grid, _BOLD)


def _is_list(headings: list[str], results: list[list[str]]) -> bool:
    """Results such as `AR EX` are columns even with no headings, and `Light rain` is one phrase."""
    several = [words for words in results if len(words) > 1]
    if len(headings) <= 1:
        return not several or any(c.islower() for words in several for c in "".join(words))
    if any(map(str.isdecimal, "".join(headings))):
        return False
    phrases = [x for x in several if x[0].istitle() and any(map(str.islower, x[1:]))]
    return 2 * len(phrases) > len(several)
