"""A ledger divided into leaves, a turn or a day to each, and put into words."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count, groupby, zip_longest

import msgspec
from jinja2 import TemplateError
from markupsafe import Markup
from msgspec.structs import replace

from bot.dice.ledger import Entry, as_json
from bot.engine.board import Board
from bot.engine.view import View
from bot.render.chronicle.battles import Battle, battles_in, greatest
from bot.render.journal import Journal
from bot.render.passages import Scene, players, scenes
from bot.render.story import Chapter, Happened
from bot.render.wording import REFEREE, Wording

GREATEST = 5
_PICTURE = "\ufffc"
"""On a line of its own, which nothing that a user writes can be, it keeps a picture's place."""


@dataclass(frozen=True)
class Setting:
    """What a game's ledger leaves to the game's own box."""

    game: str
    title: str
    blurb: str
    sides: dict[str, str]
    """The title of each."""
    changes: str
    """What a player's scenario file changed, in words."""
    opening: View
    words: Wording
    board: Callable[[str], Board]


@dataclass(frozen=True)
class Leaf:
    id: str
    kind: str
    """`opening`, `turn` or `unfinished`. With no rules, a turn is `named`, or there are `day`s."""
    title: str
    scenes: list[Scene]
    lines: list[str] = field(default_factory=list)
    """The report, divided where each picture belongs."""
    view: View | None = None
    pictures: list[View] = field(default_factory=list)
    battles: list[Battle] = field(default_factory=list)

    @property
    def report(self) -> str:
        return "".join(self.lines).strip()

    @property
    def illustrated(self) -> Iterator[tuple[str | None, View | None]]:
        return zip_longest(self.lines, self.pictures)


class Tale:
    def __init__(self, entries: Sequence[Entry], setting: Setting | None, doubt: str = "") -> None:
        """`doubt` says, in Markdown, why the ledger is not proved."""
        self.entries, self.setting, self.doubt = entries, setting, doubt
        self.words = setting.words if setting else REFEREE
        self.sides = setting.sides if setting else {}
        self.journal = journal = Journal.of(entries)
        self.players = journal.players if journal else players(entries)
        self.winner = next((e.result["winner"] for e in entries if "winner" in e.result), None)
        told = list(_journal_scenes(journal) if journal else map(_compact, scenes(entries)))
        self.passages = [scene.passage for scene in told if not scene.carried_over]
        if setting:
            self.leaves = list(self._turns(setting, told))
        elif journal and journal.turns[1:]:
            self.leaves = list(_named_turns(journal, told))
        else:
            self.leaves = list(_days(told))
        self.battles = [(leaf, battle) for leaf in self.leaves for battle in leaf.battles]
        self.dice = sum(len(roll.faces) for entry in entries for roll in entry.rolls)
        self.is_closed = entries[-1].kind == "close"

    @property
    def is_game(self) -> bool:
        return bool(self.setting or self.journal)

    @property
    def greatest(self) -> list[tuple[Leaf, Battle]]:
        """The few battles to name first, unless the whole list is hardly longer."""
        leaf_of = {battle: leaf for leaf, battle in self.battles}
        few = greatest(leaf_of)[:GREATEST] if len(leaf_of) > GREATEST + 1 else []
        return [(leaf_of[battle], battle) for battle in few]

    def account(self, scene: Scene, events: list[Happened] | None = None) -> Markup:
        """What came of an entry, or some of its events, in full."""
        if self.journal:
            return self.journal.told(scene.passage)
        return account(self.words, scene, scene.events if events is None else events)

    def _turns(self, setting: Setting, told: list[Scene]) -> Iterator[Leaf]:
        position, ids = setting.opening, (f"battle-{number}" for number in count(1))
        yield Leaf("opening", "opening", "", [], [self._sheet("forces", position)], position)
        by_chapter = {n: list(run) for n, run in groupby(told, key=lambda scene: scene.chapter)}
        *ended, last = self._chapters(by_chapter)
        rest = by_chapter.get(len(ended), [])
        if ended and not last.events:  # Such as the close, which is no turn of its own.
            by_chapter[len(ended) - 1] += rest
        reports = Counter[int]()
        for number, chapter in enumerate(ended):
            assert chapter.view
            position, turn = chapter.view, chapter.view.turn
            reports[turn] += 1
            part = f"-{reports[turn]}" if reports[turn] > 1 else ""
            yield self._leaf(f"turn-{turn}{part}", chapter, by_chapter[number], position, ids)
        if last.events or not ended:
            yield self._leaf("latest", last, rest, position, ids)

    def _chapters(self, by_chapter: dict[int, list[Scene]]) -> Iterator[Chapter]:
        """As `story.chapters` gives them, but sharing the scenes' events."""
        reports = (
            msgspec.convert(event["view"], View)
            for passage in self.passages
            if not passage.set_aside
            for event in passage.entry.result.get("events", ())
            if event["event"] == "Report"
        )
        for number, view in enumerate([*reports, None]):
            yield Chapter([event for x in by_chapter.get(number, ()) for event in x.events], view)

    def _leaf(
        self, id: str, chapter: Chapter, told: list[Scene], position: View, ids: Iterator[str]
    ) -> Leaf:
        view, events = chapter.view, chapter.events
        headlines = if_understood(lambda: self._headlines(events))
        report = self._sheet("report", view, headlines) if view else headlines
        pictures = [e["view"] for e in events if e["event"] == "Picture"]
        return Leaf(
            id=id,
            kind="turn" if view else "unfinished",
            title=view.title if view else "",
            scenes=told,
            lines=re.split(f"(?m)^{_PICTURE}$\n?", report),
            view=view,
            pictures=pictures,
            battles=list(battles_in(told, [*pictures, position], self._begins_battle, ids)),
        )

    def _headlines(self, events: list[Happened]) -> Markup:
        lines: list[str] = []
        for are_pictures, group in groupby(events, key=lambda event: event["event"] == "Picture"):
            run = list(group)
            lines += [_PICTURE] * len(run) if are_pictures else [self.words.headlines(run)]
        return Markup("\n".join(filter(None, lines)) if set(lines) - {_PICTURE, ""} else "")

    def _begins_battle(self, event: Happened) -> bool:
        return bool(self.words("chronicle.begins_battle", event))

    def _sheet(self, name: str, view: View, *told: Markup) -> str:
        """Without its heading, which the leaf has already."""
        text = if_understood(
            lambda: self.words(f"sheets.{name}", view.title, *told, as_json(view.sheet))
        )
        return text.partition("\n")[2] if text.startswith("#") else text


def account(words: Wording, scene: Scene, events: list[Happened]) -> Markup:
    """Some of a scene's events or, for an entry that is no part of a game, its result."""
    entry = scene.passage.entry
    if not events and entry.kind in words.macros("outcomes") and not scene.passage.set_aside:
        return if_understood(lambda: words(f"outcomes.{entry.kind}", entry.result))
    return if_understood(lambda: words.events(events))


def _compact(scene: Scene) -> Scene:
    """Pictures are most of a game's ledger, and as `View`s they take far less memory."""
    events = [
        e | {"view": msgspec.convert(e["view"], View)} if e["event"] == "Picture" else e
        for e in scene.events
    ]
    return replace(scene, events=events)


def _journal_scenes(journal: Journal) -> Iterator[Scene]:
    for chapter, turn in enumerate(journal.turns):
        yield from (Scene(passage, chapter, []) for passage in turn.passages)


def _named_turns(journal: Journal, told: list[Scene]) -> Iterator[Leaf]:
    for chapter, run in groupby(told, key=lambda scene: scene.chapter):
        turn = journal.turns[chapter]
        yield Leaf(f"turn-{turn.number}" if chapter else "opening", "named", turn.title, list(run))


def _days(told: list[Scene]) -> Iterator[Leaf]:
    by_day: dict[str, list[Scene]] = {}
    day = ""
    for scene in told:
        day = max(day, scene.passage.entry.at[:10])  # Only `n` orders entries: a clock can slip.
        by_day.setdefault(day, []).append(scene)
    return (Leaf(f"day-{day}", "day", day, that_day) for day, that_day in by_day.items())


def if_understood(tell: Callable[[], Markup]) -> Markup:
    """A ledger outlives releases, and may hold events that today's templates cannot word."""
    try:
        return tell()
    except (TemplateError, LookupError, TypeError, ValueError):
        return REFEREE("log.untold")
