"""What `status`, `report` and `log` say of such a game."""

import asyncio
import re
from collections.abc import Callable
from functools import partial

from markupsafe import Markup

from bot.dice.ledger import Entry
from bot.engine.names import fold
from bot.engine.refusals import Refusal
from bot.referee.anygame import flow, seat_names
from bot.referee.history import window
from bot.referee.history.filters import Found, stem
from bot.referee.messages import Document, MoveFile
from bot.referee.pipeline.context import Context
from bot.referee.play import announce
from bot.render.journal import Journal, Turn
from bot.render.passages import Passage
from bot.render.wording import WITHOUT_RULES, with_and_without_theirs

MOST_NEWS = 3_000
"""Characters."""
MOST_ENTRIES = 100
"""How far back `status` reads."""
LONGEST_REPORT = 6_000
"""Characters. The whole of a longer one comes in a file."""

_NO_NEWS = ("open", "join", "notify", "timer", "ask", "seal", "seat", "table", "close")
_KINDS = {
    "roll": ("dice", "die"),
    **dict.fromkeys(("faces", "secret", "shown"), ("roll", "dice")),
    "resolve": ("roll", "dice", "attack", "combat", "battle", "table"),
    "deck": ("card", "chit"),
    "draw": ("card", "chit"),
    "secret": ("roll", "dice"),
    "faces": ("roll", "dice"),
    "pass": ("move", "done"),
    "reveal": ("order", "seal"),
}
"""Other words by which `log` can be asked for each."""


async def status(context: Context) -> None:
    ledger, user = context.writer.ledger, context.command.user
    entries = await window.latest(context.ledgers, ledger, max(0, ledger.n - MOST_ENTRIES))
    his = max((e.n for e in entries if e.by == user and e.kind in ("pass", "seal")), default=None)
    told = await asyncio.to_thread(_news, await _part(context, entries), his or 0)
    latest = announce.last_lines(told, MOST_NEWS)
    is_cut = latest != told or (his is None and entries[0].n > 0)
    kept = await context.ledgers.files.kept(ledger.id)
    move = context.other.move
    earlier = [context.button(str(context.words("buttons.file", n)), f"file {n}") for n in kept[1:]]
    context.answer(
        announce.paragraphed(
            context.words("look.status", context.match),
            context.words("look.news", latest, his is not None, is_cut),
            flow.questions(context),
        ),
        buttons=[*flow.buttons(context), *earlier],
        files=[MoveFile(move.file.name, ledger.id, move.n)] if move and kept else [],
    )


async def report(context: Context, typed: str) -> None:
    """Of the last turn that has ended or, with none, of the one in play."""
    ledger, stream = context.writer.ledger, context.ledgers.stream
    starts = [entry async for entry in stream(ledger.id) if entry.kind == "turn"]
    turns = [Turn(entry.result["number"], entry.result["turn"]) for entry in starts]
    if typed:
        place = turns.index(_turn_meant(turns, _words(typed)))
    else:
        place = max(len(turns) - 1 - ledger.is_open, 0)
    first = starts[place].n if starts else 0
    last = starts[place + 1].n - 1 if starts[place + 1 :] else ledger.n
    entries = await context.ledgers.entries(ledger.id, first, last)
    text = await asyncio.to_thread(_report, await _part(context, entries))
    whole = Document("report.md", with_and_without_theirs(text)[0].encode())
    context.answer(
        announce.shortened(text, LONGEST_REPORT),
        files=[whole] if len(text) > LONGEST_REPORT else [],
    )


def search(context: Context, entries: list[Entry], words: list[str]) -> Found:
    """By a turn, a seat, and any kinds of entry or words in them, in any order."""
    journal = Journal(entries, context.match.players if entries[0].n else None)
    labels = list[str]()
    turns, seat, rest = journal.turns, None, list[str]()
    while words:
        named, after = seat_names.without_seat(context.match, " ".join(words))
        if length := _turn_at_start(journal.turns[1:], words):
            turns = [_turn_meant(journal.turns[1:], words[:length])]
            labels, words = [*labels, turns[0].title], words[length:]
        elif named:
            seat, labels, words = named, [*labels, named], after.split()
        else:
            rest, labels, words = [*rest, _root(words[0])], [*labels, words[0]], words[1:]
    rows: dict[int, Callable[[], Markup]] = {
        passage.entry.n: partial(_row, journal, passage)
        for turn in turns
        for passage in turn.passages
        if seat in (None, passage.side) and (not rest or set(rest) <= _tags(passage))
    }
    return Found(labels, rows, is_a_turn=turns is not journal.turns)


async def _part(context: Context, entries: list[Entry]) -> Journal:
    """Some entries, with what they need of those before them."""
    if not entries[0].n:
        return Journal(entries)
    ledger, held = context.writer.ledger.id, context.writer.snapshot.tables
    used = {entry.result["table"] for entry in entries if entry.kind == "resolve"} & held.keys()
    tables = [await context.ledgers.shelf.entry(ledger, held[name]) for name in used]
    return Journal(entries, context.match.players, tables)


def _row(journal: Journal, passage: Passage) -> Markup:
    return WITHOUT_RULES("journal.row", passage.entry, journal.told(passage))


def _news(journal: Journal, since: int) -> Markup:
    passages = (passage for turn in journal.turns for passage in turn.passages)
    news = (x for x in passages if x.entry.n > since and x.entry.kind not in _NO_NEWS)
    return Markup("\n").join(map(journal.told, news))


def _report(journal: Journal) -> Markup:
    turn = journal.turns[-1]
    told = [journal.told(x) for x in turn.passages if x.entry.kind not in _NO_NEWS]
    return WITHOUT_RULES("journal.report", turn, told)


def _tags(passage: Passage) -> set[str]:
    entry = passage.entry
    held = [*entry.result.get("cards", ()), *(x["text"] for x in entry.result.get("opens", ()))]
    words = _words(" ".join([passage.name, passage.text, *(held if entry.kind != "close" else ())]))
    words += [entry.kind, *_KINDS.get(entry.kind, ()), *entry.result.keys() & {"file", "note"}]
    return set(map(_root, words))


def _root(word: str) -> str:
    """Stemmed twice, since `cards` gives `card`, from which an ending can be taken again."""
    return stem(stem(word))


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", fold(text))


def _turn_at_start(turns: list[Turn], words: list[str]) -> int:
    """How many of the first words name a turn."""
    titles = [{"turn", *_words(turn.title)} for turn in turns]
    length = 0
    while length < len(words) and any(set(words[: length + 1]) <= title for title in titles):
        length += 1
    is_numbered = words[0] == "turn" and length <= 1 and "".join(words[1:2]).isdecimal()
    return 2 if is_numbered else length


def _turn_meant(turns: list[Turn], words: list[str]) -> Turn:
    """The latest with these words in its title or, failing that, the one with this number."""
    asked = set(words) - {"turn"}
    titled = [turn for turn in turns if asked <= set(_words(turn.title))]
    if not (found := titled or [turn for turn in turns if asked == {str(turn.number)}]):
        raise Refusal("no_turn_named", turns=[turn.title for turn in turns])
    return found[-1]
