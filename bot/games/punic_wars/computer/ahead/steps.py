"""What a leader's marches, voyages and attacks would do to the sites, as the dice may fall."""

from collections import defaultdict
from typing import Literal, NamedTuple

from bot.games.punic_wars import control
from bot.games.punic_wars.computer import odds, ways
from bot.games.punic_wars.computer.ahead import roads
from bot.games.punic_wars.computer.ahead.fortresses import ASSAULT
from bot.games.punic_wars.computer.ahead.judge import Judge
from bot.games.punic_wars.computer.ahead.sites import OURS, Presence, Site, Sites
from bot.games.punic_wars.computer.plans import toll_at_sea
from bot.games.punic_wars.computer.survey import SHIP
from bot.games.punic_wars.hexmap import Hex
from bot.games.punic_wars.position import Leader

_LAURELS = 0.3
"""Added to the worth of a battle, so that of two equal plans the bolder is taken."""


class Step(NamedTuple):
    kind: Literal["march", "voyage", "battle", "assault", "sea_fight", "enter"]
    hex: Hex
    troops: int = 0
    chance: float = 0
    """Of winning a fight."""


class Situation(NamedTuple):
    """The sites, and the leader among them."""

    sites: Sites
    hex: Hex
    moves: int
    attacks: int
    is_inside: bool
    is_held: bool = False
    """Rule 7.5: whether an enemy's army has stopped him."""

    @property
    def site(self) -> Site:
        return self.sites[self.hex]


class Outcome(NamedTuple):
    chance: float
    situation: Situation
    extra: float = 0
    """What is gained or lost that the sites do not show."""


Result = tuple[Step, list[Outcome]]
"""The first outcome is the one from which a plan goes on."""


class General:
    def __init__(self, judge: Judge, leader: Leader) -> None:
        self._judge, self._stakes, self.rating = judge, judge.ours, leader.rating
        war = self._stakes.war
        self._data, self._costs = war.data, war.costs.movement
        ranked = sorted(war.leaders(leader.side), key=lambda x: x.rating)
        self._colleagues = {x.hex: x.rating for x in ranked if x is not leader}
        self._served = defaultdict[Hex, Presence](Presence)
        """Rule 7.2: the points that have served under another this year."""
        for force in war.forces(leader.side):
            points = force.strength - force.free_for(leader.name)
            post = [points * (force.post == each) for each in ("field", "walls", "sea")]
            self._served[force.hex] = self._served[force.hex].plus(*post)

    def free(self, site: Site) -> Presence:
        """The points there that he may lead."""
        ours, served = site.ours, self._served.get(site.hex)
        return (
            Presence(*(max(0, x - y) for x, y in zip(ours, served, strict=True)))
            if served
            else ours
        )

    def at_hand(self, now: Situation) -> int:
        free = self.free(now.site)
        if now.site.theirs.field:
            return free.inside if now.is_inside else free.field
        return free.ashore

    def can_march(self, now: Situation) -> bool:
        return not (now.site.theirs.field and (now.is_inside or now.is_held))

    def march(self, now: Situation, goal: Hex, troops: int) -> Result | None:
        cost = roads.cost(self._data, now.sites, now.hex, goal, troops)
        if cost is None or cost > now.moves or not self.can_march(now):
            return None
        crosses = goal in ways.beyond_the_alps(self._data, now.hex)
        lost = odds.attrition(self._data, troops, self.rating) if crosses else 0
        after = self._arrive(now, goal, cost, Presence(troops), Presence(troops - round(lost)))
        return after and (Step("march", goal, troops), [Outcome(1, after, round(lost) - lost)])

    def sail(self, now: Situation, goal: Hex, troops: int) -> Result | None:
        data, ships = self._data, self.free(now.site).ships
        if not ships or not (passage := ways.passages(data, now.hex).get(goal)):
            return None
        troops = min(troops, ships * data.costs.sea.capacity)
        if (cost := passage.laden if troops else passage.empty) > now.moves:
            return None
        toll = toll_at_sea(self._stakes, self.rating, now.hex, goal, ships, troops)
        wrecked, drowned = odds.wrecks(data, ships, troops, self.rating + passage.peril)
        if ships <= 2:  # So few may all be sunk, and he with them.
            toll += self._stakes.general(self.rating) * wrecked / ships
        landed = Presence(troops - round(drowned), ships=ships)
        after = self._arrive(now, goal, cost, Presence(troops, ships=ships), landed)
        return after and (Step("voyage", goal, troops), [Outcome(1, after, round(drowned) - toll)])

    def blows(self, now: Situation) -> list[Result]:
        """All that he could do in his own hex."""
        site, found = now.site, []
        if site.holder == OURS and site.theirs.field and not now.is_inside:
            found.append(self._enter(now))
        if now.attacks and now.moves >= self._costs.attack:
            if site.theirs.field:
                found.append(self._battle(now))
            elif site.holder != OURS and site.hex in self._data.prizes:
                found.append(self._assault(now))
            if site.theirs.ships:
                found.append(self._sea_fight(now))
        return [each for each in found if each]

    def _arrive(
        self, now: Situation, goal: Hex, cost: int, leaving: Presence, arriving: Presence
    ) -> Situation | None:
        there = now.sites.get(goal) or Site(goal)
        if there.theirs.field and not (arriving.field or arriving.ships or there.ours.ashore):
            return None
        is_invested = there.holder == OURS and there.theirs.field
        lands_inside = bool(arriving.ships and is_invested and not there.theirs.ships)
        field, inside, ships, _ = arriving.sheltered() if lands_inside else arriving
        ours = there.ours.plus(field, inside, ships).under(max(self.rating, there.ours.rating))
        there = self._captured(there.with_ours(ours))
        sites = now.sites | {now.hex: self._left(now, leaving), goal: there}
        is_held = there.theirs.field * self._costs.overrun > arriving.field
        return Situation(sites, goal, now.moves - cost, now.attacks, lands_inside, is_held)

    def _left(self, now: Situation, leaving: Presence) -> Site:
        """Those who stay at a settlement of ours go inside."""
        site, free = now.site, self.free(now.site)
        field = 0 if now.is_inside and site.theirs.field else min(free.field, leaving.field)
        ours = site.ours.plus(-field, field - leaving.field, -leaving.ships)
        if site.holder == OURS and not site.theirs.field:
            ours = ours.plus(field - free.field, free.field - field)
        return site.with_ours(ours.under(self._colleagues.get(site.hex, 0)))

    def _captured(self, site: Site) -> Site:
        """Rule 3.2, if it applies."""
        war, town = self._stakes.war, self._data.prizes.get(site.hex)
        if not town or site.holder == OURS or site.militia or site.theirs.ashore:
            return site
        if not site.ours.field:
            return site
        # Rule 3.3: in the second edition a new holder has his militia at once.
        militia = war.costs.sieges.militia.get(town.size, 0) if war.edition >= 2 else 0
        friends = control.friends_waiting(war, self._stakes.side, town)
        return Site(site.hex, OURS, militia, site.ours.plus(field=friends), site.theirs)

    def _enter(self, now: Situation) -> Result | None:
        site, troops = now.site, self.free(now.site).field
        is_barred = site.hex in self._stakes.war.position.invested
        if not troops or (is_barred and site.theirs.field > site.ours.field):
            return None
        sites = now.sites | {site.hex: site.with_ours(site.ours.plus(-troops, troops))}
        after = now._replace(sites=sites, is_inside=True)
        return Step("enter", site.hex, troops), [Outcome(1, after)]

    def _spent(self, now: Situation, site: Site, attacks: int = 1) -> Situation:
        sites, moves = now.sites | {site.hex: site}, now.moves - attacks * self._costs.attack
        return Situation(sites, now.hex, moves, now.attacks - attacks, now.is_inside, now.is_held)

    def _battle(self, now: Situation) -> Result | None:
        stakes, site, free = self._stakes, now.site, self.free(now.site)
        points, enemy = free.inside if now.is_inside else free.ashore, site.theirs.field
        shift = self.rating - site.theirs.rating + stakes.ground(site.hex)
        fight, target = odds.battle(self._data, points, enemy, shift), self._judge.target(site)
        if not (target and fight.wins and self.at_hand(now)):
            return None
        step = Step("battle", site.hex, points, fight.wins)
        is_avoided = target.is_avoided(points - site.ours.inside, self.rating)
        if is_avoided and target.can_shelter():
            sheltered = site.with_theirs(site.theirs.sheltered())
            return step, [Outcome(1, self._spent(now, sheltered, stakes.war.edition < 2))]
        escape = target.escape(self.rating) if is_avoided else 0
        sway = stakes.sway(site.hex, points, enemy, shift, attacking=True) + _LAURELS
        outcomes = [Outcome(escape, self._driven_off(self._spent(now, site)))] if escape else []
        faces = odds.results(self._data, points, enemy, 1, shift)
        for is_won in (True, False):
            if not (losses := [(lost, slain) for won, lost, slain in faces if won == is_won]):
                continue
            lost, slain = (sum(each) / len(losses) for each in zip(*losses, strict=True))
            deaths = sum(
                (y == enemy) * stakes.general(site.theirs.rating)
                - (x == points) * stakes.general(self.rating)
                for x, y in losses
            )
            extra = sway + deaths / len(losses) + slain - round(slain) - lost + round(lost)
            outside = 0 if now.is_inside else min(free.field, round(lost))
            ours = site.ours.plus(-outside, outside - round(lost))
            theirs = site.theirs.plus(field=-round(slain))
            after = self._spent(now, site.with_ours(ours).with_theirs(theirs))
            if is_won:
                after = self._driven_off(after, shelters=target.can_shelter())
            outcomes.append(Outcome((1 - escape) * len(losses) / len(faces), after, extra))
        if escape and outcomes[1].chance > escape:
            outcomes[:2] = outcomes[1], outcomes[0]
        return step, [outcome for outcome in outcomes if outcome.chance]

    def _driven_off(self, now: Situation, *, shelters: bool = False) -> Situation:
        """The enemy's army goes inside, or to a hex where we have none."""
        site, theirs, sites = now.site, now.site.theirs, now.sites.copy()
        if shelters:
            site = site.with_theirs(theirs.sheltered())
        else:
            site = site.with_theirs(theirs.plus(field=-theirs.field).under(0))
            around = (sites.get(hex) or Site(hex) for hex in self._data.map.by_land[site.hex])
            refuge = min(around, key=lambda x: (x.ours.field, x.holder), default=site)
            joined = refuge.theirs.plus(theirs.field)
            sites[refuge.hex] = refuge.with_theirs(joined.under(max(theirs.rating, joined.rating)))
        sites[site.hex] = self._captured(site)
        return now._replace(sites=sites)

    def _assault(self, now: Situation) -> Result | None:
        """As often as he may, if need be."""
        stakes, site, points = self._stakes, now.site, self.free(now.site).field
        town, defenders = self._data.prizes[site.hex], site.theirs.inside + site.militia
        made = stakes.war.position.half.assaults.count(town.name)
        allowed = self._data.costs.combat.assaults_per_settlement - made
        tries = min(now.attacks, now.moves // self._costs.attack, allowed)
        edge = self.rating - site.theirs.rating
        storm = stakes.storm(town, points, defenders, edge, tries)
        if not storm.kills:
            return None
        at_once = stakes.storm(town, points, defenders, edge, 1).wins
        ours = site.ours.plus(field=-round(storm.loses))
        extra, outcomes = round(storm.loses) - storm.loses - ASSAULT, []
        if storm.wins:
            fallen = Site(site.hex, site.holder, 0, ours, Presence(ships=site.theirs.ships))
            after = self._spent(now, self._captured(fallen), 1 if at_once >= 0.5 else tries)
            outcomes.append(Outcome(storm.wins, after, extra + stakes.general(site.theirs.rating)))
        if storm.wins < 1:
            slain = round((storm.kills - storm.wins * defenders) / (1 - storm.wins))
            garrison = max(0, site.theirs.inside - slain)
            # Rule 3.3: the militia's losses are made good, unless a siege goes on.
            is_besieged = ours.field >= stakes.besiegers(site.hex, defenders - slain)
            militia = defenders - slain - garrison if is_besieged else site.militia
            held = Site(site.hex, site.holder, militia, ours, site.theirs._replace(inside=garrison))
            after = self._spent(now, held, tries)
            outcomes.append(Outcome(1 - storm.wins, after._replace(attacks=0), extra))
        return Step("assault", site.hex, points, storm.wins), outcomes

    def _sea_fight(self, now: Situation) -> Result | None:
        site, ships = now.site, self.free(now.site).ships
        fight = odds.battle(self._data, ships, site.theirs.ships, self.rating - site.theirs.rating)
        if fight.gain <= 0:
            return None
        outcome = Outcome(1, self._spent(now, site)._replace(attacks=0), fight.gain * SHIP)
        return Step("sea_fight", site.hex, ships, fight.wins), [outcome]
