"""Rules 4.1 to 4.4: the sequence of a turn."""

from collections.abc import Iterator

from msgspec import Struct

from bot.dice.rolls import Check, Modifier
from bot.engine.choices import Choice
from bot.engine.events import Picture, Report
from bot.engine.refusals import Illegal
from bot.engine.sides import SIDES, Side, enemy_of
from bot.engine.steps import Order, Situation
from bot.games.rome_at_war import leaders, orders, victory
from bot.games.rome_at_war.activation import Activation
from bot.games.rome_at_war.events import ActivationBegan, CommandRolled, Lulled, Passed, TurnBegan
from bot.games.rome_at_war.pieces import Leader
from bot.games.rome_at_war.position import Activity
from bot.games.rome_at_war.recovery import Recovery
from bot.games.rome_at_war.view import view
from bot.games.rome_at_war.war import Procedure, Question, War


class Staff(Struct, frozen=True):
    """An army commander, and those of his formations that have not acted."""

    commander: Leader
    formations: list[str]


def staffs(war: War, side: Side) -> list[Staff]:
    """The better commander first. Neither can activate the other's formations (S22)."""
    found: dict[str, Staff] = {}
    for leader in war.leaders(side):
        commander = leaders.commander_of(war, leader.name)
        if commander and leader.name not in war.position.acted and war.troops(leader.name):
            found.setdefault(commander.name, Staff(commander, [])).formations.append(leader.name)
    return sorted(found.values(), key=lambda staff: -staff.commander.ratings.initiative)


class TurnBegins(Procedure):
    def run(self, war: War) -> None:
        """Rule 4.1."""
        position = war.position
        position.acted, position.failures, position.balked = [], 0, False
        position.spent = []
        rolls: list[dict[Side, Check]] = []
        while not rolls or len({check.total for check in rolls[-1].values()}) == 1:
            rolls.append({side: self._roll(war, side) for side in SIDES})
        first = max(SIDES, key=lambda side: rolls[-1][side].total)
        war.record(TurnBegan(position.turn, rolls, first))
        war.push(Impulse(first))

    def _roll(self, war: War, side: Side) -> Check:
        best = [staff.commander for staff in staffs(war, side)[:1]]
        modifiers = (Modifier(leader.name, leader.ratings.initiative) for leader in best)
        return war.dice.d6(f"initiative of {side}", *modifiers)


class Impulse(Procedure):
    """Rules 4.2 and 4.3: a side tries for an activation, unless the turn is over."""

    side: Side

    def run(self, war: War) -> None:
        position = war.position
        ready = [] if self.side in position.spent else staffs(war, self.side)
        if position.failures >= len(SIDES) and (position.acted or not position.balked):
            war.push(Recovery(), TurnEnds())
        elif position.failures >= len(SIDES):
            war.record(Lulled())
            war.push(TurnBegins())
        elif len(ready) > 1:
            war.push(Commander(self.side))
        elif ready:
            _roll_for_command(war, ready[0])
        else:
            _fail(war, self.side)


class Commander(Question):
    """Rule 4.4: a side with two army commanders says which of them rolls."""

    takes = (orders.Command,)
    rule = "4.4"

    def brief(self, war: War) -> list[Staff]:
        return staffs(war, self.side)

    def options(self, war: War) -> Iterator[Order]:
        return (orders.Command((staff.commander.name,)) for staff in self.brief(war))

    def choices(self, war: War) -> Iterator[Choice]:
        for staff in self.brief(war):
            name, initiative = staff.commander.name, staff.commander.ratings.initiative
            facts = {"name": name, "initiative": initiative, "formations": len(staff.formations)}
            draft, place = str(orders.Command((name,))), staff.commander.area or ""
            yield Choice(draft, "commander", facts, complete=True, place=place, piece=name)

    def pass_for(self, war: War, order: Order) -> Order | None:
        """An order for a formation chooses its commander."""
        named = order.who if isinstance(order, orders.ToUnits) else ()
        units = (unit for name in named if name in war.data.members for unit in war.troops(name))
        wanted = {unit.formation for unit in units}
        fitting = (staff for staff in self.brief(war) if wanted.intersection(staff.formations))
        staff = next(fitting, self.brief(war)[0])
        return orders.Command((staff.commander.name,))

    def situation(self, war: War) -> Situation:
        return self.routine(war)

    def answer(self, war: War, order: Order) -> None:
        assert isinstance(order, orders.Command)
        ready = {staff.commander.name: staff for staff in self.brief(war)}
        if order.whom not in ready:
            raise Illegal(self.rule, "not_a_commander", name=order.whom, ready=list(ready))
        war.pop()
        _roll_for_command(war, ready[order.whom])


class ActivationEnds(Procedure):
    def run(self, war: War) -> None:
        position, activity = war.position, war.activity
        position.acted += activity.active
        if activity.active:
            position.failures = 0
            war.record(Picture(view(war)))
            position.activity = None
            war.push(Impulse(enemy_of(activity.side)))
            victory.check(war)
        else:
            position.activity = None
            war.record(Passed(activity.side))
            _fail(war, activity.side)


class TurnEnds(Procedure):
    def run(self, war: War) -> None:
        if war.position.turn >= war.data.scenario.turns:
            victory.judge(war)
        else:
            if war.edition >= 2:
                # The report's map is the one from which players plan the next turn.
                war.position.acted, war.position.arrows, war.position.clashes = [], [], []
            war.record(Report(view(war)))
            war.position.turn += 1
            war.push(TurnBegins())


def _roll_for_command(war: War, staff: Staff) -> None:
    commander, eligible = staff.commander, staff.formations
    side, initiative = commander.side, commander.ratings.initiative
    face = war.dice.d6(f"command of {commander.name}").face
    if face == initiative and commander.name in eligible:
        eligible = [commander.name]
    allowance = min(max(1, initiative - face), len(eligible))
    if face > initiative and war.edition >= 2:
        war.position.spent.append(side)
    elif face > initiative:
        allowance = 0
    war.record(CommandRolled(side, commander.name, initiative, face, allowance))
    if not allowance:
        war.position.balked = True
        _fail(war, side)
        return
    stragglers = [u.name for x in eligible for u in war.troops(x) if not war.in_command(u)]
    war.position.activity = Activity(side, allowance, eligible, stragglers)
    war.record(ActivationBegan(side, war.position.turn))
    war.push(Activation(side), ActivationEnds())


def _fail(war: War, side: Side) -> None:
    war.position.failures += 1
    war.push(Impulse(enemy_of(side)))
