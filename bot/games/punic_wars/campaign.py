"""Rule 4.2: the campaign, in which a side moves and fights in any order."""

from collections.abc import Iterator

from msgspec import Struct

from bot.dice.readings import FIRST_READING
from bot.engine import envoys
from bot.engine.choices import Choice
from bot.engine.refusals import Ambiguous
from bot.engine.sides import enemy_of
from bot.engine.steps import Order
from bot.games.punic_wars import (
    attacks,
    campaign_choices,
    columns,
    control,
    diplomacy,
    marches,
    orders,
    recruitment,
    sieges,
    supply,
    voyages,
)
from bot.games.punic_wars.events import Bill, Camped
from bot.games.punic_wars.hexmap import Hex
from bot.games.punic_wars.position import Leader, name_of
from bot.games.punic_wars.war import Question, War

# How many of the nearest places to offer each leader, by land and again by sea.
_HOSTILE_EXAMPLES = 4
_FRIENDLY_EXAMPLES = 1


class Command(Struct, frozen=True):
    leader: str
    rating: int
    place: str
    inside: bool
    column: int
    at_hand: int
    ships: int
    moves: int
    attacks: int
    beaten: bool
    shares_with: str | None = None
    """A leader who would take some of the same troops, if he set out first."""


class Camp(Struct, frozen=True):
    """An army outside a settlement of its enemy's."""

    place: str
    ours: bool
    outside: int
    inside: int
    besieges: bool
    surrenders: bool = False
    can_sally: bool = False


class Commands(Struct, frozen=True):
    begun: bool
    leaders: list[Command]
    camps: list[Camp]
    treasury: int
    bill: Bill


class Campaign(Question):
    begun: bool = False

    takes = (orders.LeadersOrder, orders.Disband, orders.EndCampaign)
    rule = "4.2"

    def brief(self, war: War) -> Commands:
        commands = [command_of(war, leader) for leader in war.leaders(self.side)]
        return Commands(
            self.begun,
            commands,
            list(_camps(war)),
            war.position.treasury[self.side],
            supply.bill(war, war.forces(self.side)),
        )

    def options(self, war: War) -> Iterator[Order]:
        leaders = war.leaders(self.side)
        blows = [*attacks.sallies(war), *(x for y in leaders for x in attacks.open_to(war, y))]
        yield from (order for order, _ in attacks.allowed(war, blows))
        for leader in leaders:
            yield from _journeys(war, leader)
            yield from _regroupings(war, leader)
        yield from supply.disbandments(war)
        yield orders.EndCampaign()

    def bids(self, war: War) -> list[envoys.Envoys]:
        return envoys.options(diplomacy.embassy(war))

    def choices(self, war: War) -> Iterator[Choice]:
        yield from campaign_choices.first(war)
        yield from envoys.choices(diplomacy.embassy(war))

    def default(self, war: War) -> Order:
        return orders.EndCampaign()

    def untouched(self, war: War) -> bool:
        return not self.begun

    def forced(self, war: War) -> bool:
        return False

    def buttons(self, options: list[Order]) -> list[Order]:
        return super().buttons([order for order in options if isinstance(order, orders.Offensive)])

    def pass_for(self, war: War, order: Order) -> Order | None:
        # Supply may roll dice, after which it would be too late to refuse this and march instead.
        if isinstance(order, orders.Raise):
            recruitment.weigh(war, order, supply.left_after_paying(war))
        return self.default(war) if order.closes else None

    def answer(self, war: War, order: Order) -> None:
        if not self.begun:
            # Until now the map has gone on showing what the enemy did.
            self.begun, war.position.arrows, war.position.clashes = True, [], []
        match order:
            case orders.EndCampaign():
                war.pop()
            case orders.Disband():
                supply.disband(war, order)
            case orders.Offensive():
                attacks.launch(war, order)
            case orders.LeadersOrder():
                _lead(war, order)


def _lead(war: War, order: orders.LeadersOrder) -> None:
    leader = _obeying(war, order)
    war.position.half.acting = leader.name
    match order:
        case orders.Besiege():
            _besiege(war, leader, order)
        case orders.Move():
            marches.march(war, leader, order)
        case orders.Sail():
            voyages.sail(war, leader, order)
        case orders.PickUp():
            columns.pick_up(war, leader, order)
        case orders.Drop():
            columns.drop(war, leader, order)
        case orders.Enter():
            columns.enter(war, leader)


def _obeying(war: War, order: orders.LeadersOrder) -> Leader:
    """Rule 1.2: a journey that names no leader can be for the only one who could make it."""
    at = war.hex_of(order.place) if order.place else None
    if order.leader or war.reading == FIRST_READING or not isinstance(order, orders.Journey):
        return columns.actor(war, order.leader, at)
    goal = war.hex_of(order.to)
    if isinstance(order, orders.Besiege) and war.leaders_at(war.side, goal):
        at = goal
    try:
        return columns.actor(war, None, at)
    except Ambiguous:
        present = [leader for leader in war.leaders(war.side) if at in (None, leader.hex)]
        able = [leader for leader in present if goal in _reach(war, leader, order)]
        if len(able) != 1:
            raise
        return able[0]


def _reach(war: War, leader: Leader, order: orders.Journey) -> list[Hex]:
    if isinstance(order, orders.Sail):
        return voyages.within_reach(war, leader, troops=0)
    return marches.Roads(war, leader, columns.at_hand(war, leader)).within_reach()


def _besiege(war: War, leader: Leader, order: orders.Besiege) -> None:
    """Rule 9.3: a siege needs no order, so an army that is already there is only told how it is."""
    hex = war.hex_of(order.to)
    town = sieges.hostile_settlement(war, hex)
    if leader.hex != hex:
        marches.march(war, leader, order)
    else:
        outside, inside = war.strength(war.side, hex, "field"), control.defenders(war, town)
        besieges, surrenders = control.is_besieged(war, town), control.is_giving_up(war, town)
        war.record(Camped(town.name, outside, inside, besieges, surrenders))


def _journeys(war: War, leader: Leader) -> Iterator[Order]:
    if leader.beaten:
        return
    by_land = marches.Roads(war, leader, columns.column(war, leader)).within_reach()
    yield from (orders.Move(leader.name, to=place) for place in _examples(war, by_land))
    by_sea = voyages.within_reach(war, leader)
    yield from (orders.Sail(leader.name, to=place) for place in _examples(war, by_sea))


def _examples(war: War, hexes: list[Hex]) -> list[str]:
    """The nearest of the enemy's armies and of the settlements not ours, then of those that are."""
    enemies = {army.hex for army in war.armies(enemy_of(war.side))}
    towns = war.data.prizes
    notable = [hex for hex in hexes if hex in enemies or hex in towns]
    friendly = [hex for hex in notable if hex not in enemies and war.own_settlement(war.side, hex)]
    hostile = [hex for hex in notable if hex not in friendly]
    return [
        war.map.name(hex) for hex in hostile[:_HOSTILE_EXAMPLES] + friendly[:_FRIENDLY_EXAMPLES]
    ]


def _regroupings(war: War, leader: Leader) -> Iterator[Order]:
    column = columns.column(war, leader)
    if columns.at_hand(war, leader) > column:
        yield orders.PickUp(leader.name)
    if column and leader.post == "field":
        yield orders.Drop(leader.name, 1)
    if columns.can_enter(war, leader):
        yield orders.Enter(leader.name, war.map.name(leader.hex))


def _camps(war: War) -> Iterator[Camp]:
    gates = {matchup.place for _, matchup in attacks.allowed(war, attacks.sallies(war))}
    for army in war.position.forces:
        if army.post == "field" and (town := war.own_settlement(enemy_of(army.side), army.hex)):
            inside, besieges = control.defenders(war, town), control.is_besieged(war, town)
            ours, surrenders = army.side == war.side, control.is_giving_up(war, town)
            yield Camp(
                town.name, ours, army.strength, inside, besieges, surrenders, town.name in gates
            )


def command_of(war: War, leader: Leader) -> Command:
    return Command(
        leader=leader.name,
        rating=leader.rating,
        place=war.map.name(leader.hex),
        inside=leader.post == "walls",
        column=columns.column(war, leader),
        at_hand=columns.at_hand(war, leader),
        ships=war.free_for(leader, "sea"),
        moves=leader.moves,
        attacks=war.costs.combat.attacks_per_leader - leader.attacks,
        beaten=leader.beaten,
        shares_with=name_of(columns.rival(war, leader)),
    )
