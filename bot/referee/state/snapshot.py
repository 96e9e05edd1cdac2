"""All that the referee keeps beside a ledger. It is saved whole with every entry.

This is stored format: a field added later needs a default.
"""

import msgspec
from msgspec import Struct

from bot.dice.decks import Deck
from bot.dice.ledger import Seal
from bot.referee.messages import Command
from bot.referee.state.match import Match


class Asking(Struct, frozen=True):
    """A command that needs a die, and waits for a round of the beacon."""

    round: int
    command: Command


class Closing(Struct, frozen=True):
    """Those who have asked for `close`, with no other entry since the first of them."""

    users: list[str]
    n: int


class Snapshot(Struct, omit_defaults=True):
    match: Match | None = None
    seals: list[Seal] = []
    """The secret commands that no entry has opened yet."""
    beacon: bool = False
    asking: Asking | None = None
    tables: dict[str, int] = {}
    """The entry that holds each of the players' own tables."""
    decks: dict[str, Deck] = {}
    sealed_by: dict[str, list[int]] = {}
    """Each user's entries that wait for `reveal`."""
    called: list[str] = []
    """Who must seal before those are opened, once `reveal` has been sent."""
    closing: Closing | None = None

    @property
    def holders_of_secrets(self) -> set[str]:
        """Whose hands or sealed texts `close` would lay open."""
        hands = [hand for deck in self.decks.values() for hand in deck.hands.items()]
        return {user for user, cards in hands if cards} | set(self.sealed_by)

    @classmethod
    def load(cls, saved: str) -> "Snapshot":
        return msgspec.json.decode(saved, type=cls)

    def save(self) -> str:
        return msgspec.json.encode(self).decode()
