"""Reads a move of cards from a hand, the discards or the deck.

What it reads depends on nothing hidden, except that a card added in secret can be named only by
one who has it. So a replay that cannot see the hands reads the same move.
"""

import re
from collections.abc import Iterator

from bot.dice.decks import Deck
from bot.dice.notation.syntax import tidy_label
from bot.engine.names import fold
from bot.engine.refusals import Ambiguous, NotUnderstood, Refusal
from bot.referee.tabletop.cards import names
from bot.referee.tabletop.cards.moves import Move, Place, Sender, checked_count
from bot.referee.tabletop.cards.names import NUMBER_WORDS, Fit, Named
from bot.referee.tabletop.cards.phrases import Phrase, read_phrase

_MOST_CUTS = 8

_FACE_DOWN_IN_PRIVATE = ("discard", "return", "top", "bottom", "give", "show")
_ALSO_FROM_DISCARDS = ("return", "remove", "top", "bottom")
_WHOLE_HAND = re.compile(
    r"everything|all(?: (?:of )?my)?(?: (?P<deck>.+?))??(?: cards)?"
    r"|(?:my )?(?:whole )?(?:(?P<of>.+) )?hand"
)
_COUNTED = re.compile(
    rf"(?:(?P<count>\d{{1,9}}|an?|{'|'.join(NUMBER_WORDS)})\b ?)?(?P<random>random\b ?)?"
    r"(?P<deck>.*?) ?(?:\b(?:card|chit)s?)?"
)
_USE = re.compile(r" (?:for|as) | ?# |: ", re.IGNORECASE)
_USE_AFTER_WHOLE_NAME = re.compile(
    r",? (?=(?:to|on|at|in|against|ops?|events?|sr|rps?|headline|[-–—])(?:\W|$)|\()", re.IGNORECASE
)
_USES = {
    "play": ((_USE, Fit.LOOSE), (_USE_AFTER_WHOLE_NAME, Fit.WHOLE)),
    "discard": ((_USE, Fit.LOOSE),),
    "remove": ((_USE, Fit.LOOSE),),
}


def read_move(sender: Sender, action: str, text: str, *, private: bool) -> Move:
    if not sender.decks:
        raise Refusal("no_deck")
    reader = _Reader(sender, action, private)
    for cards, use, loosest in _cuts(action, text.strip()):
        if move := reader.read(cards, use, loosest):
            return move
    raise reader.refusal


def _cuts(action: str, text: str) -> Iterator[tuple[str, str, Fit]]:
    """The ways to part the cards from what they are played for, the longest name first."""
    yield text, "", Fit.LOOSE
    cuts = [
        (found.start(), loosest)
        for pattern, loosest in _USES.get(action, ())
        for found in pattern.finditer(text)
    ]
    for place, loosest in reversed(sorted(cuts)[:_MOST_CUTS]):
        yield text[:place], tidy_label(text[place:]), loosest


class _Reader:
    def __init__(self, sender: Sender, action: str, private: bool) -> None:
        self._sender, self._action, self._private = sender, action, private
        self._whole_names = {
            spelling.lower()
            for deck in sender.decks.values()
            for name in deck.known_to(sender.holder)
            for spelling in (name, names.without_number(name))
        }
        self.refusal: Refusal = Refusal("which_card")
        """Why the last words that were tried name no cards."""

    def read(self, text: str, use: str, loosest: Fit) -> Move | None:
        phrase = read_phrase(self._sender, self._action, text, self._is_card)
        action, to = self._action_of(phrase)
        holder = phrase.holder or self._sender.holder
        is_own = holder == self._sender.holder
        by_default = self._private and is_own and action in _FACE_DOWN_IN_PRIVATE
        if action != "take" and self._is_whole_hand(phrase):
            secret = self._is_secret(action, phrase, by_default or bool(to))
            use = "" if secret else use
            deck = self._deck_held(holder, phrase.deck)
            return Move(action, deck, holder, whole_hand=True, secret=secret, to=to, use=use)
        if count := self._random_count(phrase, is_own):
            secret = self._is_secret(action, phrase, action not in ("play", "discard", "remove"))
            deck = self._deck_held(holder, phrase.deck)
            return Move(action, deck, holder, at_random=count, secret=secret, to=to, use=use)
        if not is_own:
            raise Refusal("only_at_random")
        if not (found := self._named(action, phrase, loosest)):
            return None
        deck, wanted = found[0], found[1].wanted
        secret = self._is_secret(action, phrase, by_default)
        if secret and not self._private:
            raise Refusal("card_named_in_public")
        # What follows a secret card's name may be more of that name, so it is not published.
        use = "" if secret else use
        places = self._places(action, phrase, self._sender.decks[deck], wanted)
        return Move(action, deck, holder, wanted, places=places, secret=secret, to=to, use=use)

    def _is_card(self, text: str) -> bool:
        return text.lower() in self._whole_names

    def _is_whole_hand(self, phrase: Phrase) -> bool:
        """If it names a deck, as `all battle cards` does, this notes which."""
        words = "hand" if self._action == "look" and not phrase.cards else fold(phrase.cards)
        if self._is_card(phrase.cards) or not (found := _WHOLE_HAND.fullmatch(words)):
            return False
        if not (typed := found["deck"] or found["of"]):
            return True
        phrase.deck = (deck := self._sender.deck_called(typed)) or phrase.deck
        return bool(deck)

    def _action_of(self, phrase: Phrase) -> tuple[str, str | None]:
        """The move as the cards' holder would make it, and for whom."""
        action, me = self._action, self._sender.holder
        if action == "steal" or (action == "take" and phrase.holder):
            phrase.holder = phrase.holder or self._only_other_holder()
            action, phrase.to = "give", me
        if action == "look":
            phrase.holder = phrase.holder or self._only_other_holder()
            action, phrase.to = "show", me
        if action == "reveal" or phrase.to_all:
            phrase.secret = False
            return "show", None
        if action in ("give", "show") and phrase.to in (None, phrase.holder or me):
            raise NotUnderstood("to_whom", action=self._action)
        if action in ("put", "return", "top", "bottom"):
            return phrase.end or ("return" if action == "put" else action), None
        return action, phrase.to or (me if action == "take" else None)

    def _only_other_holder(self) -> str:
        hands = (hand for deck in self._sender.decks.values() for hand in deck.hands.items())
        others = {holder for holder, cards in hands if cards} - {self._sender.holder}
        if len(others) != 1:
            raise NotUnderstood("from_whom")
        return others.pop()

    def _is_secret(self, action: str, phrase: Phrase, by_default: bool) -> bool:
        if action == "play" and phrase.secret:
            raise Refusal("play_is_open")
        return by_default if phrase.secret is None else phrase.secret

    def _random_count(self, phrase: Phrase, is_own: bool) -> int:
        """`discard 2` means card 2. Only `random`, or another's hand, makes it two cards."""
        words = fold(phrase.cards)
        found = _COUNTED.fullmatch(words)
        if not found or not (phrase.at_random or found["random"] or not is_own):
            return 0
        deck = self._sender.deck_called(found["deck"])
        if self._is_card(phrase.cards) and not (words.isdecimal() or phrase.at_random):
            return 0
        if found["deck"] and not deck:
            return 0
        if (self._action == "take" and is_own) or phrase.place not in (None, "hand"):
            raise Refusal("random_from_a_hand")
        phrase.deck, typed = deck or phrase.deck, found["count"] or "1"
        spelt = NUMBER_WORDS.index(typed) + 1 if typed in NUMBER_WORDS else 1
        return checked_count(int(typed) if typed.isdecimal() else spelt)

    def _deck_held(self, holder: str, named: str | None) -> str:
        decks = self._sender.decks
        held = [name for name in decks if decks[name].hands.get(holder) and named in (None, name)]
        if not held:
            raise Refusal("empty_hand" if holder == self._sender.holder else "holds_no_cards")
        if len(held) > 1:
            raise Ambiguous("from_which_deck", names=held)
        return held[0]

    def _named(self, action: str, phrase: Phrase, loosest: Fit) -> tuple[str, Named] | None:
        """The deck whose cards fit best. One of which he has a hand comes before another."""
        me, decks = self._sender.holder, self._within_reach(action, phrase)
        found: dict[str, Named] = {}
        for name, deck in decks.items():
            known = deck.known_to(me, with_added=bool(phrase.secret))
            if (named := names.cards_named(phrase.cards, known)) and named.fit <= loosest:
                found[name] = named
        if not found:
            if phrase.cards and loosest is Fit.LOOSE:
                public = [card for deck in decks.values() for card in deck.known_to()]
                self.refusal = names.unknown(phrase.cards, public)
            return None
        ranks = {name: (found[name].fit, not decks[name].hands.get(me)) for name in found}
        if len(best := [name for name in found if ranks[name] == min(ranks.values())]) > 1:
            raise Ambiguous("from_which_deck", names=best)
        return best[0], found[best[0]]

    def _within_reach(self, action: str, phrase: Phrase) -> dict[str, Deck]:
        me, decks = self._sender.holder, self._sender.decks
        reached = {
            name: deck
            for name, deck in decks.items()
            if phrase.deck in (None, name)
            if deck.hands.get(me)
            or (action in _ALSO_FROM_DISCARDS and deck.face_up and deck.is_open_to(me))
            or (action in ("take", "remove") and (deck.is_open_to(me) or phrase.deck))
        }
        if not reached:
            raise Refusal("empty_hand")
        return reached

    def _places(
        self, action: str, phrase: Phrase, deck: Deck, wanted: list[list[str]]
    ) -> tuple[Place, ...]:
        """A secret move never takes a card that lies face up, since all would see it go."""
        me, face_up = self._sender.holder, set(deck.names(deck.face_up))
        are_face_up = not phrase.secret and all(face_up.intersection(each) for each in wanted)
        if phrase.place == "discards" and phrase.secret:
            raise Refusal("discards_are_open")
        if action == "take":
            in_discards = phrase.place == "discards" or (are_face_up and not phrase.place)
            return ("discards",) if in_discards else ("deck",)
        is_beyond_hand = action in _ALSO_FROM_DISCARDS and phrase.place == "discards"
        if phrase.place not in (None, "hand") and not (is_beyond_hand or action == "remove"):
            raise Refusal("only_from_hand")
        if phrase.place:
            return (phrase.place,)
        if action == "remove" and not (deck.hands.get(me) or are_face_up):
            return ("deck",)
        may_use_discards = action in _ALSO_FROM_DISCARDS and deck.is_open_to(me)
        return ("hand", "discards") if may_use_discards and not phrase.secret else ("hand",)
