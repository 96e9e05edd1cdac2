"""Picks out of a ledger what `log` was asked for: a turn, a side, a leader, a place or a kind."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace

from bot.engine.names import Names, fold, nearest, take
from bot.engine.refusals import NotUnderstood, Refusal
from bot.engine.view import View
from bot.render.passages import Scene

_FILLERS = {"the", "of", "in", "at", "by", "for", "and", "side", "leader", "place", "kind", "bc"}
_TURN_WORDS = ("turn", "year")
_KINDS = ("kind", "cause")
"""Fields that say what sort of thing an event was."""
_FIGHTING, _ROLLING = ("battle", "fight", "combat"), ("dice", "roll")
_ENDING = re.compile(r"(?<=\w{3})(?:ments?|ions?|ing|e?d|e?s|e)$")
_WORD = re.compile(r"[A-Z][a-z]*")


class Found(NamedTuple):
    labels: list[str]
    """What to call each thing that was asked for."""
    rows: dict[int, Callable[[], Markup]]
    """By entry. Only those on the page that is shown are put into words."""
    is_a_turn: bool


class Tag(Struct, frozen=True):
    """Something that is true of an event, and that a player can ask for."""

    by: str
    """`turn`, `side`, `name` or `kind`."""
    value: str


@dataclass
class Index:
    """A ledger's scenes, and the words by which they can be asked for."""

    scenes: Sequence[Scene]
    views: Sequence[View] = ()
    """For each chapter of a game, the position that it left."""
    sides: Names = field(default_factory=lambda: Names({}))
    subjects: dict[str, str] = field(default_factory=dict)
    """Spellings of the game's leaders and places, and what each stands for."""

    def __post_init__(self) -> None:
        events = [event for scene in self.scenes for event in scene.events]
        self._fights = {event["kind"] for event in events if event["event"] == "Engaged"}
        self._tags = [[*self._of_events(scene)] or [self._of_scene(scene)] for scene in self.scenes]
        known = {tag for tags in self._tags for each in tags for tag in each}
        self._kinds = {tag.value for tag in known if tag.by == "kind"}
        self._kinds |= set(map(stem, (*_FIGHTING, *_ROLLING)))
        named = {tag.value: tag.value for tag in known if tag.by == "name"}
        self._names = Names(named | self.subjects)

    def read(self, words: list[str]) -> dict[Tag, str]:
        """The tags that some words ask for, each with what to call it."""
        words, asked = list(words), {}
        while words:
            if words[0] in _FILLERS:
                del words[0]
            else:
                tag, label = self._take(words)
                asked[tag] = label
        return asked

    def select(self, asked: set[Tag]) -> Iterator[Scene]:
        """The scenes with an event that has every tag, and only those events."""
        for scene, tags in zip(self.scenes, self._tags, strict=True):
            if any(asked <= each for each in tags):
                events = [e for e, each in zip(scene.events, tags, strict=False) if asked <= each]
                yield replace(scene, events=events)

    def _take(self, words: list[str]) -> tuple[Tag, str]:
        """A whole name comes first: Roma is a city before it is a way to say Rome."""
        if self.views and words[0] in _TURN_WORDS:
            del words[0]
            return self._turn(words.pop(0) if words else str(self.views[-1].turn))
        word = words[0]
        is_side, is_name = self.sides.exactly(word), self._names.exactly(word)
        if is_side == word or (is_side and not is_name):
            del words[0]
            return Tag("side", str(is_side)), str(is_side).title()
        if self.views and word.isdecimal() and not is_name:
            return self._turn(words.pop(0))
        if stem(word) in self._kinds and not (is_name and self.views):
            return Tag("kind", stem(word)), words.pop(0)
        if not self._names.beginning(word):
            if len(sides := self.sides.beginning(word)) == 1:
                words[0] = next(iter(sides))
                return self._take(words)
            spellings = [*self.sides.spellings, *self._names.spellings]
            raise NotUnderstood(
                "not_in_log", typed=word, nearest=nearest(word, spellings), game=bool(self.views)
            )
        name = take(words, "name", self._names)
        return Tag("name", fold(name)), name

    def _turn(self, typed: str) -> tuple[Tag, str]:
        """A turn is named by its number, or by one in its title, such as the year."""
        for view in self.views:
            if typed in (str(view.turn), *fold(view.title).split()):
                return Tag("turn", str(view.turn)), f"turn {view.turn}"
        raise Refusal("no_such_turn", last=self.views[-1])

    def _of_scene(self, scene: Scene) -> set[Tag]:
        passage = scene.passage
        tags = self._shared(scene) | {Tag("side", passage.side)}
        tags |= {Tag("kind", stem(word)) for word in _ROLLING if passage.entry.rolls}
        if not self.views:
            tags |= {Tag("name", word) for word in re.findall(r"\w+", fold(passage.text))}
        return tags

    def _of_events(self, scene: Scene) -> Iterator[set[Tag]]:
        """An event that names no side belongs to the one that last acted."""
        acting, shared = scene.passage.side, self._shared(scene)
        for event in scene.events:
            acting = event.get("side") or acting
            said = [] if "view" in event else list(_said(event))
            sides = {text for key, text in said if key == "side"} or {acting}
            kinds = [*_WORD.findall(event["event"]), *(text for key, text in said if key in _KINDS)]
            kinds += _FIGHTING if self._fights.intersection(kinds) else ()
            kinds += _ROLLING if any(key in ("face", "faces") for key, _ in said) else ()
            names = [text for key, text in said if key != "event" and _is_name(text)]
            yield {
                *shared,
                *(Tag("side", side) for side in sides),
                *(Tag("kind", stem(word)) for kind in kinds for word in fold(kind).split()),
                *(Tag("name", fold(name)) for name in names),
            }

    def _shared(self, scene: Scene) -> set[Tag]:
        passage = scene.passage
        tags = {Tag("kind", stem(passage.entry.kind)), Tag("name", fold(passage.name))}
        if self.views:
            tags.add(Tag("turn", str(self.views[scene.chapter].turn)))
        return tags


def _said(value: object, key: str = "") -> Iterator[tuple[str, str]]:
    """Each plain value in an event, however deep, under the name of its field."""
    if isinstance(value, dict):
        for name, item in value.items():
            yield from _said(item, name)
    elif isinstance(value, list):
        for item in value:
            yield from _said(item, key)
    else:
        yield key, value if isinstance(value, str) else ""


def _is_name(text: str) -> bool:
    return text[:1].isupper() or text.isdecimal()


def stem(word: str) -> str:
    """So that `marches` finds `Marched`."""
    return _ENDING.sub("", word)
