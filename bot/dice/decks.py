"""A deck of cards, or a cup of chits. It is never shuffled into an order: each draw is a die.

This is stored format: a field added later needs a default.
"""

import re
from collections import Counter

from msgspec import Struct

from bot.dice.readings import READING
from bot.dice.refusal import Refusal
from bot.dice.rolls import Dice

MOST_CARDS = 1_000
LONGEST_CARD = 80

_BULLET = re.compile(r"^[-*•] ")
_COPIES = re.compile(r"(\d{1,9}) ?(?:x |× ?)(.+)|(.+?) [x×] ?(\d{1,9})", re.IGNORECASE)
_NUMBERED = re.compile(r"(\d{1,9}) ?(?:-|–|\.\.|to) ?(\d{1,9})")


class Deck(Struct, omit_defaults=True):
    """A card is known by its place in `cards`, since several may have one name.

    How many cards each pile has is public. Which they are is public only for `face_up` and
    `removed`.
    """

    cards: list[str]
    hands: dict[str, list[int]] = {}
    face_up: list[int] = []
    face_down: list[int] = []
    removed: list[int] = []
    top: list[int] = []
    """Cards that were peeked at or put on top, in the order in which they will be drawn."""
    bottom: list[int] = []
    """Likewise, for when all the others have gone."""
    removed_unseen: list[int] = []
    added_by: dict[str, list[int]] = {}
    """The cards that each holder added in secret, wherever they are now."""
    owner: str | None = None
    """The only holder who may draw from it, if it belongs to one."""
    goes_to_hands: bool = False
    """Whether `draw` means to hand, though the deck is shared."""
    described_in: dict[str, int] = {}
    """For each card from a sheet, the entry that holds its text."""

    @property
    def piles(self) -> list[list[int]]:
        """Everywhere that a card can be, unless it is loose."""
        out = (self.face_up, self.face_down, self.removed, self.removed_unseen)
        return [*self.hands.values(), *out, self.top, self.bottom]

    @property
    def loose(self) -> list[int]:
        """The cards among which a die chooses, in the order first listed."""
        placed = {card for pile in self.piles for card in pile}
        return [card for card in range(len(self.cards)) if card not in placed]

    @property
    def left(self) -> list[int]:
        """What can still be drawn, in the order first listed."""
        return sorted([*self.top, *self.loose, *self.bottom])

    @property
    def has_secrets(self) -> bool:
        """If so, even an open draw must hide its die, which would tell what is not in the deck."""
        hidden = (self.face_down, self.removed_unseen, self.top, self.bottom, self.added_by)
        return any(self.hands.values()) or any(hidden)

    @property
    def not_seen(self) -> list[str]:
        """The listed cards that are not face up or removed, whether in the deck or hidden."""
        seen = Counter(self.names([*self.face_up, *self.removed]))
        return list((Counter(self.listed) - seen).elements())

    @property
    def listed(self) -> list[str]:
        """All but those added in secret."""
        added = {card for cards in self.added_by.values() for card in cards}
        return [name for card, name in enumerate(self.cards) if card not in added]

    def names(self, pile: list[int]) -> list[str]:
        return [self.cards[card] for card in pile]

    def known_to(self, holder: str | None = None, *, with_added: bool = False) -> list[str]:
        """The names that everyone knows, and any secret ones that he holds or perhaps added."""
        added = self.added_by.get(holder or "", []) if with_added else []
        own = [*added, *self.hands.get(holder or "", ())]
        return sorted({*self.listed, *self.names([*self.face_up, *self.removed, *own])})

    def is_open_to(self, holder: str) -> bool:
        return self.owner in (None, holder)

    def draw(self, count: int, dice: Dice, purpose: str, reading: int = READING) -> list[int]:
        """The next cards. They are loose until the caller puts them in a pile."""
        if count > len(self.left):
            raise Refusal("too_few_cards", left=len(self.left))
        loose = self.loose if reading < 2 else self._copies_together(self.loose)
        drawn = _cut(self.top, count)
        drawn += self.at_random(min(count - len(drawn), len(loose)), loose, dice, purpose)
        return drawn + _cut(self.bottom, count - len(drawn))

    def at_random(self, count: int, pile: list[int], dice: Dice, purpose: str) -> list[int]:
        """Choose cards of a pile, with a die for each."""
        rest, chosen = pile.copy(), []
        for _ in range(count):
            chosen.append(dice.draw(purpose, rest))
            rest.remove(chosen[-1])
        return chosen

    def find(self, names: list[str], pile: list[int]) -> int | None:
        """A card of the pile, if it has just one of these names."""
        found = [card for card in pile if self.cards[card] in names]
        return found[0] if len(set(self.names(found))) == 1 else None

    def take(self, name: str, pile: list[int]) -> int | None:
        """Remove a card of this name from the pile, if one is there."""
        if (card := self.find([name], pile)) is not None:
            pile.remove(card)
        return card

    def in_order(self, pile: list[int]) -> list[int]:
        """By name, so that a list of it says nothing of when each card was drawn."""
        return sorted(pile, key=lambda card: by_number(self.cards[card]))

    def show(self, cards: list[int]) -> list[str]:
        """The names of cards that everyone has just seen move."""
        return self.names(cards)

    def show_privately(self, cards: list[int]) -> list[str]:
        """The names of cards that have just moved in secret."""
        return self.names(cards)

    def _copies_together(self, pile: list[int]) -> list[int]:
        """A die then names the same card whichever copy of another has gone."""
        first = {name: card for card, name in reversed(list(enumerate(self.cards)))}
        return sorted(pile, key=lambda card: first[self.cards[card]])


def by_number(name: str) -> tuple[int, str]:
    """A key that sorts card 7 before card 12."""
    return int(found[1]) if (found := re.match(r"#?(\d+)", name)) else 0, name


def _cut(pile: list[int], count: int) -> list[int]:
    cut = pile[:count]
    del pile[:count]
    return cut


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
