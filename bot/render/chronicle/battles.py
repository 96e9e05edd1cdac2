"""Picks each battle out of a turn's events, with its own dice and the maps that show it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

import msgspec

from bot.engine.events import Belligerent, Engaged
from bot.engine.view import View
from bot.render.passages import Scene
from bot.render.story import Happened


@dataclass(frozen=True, eq=False)
class Battle:
    id: str
    fought: Engaged
    scene: Scene
    span: slice
    """Which of the scene's events tell it."""
    pictures: Sequence[View]
    """Its own, if the game draws its battles."""
    position: View
    """The next map of the whole board, or the last if there is none yet."""

    @property
    def forces(self) -> tuple[Belligerent, Belligerent]:
        return self.fought.attacker, self.fought.defender

    @property
    def losses(self) -> int:
        return sum(force.lost for force in self.forces)


def battles_in(
    scenes: Sequence[Scene],
    maps: Sequence[View],
    begins: Callable[[Happened], bool],
    ids: Iterator[str],
) -> Iterator[Battle]:
    """`maps` are the turn's pictures and then its own map. `begins` knows a fight's first event."""
    shown = 0
    for scene in scenes:
        for span in _spans(scene.events, begins):
            first, last = (shown + _pictures(scene.events[:end]) for end in (span.start, span.stop))
            yield Battle(
                id=next(ids),
                fought=msgspec.convert(scene.events[span.stop - 1], Engaged),
                scene=scene,
                span=span,
                pictures=maps[first:last],
                position=next(view for view in maps[last:] if view.board == maps[-1].board),
            )
        shown += _pictures(scene.events)


def greatest(battles: Iterable[Battle]) -> list[Battle]:
    """Those that cost anything: the bloodiest first, and of equals the one with most engaged."""
    return sorted(
        (battle for battle in battles if battle.losses),
        key=lambda battle: (-battle.losses, -sum(force.strength for force in battle.forces)),
    )


def stretches(
    scene: Scene, battles: Iterable[Battle]
) -> Iterator[tuple[list[Happened], Battle | None]]:
    """A scene's events in order: those of each battle, and those between."""
    told = 0
    for battle in (battle for battle in battles if battle.scene is scene):
        if between := scene.events[told : battle.span.start]:
            yield between, None
        yield scene.events[battle.span], battle
        told = battle.span.stop
    if not told or scene.events[told:]:
        yield scene.events[told:], None


def _pictures(events: Iterable[Happened]) -> int:
    return sum(event["event"] == "Picture" for event in events)


def _spans(events: Sequence[Happened], begins: Callable[[Happened], bool]) -> Iterator[slice]:
    """A fight may begin with several such events together, such as a deployment for each side."""
    start, was_beginning = 0, False
    for index, event in enumerate(events):
        is_beginning = begins(event)
        if is_beginning and not was_beginning:
            start = index
        was_beginning = is_beginning
        if event["event"] == "Engaged":
            yield slice(start, index + 1)
            start = index + 1
