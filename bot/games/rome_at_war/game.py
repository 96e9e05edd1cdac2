"""Rome at War, as the referee sees it."""

from collections.abc import Iterable
from random import Random

from bot.engine.board import Board
from bot.engine.game import Amendment, Description, Game
from bot.engine.names import Names, fold
from bot.engine.play import Saved
from bot.engine.players import Advice
from bot.engine.sides import SIDES
from bot.engine.steps import Order, Question
from bot.engine.view import View
from bot.games.rome_at_war import amendments, attacks, descriptions, orders, parser, setup, victory
from bot.games.rome_at_war.activation import Activation
from bot.games.rome_at_war.attacks import Resolution
from bot.games.rome_at_war.board import board
from bot.games.rome_at_war.computer.advice import advise
from bot.games.rome_at_war.computer.ahead.player import deliberate
from bot.games.rome_at_war.data import Data
from bot.games.rome_at_war.grid import SQUARE
from bot.games.rome_at_war.position import Position
from bot.games.rome_at_war.reactions import Reaction
from bot.games.rome_at_war.recovery import Entry, Recovery, Reinforcements
from bot.games.rome_at_war.setup import Deployment
from bot.games.rome_at_war.turn import ActivationEnds, Commander, Impulse, TurnBegins, TurnEnds
from bot.games.rome_at_war.view import view
from bot.games.rome_at_war.war import War

Steps = (
    (Deployment | TurnBegins | Impulse | Commander)
    | (Activation | Reaction | Resolution | ActivationEnds)
    | (Recovery | Reinforcements | Entry | TurnEnds)
)


class RomeAtWar(Game[War, Data]):
    name = "rome-at-war"
    sides = SIDES
    rules_version = 2
    grammar = parser.GRAMMAR
    saved_type = Saved[Position, Steps]
    data_type = Data
    play_type = War

    def set_up(self, data: Data, options: frozenset[str]) -> Saved[Position, Steps]:
        position = setup.opening(data)
        armies = data.scenario.armies if "free-setup" in options else {}
        deployments = [Deployment(side) for side, army in armies.items() if army.setup_rows]
        position.free_setup = bool(deployments)
        return Saved(position, [TurnBegins(), *deployments])

    def parse(self, war: War, side: str, line: str) -> Order:
        order = parser.parse(war.data, side, line, war.reading, _implied(war))
        activity = war.position.activity
        if isinstance(order, orders.LooseAssault) and activity and activity.side == side:
            return attacks.meant(war, order)
        return order

    def clauses(self, war: War, side: str, line: str) -> list[str]:
        return parser.grammar_of(war.data, war.reading).clauses(line)

    def view(self, war: War) -> View:
        return view(war)

    def board(self, data: Data, name: str) -> Board:
        return board(data)

    def locate(self, war: War, name: str) -> str:
        return war.area_of(parser.place(war.data, fold(name).split()))

    def describe(self, war: War, name: str) -> Description:
        return descriptions.describe(war, parser.place(war.data, fold(name).split()))

    def vocabulary(self, war: War) -> Iterable[str]:
        present = (name for name in war.data.members if war.troops(name))
        return [*present, *war.data.landmarks]

    def subjects(self, war: War, side: str) -> Names:
        """A formation, a body of troops, a unit or an area: any that is among those attacked."""
        ours = (name for name, owner in war.data.sides.items() if owner == side)
        return Names({name: name for name in (*ours, *SQUARE)} | war.data.landmarks)

    def amend(self, war: War, amendment: Amendment) -> None:
        amendments.amend(war, amendment)

    def judge(self, war: War) -> None:
        victory.judge(war)

    def advise(self, war: War, question: Question[War], luck: Random) -> Advice:
        return advise(war, question, luck)

    def deliberate(self, war: War, question: Question[War], luck: Random) -> Advice:
        return deliberate(self, war, question, luck)


def _implied(war: War) -> str:
    """The words that an answer may leave out, since the question has said them."""
    match war.question:
        case Commander():
            return "command"
        case Entry(unit=unit):
            return f"move {unit}"
    return "move"
