"""Rules 8.3 and 8.4: the combat table, on which battles, assaults and sea fights are all fought."""

from collections.abc import Sequence

from msgspec import Struct

from bot.dice.rolls import Modifier, net, telling
from bot.dice.tables import Odds
from bot.engine.events import Belligerent, Engaged
from bot.engine.refusals import Illegal, Unaffordable
from bot.engine.sides import Side
from bot.games.punic_wars import columns
from bot.games.punic_wars.events import AttackSaved, Combatant, CombatKind, Fought, Matchup
from bot.games.punic_wars.hexmap import Hex
from bot.games.punic_wars.position import Leader, Post, name_of
from bot.games.punic_wars.tables import Column, Loss
from bot.games.punic_wars.war import War


class NoCombat(Illegal):
    """There is nobody to fight, or the odds are too poor. An attack with an `if` is skipped."""


class Forecast(Struct, frozen=True):
    """A combat still to be fought, and what each side would lose on each face."""

    matchup: Matchup
    losses: list[tuple[Loss, Loss]]
    defections: tuple[tuple[str, ...], ...] = ()
    """For a battle: the settlements that would go over to its victor, on each face (8.6)."""

    def faces_won_and_lost(self, by: Combatant) -> tuple[int, int]:
        margins = [defender.percent - attacker.percent for attacker, defender in self.losses]
        won, lost = sum(margin > 0 for margin in margins), sum(margin < 0 for margin in margins)
        return (won, lost) if by == self.matchup.attacker else (lost, won)

    def is_hopeless(self, for_: Combatant) -> bool:
        """Whether most faces would lose."""
        return 2 * self.faces_won_and_lost(for_)[1] > len(self.losses)


def combatant(war: War, side: Side, hex: Hex, post: Post) -> Combatant:
    """A whole force under its best leader."""
    leader = war.commander(side, hex, post)
    return Combatant(side, name_of(leader), war.strength(side, hex, post))


def match(
    war: War, kind: CombatKind, hex: Hex, attacker: Combatant, defender: Combatant
) -> Matchup:
    table, against = war.data.tables.combat, defender.points * defender.walls
    least = war.costs.sieges.least_odds if kind == "assault" else table.columns[0].odds
    column = table.column(attacker.points, against)
    if not column or not column.odds.reaches(least):
        raise NoCombat(
            "9.1" if kind == "assault" else "8.3",
            "poor_odds",
            attacker=attacker.points,
            defender=defender,
            least=str(least),
        )
    modifiers = [
        Modifier(each.leader, sign * war.leader(each.leader).rating)
        for each, sign in ((attacker, 1), (defender, -1))
        if each.leader
    ]
    if hex in war.map.mountains and kind != "sea fight":
        modifiers.append(Modifier("mountains", war.costs.combat.mountains))
    return Matchup(kind, war.map.name(hex), attacker, defender, column.odds, telling(modifiers))


def forecast(war: War, matchup: Matchup) -> Forecast:
    shift = net(matchup.modifiers)
    return Forecast(matchup, [_losses(war, matchup, face + shift) for face in range(1, 7)])


def chances(war: War, matchup: Matchup, by: Combatant) -> dict[str, object]:
    """For a choice's label: the odds, and the faces that win. An assault must kill everyone."""
    outlook = forecast(war, matchup)
    wins, _ = outlook.faces_won_and_lost(by)
    if matchup.kind == "assault":
        wins = sum(lost.points == matchup.defender.points for _, lost in outlook.losses)
    return {"odds": str(matchup.odds), "wins": wins}


def fight(war: War, matchup: Matchup) -> Fought:
    """Roll, and record the result. The caller takes the losses."""
    roll = war.dice.d6(f"{matchup.kind} at {matchup.place}", *matchup.modifiers)
    row = war.data.tables.combat.row(_column(war, matchup), roll.total)
    fought = Fought(matchup, roll, row, *_losses(war, matchup, roll.total))
    war.record(fought)
    war.record(_summary(fought, forecast(war, matchup)))
    if (hex := war.map.locate(matchup.place)) not in war.position.clashes:
        war.position.clashes.append(hex)
    return fought


def require_attack(war: War, leader: Leader) -> None:
    """Rule 8.1: an attack of any kind takes movement points, and a leader has only so many."""
    columns.require_unbeaten(leader)
    most, cost = war.costs.combat.attacks_per_leader, war.costs.movement.attack
    if leader.attacks >= most:
        raise Unaffordable("8.1", "no_attacks_left", leader=leader.name, most=most)
    if leader.moves < cost:
        raise Unaffordable(
            "8.1", "no_moves_left", leader=leader.name, cost=cost, moves=leader.moves
        )


def gives_way(war: War, attackers: int, defenders: int) -> bool:
    """Rules 8.1, 8.2 and 8.5: whether a defender is too outnumbered to cost an attack or a wait."""
    odds = war.costs.combat.gives_way_at
    return odds is not None and Odds(attackers, defenders).reaches(odds)


def is_sweep(war: War, matchup: Matchup) -> bool:
    """Whether it is a battle against an army that gives way."""
    strengths = matchup.attacker.points, matchup.defender.points
    return matchup.kind in ("battle", "sally") and gives_way(war, *strengths)


def spend_attack(war: War, leader: Leader, matchup: Matchup) -> None:
    leader.attacks += not is_sweep(war, matchup)
    leader.moves -= war.costs.movement.attack


def refund_attack(war: War, leader: Leader, matchup: Matchup) -> None:
    """Rule 8.1: an attack costs nothing if the enemy goes inside."""
    leader.attacks -= not is_sweep(war, matchup)
    leader.moves += war.costs.movement.attack
    war.record(AttackSaved(leader.name, leader.moves))


def engage(war: War, side: Side, hex: Hex, post: Post, under: str, points: int, lost: int) -> None:
    """Points that have fought under a leader take their losses, and can serve no other (7.2)."""
    war.take(side, hex, post, points, under)
    war.put(side, hex, post, {under: points - lost})
    war.position.losses[side] += lost


def _summary(fought: Fought, expected: Forecast) -> Engaged:
    """For the chronicle. An assault is won only by killing every defender."""
    matchup, (to_attacker, to_defender) = fought.matchup, zip(*expected.losses, strict=True)
    attacker = _belligerent(matchup.attacker, fought.attacker, fought.defender, to_defender)
    defender = _belligerent(matchup.defender, fought.defender, fought.attacker, to_attacker)
    margin = fought.defender.percent - fought.attacker.percent
    if matchup.kind == "assault":
        margin = 1 if defender.lost == defender.strength else min(margin, 0)
    winner = attacker.side if margin > 0 else defender.side if margin < 0 else ""
    return Engaged(matchup.kind, matchup.place, attacker, defender, winner)


def _belligerent(force: Combatant, lost: Loss, dealt: Loss, faces: Sequence[Loss]) -> Belligerent:
    usual = round(100 * sum(loss.points for loss in faces) / len(faces))
    side, leader = force.side or "", force.leader or ""
    return Belligerent(side, leader, force.points, lost.points, dealt.points, usual)


def _losses(war: War, matchup: Matchup, total: int) -> tuple[Loss, Loss]:
    tables = war.data.tables
    ours, theirs = tables.combat.percentages(_column(war, matchup), total)
    return tables.loss(ours, matchup.attacker.points), tables.loss(theirs, matchup.defender.points)


def _column(war: War, matchup: Matchup) -> Column:
    column = war.data.tables.combat.column(matchup.odds.attacker, matchup.odds.defender)
    assert column
    return column
