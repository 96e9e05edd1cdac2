"""All that the referee keeps beside a ledger, as it stands after each entry.

This is stored format: a field added later needs a default.
"""

from collections.abc import Container

import msgspec
from msgspec import Struct

from bot.dice.decks import Deck
from bot.dice.faces import NamedDie
from bot.dice.ledger import Seal
from bot.dice.readings import FIRST_READING
from bot.dice.secret_rolls import SecretRoll
from bot.referee.editions.looks import Spelling
from bot.referee.messages import Command
from bot.referee.state.match import Match


class Asking(Struct, frozen=True):
    """A command that needs a die, and waits for a round of the beacon."""

    round: int
    command: Command


class Closing(Struct, frozen=True):
    """Those who have agreed to something, with no other entry since the first of them asked."""

    users: list[str]
    n: int
    command: str = "close"


class Reading(Struct, frozen=True):
    """How commands are read: the version of the parsers, and any spellings added to the game's."""

    version: int = FIRST_READING
    spellings: tuple[Spelling, ...] = ()


class Snapshot(Struct, omit_defaults=True):
    match: Match | None = None
    seals: list[Seal] = []
    """The secret commands that no entry has opened yet."""
    sealers: dict[int, str] = {}
    """Who sent each of those, by its entry. 0.1.0 did not say."""
    beacon: bool = False
    asking: Asking | None = None
    tables: dict[str, int] = {}
    """The entry that holds each of the players' own tables."""
    decks: dict[str, Deck] = {}
    sealed_by: dict[str, list[int]] = {}
    """Each holder's entries that wait for `reveal`."""
    called: list[str] = []
    """Who must seal before those are opened, once `reveal` has been sent."""
    must_agree: list[str] = []
    """Who must send `reveal` again, since someone for whom his seal waited has stood aside."""
    closing: Closing | None = None
    deck_owners: dict[str, str] = {}
    discarded_by: dict[str, list[str]] = {}
    """For each deck, who has moved a card unseen or peeked."""
    dice: dict[str, NamedDie] = {}
    secret_rolls: dict[str, list[SecretRoll]] = {}
    """Each holder's that he has not shown."""
    reading: Reading = Reading()
    """As the ledger last marked it."""

    @property
    def holders_of_secrets(self) -> set[str]:
        """Whose hands, secret rolls or sealed texts `close` would lay open."""
        hands = [hand for deck in self.decks.values() for hand in deck.hands.items()]
        return {user for user, cards in hands if cards}.union(self.sealed_by, self.secret_rolls)

    @property
    def keepers(self) -> set[str]:
        """The holders who know anything that the others do not. See `Caller.holder`."""
        return self.holders_of_secrets.union(*map(self.holders_in, self.decks))

    @property
    def participants(self) -> set[str]:
        """Who has had a seat, a hand or a seal here, and so is no neutral."""
        match, hands = self.match, (user for deck in self.decks.values() for user in deck.hands)
        seated = (*match.people, *match.former_players) if match else ()
        return {*seated, *hands, *self.keepers, *self.called}

    def holders_in(self, name: str) -> set[str]:
        """Who holds cards of a deck, or has moved one unseen or peeked."""
        deck = self.decks[name]
        # A deck stored by 0.1.0 does not say whose its face-down cards are.
        discarders = self.discarded_by.get(name) or (deck.hands if deck.face_down else ())
        return {user for user, cards in deck.hands.items() if cards}.union(discarders)

    def keep(self, seal: Seal, user: str) -> None:
        self.seals.append(seal)
        self.sealers[seal.n] = user

    def seals_of(self, user: str) -> list[Seal]:
        return [seal for seal in self.seals if self.sealers.get(seal.n) == user]

    def give_up(self, entries: Container[int]) -> list[Seal]:
        opened = [seal for seal in self.seals if seal.n in entries]
        self.seals = [seal for seal in self.seals if seal.n not in entries]
        self.sealers = {n: user for n, user in self.sealers.items() if n not in entries}
        return opened

    @classmethod
    def load(cls, saved: str) -> "Snapshot":
        return msgspec.json.decode(saved, type=cls)

    def save(self) -> str:
        return msgspec.json.encode(self).decode()
