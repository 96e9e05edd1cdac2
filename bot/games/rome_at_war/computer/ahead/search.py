"""Finding a plan: the best of a few drafts, improved one unit at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from bot.engine.lookahead import Lookahead
from bot.games.rome_at_war import charges, movement, routes
from bot.games.rome_at_war.computer import advice, strikes
from bot.games.rome_at_war.computer.ahead.appraisal import Appraiser, Plan
from bot.games.rome_at_war.computer.ahead.forces import Post
from bot.games.rome_at_war.computer.ground import Survey
from bot.games.rome_at_war.grid import Area, distance, is_ahead
from bot.games.rome_at_war.pieces import Unit
from bot.games.rome_at_war.war import War

_RIVALS = 2
"""How many more formations are considered than the roll allows."""
_LIKELIEST = 4
"""How many of a unit's posts of each kind are tried."""
_PASSES = 2


class Search:
    def __init__(self, war: War, lookahead: Lookahead[War]) -> None:
        self._war, self._lookahead, self.appraiser = war, lookahead, Appraiser(war)
        self._posts: dict[Unit, list[Post]] = {}
        self._wary: dict[Unit, Post] = {}
        self._drafts = cache(self._drafted)

    def choose(self, by_urgency: Sequence[str]) -> tuple[str, ...]:
        """The formations to activate: those that gain most by acting now."""
        activity = self._war.activity
        idle = [name for name in by_urgency if name not in activity.active]
        spare = activity.allowance - len(activity.active)
        if len(idle) > spare:
            best = {name: self._best(self._drafts((name,)))[0] for name in idle[: spare + _RIVALS]}
            idle = sorted(best, key=best.__getitem__, reverse=True)[:spare]
        return tuple(name for name in by_urgency if name in (*activity.active, *idle))

    def plan(self, formations: tuple[str, ...]) -> Plan:
        units = self._free(formations)
        self.appraiser.survey.waiting = units
        wary = self._fitted(Plan(formations), {unit: self._safest(unit) for unit in units})
        value, plan = self._best([*self._drafts(formations), wary])
        for party in self._parties(units):
            value, plan = self._better(value, plan, iter([self._fitted(plan, party)]))
        for _ in range(_PASSES):
            before = plan
            for unit in units:
                if not self._lookahead.is_spent:
                    value, plan = self._better(value, plan, self._reposted(plan, unit))
            if plan is before:
                break
        for name in formations:
            value, plan = self._better(value, plan, self._rides(plan, name))
        return plan

    def _best(self, plans: Sequence[Plan]) -> tuple[float, Plan]:
        return self._better(float("-inf"), plans[0], iter(plans))

    def _better(self, value: float, plan: Plan, rivals: Iterator[Plan]) -> tuple[float, Plan]:
        for rival in rivals:
            self._lookahead.left -= 1
            if (its := self.appraiser(rival).value) > value:
                value, plan = its, rival
        return value, plan

    def _free(self, formations: Sequence[str]) -> list[Unit]:
        war = self._war
        return [u for name in formations for u in war.troops(name) if movement.is_free(war, u)]

    def _drafted(self, formations: tuple[str, ...]) -> list[Plan]:
        """To stand, to move as the easy player would, and to charge as he would too."""
        war, units = self._war, self._free(formations)
        trial = self._lookahead.imagine(war)
        survey = Survey(trial, war.activity.side)
        survey.pull = self.appraiser.survey.pull
        advice.march(survey, list(formations))
        ends = {unit: trial.field.units.get(unit.name, unit) for unit in units}
        moves = {unit: Post(end.area, end.facing) for unit, end in ends.items()}
        drafts = [Plan(formations), marching := self._fitted(Plan(formations), moves)]
        if war.activity.phase == "charges":
            trial = self._lookahead.imagine(war)
            aimed = strikes.charge(trial, trial.units(unit.name for unit in units))
            riders = {u: order.target or "" for order, _ in aimed for u in war.units(order.who)}
            posts = {u: post for u, target in riders.items() for post in self._charge(u, target)}
            drafts += [self._fitted(plan, posts) for plan in (drafts[0], marching) if posts]
        return drafts

    def _fitted(self, plan: Plan, wanted: dict[Unit, Post]) -> Plan:
        """With as many of these posts as there is room for."""
        while fits := next((u for u, post in wanted.items() if self._fits(plan, u, post)), None):
            plan = replace(plan, posts={**plan.posts, fits: wanted[fits]})
            wanted = {unit: post for unit, post in wanted.items() if unit is not fits}
        return plan

    def _fits(self, plan: Plan, unit: Unit, post: Post) -> bool:
        war, posts = self._war, {**self.appraiser.standing, **plan.posts}
        mates = [mate for mate, its in posts.items() if its.area == post.area and mate is not unit]
        return war.has_room(post.area, unit, *mates, leaving=war.field.at(post.area))

    def _reposted(self, plan: Plan, unit: Unit) -> Iterator[Plan]:
        now = plan.posts.get(unit, self.appraiser.standing[unit])
        for post in self._posts_of(unit):
            if post != now and self._fits(plan, unit, post):
                yield replace(plan, posts={**plan.posts, unit: post})

    def _parties(self, units: list[Unit]) -> Iterator[dict[Unit, Post]]:
        """Two or three units set on one enemy, which no change of one unit would find (6.7)."""
        aimed: dict[tuple[Area, bool], dict[Unit, Post]] = {}
        for unit in units:
            for post in self._posts_of(unit):
                targets = [post.charges] if post.charges else self._assailed(unit, post)
                for target in targets:
                    party = aimed.setdefault((target, bool(post.charges)), {})
                    if self._fits(Plan((), party), unit, post):
                        party.setdefault(unit, post)
        for party in aimed.values():
            strongest = sorted(party, key=lambda unit: -unit.strength)
            for size in range(2, min(3, len(party)) + 1):
                yield {unit: party[unit] for unit in strongest[:size]}

    def _assailed(self, unit: Unit, post: Post) -> list[Area]:
        """Rule 9.1: the areas that it could assault from there."""
        foes = self._war.field.foes(unit.side, post.area)
        return [area for area in foes if not post.facing or is_ahead(post.area, post.facing, area)]

    def _rides(self, plan: Plan, name: str) -> Iterator[Plan]:
        """Rule 5.6: the leader joins a unit that ends near his own."""
        war, leader = self._war, self._war.leader(name)
        if not leader or not leader.escort or name in war.activity.moved:
            return
        posts = {**self.appraiser.standing, **plan.posts}
        at = posts[war.field.units[leader.escort]].area
        for unit in war.troops(name):
            if 0 < distance(at, posts[unit].area) <= war.rules.movement.leader:
                yield replace(plan, escorts={**plan.escorts, name: unit})

    def _safest(self, unit: Unit) -> Post:
        self._posts_of(unit)
        return self._wary[unit]

    def _posts_of(self, unit: Unit) -> list[Post]:
        """Worth trying: the easy player's favourites, one by each enemy, and some out of reach."""
        if unit in self._posts:
            return self._posts[unit]
        war, site = self._war, self.appraiser.site(unit)
        reach = [Post(route.end, route.facing) for route in routes.reach(war, unit)]
        ranked = sorted(reach, key=lambda post: -site.value(post.area, post.facing))
        contact = war.field.contact(unit.side)
        beside: dict[tuple[Area, bool], Post] = {}
        for post in (post for post in ranked if post.area in contact):
            for area in self._assailed(unit, post):
                flanks = any(foe.is_flanked_from(post.area) for foe in war.field.at(area))
                beside.setdefault((area, flanks), post)
        apart = [post for post in ranked if post.area not in contact]
        safe = sorted(apart, key=lambda post: site.danger(post.area, post.facing))
        friends = [post for post in apart if post.area in war.field.holder]
        kinds = (ranked, list(dict.fromkeys(beside.values())), apart, safe, friends)
        posts = [self.appraiser.standing[unit], *(p for kind in kinds for p in kind[:_LIKELIEST])]
        if charges.is_open_to(war, unit):
            runs = [p for area in charges.targets(war, unit) for p in self._charge(unit, area)]
            posts += runs[: _LIKELIEST + 1]
        self._wary[unit] = next(iter(safe), posts[0])
        self._posts[unit] = list(dict.fromkeys(posts))
        return self._posts[unit]

    def _charge(self, unit: Unit, target: Area) -> Iterator[Post]:
        for path in charges.runs(self._war, unit, target, [])[:1]:
            flanks = any(foe.is_flanked_from(path[-1]) for foe in self._war.field.at(target))
            yield Post(path[-2], None, target, flanks)
