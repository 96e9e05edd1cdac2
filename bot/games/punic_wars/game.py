"""The Punic Wars, as the referee sees it."""

from collections.abc import Iterable
from random import Random

from bot.dice.tables.lookup import Chart
from bot.engine.board import Board
from bot.engine.envoys import Embassy
from bot.engine.game import Amendment, Description, Game
from bot.engine.names import Names, fold
from bot.engine.play import Saved
from bot.engine.players import Advice
from bot.engine.sides import CARTHAGE, ROME
from bot.engine.steps import Order, Question
from bot.engine.view import View
from bot.engine.years import turn_of_year
from bot.games.punic_wars import amendments, descriptions, parser, setup, victory
from bot.games.punic_wars.attrition import Attrition
from bot.games.punic_wars.battles import Battle, Defence
from bot.games.punic_wars.board import board
from bot.games.punic_wars.campaign import Campaign
from bot.games.punic_wars.charts import charts
from bot.games.punic_wars.computer import player
from bot.games.punic_wars.computer.ahead.player import deliberate
from bot.games.punic_wars.data import Data
from bot.games.punic_wars.diplomacy import Bid, Diplomacy, EnvoysBill, embassy
from bot.games.punic_wars.fleets import Interception, SeaFight, Sighting
from bot.games.punic_wars.leaders import Election, Placement, Proconsul, Replacement
from bot.games.punic_wars.position import Position
from bot.games.punic_wars.recruitment import Recruitment
from bot.games.punic_wars.retreats import Retreat
from bot.games.punic_wars.sieges import Hunger, Sieges, Storm
from bot.games.punic_wars.supply import Revenue, Shortfall, Supply
from bot.games.punic_wars.tables import Row
from bot.games.punic_wars.view import view
from bot.games.punic_wars.voyages import Landfall
from bot.games.punic_wars.war import War
from bot.games.punic_wars.year import HalfYearBegins, HalfYearEnds

Steps = (
    (HalfYearBegins | Bid | Diplomacy | Replacement | Proconsul | Election | Placement | Revenue)
    | (EnvoysBill | Campaign | Defence | Battle | Retreat | Storm | Attrition)
    | (Sighting | Interception | Landfall | SeaFight)
    | (Supply | Shortfall | Sieges | Hunger | Recruitment | HalfYearEnds)
)


class PunicWars(Game[War, Data]):
    name = "punic-wars"
    sides = (CARTHAGE, ROME)
    rules_version = 2
    grammar = parser.GRAMMAR
    saved_type = Saved[Position, Steps]
    data_type = Data
    play_type = War

    def set_up(self, data: Data, options: frozenset[str]) -> Saved[Position, Steps]:
        position = setup.opening(data, open_ended="open-ended" in options)
        return Saved(position, [HalfYearBegins(CARTHAGE)])

    def parse(self, war: War, side: str, line: str) -> Order:
        return parser.parse(war, side, line)

    def clauses(self, war: War, side: str, line: str) -> list[str]:
        return parser.clauses(war, side, line)

    def view(self, war: War) -> View:
        return view(war)

    def board(self, data: Data, name: str) -> Board:
        return board(data.map)

    def charts(self, data: Data) -> dict[str, Chart]:
        return charts(data.tables)

    def embassy(self, war: War) -> Embassy[Row | None] | None:
        return embassy(war)

    def locate(self, war: War, name: str) -> str:
        return war.hex_of(parser.Reader(war, war.side).place(fold(name).split() or [name]))

    def describe(self, war: War, name: str) -> Description:
        return descriptions.describe(war, name)

    def vocabulary(self, war: War) -> Iterable[str]:
        return [*(leader.name for leader in war.position.leaders), *war.data.places.spellings]

    def subjects(self, war: War, side: str) -> Names:
        """A leader who is yet to be drawn can be named, and a region covers all its hexes."""
        pool = war.data.scenario.powers[ROME if side == ROME else CARTHAGE].leaders
        return Names(war.data.grounds | {name: name for name in pool})

    def turn_of(self, war: War, number: int) -> int:
        first, last = war.data.scenario.first_year, war.data.scenario.last_year
        return turn_of_year(number, first, min(last, war.position.year))

    def amend(self, war: War, amendment: Amendment) -> None:
        amendments.amend(war, amendment)

    def advise(self, war: War, question: Question[War], luck: Random) -> Advice:
        return player.advise(war, question, luck)

    def deliberate(self, war: War, question: Question[War], luck: Random) -> Advice:
        return deliberate(self.copy, war, question, luck)

    def judge(self, war: War) -> None:
        victory.judge(war)
