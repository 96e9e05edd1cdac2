"""Reading the record in chat: `log`, a page at a time, and `log games`."""

import asyncio
import re
from collections.abc import Iterable

from markupsafe import Markup

from bot.dice.ledger import Entry
from bot.engine.names import fold
from bot.engine.refusals import Refusal
from bot.referee.history.search import search
from bot.referee.history.window import window
from bot.referee.kinds import kind_of
from bot.referee.messages import Button, Document
from bot.referee.pipeline.context import Context
from bot.referee.pipeline.verb import About, Verb
from bot.referee.play import announce
from bot.referee.state.snapshot import Snapshot
from bot.render.wording import REFEREE, with_and_without_theirs
from bot.store.ledgers import Ledger

PAGE_LENGTH = 1_700
"""Characters, so that a page and its heading are one message."""
LONGEST_PAGE = 8_000
"""Characters. The whole of an entry that is longer comes in a file."""
MOST_READ = 3_000
"""Entries, which is more than any game has. A longer ledger is searched that many at a time."""
GAMES_TO_A_PAGE = 10

_BOOKMARK = re.compile(r"\b(from|entry|before) (\d{1,9})\b")

Row = tuple[int, Markup]
"""An entry's number, and what the log says of it."""


async def log(context: Context, text: str) -> None:
    typed = " ".join(fold(text.replace("#", " entry ")).replace(",", " ").replace(":", " ").split())
    if typed.isdecimal() and not context.has_rules:
        typed = f"entry {typed}"
    way, n = (mark[1], int(mark[2])) if (mark := _BOOKMARK.search(typed)) else ("", 0)
    words = _BOOKMARK.sub("", typed).split()
    if words == ["games"]:
        if context.command.link:
            raise Refusal("not_on_the_board", command="log games")
        await _list_games(context, max(n, 1))
        return
    ledger = context.writer.ledger
    wanted = {"": ledger.n, "before": n - MOST_READ}.get(way, n)
    first = max(0, min(wanted, ledger.n + 1 - MOST_READ))
    anchor, read = {"": ledger.n, "before": n - 1}.get(way, n), range(first, first + MOST_READ)
    entries = await window(
        context.ledgers, ledger.id, read, anchor, backwards=way in ("", "before")
    )
    await asyncio.to_thread(_answer, context, entries, words, way, n)


def _answer(context: Context, entries: list[Entry], words: list[str], way: str, n: int) -> None:
    find = kind_of(context.match).search if context.has_game else search
    labels, found, is_a_turn = find(context, entries, words)
    read = range(entries[0].n, entries[-1].n + 1)
    # A turn is read from its beginning. Anything else opens at the latest news.
    if not way and not is_a_turn:
        way, n = "before", read.stop
    if way == "before":
        numbers = [number for number in reversed(found) if number < n]
    else:
        numbers = [number for number in found if number >= min(n, max(found, default=0))]
    rows = _page((number, found[number]()) for number in numbers)
    part = read if len(read) <= context.writer.ledger.n else None
    narrowed_by = context.words("log.narrowed_by", context.has_game)
    text = context.words("log.page", labels, rows, list(found), narrowed_by, part)
    whole = with_and_without_theirs(text)[0].encode()
    context.answer(
        announce.shortened(text, LONGEST_PAGE),
        buttons=_buttons(context, " ".join(["log", *words]), rows, list(found), read),
        files=[Document("log.md", whole)] if len(text) > LONGEST_PAGE else [],
    )


def _page(rows: Iterable[Row]) -> list[Row]:
    """As many as fit, and at least one, in the ledger's order."""
    page: list[Row] = []
    for row in rows:
        if page and sum(len(text) + 1 for _, text in (*page, row)) > PAGE_LENGTH:
            break
        page.append(row)
    return sorted(page)


def _buttons(
    context: Context, command: str, rows: list[Row], found: list[int], read: range
) -> list[Button]:
    """Each names an entry, so it still leads to the next page after the ledger has grown."""
    offered: dict[str, str] = {}
    end = context.writer.ledger.n + 1
    earlier = rows[0][0] if rows and rows[0][0] > found[0] else read.start
    later = rows[-1][0] + 1 if rows and rows[-1][0] < found[-1] else read.stop
    if earlier:
        offered |= {"⏮ first": f"{command} from 0", "◀ earlier": f"{command} before {earlier}"}
    if later < end:
        offered |= {"later ▶": f"{command} from {later}", "last ⏭": f"{command} before {end}"}
    if command == "log":
        offered |= {word: f"log {word}" for word in _usual_filters(context)}
    return [context.button(label, text) for label, text in offered.items()]


def _usual_filters(context: Context) -> list[str]:
    return [*(kind_of(context.match).usual_filters(context) if context.has_game else ()), "games"]


async def _list_games(context: Context, start: int) -> None:
    ledgers = await context.ledgers.all_in(context.command.channel)
    shown, following = ledgers[start - 1 :][:GAMES_TO_A_PAGE], start + GAMES_TO_A_PAGE
    buttons = [Button(f"log {ledger.id[:6]}", "log", ledger.id) for ledger in shown]
    if following <= len(ledgers):
        buttons.append(Button("older ▶", f"log games from {following}"))
    lines = [await _listing(context, ledger) for ledger in shown]
    context.answer(REFEREE("log.games", lines, shown), buttons=buttons)


async def _listing(context: Context, ledger: Ledger) -> Markup:
    (last, *_) = await context.ledgers.entries(ledger.id, since=ledger.n)
    if not (match := Snapshot.load(ledger.snapshot).match):
        return REFEREE("log.dice_ledger", ledger, last)
    words, title, _ = kind_of(match).heading(context.library, match)
    return words("log.game", ledger, last, title, match)


def filters(context: Context, _: str) -> list[str]:
    if not context.has_rules:
        return _usual_filters(context)
    edition, turn = context.edition, announce.present_view(context).turn
    names = edition.game.vocabulary(edition.load(context.match.course.state))
    return [*_usual_filters(context), *(f"turn {n}" for n in range(turn, 0, -1)), *names]


VERBS = (Verb("log", log, About.LATEST, "filter", offers=filters),)
