"""Rule 4.5: an activation, which is charges, then moves, then assaults."""

from collections.abc import Iterator

from msgspec import Struct

from bot.engine.choices import Choice
from bot.engine.steps import Order
from bot.games.rome_at_war import attacks, charges, command, examples, movement, orders
from bot.games.rome_at_war.choices import activations
from bot.games.rome_at_war.events import Shortfall
from bot.games.rome_at_war.grid import Area
from bot.games.rome_at_war.odds import Prospect
from bot.games.rome_at_war.pieces import names_of
from bot.games.rome_at_war.war import Question, War

_CHARGING = (orders.Charge, orders.EndCharges)
_MARCHES = (orders.Advance, orders.Move, orders.Face, orders.Swap, orders.Attach, orders.Exit)
_LATER = (*_MARCHES, orders.Assault, orders.Shoot, orders.Done)


class Roster(Struct, frozen=True):
    leader: str
    area: Area | None
    active: bool
    unmoved: tuple[str, ...]
    chargers: tuple[str, ...]
    engaged: tuple[str, ...]
    stragglers: tuple[str, ...]


class Briefing(Struct, frozen=True):
    phase: str
    spare: int
    """How many more formations may be activated."""
    formations: list[Roster]
    prospects: list[Prospect]
    """Of the attacks that have been declared."""
    shortfalls: list[Shortfall | None]
    """For each of those, why it will be called off unless more units join it."""
    last: bool
    """Whether the side failed its roll, and so will not act again this turn."""


class Activation(Question):
    charging: bool = False
    """Whether charges have been declared, which must be resolved before any other order."""

    takes = (*_CHARGING, *_LATER)
    rule = "4.5"

    def accepts(self, order: Order) -> bool:
        return isinstance(order, _CHARGING if self.charging else self.takes)

    def brief(self, war: War) -> Briefing:
        activity = war.activity
        rosters = [_roster(war, leader) for leader in command.available(war)]
        spare = activity.allowance - len(activity.active)
        shortfalls = [attacks.shortfall(war, attack) for attack in activity.attacks]
        last = activity.side in war.position.spent
        return Briefing(activity.phase, spare, rosters, attacks.prospects(war), shortfalls, last)

    def options(self, war: War) -> Iterator[Order]:
        if self.charging:
            yield orders.EndCharges()
            yield from examples.charge_orders(war)
            return
        yield from examples.assault_orders(war)
        yield from examples.charge_orders(war)
        yield from examples.line_orders(war)
        yield from examples.unit_orders(war)
        yield orders.Done()

    def choices(self, war: War) -> Iterator[Choice]:
        return activations.first(war, charging=self.charging)

    def default(self, war: War) -> Order:
        return orders.EndCharges() if self.charging else orders.Done()

    def forced(self, war: War) -> bool:
        return False

    def untouched(self, war: War) -> bool:
        return not war.activity.active

    def buttons(self, options: list[Order]) -> list[Order]:
        """Those for whole formations, and ways off the field."""
        whole = (orders.Advance, orders.Exit)
        return super().buttons(
            [o for o in options if isinstance(o, whole) or getattr(o, "target", "") is None]
        )

    def pass_for(self, war: War, order: Order) -> Order | None:
        return orders.EndCharges() if self.charging and isinstance(order, _LATER) else None

    def answer(self, war: War, order: Order) -> None:
        activity = war.activity
        match order:
            case orders.Offensive():
                attacks.declare(war, order)
                self.charging = activity.phase == "charges" and bool(activity.attacks)
            case orders.EndCharges():
                if self.charging:
                    self.charging = False
                    attacks.call_off_the_weak(war)
                    charges.launch(war)
                    attacks.press(war)
            case orders.Done():
                war.pop()
                attacks.call_off_the_weak(war)
                attacks.press(war)  # S12
            case orders.Attach():
                movement.attach(war, order)
            case orders.Exit():
                movement.leave(war, movement.plan(war, order))
            case orders.ToUnits():
                movement.carry_out(war, movement.plan(war, order))


def _roster(war: War, name: str) -> Roster:
    activity, leader, units = war.activity, war.leader(name), war.troops(name)
    contact = war.field.contact(activity.side)
    return Roster(
        name,
        leader.area if leader else None,
        name in activity.active,
        names_of(unit for unit in units if unit.name not in activity.moved),
        names_of(unit for unit in units if charges.is_open_to(war, unit)),
        names_of(u for u in units if u.area in contact and u.name not in activity.attacked),
        names_of(unit for unit in units if unit.name in activity.stragglers),
    )
