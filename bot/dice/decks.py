"""A deck of cards, or a cup of chits. It is never put in order: each draw is a die.

This is stored format: a field added later needs a default.
"""

import re

from msgspec import Struct

from bot.dice.refusal import Refusal
from bot.dice.rolls import Dice

MOST_CARDS = 1_000
LONGEST_CARD = 80

_BULLET = re.compile(r"^[-*•] ")
_COPIES = re.compile(r"(\d{1,9}) ?(?:x |× ?)(.+)|(.+?) [x×] ?(\d{1,9})", re.IGNORECASE)
_NUMBERED = re.compile(r"(\d{1,9}) ?(?:-|–|\.\.|to) ?(\d{1,9})")


class Deck(Struct, omit_defaults=True):
    """A card is known by its place in `cards`, since several may have one name."""

    cards: list[str]
    hands: dict[str, list[int]] = {}
    face_up: list[int] = []
    face_down: list[int] = []
    removed: list[int] = []

    @property
    def left(self) -> list[int]:
        """What can still be drawn, in the order first listed."""
        piles = (*self.hands.values(), self.face_up, self.face_down, self.removed)
        gone = {card for pile in piles for card in pile}
        return [card for card in range(len(self.cards)) if card not in gone]

    @property
    def has_secrets(self) -> bool:
        """If so, even an open draw must hide its die, which would tell what is not in the deck."""
        return any(self.hands.values()) or bool(self.face_down)

    def names(self, pile: list[int]) -> list[str]:
        return [self.cards[card] for card in pile]

    def draw(self, count: int, dice: Dice, purpose: str) -> list[int]:
        left, drawn = self.left, []
        if count > len(left):
            raise Refusal("too_few_cards", left=len(left))
        for _ in range(count):
            drawn.append(dice.draw(purpose, left))
            left.remove(drawn[-1])
        return drawn

    def take(self, name: str, pile: list[int]) -> int | None:
        """Remove a card of this name from the pile, if one is there."""
        card = next((card for card in pile if self.cards[card] == name), None)
        if card is not None:
            pile.remove(card)
        return card


def read_cards(text: str) -> list[str]:
    """One to a line or, on a single line, between commas. `3x Ambush` and `1-55` are several."""
    lines = [line for line in text.replace("```", "").splitlines() if line.strip()]
    items = re.split("[,;]", lines[0]) if len(lines) == 1 else lines
    items = [_BULLET.sub("", " ".join(item.split())).strip(",; ") for item in items]
    cards: list[str] = []
    for place, item in enumerate(filter(None, items), start=1):
        if len(item) > LONGEST_CARD:
            raise Refusal("card_too_long", place=place, text=item, most=LONGEST_CARD)
        if not (more := _cards_in(item)):
            raise Refusal("no_copies", place=place, text=item)
        cards += more
        if len(cards) > MOST_CARDS:
            raise Refusal("too_many_cards", most=MOST_CARDS)
    if not cards:
        raise Refusal("no_cards")
    return cards


def _cards_in(item: str) -> list[str]:
    if numbered := _NUMBERED.fullmatch(item):
        return [str(n) for n in range(int(numbered[1]), int(numbered[2]) + 1)[: MOST_CARDS + 1]]
    if copies := _COPIES.fullmatch(item):
        return [copies[2] or copies[3]] * min(int(copies[1] or copies[4]), MOST_CARDS + 1)
    return [item]
