"""Reads what follows `draw` and `deck`, and moves the cards."""

import re
from dataclasses import dataclass, field

from msgspec import Struct

from bot.dice.decks import MOST_CARDS, Deck
from bot.dice.notation.syntax import tidy_label
from bot.dice.rolls import Dice
from bot.engine.names import Names, find, fold, nearest
from bot.engine.refusals import Ambiguous, NotUnderstood, Refusal

MOST_DECKS = 20
LONGEST_DRAW = 100

_OF_CARDS = ("play", "discard", "return", "remove")
OF_DECKS = ("shuffle", "reset", "delete")
ACTIONS = {action: action for action in ("show", "new", "add", *_OF_CARDS, *OF_DECKS)} | {
    "list": "show",
    "create": "new",
    "make": "new",
    "reshuffle": "shuffle",
}

_TO_HAND = re.compile(r"\b(?:(?:in)?to )?(?:my )?hand$|\b(?:in )?(?:secret|private)(?:ly)?$")
_COUNT = re.compile(r"(?:^| )(-?\d{1,9})(?: (?:cards?|chits?))?(?= |$)|^a (?:card|chit)\b")
_WHICH_DECK = re.compile(r"(.+) (?:from|to|in) (\S+)", re.DOTALL)


class Dealt(Struct, frozen=True, omit_defaults=True):
    """What everyone may know of a move. It is the entry's result."""

    action: str
    deck: str
    cards: list[str] = []
    hidden: int = 0
    """How many more cards moved unseen."""


@dataclass
class Dealer:
    decks: dict[str, Deck]
    user: str
    unseen: list[str] = field(default_factory=list)
    """The cards that only the user saw move."""

    @property
    def held(self) -> dict[str, list[str]]:
        """The user's cards from each deck of which he has any."""
        hands = {
            name: deck.names(deck.hands.get(self.user, [])) for name, deck in self.decks.items()
        }
        return {name: cards for name, cards in hands.items() if cards}

    def add(self, name: str, cards: list[str]) -> Dealt:
        if name not in self.decks and len(self.decks) >= MOST_DECKS:
            raise Refusal("too_many_decks", most=MOST_DECKS)
        if len(cards) + sum(len(deck.cards) for deck in self.decks.values()) > MOST_CARDS:
            raise Refusal("too_many_cards", most=MOST_CARDS)
        self.decks.setdefault(name, Deck([])).cards.extend(cards)
        return Dealt("add", name, cards)

    def draw(self, text: str, dice: Dice, vault: Dice) -> Dealt:
        request, _, label = text.partition("#")
        words, to_hand = _TO_HAND.subn("", fold(request))
        counted = None if words.strip() in map(fold, self.decks) else _COUNT.search(words)
        count = int(counted[1] or 1) if counted else 1
        words = _COUNT.sub(" ", words, count=1) if counted else words
        name = self.deck_named(words.strip().removeprefix("from ").removeprefix("the "))
        if not 0 < count <= LONGEST_DRAW:
            raise Refusal("how_many_cards", most=LONGEST_DRAW)
        deck, purpose = self.decks[name], tidy_label(label) or name
        drawn = deck.draw(count, vault if to_hand or deck.has_secrets else dice, purpose)
        if not to_hand:
            deck.face_up += drawn
            return Dealt("draw", name, deck.names(drawn))
        deck.hands.setdefault(self.user, []).extend(drawn)
        self.unseen = deck.names(drawn)
        return Dealt("draw", name, hidden=count)

    def move(self, action: str, text: str, *, private: bool) -> Dealt:
        """A card leaves a hand face down only if it was named in private."""
        if not self.decks:
            raise Refusal("no_deck")
        if action in OF_DECKS:
            return self._gather(action, self.deck_named(text))
        name, wanted = self._cards_meant(text, on_the_table=action in ("return", "remove"))
        deck, shown = self.decks[name], list[str]()
        for each in wanted:
            card = deck.take(each, deck.hands.get(self.user, []))
            unseen = card is not None and private and action in ("discard", "return")
            if card is None and action in ("return", "remove"):
                card = deck.take(each, deck.face_up)
            if card is None:
                raise Refusal("card_not_held", card=each, action=action)
            (self.unseen if unseen else shown).append(each)
            if action != "return":
                discards = deck.face_down if unseen else deck.face_up
                (deck.removed if action == "remove" else discards).append(card)
        return Dealt(action, name, shown, len(self.unseen))

    def deck_named(self, typed: str) -> str:
        if not self.decks:
            raise Refusal("no_deck")
        if fold(typed):
            return find(typed, "deck", Names.of(self.decks))
        if len(self.decks) > 1:
            raise Ambiguous("which_deck", names=list(self.decks))
        return next(iter(self.decks))

    def _gather(self, action: str, name: str) -> Dealt:
        deck = self.decks[name]
        deck.face_up, deck.face_down = [], []
        if action == "reset":
            deck.hands = {}
        if action == "delete":
            del self.decks[name]
        return Dealt(action, name)

    def _cards_meant(self, text: str, *, on_the_table: bool) -> tuple[str, list[str]]:
        """Names are looked for in whole decks, so that no answer here depends on a hand."""
        decks = {
            name: deck
            for name, deck in self.decks.items()
            if deck.hands.get(self.user) or (on_the_table and deck.face_up)
        }
        if (said := _WHICH_DECK.fullmatch(text)) and said[2].lower() in self.decks:
            text, decks = said[1], {name: decks[name] for name in decks if name == said[2].lower()}
        if not decks or not text:
            raise Refusal("which_card" if decks else "empty_hand")
        known = sorted({card for deck in decks.values() for card in deck.cards})
        everything = fold(text) == "all" and "all" not in map(fold, known)
        typed = [text] if text.lower() in map(str.lower, known) else re.split("[,;\n]", text)
        cards = [] if everything else [_card(each.strip(), known) for each in typed if each.strip()]
        names = [name for name, deck in decks.items() if set(cards) <= set(deck.cards)]
        if len(names) != 1:
            raise Ambiguous("from_which_deck", names=names or list(decks))
        deck = decks[names[0]]
        cards = deck.names(deck.hands.get(self.user, [])) if everything else cards
        if not cards:
            raise Refusal("which_card")
        return names[0], cards


def lacks_name(text: str, cards: list[str]) -> bool:
    """Whether the word taken for a deck's name is more likely the beginning of its first card.

    So it is in `Ambush, Storm`, in `3x Storm, Truce` and in `I Corps, II Corps`.
    """
    if re.match(r"\s*[^\s:]+ *[:\n]", text):
        return False
    like_the_others = all(card.endswith(f" {cards[0]}") for card in cards[1:]) and len(cards) > 1
    return like_the_others or bool(re.match(r"\s*(?:[^\s,]+,|\d+[x×] )", text, re.IGNORECASE))


def _card(typed: str, known: list[str]) -> str:
    """Stricter than other names at first, since `+1` is not `1`, nor `A♠` `A♥`."""
    folded, spelt = fold(typed), {card: fold(card) for card in known}
    for found in (
        [card for card in known if card == typed],
        [card for card in known if card.lower() == typed.lower()],
        [card for card in known if folded and spelt[card] == folded],
        [card for card in known if folded and spelt[card].startswith(f"{folded} ")],
        [card for card in known if folded and spelt[card].startswith(folded)],
    ):
        if len(found) > 1:
            raise Ambiguous("ambiguous_name", typed=typed, candidates=found[:10])
        if found:
            return found[0]
    raise NotUnderstood(
        "unknown_name", typed=typed, kind="card", nearest=nearest(typed, known), known=[]
    )
