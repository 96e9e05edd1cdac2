"""What a player asks to be done with cards, once his words have been read."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from bot.dice.decks import Deck
from bot.engine.names import Names, find, fold
from bot.engine.refusals import Ambiguous, Refusal

LONGEST_DRAW = 100

Place = Literal["hand", "discards", "deck"]


class Move(Struct, frozen=True):
    """Cards are named, or taken at random, or are the whole hand."""

    action: str
    deck: str
    holder: str
    """Whose hand they leave."""
    wanted: list[list[str]] = []
    """For each card that was named, the names that it may have."""
    at_random: int = 0
    whole_hand: bool = False
    places: tuple[Place, ...] = ("hand",)
    """Where a named card is looked for, in order."""
    secret: bool = False
    to: str | None = None
    """Who is given the cards, or shown them."""
    use: str = ""
    """As in `for ops`."""

    @property
    def is_search(self) -> bool:
        return self.places == ("deck",)


class Draw(Struct, frozen=True):
    """The next cards of a deck are drawn, dealt or peeked at."""

    action: str
    deck: str
    count: int
    shares: dict[str, int] = {}
    """How many of them go to each hand. With none, a draw is face up."""
    label: str = ""


class Sender(Struct, frozen=True):
    """Who is speaking, and what his words can refer to."""

    decks: dict[str, Deck]
    holder: str
    holder_named: Callable[[str], str]
    players: list[str]
    """The holders who have a seat, if there is a game."""
    can_hold: bool = True
    """False for one who has no seat, in a game with no rules."""

    def deck_named(self, typed: str) -> str:
        """With no name, the only deck, or else the only one that is his own."""
        if not self.decks:
            raise Refusal("no_deck")
        if fold(typed):
            return find(typed, "deck", Names.of(self.decks))
        own = [name for name, deck in self.decks.items() if deck.owner == self.holder]
        if len(names := own or list(self.decks)) > 1:
            raise Ambiguous("which_deck", names=names)
        return names[0]

    def deck_called(self, typed: str) -> str | None:
        """By its whole name, since these words may be part of a card's."""
        return Names.of(self.decks).exactly(typed)

    def player(self, typed: str) -> str:
        others = [each for each in self.players if each != self.holder]
        if fold(typed) in ("me", "myself"):
            if not self.can_hold:
                raise Refusal("no_seat")
            return self.holder
        if fold(typed) in ("opponent", "my opponent", "the opponent") and len(others) == 1:
            return others[0]
        return self.holder_named(typed)


def checked_count(count: int) -> int:
    if not 0 < count <= LONGEST_DRAW:
        raise Refusal("how_many_cards", most=LONGEST_DRAW)
    return count
