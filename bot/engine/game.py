"""What a game gives the referee, and what the referee can do with any game."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, ClassVar, Generic, Literal, TypeVar

import msgspec
from msgspec import Struct

from bot.dice.rolls import Dice
from bot.engine.board import Board
from bot.engine.events import Chosen, Drawn, Report, Resigned
from bot.engine.grammar import Grammar
from bot.engine.play import DRAW, Play, Saved
from bot.engine.refusals import Illegal
from bot.engine.steps import Order
from bot.engine.view import View

W = TypeVar("W", bound=Play[Any, Any])
D = TypeVar("D")

Giver = Literal["player", "default", "forced"]


class Prompt(Struct, frozen=True):
    """A question, as it is put to a side."""

    side: str
    question: str
    brief: object
    options: list[str]
    buttons: list[str]


class Game(ABC, Generic[W, D]):
    name: ClassVar[str]
    """Also its folder in data/ and templates/, and its rulebook in docs/games/."""
    sides: ClassVar[tuple[str, str]]
    rules_version: ClassVar[int]
    """Raise it with any change that would make an old ledger replay differently."""
    grammar: ClassVar[Grammar]
    saved_type: ClassVar[type[Saved[Any, Any]]]
    data_type: type[D]
    """Has a field for each TOML file in the game's folder, and one for the scenario."""
    play_type: type[W]

    @abstractmethod
    def set_up(self, data: D, options: frozenset[str]) -> Saved[Any, Any]:
        """The opening position, before any step has run."""

    @abstractmethod
    def parse(self, war: W, side: str, line: str) -> Order:
        """Understand a line, which may be meant for a later question than the present one."""

    @abstractmethod
    def view(self, war: W) -> View:
        """All that is public, built by listing what is shown."""

    @abstractmethod
    def board(self, data: D, name: str) -> Board:
        """The board that a view names."""

    @abstractmethod
    def locate(self, war: W, name: str) -> str:
        """The place on the board that a player means, for a close-up."""

    @abstractmethod
    def vocabulary(self, war: W) -> Iterable[str]:
        """The names that an order may hold, for autocomplete."""

    @abstractmethod
    def judge(self, war: W) -> None:
        """End the game now, and score it as it stands."""

    def load(self, data: D, state: bytes, dice: Dice) -> W:
        saved = msgspec.json.decode(state, type=self.saved_type)
        return self.play_type(data, dice, saved.position, saved.stack, saved.winner)

    def enemy(self, side: str) -> str:
        return self.sides[1 - self.sides.index(side)]

    def prompts(self, war: W) -> list[Prompt]:
        """One for each side that the game is waiting on."""
        if not (question := war.question):
            return []
        options = list(dict.fromkeys(question.options(war)))
        buttons = dict.fromkeys([question.default(war), *question.buttons(options)])
        texts, labels = list(map(str, options)), list(map(str, buttons))
        return [Prompt(question.side, question.kind, question.brief(war), texts, labels)]

    def apply(self, war: W, side: str, order: Order, by: Giver = "player") -> None:
        """Answer the present question, and play on to the next."""
        question = war.question
        if not question or question.side != side:
            raise Illegal("", "not_asked")
        if not isinstance(order, question.takes):
            raise Illegal(question.rule, "not_now", question=question.kind)
        if by != "player":
            war.record(Chosen(side, question.kind, str(order), forced=by == "forced"))
        war.running = question
        question.answer(war, order)
        self._play_on(war)

    def start(self, war: W) -> None:
        self._play_on(war)

    def resign(self, war: W, side: str) -> None:
        war.record(Resigned(side, self.enemy(side)))
        war.end(self.enemy(side))
        self._play_on(war)

    def make_peace(self, war: W, *, drawn: bool) -> None:
        if drawn:
            war.record(Drawn())
            war.end(DRAW)
        else:
            self.judge(war)
        self._play_on(war)

    def _play_on(self, war: W) -> None:
        war.settle()
        if war.winner:
            war.record(Report(self.view(war)))
