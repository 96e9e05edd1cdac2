"""What the commands for seats, clocks and agreements must ask of the game in hand."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from markupsafe import Markup

from bot.dice.ledger import Entry
from bot.referee.history.filters import Found
from bot.referee.library import Library
from bot.referee.messages import Button, File
from bot.referee.pipeline.context import Context
from bot.referee.results import Rang
from bot.referee.state.clocks import Deadline
from bot.referee.state.match import Ending, Match, Seat
from bot.render.wording import Wording


class Heading(NamedTuple):
    """How a game stands in a list of games."""

    words: Wording
    title: str
    turn: str


class Overview(NamedTuple):
    """The game's own part of its pinned message."""

    summary: Markup
    waiting: Markup
    buttons: list[Button]
    files: list[File]


class Kind(ABC):
    """It holds no state: that is all in the context's match."""

    # Seats.

    @abstractmethod
    def side_named(self, context: Context, text: str) -> str: ...

    @abstractmethod
    def without_side(self, context: Context, text: str) -> tuple[str | None, str]:
        """The side with which the text begins, if it does, and the rest."""

    @abstractmethod
    async def fill(self, context: Context, side: str, seat: Seat) -> None:
        """Put a player in an empty seat, and begin the game if it was the last."""

    @abstractmethod
    def guarded_seats(self, context: Context) -> list[str]:
        """Those whose secrets nobody but their own players may open or hand on."""

    @abstractmethod
    def pass_seat(self, context: Context, side: str, user: str) -> None:
        """Before a seat changes hands: refuse the user, or make ready what goes with it."""

    @abstractmethod
    def reseated(self, context: Context) -> None:
        """After a seat has changed hands, and before that is entered."""

    @abstractmethod
    def inheritance(self, context: Context, side: str) -> Markup:
        """What a seat's new player is told in private."""

    # Endings.

    @abstractmethod
    async def resign(self, context: Context) -> None: ...

    @abstractmethod
    def endings(self, context: Context) -> list[str]:
        """Examples of what can follow `offer`."""

    @abstractmethod
    def read_ending(self, context: Context, text: str) -> tuple[Ending, str]:
        """The terms, and what would come of them if they do not say it themselves."""

    @abstractmethod
    async def end(self, context: Context, terms: Ending, side: str) -> None:
        """`side` was the last to accept."""

    # The clock.

    @abstractmethod
    def binds(self, deadline: Deadline) -> bool:
        """Whether a player could lose anything by missing it."""

    @abstractmethod
    async def go_on_without(self, context: Context, expiry: Rang) -> bool:
        """Move the game on past the sides that are late, or else write nothing and say False."""

    # Telling.

    @abstractmethod
    def questions(self, context: Context) -> Markup:
        """Who is to play; or whom the game needs, or how it ended."""

    @abstractmethod
    def buttons(self, context: Context) -> list[Button]:
        """Those that go with `questions`."""

    @abstractmethod
    def announce(self, context: Context, *paragraphs: str) -> None:
        """End a command's answer with `questions`, and call whoever is to play."""

    @abstractmethod
    def heading(self, library: Library, match: Match) -> Heading: ...

    @abstractmethod
    def overview(self, context: Context) -> Overview: ...

    @abstractmethod
    async def status(self, context: Context) -> None:
        """Answer with how things stand, and what has happened since the user last played."""

    @abstractmethod
    async def report(self, context: Context, turn: str) -> None: ...

    @abstractmethod
    def search(self, context: Context, entries: list[Entry], words: list[str]) -> Found:
        """The entries that `log` shows for these words."""

    @abstractmethod
    def usual_filters(self, context: Context) -> list[str]: ...
