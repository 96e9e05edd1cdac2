"""A deck as a replay knows it while the vault is shut.

Every pile has the right number of cards. A secret move makes the cards of its pile `unknown`: they
are then only stand-ins, each of which may really be where any other is. When an entry shows one, it
is swapped into place and is known again. So an honest ledger always replays, and a card that comes
to light where it could not have been does not.
"""

from collections import Counter
from typing import Self

from msgspec.structs import astuple

from bot.dice.decks import Deck
from bot.dice.rolls import Dice

NAMELESS = ""
"""The name of a card that was added or named in secret."""


class WatchedDeck(Deck, dict=True):
    """One whose cards are all known. It notes those that move in secret."""

    @classmethod
    def of(cls, deck: Deck) -> Self:
        watched = cls(*astuple(deck))
        watched.forget()
        return watched

    def forget(self) -> None:
        self.unseen: list[str] = []

    def show_privately(self, cards: list[int]) -> list[str]:
        self.unseen += self.names(cards)
        return self.names(cards)


class HiddenDeck(WatchedDeck):
    def expect(
        self, unknown: set[int], shown: list[str], named: list[str], hidden: int, blind: bool
    ) -> None:
        """What the entry says of this deck.

        Of the cards `shown`, those `named` were taken by name from a hidden pile, and `hidden` more
        were taken unseen. If `blind`, its dice came from the vault.
        """
        self.unknown, self._blind = unknown, blind
        self._shown, self._named, self._hidden = shown, named.copy(), hidden

    def known_to(self, holder: str | None = None, *, with_added: bool = False) -> list[str]:
        """Of his secret cards, only one that he plays can have mattered to how he was read."""
        return sorted({*super().known_to(), *(self._shown if holder else ())})

    def at_random(self, count: int, pile: list[int], dice: Dice, purpose: str) -> list[int]:
        if count and self._blind:
            self.unknown.update(pile)
        return super().at_random(count, pile, dice, purpose)

    def find(self, names: list[str], pile: list[int]) -> int | None:
        if pile is self.face_up:
            return super().find(names, pile)
        if names == [NAMELESS]:
            if not pile or not self._hidden:
                return None
            self._hidden -= 1
            self.unknown.update(pile)
            return pile[-1]
        if name := next((name for name in self._named if name in names), None):
            self._named.remove(name)
        known = [card for card in pile if card not in self.unknown]
        if (name or len(names) == 1) and (
            card := super().find([name or names[0]], known)
        ) is not None:
            return card
        spare = next((card for card in pile if card in self.unknown), None)
        return self._turn_up(spare, name, pile) if name and spare is not None else None

    def show(self, cards: list[int]) -> list[str]:
        cards = cards.copy()
        if not (places := [n for n, card in enumerate(cards) if card in self.unknown]):
            return self.names(cards)
        known = Counter(self.cards[card] for card in cards if card not in self.unknown)
        for place, name in zip(places, (Counter(self._shown) - known).elements(), strict=False):
            self._turn_up(cards[place], name, cards)
        is_as_shown = Counter(self.names(cards)) == Counter(self._shown)
        return self._shown if is_as_shown else self.names(cards)

    def _turn_up(self, spare: int, name: str, pile: list[int]) -> int | None:
        """Put a card of this name in the place of an unknown one, if any could have been there."""
        candidates = [spare, *sorted(self.unknown)]
        found = (x for wanted in (name, NAMELESS) for x in candidates if self.cards[x] == wanted)
        if not name or (card := next(found, None)) is None:
            return None
        swapped = {spare: card, card: spare}
        for each in (pile, *(other for other in self.piles if other is not pile)):
            each[:] = [swapped.get(x, x) for x in each]
        self.cards[card] = name
        self.unknown.remove(card)
        return card
