"""Takes the ends off a card move: `face down`, `at random`, `from the discards`, `to Allies`.

A card's own name may hold such words, as `Race to the Sea` does. So an end is taken off only if
it names a place or a player, and only while the rest is not the whole name of a card.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from bot.engine.names import fold
from bot.engine.refusals import Refusal
from bot.referee.tabletop.cards.moves import Place, Sender

_MOST_ENDS = 6
_LONGEST_END = 80

_SECRETLY = r"(?:in )?(?:secret|private)|secretly|privately|face[ -]?down|unseen"
_MANNER = re.compile(
    rf"(?:^|[ ,])\(?(?:(?P<secret>{_SECRETLY})|(?P<open>face[ -]?up|openly|publicly)"
    r"|(?P<random>at random|randomly)|(?:(?:on|at|to) (?:the )?)(?P<end>top|bottom)|(?:back))"
    r"\)?\.?$",
    re.IGNORECASE,
)
_PREPOSITION = re.compile(r"(?:^| )(from|to|into|in|of|with) ", re.IGNORECASE)
_PLACE = re.compile(
    r"(?:the |my )?(?P<whose>.*?) ?\b(?:(?P<hand>hand)|(?P<discards>discards?(?: pile)?)"
    r"|(?P<deck>deck|cup|draw (?:pile|deck)))"
)
_OWNING = re.compile(r"(?:['’]s?)? hand$|^the hand of ", re.IGNORECASE)


@dataclass
class Phrase:
    cards: str
    """What is left, which names or counts the cards."""
    deck: str | None = None
    place: Place | None = None
    holder: str | None = None
    """Another player, whose hand is meant."""
    to: str | None = None
    to_all: bool = False
    secret: bool | None = None
    at_random: bool = False
    end: str | None = None
    """`top` or `bottom`."""


def read_phrase(sender: Sender, action: str, text: str, is_card: Callable[[str], bool]) -> Phrase:
    phrase = Phrase(text.strip())
    for _ in range(_MOST_ENDS):
        if is_card(phrase.cards) or not (_manner(phrase) or _where(sender, action, phrase)):
            break
    return phrase


def _manner(phrase: Phrase) -> bool:
    if not (found := _MANNER.search(phrase.cards, max(0, len(phrase.cards) - _LONGEST_END))):
        return False
    if found["secret"] or found["open"]:
        phrase.secret = bool(found["secret"])
    phrase.at_random |= bool(found["random"])
    phrase.end = found["end"].lower() if found["end"] else phrase.end
    phrase.cards = phrase.cards[: found.start()].rstrip(", ")
    return True


def _where(sender: Sender, action: str, phrase: Phrase) -> bool:
    text = phrase.cards
    for found in reversed(list(_PREPOSITION.finditer(text, max(0, len(text) - _LONGEST_END)))):
        word, rest = found[1].lower(), text[found.end() :].strip()
        may_be_place = not _means_the_seat(sender, action, phrase, word, rest)
        is_place = may_be_place and _place(sender, phrase, word, rest)
        if is_place or _player(sender, action, phrase, word, rest):
            phrase.cards = text[: found.start()].rstrip(", ")
            return True
    return False


def _means_the_seat(sender: Sender, action: str, phrase: Phrase, word: str, rest: str) -> bool:
    """A deck is often named as its owner is. Then the move says which of them is meant."""
    if not (deck := sender.deck_called(_OWNING.sub("", rest))):
        return False
    try:
        seat = sender.player(deck)
    except Refusal:
        return False
    if seat not in sender.players:
        return False
    if word == "to":
        return action in ("give", "show", "take") and not phrase.to
    is_not_his = action == "discard" and not sender.decks[deck].hands.get(sender.holder)
    return word == "from" and not phrase.holder and (action in ("steal", "look") or is_not_his)


def _place(sender: Sender, phrase: Phrase, word: str, rest: str) -> bool:
    words = fold(rest)
    if deck := sender.deck_called(words) or sender.deck_called(words.removeprefix("the ")):
        phrase.deck = deck
        return True
    if not (found := _PLACE.fullmatch(words)):
        return word == "from" and words in ("game", "the game", "play")
    if found["whose"] and not (deck := sender.deck_called(found["whose"])):
        return False
    phrase.deck = deck or phrase.deck
    if word == "from":
        phrase.place = "hand" if found["hand"] else "discards" if found["discards"] else "deck"
    return True


def _player(sender: Sender, action: str, phrase: Phrase, word: str, rest: str) -> bool:
    is_to = word in ("to", "with") and action in ("give", "show", "take")
    if is_to and action == "show" and fold(rest) in ("all", "everyone", "everybody"):
        phrase.to_all = True
        return True
    with suppress(Refusal):
        if is_to and not (phrase.to or phrase.to_all):
            phrase.to = sender.player(rest)
            return True
        if word in ("from", "of"):
            holder = sender.player(_OWNING.sub("", rest))
            if holder in sender.players or any(holder in x.hands for x in sender.decks.values()):
                phrase.holder = holder
                return True
    return False
