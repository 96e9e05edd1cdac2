"""Rule 11: a battle, fought round by round until one side is beaten."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from bot.dice.budget import spend
from bot.dice.rolls import Dice
from bot.games.hannibal import melee, plans
from bot.games.hannibal.data import Battle
from bot.games.hannibal.events import Pursued, RoundFought, Volley
from bot.games.hannibal.melee import Host
from bot.games.hannibal.position import Sector, Unit
from bot.games.hannibal.troops import batches, best_first, worst_first

FACING: dict[Sector, Sector] = {"left": "right", "right": "left"}


@dataclass
class Battlefield:
    rules: Battle
    dice: Dice
    attacker: Host
    defender: Host
    rounds: int = 0
    turned: list[tuple[Host, Sector]] = field(default_factory=list)
    """Each flank from which cavalry has ridden round the enemy."""

    @property
    def hosts(self) -> tuple[Host, Host]:
        return self.attacker, self.defender

    @property
    def beaten(self) -> Host | None:
        """Rule 11.5. If both are, the attacker is."""
        broken = (h for h in self.hosts if not h.sectors["center"] or h.losses >= h.breaks_at)
        return next(broken, None)

    def enemy(self, host: Host) -> Host:
        return self.defender if host is self.attacker else self.attacker

    def fight(self) -> Iterator[RoundFought]:
        widths = [len(host.sectors["center"]) for host in self.hosts]
        while not self.beaten:
            spend(steps=1)
            self.rounds += 1
            for host in self.hosts:
                host.can_relieve = True
            flanks = list(self._flanks())
            flanking = {host.side: len(self._flankers(host)) for host in self.hosts}
            center = self._center()
            for host, width in zip(self.hosts, widths, strict=True):
                _restore(host, width)
            losses = {host.side: host.losses for host in self.hosts}
            yield RoundFought(self.rounds, flanks, flanking, center, losses)

    def pursue(self, winner: Host) -> Pursued | None:
        """S13: one die a unit, and two for flanking cavalry. Each hit destroys a unit that fled."""
        loser, flankers = self.enemy(winner), self._flankers(winner)
        if not (loser.fled and winner.standing):
            return None
        pursuers = winner.standing + flankers * (self.rules.flanking_dice - 1)
        wanted = [melee.needs(self.rules, unit) for unit in pursuers]
        volley = melee.throw(self.dice, winner, "center", wanted)
        stakes = plans.stakes(self.rules, winner.plan, loser.plan)
        caught = worst_first(loser.fled)[: max(0, volley.hits + stakes)]
        for unit in caught:
            loser.destroyed[unit] = loser.fled.pop(unit)
        return Pursued(volley, batches(caught))

    def _throw(self, host: Host, sector: Sector, wanted: list[int]) -> Volley:
        """Rule 10.4: in the first rounds, the better plan hits on one less."""
        if self.rounds <= self.rules.plan_rounds and plans.beats(host.plan, self.enemy(host).plan):
            wanted = [max(1, face - 1) for face in wanted]
        return melee.throw(self.dice, host, sector, wanted)

    def _flanks(self) -> Iterator[Volley]:
        """Rule 11.1: the better leader's side strikes first, and the defender on a tie."""
        first = self.attacker if self.attacker.factor > self.defender.factor else self.defender
        second = self.enemy(first)
        for near, far in FACING.items():
            for host, ours, theirs in ((first, near, far), (second, far, near)):
                enemy = self.enemy(host)
                if (units := host.sectors[ours]) and (targets := enemy.sectors[theirs]):
                    wanted = melee.dice_against(self.rules, units, targets)
                    volley = self._throw(host, ours, wanted)
                    melee.land(self.dice, self.rules, volley, enemy, theirs)
                    yield volley

    def _flankers(self, host: Host) -> list[Unit]:
        """Cavalry with no enemy left on its flank."""
        riders = []
        for ours, theirs in FACING.items():
            cavalry = [unit for unit in host.sectors[ours] if unit.kind == "cavalry"]
            if cavalry and not self.enemy(host).sectors[theirs]:
                riders += cavalry
                self.turned += [] if (host, ours) in self.turned else [(host, ours)]
        return riders

    def _center(self) -> list[Volley]:
        """S11: both sides throw before either takes a hit."""
        volleys = []
        for host in self.hosts:
            others = self._flankers(host) * self.rules.flanking_dice
            others += host.marines if self.rounds == 1 else ()
            wanted = melee.center_dice(self.rules, host, self.enemy(host))
            wanted += [melee.needs(self.rules, unit) for unit in others]
            volleys.append(self._throw(host, "center", wanted))
        for host, volley in zip(self.hosts, volleys, strict=True):
            melee.land(self.dice, self.rules, volley, self.enemy(host), "center")
        return volleys


def _restore(host: Host, width: int) -> None:
    """Rule 11.4: reserves fill the gaps in the center."""
    center, reserve = host.sectors["center"], host.sectors["reserve"]
    for unit in best_first(reserve)[: width - len(center)] if reserve else ():
        reserve.remove(unit)
        center.append(unit)
