"""Reads what follows `draw`, `deck deal` and `deck peek`."""

import re
from collections.abc import Iterator

from bot.dice.notation.syntax import tidy_label
from bot.dice.readings import READING
from bot.engine.names import fold
from bot.engine.refusals import NotUnderstood, Refusal
from bot.referee.tabletop.cards.moves import Draw, Sender, checked_count
from bot.referee.tabletop.cards.names import NUMBER_WORDS

MOST_HANDS = 25

_TO_HAND = re.compile(r"\b(?:(?:in)?to )?(?:my )?hand$|\b(?:in )?(?:secret|private)(?:ly)?$")
_COUNT = re.compile(r"(?:^| )(-?\d{1,9})(?: (?:cards?|chits?))?(?= |$)|^a (?:card|chit)\b")
_UNSEEN = re.compile(r"\b(?:(?:in)?to (?:my )?hand|face ?down|secretly)\b")
_OPENLY = re.compile(r"\b(?:face ?up|openly|in the open)\b")
_UP_TO = re.compile(r"\b(?:(?:my |all )?hands? )?(?:back )?(?:up ?)?to (?:a hand of )?(?=\d)")
_FILLER = re.compile(r"\b(?:at|the|top|next|of|from|a|my|more|each|cards?|chits?|deck|cup)\b")
_TO_WHOM = re.compile(r"(?:^|\s)to\s+(?!\d|a hand of)", re.IGNORECASE)
_BETWEEN_PLAYERS = re.compile(r",|\band\b|(?<=>)\s*(?=<)")
_ANOTHER_SHARE = re.compile(r"(\d{1,9}) (?:\S+ ){0,2}?to (.+)", re.IGNORECASE)
_EVERYONE = re.compile(
    r"all|both|every(?:one|body)|(?:each|all|both|every)(?: (?:player|side|seat|hand)s?)?|hands?"
)


def read_draw(sender: Sender, text: str, reading: int = READING) -> Draw:
    """From a deck that is owned or has been dealt, cards go to hand unless he says otherwise."""
    request, _, label = text.partition("#")
    words, up_to, openly = fold(request), 0, 0
    words, to_hand = _TO_HAND.subn("", words)
    if reading >= 2:
        words, unseen = _UNSEEN.subn("", words)
        words, openly = _OPENLY.subn("", words)
        words, up_to = _UP_TO.subn("", words)
        to_hand += unseen + up_to
    count, name = _count_and_deck(sender, words, reading)
    if to_hand and openly:
        raise NotUnderstood("open_and_secret")
    deck = sender.decks[name]
    if not to_hand and (openly or not (deck.owner or (deck.goes_to_hands and sender.can_hold))):
        return Draw("draw", name, count, label=tidy_label(label))
    return _to_hands("draw", sender, name, {sender.holder: count}, bool(up_to), label)


def read_deal(sender: Sender, text: str) -> Draw:
    request, _, label = text.partition("#")
    what, *whom = _TO_WHOM.split(request, maxsplit=1)
    if not re.search(rf"\d|\b(?:a|{'|'.join(NUMBER_WORDS)})\b", fold(what)):
        raise NotUnderstood("deal_to_whom", most=MOST_HANDS)
    words, up_to = _UP_TO.subn("", fold(what))
    count, name = _count_and_deck(sender, words, READING)
    deck = sender.decks[name]
    if whom and not _EVERYONE.fullmatch(fold(whom[0])):
        counts = dict(_shares(sender, whom[0], count))
    else:
        holders = [deck.owner] if deck.owner else sender.players or list(deck.hands)
        counts = dict.fromkeys(holders, count)
    if not 0 < len(counts) <= MOST_HANDS:
        raise Refusal("deal_to_whom", most=MOST_HANDS)
    return _to_hands("deal", sender, name, counts, bool(up_to), label)


def read_peek(sender: Sender, text: str) -> Draw:
    request, _, label = text.partition("#")
    count, name = _count_and_deck(sender, fold(request), READING)
    return Draw("peek", name, count, label=tidy_label(label))


def _shares(sender: Sender, text: str, count: int) -> Iterator[tuple[str, int]]:
    """As in `Rome and 9 to Carthage`. A seat's own name may hold an `and`."""
    is_one_seat = fold(text) in map(fold, sender.players)
    for typed in [text] if is_one_seat else _BETWEEN_PLAYERS.split(text, 2 * MOST_HANDS):
        if another := _ANOTHER_SHARE.fullmatch(typed.strip()):
            count = checked_count(int(another[1]))
        if typed.strip():
            yield sender.player(another[2] if another else typed.strip()), count


def _to_hands(
    action: str, sender: Sender, name: str, counts: dict[str, int], up_to: bool, label: str
) -> Draw:
    hands = sender.decks[name].hands if up_to else {}
    lacking = {holder: count - len(hands.get(holder, ())) for holder, count in counts.items()}
    if not (shares := {holder: count for holder, count in lacking.items() if count > 0}):
        raise Refusal("hand_is_full", size=max(counts.values()))
    return Draw(action, name, sum(shares.values()), shares, tidy_label(label))


def _count_and_deck(sender: Sender, words: str, reading: int) -> tuple[int, str]:
    if reading >= 2:
        words = " ".join(_as_digits(word, sender) for word in words.split())
    counted = None if words.strip() in map(fold, sender.decks) else _COUNT.search(words)
    count = int(counted[1] or 1) if counted else 1
    words = _COUNT.sub(" ", words, count=1) if counted else words
    words = words.strip().removeprefix("from ").removeprefix("the ")
    if reading >= 2 and not any(fold(name).startswith(words) for name in sender.decks):
        words = " ".join(_FILLER.sub(lambda x: sender.deck_called(x[0]) or "", words).split())
    name = sender.deck_named(words)
    return checked_count(count), name


def _as_digits(word: str, sender: Sender) -> str:
    names_a_deck = any(word in name.split("-") for name in sender.decks)
    return str(NUMBER_WORDS.index(word) + 1) if word in NUMBER_WORDS and not names_a_deck else word
