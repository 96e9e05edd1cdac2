"""What has happened since some entry, as steps that each have a position to show."""

import asyncio
from collections.abc import Iterator

import msgspec
from msgspec import Struct

from bot.dice.ledger import as_json
from bot.engine.view import View
from bot.referee.board import answers
from bot.referee.board.markup import html
from bot.referee.pipeline.context import Context
from bot.referee.state.snapshot import Snapshot
from bot.render.maps import vector
from bot.render.passages import Passage, passages
from bot.render.story import Happened
from bot.render.wording import unescaped

MOST_ENTRIES = 40
"""A longer absence is told from this far back. `log` has the rest."""


class Step(Struct, frozen=True):
    n: int
    side: str
    heading: str
    html: str
    is_foreseen: bool
    """Whether it is the player's own order, and went just as its preview said."""
    scene: vector.Scene | None


class News(Struct, frozen=True):
    before: vector.Scene | None
    steps: list[Step]


async def news(context: Context, after: int, last: int) -> News:
    ledger, ledgers = context.writer.ledger, context.ledgers
    last = min(last, ledger.n)
    after = min(max(after, last - MOST_ENTRIES), last)
    entries = await ledgers.entries(ledger.id, after + 1, last)
    snapshots = {n: await ledgers.snapshot_after(ledger.id, n) for n in range(after, last + 1)}

    def tell() -> News:
        told = [passage for passage in passages(entries) if not passage.set_aside]
        steps = [step for p in told for step in _steps(context, p, snapshots[p.entry.n])]
        return News(_scene(context, _view(context, snapshots[after])), steps)

    return await asyncio.to_thread(tell)


def _steps(context: Context, passage: Passage, snapshot: str) -> Iterator[Step]:
    """An entry is divided wherever the game drew a picture or ended a turn."""
    entry, words, names = passage.entry, context.words, answers.names(context)
    events: list[Happened] = entry.result.get("events", [])
    by_others = any(e["event"] == "Proxied" for e in events)
    is_foreseen = entry.by == context.command.user and not (entry.rolls or by_others)
    side = passage.side if entry.kind == "order" else ""
    name = "" if events else names.get(entry.by, "")

    def step(text: str, view: View | None) -> Step:
        heading = unescaped(words("web.heading", side, name))
        if view and view.board:
            heading = view.title
        return Step(entry.n, side, heading, html(text, names), is_foreseen, _scene(context, view))

    run: list[Happened] = []
    for event in events:
        if event["event"] not in ("Picture", "Report"):
            run.append(event)
            continue
        view, text, run = msgspec.convert(event["view"], View), words.events(run), []
        if event["event"] == "Report" and text:
            score = "sheets.score" if "score" in words.macros("sheets") else "sheets.standing"
            text = words("web.turn_ended", text, view, words(score, as_json(view.sheet)))
        if text:
            yield step(text, view)
        if event["event"] == "Report":
            side = ""  # What follows is the next turn's beginning, and none of his doing.
    if text := words.events(run):
        yield step(text, _view(context, snapshot))
    elif not events and entry.kind in words.macros("outcomes"):
        yield step(words(f"outcomes.{entry.kind}", entry.result), _view(context, snapshot))


def _view(context: Context, snapshot: str) -> View | None:
    match, edition = Snapshot.load(snapshot).match, context.edition
    return edition.game.view(edition.load(match.course.state)) if match else None


def _scene(context: Context, view: View | None) -> vector.Scene | None:
    return vector.scene(context.edition.board(view.board), view) if view else None
