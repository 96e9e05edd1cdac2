"""Hannibal, as the referee sees it."""

from collections.abc import Iterable
from random import Random
from typing import get_args

from bot.dice.rolls import Dice
from bot.engine.board import Board
from bot.engine.envoys import Embassy
from bot.engine.game import Amendment, Description, Game
from bot.engine.lookahead import Lookahead
from bot.engine.names import Names
from bot.engine.play import Saved
from bot.engine.players import Advice
from bot.engine.sides import CARTHAGE, ROME
from bot.engine.steps import Order, Question
from bot.engine.view import View
from bot.engine.years import turn_of_year
from bot.games.hannibal import amendments, descriptions, melee, parser, victory, year
from bot.games.hannibal.areas import Theater
from bot.games.hannibal.attrition import Forage, Hardship
from bot.games.hannibal.battles import Battle, Regrouping
from bot.games.hannibal.board import board
from bot.games.hannibal.campaign import Campaign
from bot.games.hannibal.computer.advice import advise
from bot.games.hannibal.computer.ahead.player import POSITIONS, deliberate
from bot.games.hannibal.data import Data, Defection, Omen
from bot.games.hannibal.defence import Challenge, Defence, Encounter, Gates
from bot.games.hannibal.deployment import Deployment
from bot.games.hannibal.diplomacy import Bid, Diplomacy, EnvoysBill, embassy
from bot.games.hannibal.fleets import Patrol, SeaFight
from bot.games.hannibal.impetuosity import Goading
from bot.games.hannibal.interception import Ambush, Interception
from bot.games.hannibal.leaders import Arrivals, Election, Placement, Prorogation
from bot.games.hannibal.marches import Approach, Entry, March
from bot.games.hannibal.position import Position, Turn
from bot.games.hannibal.recruiting import Muster, Recruitment
from bot.games.hannibal.retreats import Rout
from bot.games.hannibal.sieges import Blockades, Storm
from bot.games.hannibal.victory import Reckoning
from bot.games.hannibal.view import view
from bot.games.hannibal.voyages import Beachhead, Landfall, Voyage
from bot.games.hannibal.war import War
from bot.games.hannibal.year import TurnBegins, TurnEnds

Steps = (
    (TurnBegins | Arrivals | Bid | Diplomacy | Prorogation | Election | Placement)
    | (EnvoysBill | Muster | Recruitment | Goading | Campaign)
    | (March | Hardship | Entry | Interception | Ambush | Approach | Gates)
    | (Challenge | Defence | Encounter | Deployment | Battle | Rout | Regrouping | Storm)
    | (Voyage | Patrol | SeaFight | Landfall | Beachhead)
    | (Forage | Blockades | Reckoning | TurnEnds)
)


class Hannibal(Game[War, Data]):
    name = "hannibal"
    sides = (CARTHAGE, ROME)
    rules_version = 2
    grammar = parser.GRAMMAR
    saved_type = Saved[Position, Steps]
    data_type = Data
    play_type = War

    def set_up(self, data: Data, options: frozenset[str]) -> Saved[Position, Steps]:
        holder = {name: city.owner for name, city in data.map.cities.items() if city.owner}
        steady = "steady-flight" in options
        position = Position(data.scenario.first_year, Turn(CARTHAGE), holder, steady)
        year.set_up(War(data, Dice.blind(), position, []))
        return Saved(position, [TurnBegins(CARTHAGE)])

    def parse(self, war: War, side: str, line: str) -> Order:
        return parser.parse(war, side, line)

    def clauses(self, war: War, side: str, line: str) -> list[str]:
        return parser.clauses(war, side, line)

    def can_stall(self, data: Data) -> bool:
        return melee.can_stall(data.rules.battle)

    def view(self, war: War) -> View:
        return view(war)

    def board(self, data: Data, name: str) -> Board:
        return board(data, name)

    def embassy(self, war: War) -> Embassy[Omen | Defection] | None:
        return embassy(war)

    def locate(self, war: War, name: str) -> str:
        return war.area_of(parser.place(war, name))

    def describe(self, war: War, name: str) -> Description:
        return descriptions.describe(war, name)

    def vocabulary(self, war: War) -> Iterable[str]:
        return [*(leader.name for leader in war.position.leaders), *war.data.area_names.spellings]

    def advise(self, war: War, question: Question[War], luck: Random) -> Advice:
        return advise(war, question, luck)

    def deliberate(self, war: War, question: Question[War], luck: Random) -> Advice:
        return deliberate(war, question, luck, Lookahead(self, luck, POSITIONS))

    def subjects(self, war: War, side: str) -> Names:
        """A leader who is yet to be drawn can be named, and a theater covers all its areas."""
        pool = war.data.leaders[ROME if side == ROME else CARTHAGE]
        others = dict.fromkeys((*get_args(Theater), *(general.name for general in pool)), ())
        return Names.with_aliases({area.name: area.aliases for area in war.map.areas} | others)

    def turn_of(self, war: War, number: int) -> int:
        first, last = war.data.scenario.first_year, war.data.scenario.last_year
        return turn_of_year(number, first, last)

    def amend(self, war: War, amendment: Amendment) -> None:
        amendments.amend(war, amendment)

    def judge(self, war: War) -> None:
        victory.judge(war)
