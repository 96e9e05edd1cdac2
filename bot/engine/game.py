"""What a game gives the referee, and what the referee can do with any game."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

import msgspec
from msgspec import Struct

from bot.dice.budget import spend
from bot.dice.readings import READING
from bot.dice.rolls import Dice
from bot.dice.tables.lookup import Chart
from bot.engine.board import Board
from bot.engine.envoys import Embassy
from bot.engine.events import Chosen, Drawn, Proxied, Report, Resigned
from bot.engine.grammar import Grammar
from bot.engine.instructions import Given
from bot.engine.names import Names
from bot.engine.play import DRAW, Play, Saved
from bot.engine.players import Advice, Level, Player
from bot.engine.refusals import Illegal, Refusal
from bot.engine.steps import Order, Question
from bot.engine.view import View

W = TypeVar("W", bound=Play[Any, Any])
D = TypeVar("D")


class Prompt(Struct, frozen=True):
    """A question, as it is put to a side."""

    side: str
    question: str
    brief: object
    options: list[str]
    buttons: list[str]
    sealed: bool


class Description(Struct, frozen=True):
    """An answer to `show`."""

    says: str
    """The macro in the game's `descriptions` template, which is given `facts`."""
    facts: dict[str, object]
    place: str = ""
    """Where it is on the board, for a close-up."""


class Amendment(Struct, frozen=True):
    """A correction on which both players agree. Names are as they typed them."""

    what: str
    """`strength`, `position` or `treasury`."""
    subject: str
    value: str


class Game(ABC, Generic[W, D]):
    name: ClassVar[str]
    """Also its folder in data/ and templates/, and its rulebook in docs/games/."""
    sides: ClassVar[tuple[str, str]]
    rules_version: ClassVar[int]
    """The newest edition. Raise it with any change that would make an old game play differently."""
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

    @abstractmethod
    def subjects(self, war: W, side: str) -> Names:
        """The leaders and places that a side's standing orders can name, as situations do."""

    @abstractmethod
    def amend(self, war: W, amendment: Amendment) -> None:
        """Correct the position, or raise a refusal."""

    @abstractmethod
    def advise(self, war: W, question: Question[W], luck: Random) -> Advice:
        """The easy computer's answer. The war is its own copy, and `luck` its only chance."""

    def deliberate(self, war: W, question: Question[W], luck: Random) -> Advice:
        """As `advise`, for the strong computer, which looks ahead to the enemy's best reply."""
        return self.advise(war, question, luck)

    def load(
        self, data: D, state: bytes, dice: Dice, edition: int | None = None, reading: int = READING
    ) -> W:
        """Under the newest rules, unless `edition` names older ones."""
        saved = msgspec.json.decode(state, type=self.saved_type)
        war = self.play_type(data, dice, saved.position, saved.stack, saved.winner)
        war.edition, war.reading = edition or self.rules_version, reading
        return war

    def copy(self, war: W) -> W:
        """With blind dice, for trying things."""
        return self.load(war.data, war.save(), Dice.blind(), war.edition, war.reading)

    def clauses(self, war: W, side: str, line: str) -> list[str]:
        """The orders in a line that is not one order."""
        return self.grammar.clauses(line)

    def can_stall(self, data: D) -> bool:
        """Whether these numbers plainly allow a battle that never ends. New files are asked."""
        return False

    def charts(self, data: D) -> Mapping[str, Chart]:
        """Its printed tables, for `resolve`."""
        return {}

    def embassy(self, war: W) -> Embassy[Any] | None:
        """The coming roll on its diplomacy table, if there is one that envoys can shift."""
        return None

    def describe(self, war: W, name: str) -> Description:
        """All that is public of the leader, unit or place that a player means."""
        raise NotImplementedError

    def consult(self, war: W, side: str, luck: Random, player: Player | None = None) -> Advice:
        """Ask a player or else the easy computer. Whatever it tries, the war is left as it is."""
        trial = self.copy(war)
        question = next(question for question in trial.questions if question.side == side)
        return (player or self.advise)(trial, question, luck)

    def computer(self, level: Level) -> Player:
        return self.advise if level == "easy" else self.deliberate

    def turn_of(self, war: W, number: int) -> int:
        """The turn that a player means by a number, which in a campaign may be a year."""
        return number

    def enemy(self, side: str) -> str:
        return self.sides[1 - self.sides.index(side)]

    def prompts(self, war: W) -> list[Prompt]:
        """One for each side that is being asked."""
        return [_prompt(war, question) for question in war.questions]

    def apply(self, war: W, given: Given) -> None:
        """Answer the present question, and play on to the next."""
        spend(steps=1)
        question, order = war.question, self.parse(war, given.side, given.order)
        if not question or question.side != given.side:
            raise Illegal("", "not_asked")
        if not question.accepts(order):
            raise Illegal(question.rule, "not_now", question=question.kind)
        if given.by in ("default", "forced"):
            war.record(Chosen(given.side, question.kind, given.order, given.by == "forced"))
        elif given.by != "player":
            war.record(Proxied(given.side, given.order, given.by))
        war.running = question
        question.answer(war, order)
        self._play_on(war)

    def skip(self, war: W) -> None:
        """Play on past a question that needs no answer."""
        war.pop()
        self._play_on(war)

    def start(self, war: W) -> None:
        self._play_on(war)

    def resign(self, war: W, side: str) -> None:
        war.record(Resigned(side, self.enemy(side)))
        war.end(self.enemy(side))
        self._play_on(war)

    def correct(self, war: W, amendment: Amendment) -> None:
        """Only between orders: a step in the middle of a fight counts on its pieces."""
        if not war.question or war.question.sealed or war.question.situation(war):
            raise Refusal("amend_between_orders")
        self.amend(war, amendment)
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


def _prompt(war: W, question: Question[W]) -> Prompt:
    default = question.default(war)
    options = list(dict.fromkeys([*question.options(war), default]))
    buttons = dict.fromkeys([default, *question.buttons(options)])
    texts, labels = list(map(str, [*options, *question.bids(war)])), list(map(str, buttons))
    return Prompt(question.side, question.kind, question.brief(war), texts, labels, question.sealed)
