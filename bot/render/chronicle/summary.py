"""How a game ended and how it went, in a few sentences that link to its turning points.

This chooses what to tell. The words are in each game's `chronicle.md.j2`, over the referee's.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from operator import attrgetter

from markupsafe import Markup

from bot.render.chronicle.battles import Battle, greatest
from bot.render.chronicle.tale import Leaf, Tale, if_understood
from bot.render.passages import Scene
from bot.render.story import Happened
from bot.render.wording import WITHOUT_RULES

_ENDINGS = ("Won", "Resigned", "Drawn")


@dataclass(frozen=True)
class _Dated:
    """An event, and where it stands in the story."""

    order: int
    event: Happened
    date: str
    """Such as `in 216 BC`."""
    leaf: Leaf
    scene: Scene


@dataclass(frozen=True)
class _TurningPoint:
    order: float
    date: str
    clause: Markup


class Summary:
    """Both parts are Markdown, with links to places on the page."""

    def __init__(self, tale: Tale) -> None:
        self._tale = tale

    @property
    def ending(self) -> Markup:
        """Who won and why, or why nobody has."""
        return if_understood(self._ending)

    @property
    def course(self) -> Markup:
        return if_understood(self._course) if self._tale.setting else Markup()

    def _say(self, macro: str, *facts: object) -> Markup:
        return self._tale.words(f"chronicle.{macro}", *facts)

    @cached_property
    def _events(self) -> list[_Dated]:
        dated: list[_Dated] = []
        date = self._say("before_play")
        for leaf in self._tale.leaves:
            for scene in leaf.scenes:
                for event in scene.events:
                    date = self._say("date", event) or date
                    dated.append(_Dated(len(dated), event, date, leaf, scene))
        return dated

    @cached_property
    def _end(self) -> _Dated | None:
        return next((each for each in self._events if each.event["event"] in _ENDINGS), None)

    def _ending(self) -> Markup:
        tale, link = self._tale, self._tale.leaves[-1].id
        if tale.journal:
            last = next(x for x in reversed(tale.passages) if x.entry.kind != "close")
            return WITHOUT_RULES("chronicle.ending", tale.journal, last, link, tale.is_closed)
        if end := self._end:
            at_peace = end.scene.passage.entry.kind == "accept"
            return self._say(end.event["event"], end.event, end.date, end.leaf.id, at_peace)
        abandoned = any(entry.kind == "abandon" for entry in tale.entries)
        date = self._events[-1].date if self._events else ""
        return self._say("undecided", date, link, tale.is_closed, abandoned)

    def _course(self) -> Markup:
        tale, battles = self._tale, self._chosen_battles()
        points = [*self._incidents(battles), *map(self._battle, battles), *self._leads()]
        sentences = [
            self._say("sentence", self._say("same_date", nth) if nth else date, point.clause)
            for date, run in groupby(sorted(points, key=attrgetter("order")), attrgetter("date"))
            for nth, point in enumerate(run)
        ]
        if fights := [battle.fought for _, battle in tale.battles]:
            sentences.append(self._say("reckoning", fights, tale.sides))
        elif self._events:
            sentences.append(self._say("no_fighting", tale.is_closed))
        return Markup(" ".join(filter(None, sentences)))

    def _incidents(self, battles: list[Battle]) -> Iterator[_TurningPoint]:
        """One of each kind: the one that befell the leader who fought most, or else the first."""
        fame = Counter(force.leader for _, battle in self._tale.battles for force in battle.forces)
        del fame[""]
        kinds = self._tale.words.macros("chronicle").keys() - _ENDINGS
        scenes_told = [each.scene for each in (*battles, self._end) if each]
        for each in sorted(self._events, key=lambda each: -fame[each.event.get("leader", "")]):
            kind = each.event["event"]
            if kind in kinds and (clause := self._say(kind, each.event, each.leaf.id)):
                kinds.remove(kind)
                # A city that falls with a battle or with the war would be told twice.
                if "leader" in each.event or not any(each.scene is x for x in scenes_told):
                    yield _TurningPoint(each.order, each.date, clause)

    def _chosen_battles(self) -> list[Battle]:
        """The bloodiest, and the bloodiest with another winner if it cost half as much."""
        ranked = greatest(battle for _, battle in self._tale.battles)
        answers = [
            battle
            for battle in ranked
            if battle.fought.winner not in ("", ranked[0].fought.winner)
            and 2 * battle.losses >= ranked[0].losses
        ]
        return ranked[:1] + answers[:1]

    def _battle(self, battle: Battle) -> _TurningPoint:
        engaged = battle.scene.events[battle.span.stop - 1]
        end = next(each for each in self._events if each.event is engaged)
        others = [other.losses for _, other in self._tale.battles if other is not battle]
        is_worst = self._tale.is_closed and battle.losses > max(others, default=battle.losses)
        where, unit = self._say("place", battle.fought.place), self._say("unit")
        clause = self._say("battle", battle.fought, where, unit, battle.id, is_worst)
        return _TurningPoint(end.order, end.date, clause)

    def _leads(self) -> Iterator[_TurningPoint]:
        """When the side that ended ahead took the lead for good, and the other's best before it."""
        tale, ends = self._tale, {each.leaf.id: each for each in self._events}
        reports = [(ends[x.id], self._standing(x)) for x in tale.leaves if x.view and x.id in ends]
        leaders = [_ahead(standing) for _, standing in reports]
        if not any(leaders):
            return
        if rivals := [x for x in reports if _ahead(x[1]) not in ("", leaders[-1])]:
            end, standing = max(rivals, key=lambda x: max(x[1].values()) - min(x[1].values()))
            clause = self._say("best_lead", _ahead(standing), standing, end.leaf.id)
            yield _TurningPoint(end.order + 0.5, end.date, clause)
        before = [_ahead(self._standing(tale.leaves[0])), *leaders[:-1]]
        since = max((n for n, side in enumerate(before) if side != leaders[-1]), default=None)
        # A lead taken at the last report is told by the ending, or has yet to last.
        if leaders[-1] and since is not None and since < len(leaders) - 1:
            end, in_vain = reports[since][0], tale.winner in tale.sides.keys() - leaders[-1:]
            clause = self._say("lead", leaders[-1], end.leaf.id)
            clause = self._say("lasting", clause, tale.is_closed, in_vain)
            yield _TurningPoint(end.order + 0.5, end.date, clause)

    def _standing(self, leaf: Leaf) -> dict[str, int]:
        """Each side's figure in the tally that judges the game."""
        measure = self._say("measure")
        now, opening = (
            {tally.side: tally.value for tally in each.view.tallies if tally.name == measure}
            for each in (leaf, self._tale.leaves[0])
            if each.view
        )
        return {side: now[side] - opening[side] for side in now} if self._say("by_growth") else now


def _ahead(standing: dict[str, int]) -> str:
    best = [side for side, figure in standing.items() if figure == max(standing.values())]
    return best[0] if len(best) == 1 else ""
