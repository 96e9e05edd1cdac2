"""Moves the cards. Each move takes some from one pile to another, and says how many and where.

Whatever depends on a hidden card goes through a method of `Deck`, which a replay can stand in for.
"""

import re
from dataclasses import dataclass, field

from bot.dice.decks import MOST_CARDS, Deck
from bot.dice.readings import READING
from bot.dice.rolls import Dice
from bot.engine.refusals import Ambiguous, Refusal
from bot.referee.results import Dealt
from bot.referee.tabletop.cards.moves import Draw, Move

MOST_DECKS = 20


@dataclass
class Dealer:
    decks: dict[str, Deck]
    user: str
    """The sender, as the holder of a hand."""
    reading: int = READING
    unseen: dict[str, list[str]] = field(default_factory=dict)
    """The cards that each holder saw move, and that the others did not."""

    def add(
        self, name: str, cards: list[str], *, secret: bool = False, owner: str | None = None
    ) -> Dealt:
        if name not in self.decks and len(self.decks) >= MOST_DECKS:
            raise Refusal("too_many_decks", most=MOST_DECKS)
        if len(cards) + sum(len(deck.cards) for deck in self.decks.values()) > MOST_CARDS:
            raise Refusal("too_many_cards", most=MOST_CARDS)
        deck = self.decks.setdefault(name, Deck([], owner=owner))
        added = list(range(len(deck.cards), len(deck.cards) + len(cards)))
        deck.cards.extend(cards)
        if not secret:
            return Dealt("add", name, cards, to=owner)
        deck.added_by.setdefault(self.user, []).extend(added)
        self.unseen[self.user] = deck.show_privately(added)
        return Dealt("add", name, hidden=len(cards))

    def draw(self, draw: Draw, dice: Dice, vault: Dice) -> Dealt:
        deck, is_open = self.decks[draw.deck], draw.action == "draw" and not draw.shares
        dice = dice if is_open and not deck.has_secrets else vault
        drawn = deck.draw(draw.count, dice, draw.label or draw.deck, self.reading)
        if is_open:
            deck.face_up += drawn
            return Dealt("draw", draw.deck, deck.show(drawn))
        if draw.action == "peek":
            deck.top[:0] = drawn
            self.unseen[self.user] = deck.show_privately(drawn)
        for holder, count in draw.shares.items():
            share, drawn = drawn[:count], drawn[count:]
            deck.hands.setdefault(holder, []).extend(share)
            self.unseen[holder] = deck.show_privately(share)
        shares = list(draw.shares.items()) if draw.action == "deal" else []
        return Dealt(draw.action, draw.deck, hidden=draw.count, shares=shares)

    def move(self, move: Move, vault: Dice) -> Dealt:
        deck = self.decks[move.deck]
        taken = _search(deck, move) if move.is_search else self._take(deck, move, vault)
        if taken is None:
            sought = [] if move.secret else [names[0] for names in move.wanted]
            return Dealt("search", move.deck, sought, len(move.wanted) - len(sought))
        cards = [card for card, _ in taken]
        _put(deck, move, cards)
        hidden = [card for card, face_up in taken if move.secret and not face_up]
        from_discards = deck.names([card for card, face_up in taken if face_up])
        shown = deck.show([card for card in cards if card not in hidden])
        if hidden:
            seen_by = filter(None, (move.holder, move.to))
            self.unseen = dict.fromkeys(seen_by, deck.show_privately(hidden))
        return Dealt(
            *(move.action, move.deck, shown, len(hidden), move.use),
            holder=None if move.holder == self.user else move.holder,
            to=move.to,
            at_random=bool(move.at_random),
            from_deck=move.is_search,
            from_discards=from_discards if self.reading >= 2 else [],
        )

    def gather(self, action: str, name: str) -> Dealt:
        """Shuffle, reset or delete."""
        deck = self.decks[name]
        deck.face_up, deck.face_down, deck.top, deck.bottom = [], [], [], []
        if action == "reset":
            deck.hands = {}
        if action == "delete":
            del self.decks[name]
        return Dealt(action, name)

    def merge(self, name: str, into: str) -> Dealt:
        source, deck = self.decks[name], self.decks[into]
        if name == into or source.has_secrets or source.face_up:
            raise Refusal("deck_in_use", name=name)
        deck.cards += source.names(source.left)
        deck.described_in |= source.described_in
        deck.top, deck.bottom = [], []
        del self.decks[name]
        return Dealt("merge", into, merged=name)

    def _take(self, deck: Deck, move: Move, vault: Dice) -> list[tuple[int, bool]]:
        """Each card, out of its pile, and whether that was the discards."""
        hand = deck.hands.get(move.holder, [])
        if move.wanted:
            return [_take_named(deck, move, names, hand) for names in move.wanted]
        if move.at_random > len(hand):
            raise Refusal("too_few_held", held=len(hand))
        if move.at_random:
            cards = deck.at_random(move.at_random, hand, vault, move.deck)
        else:
            cards = deck.in_order(hand) if self.reading >= 2 else hand.copy()
        hand[:] = [card for card in hand if card not in cards]
        return [(card, False) for card in cards]


def _take_named(deck: Deck, move: Move, names: list[str], hand: list[int]) -> tuple[int, bool]:
    # Words that fit several cards are tried in one pile only, so that none is taken by mistake.
    for place in move.places if len(names) == 1 or not hand else move.places[:1]:
        pile = hand if place == "hand" else deck.face_up
        if (card := deck.find(names, pile)) is not None:
            pile.remove(card)
            return card, place == "discards"
    # The words are the same whether he holds none of several or more than one.
    public = [name for name in deck.known_to() if name in names]
    if len(public) > 1:
        raise Ambiguous("which_of_these", names=public[:10])
    name = next(iter(public), "")
    is_face_up = name in deck.names(deck.face_up)
    raise Refusal("card_not_held", card=name, move=move, is_face_up=is_face_up)


def _search(deck: Deck, move: Move) -> list[tuple[int, bool]] | None:
    """None if a card is not there. That tells something of hidden cards, so it too is a move."""
    had_secrets, deck.top, deck.bottom = deck.has_secrets, [], []
    loose, found = deck.loose, []
    for names in move.wanted:
        if (card := deck.find(names, loose)) is None:
            if had_secrets:
                return None
            raise Refusal("card_not_in_deck", card=names[0])
        loose.remove(card)
        found.append((card, False))
    return found


def _put(deck: Deck, move: Move, cards: list[int]) -> None:
    """A card that is returned goes in no pile, and so is loose in the deck."""
    match move.action:
        case "play" | "discard":
            (deck.face_down if move.secret else deck.face_up).extend(cards)
        case "remove":
            (deck.removed_unseen if move.secret else deck.removed).extend(cards)
        case "top":
            deck.top[:0] = cards
        case "bottom":
            deck.bottom += cards
        case "show":
            deck.hands[move.holder] += cards
        case "give" | "take":
            deck.hands.setdefault(move.to or move.holder, []).extend(cards)


def lacks_name(text: str, cards: list[str]) -> bool:
    """Whether the word taken for a deck's name is more likely the beginning of its first card.

    So it is in `Ambush, Storm`, in `3x Storm, Truce` and in `I Corps, II Corps`.
    """
    if re.match(r"\s*[^\s:]+ *[:\n]", text):
        return False
    like_the_others = all(card.endswith(f" {cards[0]}") for card in cards[1:]) and len(cards) > 1
    return like_the_others or bool(re.match(r"\s*(?:[^\s,]+,|\d+[x×] )", text, re.IGNORECASE))
