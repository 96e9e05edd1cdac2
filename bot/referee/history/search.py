"""Finds what `log` was asked for in one of Fetial's own games, or in a channel's dice ledger."""

from functools import partial
from itertools import groupby

from markupsafe import Markup

from bot.dice.ledger import Entry
from bot.referee.history.filters import Found, Index
from bot.referee.library import names_of
from bot.referee.pipeline.context import Context
from bot.referee.play import announce
from bot.render.chronicle.tale import account
from bot.render.passages import Scene, scenes
from bot.render.story import chapters, events_of


def search(context: Context, entries: list[Entry], words: list[str]) -> Found:
    index = _index(context, entries)
    asked = index.read(words)
    runs = groupby(index.select(set(asked)), key=lambda scene: scene.passage.entry.n)
    return Found(
        list(asked.values()),
        {n: partial(_row, context, list(run), bool(asked)) for n, run in runs},
        is_a_turn=any(tag.by == "turn" for tag in asked),
    )


def _index(context: Context, entries: list[Entry]) -> Index:
    told = list(scenes(entries))
    if not context.has_game:
        return Index(told)
    edition, present = context.edition, announce.present_view(context)
    war = edition.load(context.match.course.state)
    subjects = [edition.game.subjects(war, side) for side in edition.game.sides]
    return Index(
        told,
        views=[chapter.view or present for chapter in chapters(events_of(entries))],
        sides=names_of(edition.cover.sides),
        subjects={s: name for n in subjects for s, name in zip(n.spellings, n.meant, strict=True)},
    )


def _row(context: Context, parts: list[Scene], filtered: bool) -> Markup:
    events = [event for scene in parts for event in scene.events]
    # A battle's summary is otherwise silent, and may be all of it that a filter has kept.
    battles = [event for event in events if event["event"] == "Engaged" and filtered]
    told = account(context.words, parts[0], events)
    return context.words("log.row", parts[0].passage, told, battles, bool(events))
