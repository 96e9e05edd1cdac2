"""Understands a sheet with a row for each card, or names the cell that it cannot be sure of."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from bot.dice.decks import LONGEST_CARD, MOST_CARDS
from bot.dice.refusal import Refusal
from bot.dice.tables.layout import Grid
from bot.dice.tables.understand import SPREADSHEET_ERROR

MOST_COLUMNS = 26
MOST_ROWS = 2 * MOST_CARDS
LONGEST_TEXT = 1_500
"""Characters, in all of a card's other cells together."""

_DEEPEST_HEADER = 20
# In each list an earlier heading is preferred: `Event` is the name only where there is no `Name`.
_NAME = ("name", "card name", "title", "card title", "event name", "card", "event", "chit", "unit")
_NUMBER = ("no", "#", "card no", "card #", "card number", "nr", "num", "id", "card id", "number")
_COUNT = ("count", "copies", "qty", "quantity", "how many", "amount", "number of cards")
_TEXT = ("text", "card text", "event text", "description", "effect", "rules", "event")
_COPIES = re.compile(r"[x×]? ?(\d{1,9})(?:[.,]0+)?(?:e\+00)? ?[x×]?", re.IGNORECASE)
_CARD_NUMBER = re.compile(r"#? ?0*(\S{1,12}?)(?:[.,]0+|\.)?")
_TOTAL = re.compile(r"(?:grand |sub)?(?:totals?|sum):?", re.IGNORECASE)


class Card(Struct, frozen=True, omit_defaults=True):
    """This is stored format: it stands in ledgers."""

    name: str
    """After its number if it has one, as in `#14 Landwehr`. No other row has the same."""
    copies: int = 1
    text: str = ""
    columns: list[tuple[str, str]] = []
    """The heading and the cell of each other column."""


class Sheet(Struct, frozen=True):
    cards: list[Card]
    left_out: list[str] = []
    """Titles, notes and totals."""

    @property
    def names(self) -> list[str]:
        """One for each copy. It stops just past the limit, since a sheet may be made by hand."""
        copies = (card.name for card in self.cards for _ in range(card.copies))
        return list(islice(copies, MOST_CARDS + 1))


class _Row(Struct, frozen=True):
    number: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    def place(self, column: int) -> str:
        return f"{chr(ord('A') + column)}{self.number}"


class _Columns:
    """Where the header puts each part of a card."""

    def __init__(self, header: _Row) -> None:
        self.header = header
        self._unused = {_key(cell): n for n, cell in reversed(list(enumerate(header.cells)))}
        name = self._claim(_NAME)
        assert name is not None, "a header is known by its heading for names"
        self.name = name
        self.number, self.count = self._claim((*_NUMBER, "card")), self._claim(_COUNT)
        self.text = self._claim(_TEXT)
        claimed = (self.name, self.number, self.count, self.text)
        self.others = [n for n, cell in enumerate(header.cells) if cell and n not in claimed]

    def _claim(self, headings: tuple[str, ...]) -> int | None:
        return next((self._unused.pop(each) for each in headings if each in self._unused), None)


def header_in(grid: Grid) -> int | None:
    """The row of headings: the widest that has one for names. A title may be `Cards` alone."""
    rows = [[_key(cell) for cell in row if cell.strip()] for row in grid[:_DEEPEST_HEADER]]
    headers = [n for n, keys in enumerate(rows) if set(keys) & set(_NAME)]
    first = next((n for n, keys in enumerate(rows) if keys), None)
    return next((n for n in headers if len(rows[n]) > 1), first if first in headers else None)


def read_sheet(grid: Grid, where: tuple[str, str] | None = None) -> Sheet:
    """With `where`, only the rows that have this value under this heading."""
    if (start := header_in(grid)) is None:
        raise Refusal("no_name_column")
    if any(map(any, grid[MOST_ROWS:])) or any(any(row[MOST_COLUMNS:]) for row in grid):
        raise Refusal("sheet_too_large", rows=MOST_ROWS, columns=MOST_COLUMNS)
    rows = [_Row(n, [" ".join(x.split()) for x in row]) for n, row in enumerate(grid, start=1)]
    columns = _Columns(rows[start])
    body = [row for row in rows[start:] if row.filled and row.filled != rows[start].filled]
    notes = set(_notes(body, columns))
    left_out = [" ".join(row.filled) for row in rows if row.number <= start or row.number in notes]
    body = [row for row in body if row.number not in notes]
    cards = _distinct(_chosen(body, columns, where) if where else body, columns)
    if sum(card.copies for card in cards) > MOST_CARDS:
        raise Refusal("too_many_cards", most=MOST_CARDS)
    if not cards:
        raise Refusal("no_rows_of_cards", row=start + 1)
    return Sheet(cards, list(filter(None, left_out)))


def _key(heading: str) -> str:
    return " ".join(re.findall(r"[^\W_]+|#", heading.casefold()))


def _notes(body: list[_Row], columns: _Columns) -> Iterator[int]:
    """Rows that are no card. One with a name alone is a card, unless it is unlike all the rest."""
    full = [row for row in body if len(row.filled) > 1]
    numbered = bool(full) and all(row.cell(columns.number) for row in full)
    set_apart = False
    for before, row in zip([columns.header, *body], body, strict=False):
        is_last = bool(full) and row.number > full[-1].number
        set_apart = is_last and (set_apart or row.number > before.number + 1)
        is_lone = len(row.filled) == 1 and not row.cell(columns.number).isdecimal()
        is_unlike = numbered or set_apart or not row.cell(columns.name)
        if _TOTAL.fullmatch(row.filled[0]) or (is_lone and is_unlike):
            yield row.number


def _chosen(body: list[_Row], columns: _Columns, where: tuple[str, str]) -> list[_Row]:
    headings = columns.header.cells
    column = next((n for n, each in enumerate(headings) if _key(each) == _key(where[0])), None)
    if column is None:
        raise Refusal("no_such_column", typed=where[0], headings=columns.header.filled)
    values = list(dict.fromkeys(filter(None, (row.cell(column) for row in body))))
    known, wanted = set(map(_key, values)), set[str]()
    for typed in map(_key, re.split(",| or ", where[1])):
        meant = known & {typed} or {each for each in known if each.startswith(f"{typed} ")}
        if len(meant) != 1:
            raise Refusal("no_such_rows", heading=headings[column], values=values[:12])
        wanted |= meant
    return [row for row in body if _key(row.cell(column)) in wanted]


def _distinct(body: list[_Row], columns: _Columns) -> list[Card]:
    """Rows that are the same are copies. Others of one name are told apart as `Name (2)`."""
    cards: dict[tuple[str, ...], Card] = {}
    numbered: dict[str, _Row] = {}
    kinds = Counter[str]()
    for row in body:
        card = _card(row, columns)
        if columns.number is not None and (number := row.cell(columns.number)):
            earlier = numbered.setdefault(number, row)
            if earlier.cell(columns.name) != row.cell(columns.name):
                cells = [each.place(columns.number) for each in (earlier, row)]
                raise Refusal("card_number_repeated", cells=cells, text=number)
        key = (card.name, card.text, *map(str, card.columns))
        if same := cards.get(key):
            cards[key] = replace(same, copies=same.copies + card.copies)
        elif card.copies:
            kinds[card.name] += 1
            kind = kinds[card.name]
            cards[key] = replace(card, name=f"{card.name} ({kind})") if kind > 1 else card
    return list(cards.values())


def _card(row: _Row, columns: _Columns) -> Card:
    width = max(n for n, cell in enumerate(columns.header.cells) if cell) + 1
    for n, cell in enumerate(row.cells):
        if SPREADSHEET_ERROR.fullmatch(cell):
            raise Refusal("made_a_formula", cell=row.place(n), text=cell)
        if cell and n >= width:
            raise Refusal("cell_without_heading", cell=row.place(n), text=cell)
    if not 0 < len(name := row.cell(columns.name)) <= LONGEST_CARD:
        raise Refusal("not_a_card_name", cell=row.place(columns.name), most=LONGEST_CARD)
    if number := _part(row, columns.number, _CARD_NUMBER, "not_a_card_number"):
        name = f"#{number} {name}"
    copies = int(_part(row, columns.count, _COPIES, "not_a_count") or 1)
    others = [(columns.header.cell(n), row.cell(n)) for n in columns.others if row.cell(n)]
    text = row.cell(columns.text)
    if len(text) + sum(len(heading + cell) for heading, cell in others) > LONGEST_TEXT:
        longest = row.cells.index(max(row.cells, key=len))
        raise Refusal("card_text_too_long", cell=row.place(longest), most=LONGEST_TEXT)
    return Card(name, copies, text, others)


def _part(row: _Row, column: int | None, form: re.Pattern[str], refusal: str) -> str:
    if column is None or not (cell := row.cell(column)):
        return ""
    if not (found := form.fullmatch(cell)):
        raise Refusal(refusal, cell=row.place(column), text=cell)
    return found[1]
