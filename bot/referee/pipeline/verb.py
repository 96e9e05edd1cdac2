"""What the referee and the front ends need to know of a command."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from enum import Enum, auto

from markupsafe import Markup

from bot.referee.messages import LARGEST_ATTACHMENT
from bot.referee.pipeline.context import Context
from bot.render.wording import REFEREE


class About(Enum):
    """Which of its channel's ledgers a command concerns."""

    OPEN = auto()
    """The channel's running game if it has one, and otherwise its open dice ledger."""
    GAME = auto()
    """The channel's running game if it has one, and otherwise the last game played there."""
    LATEST = auto()
    """The channel's running game if it has one, and otherwise the ledger last written in."""


@dataclass(frozen=True)
class Verb:
    name: str
    run: Callable[[Context, str], Awaitable[None]]
    about: About = About.GAME
    argument: str | None = None
    """What may follow it, if anything may."""
    required: bool = False
    offers: Callable[[Context, str], list[str]] | None = None
    """Arguments to suggest, given what has been typed."""
    aliases: tuple[str, ...] = ()
    takes_file: bool = False
    final: bool = False
    """Whether it cannot be taken back, so that with a `?` after it, it is only explained."""
    yields_to_orders: bool = False
    """Whether a game's own order or name that begins with the same word comes first."""
    largest_file: int = LARGEST_ATTACHMENT
    seldom_has_file: bool = False
    """If so, a front end need not offer a file where that would make the command harder to type."""

    @property
    def page(self) -> list[Markup]:
        """From the manual: its form, a summary, and any details, a line each."""
        return REFEREE(f"manual.{self.name}").split("\n")

    @property
    def summary(self) -> str:
        return str(self.page[1])


def by_spelling(verbs: Iterable[Verb]) -> dict[str, Verb]:
    return {spelling: verb for verb in verbs for spelling in (verb.name, *verb.aliases)}
