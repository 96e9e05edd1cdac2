"""Rule 8: battles in the field, which include sallies (9.4)."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from bot.dice.rolls import Modifier, net
from bot.engine.choices import Choice
from bot.engine.refusals import Illegal
from bot.engine.sides import enemy_of
from bot.engine.steps import Order, Situation
from bot.games.punic_wars import aftermath, allies, combat, control, retreats, stances
from bot.games.punic_wars.events import Combatant, Matchup, WithdrawalRolled
from bot.games.punic_wars.hexmap import Hex
from bot.games.punic_wars.orders import Enter, Stand, Withdraw
from bot.games.punic_wars.position import Leader, Post
from bot.games.punic_wars.war import Procedure, Question, War

_BEST_FACE = 6


class Onset(Struct, frozen=True):
    """Who attacks. Only a garrison can attack with no leader."""

    hex: Hex
    leader: str | None
    post: Post

    @property
    def under(self) -> str:
        """The name under which its troops are counted as having fought."""
        return self.leader or self.hex

    def troops(self, war: War) -> dict[Post, int]:
        """Rule 9.4: a garrison joins an army that attacks the enemy at its gates."""
        posts: tuple[Post, ...] = ("field", "walls") if self.post == "field" else ("walls",)
        forces = filter(None, (war.force(war.side, self.hex, post) for post in posts))
        return {force.post: force.free_for(self.under) for force in forces}

    def matchup(self, war: War) -> Matchup:
        defender = combat.combatant(war, enemy_of(war.side), self.hex, "field")
        if not defender.points:
            place, walls = war.map.name(self.hex), self.hex in war.map.settlement_at
            hostile = walls and not war.own_settlement(war.side, self.hex)
            raise combat.NoCombat("8.1", "no_enemy", place=place, assault=hostile)
        troops = self.troops(war)
        if not troops.get(self.post):
            raise combat.NoCombat("7.2", "no_troops", place=war.map.name(self.hex))
        attacker = Combatant(war.side, self.leader, sum(troops.values()))
        return combat.match(
            war, "battle" if self.post == "field" else "sally", self.hex, attacker, defender
        )

    def forecast(self, war: War) -> combat.Forecast:
        outlook = combat.forecast(war, self.matchup(war))
        towns = tuple(allies.at_stake(war, self.hex, *losses) for losses in outlook.losses)
        return replace(outlook, defections=towns)


def onset_of(leader: Leader) -> Onset:
    return Onset(leader.hex, leader.name, leader.post)


class Threat(Struct, frozen=True):
    forecast: combat.Forecast
    shelter: str | None
    withdraws_on: int | None
    gives_way: bool = False


class Defence(Question):
    """Rule 8.2: the defender stands, goes inside his walls, or tries to withdraw."""

    onset: Onset

    takes = (Stand, Enter, Withdraw)
    rule = "8.2"

    def brief(self, war: War) -> Threat:
        shelter = control.shelter(war, self.side, self.onset.hex)
        return Threat(
            self.onset.forecast(war),
            shelter.name if shelter else None,
            self._needs(war) if self._ways_out(war) else None,
            self._gives_way(war),
        )

    def options(self, war: War) -> Iterator[Order]:
        yield Stand()
        if shelter := control.shelter(war, self.side, self.onset.hex):
            yield Enter(target=shelter.name)
        yield from (Withdraw(war.map.name(hex)) for hex in self._ways_out(war))

    def default(self, war: War) -> Order:
        stand, *escapes = self.options(war)
        return escapes[0] if escapes and self._gives_way(war) else stand

    def forced(self, war: War) -> bool:
        return self._gives_way(war) or super().forced(war)

    def choices(self, war: War) -> Iterator[Choice]:
        threat, (stand, *escapes) = self.brief(war), self.options(war)
        matchup = threat.forecast.matchup
        facts = combat.chances(war, matchup, matchup.defender)
        yield Choice(str(stand), "stand", facts, complete=True, place=self.onset.hex)
        for escape in escapes:
            yield retreats.as_choice(war, escape, "withdraw", needs=threat.withdraws_on)

    def situation(self, war: War) -> Situation:
        forecast = combat.forecast(war, self.onset.matchup(war))
        ours, theirs = forecast.matchup.defender, forecast.matchup.attacker
        stand, *escapes = self.options(war)
        avoid = escapes[0] if escapes else stand
        answers = {
            "fight": stand,
            "never fight": avoid,
            **retreats.by_stance(escapes),
            **stances.doctrines(forecast, ours, stand, avoid),
        }
        return stances.situation(war, self.onset.hex, ours, theirs.points, answers)

    def answer(self, war: War, order: Order) -> None:
        hex, matchup = self.onset.hex, self.onset.matchup(war)
        war.pop()
        if isinstance(order, Enter):
            retreats.require_shelter(war, self.side, hex, order, self.rule)
            retreats.go_inside(war, self.side, hex)
            if war.edition >= 2 and self.onset.leader:
                combat.refund_attack(war, war.leader(self.onset.leader), matchup)
            war.thwart(war.side)
        elif isinstance(order, Withdraw) and self._slips_away(war, order):
            war.thwart(war.side)
        else:
            war.push(Battle(self.onset))

    def _ways_out(self, war: War) -> list[Hex]:
        """None for an army with no leader, or one that no roll could get away."""
        if not war.commander(self.side, self.onset.hex, "field") or self._is_outgeneralled(war):
            return []
        return retreats.open_hexes(war, self.side, self.onset.hex)

    def _gives_way(self, war: War) -> bool:
        return combat.is_sweep(war, self.onset.matchup(war))

    def _needs(self, war: War) -> int:
        """The least face of the die on which he withdraws."""
        return war.costs.combat.withdraw_on - net(self._ratings(war))

    def _is_outgeneralled(self, war: War) -> bool:
        return war.edition >= 2 and self._needs(war) > _BEST_FACE

    def _ratings(self, war: War) -> tuple[Modifier, ...]:
        """His own leader's, less the enemy's: the combat roll's leaders, the other way round."""
        matchup = self.onset.matchup(war)
        leaders = (matchup.defender.leader, matchup.attacker.leader)
        return tuple(
            Modifier(m.reason, -m.amount)
            for m in reversed(matchup.modifiers)
            if m.reason in leaders
        )

    def _slips_away(self, war: War, order: Withdraw) -> bool:
        hex = self.onset.hex
        if not (leader := war.commander(self.side, hex, "field")):
            raise Illegal(self.rule, "withdrawal_needs_leader")
        if self._is_outgeneralled(war):
            raise Illegal(self.rule, "outgeneralled", leader=leader.name, by=self.onset.leader)
        to = retreats.chosen(war, order, self._ways_out(war), self.rule)
        roll, needs = war.dice.d6("withdrawal", *self._ratings(war)), war.costs.combat.withdraw_on
        war.record(
            WithdrawalRolled(leader.name, war.map.name(to), roll, needs, roll.total >= needs)
        )
        if roll.total >= needs:
            war.shift(self.side, hex, "field", to, "field")
            war.mark(self.side, "retreat", hex, to)
            aftermath.follow(war)
        return roll.total >= needs


class Battle(Procedure):
    onset: Onset

    def brief(self, war: War) -> combat.Forecast:
        return self.onset.forecast(war)

    def run(self, war: War) -> None:
        onset, enemy = self.onset, enemy_of(war.side)
        fought = combat.fight(war, onset.matchup(war))
        survivors = self._take_attackers_losses(war, fought.attacker.points)
        aftermath.lose(war, enemy, onset.hex, "field", fought.defender.points)
        stranded = aftermath.stranded(war, enemy, onset.hex, "field")
        leader = war.leader(onset.leader) if onset.leader else None
        repulsed = fought.attacker.percent > fought.defender.percent
        if leader:
            leader.column, leader.beaten = survivors, repulsed
            if not survivors and onset.post == "field":
                stranded.append(leader)
        allies.hear_of(war, fought)
        aftermath.meet_fate(war, stranded)

        # Rule 8.5. A sally that is beaten falls back inside, where its troops already are.
        if repulsed:
            war.thwart(war.side)
        if repulsed and survivors and onset.post == "field":
            retreats.begin(war, war.side, onset.hex, onset.leader)
        elif fought.defender.percent > fought.attacker.percent and war.force(
            enemy, onset.hex, "field"
        ):
            retreats.begin(war, enemy, onset.hex, None)
        aftermath.follow(war)

    def _take_attackers_losses(self, war: War, lost: int) -> int:
        """An army takes them before a garrison that joined it. Gives what is left of the army."""
        onset, left = self.onset, {}
        for post, points in onset.troops(war).items():
            share = min(lost, points)
            combat.engage(war, war.side, onset.hex, post, onset.under, points, share)
            lost, left[post] = lost - share, points - share
        return left[onset.post]
