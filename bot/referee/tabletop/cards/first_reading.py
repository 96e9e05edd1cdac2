"""Card moves as release 0.1.0 read them. Only the replay of its ledgers comes here."""

import re

from bot.engine.names import fold, nearest
from bot.engine.refusals import Ambiguous, NotUnderstood, Refusal
from bot.referee.tabletop.cards.moves import Move, Place, Sender

_WHICH_DECK = re.compile(r"(.+) (?:from|to|in) (\S+)", re.DOTALL)


def read_move(sender: Sender, action: str, text: str, *, private: bool) -> Move:
    places: tuple[Place, ...] = (
        ("hand", "discards") if action in ("return", "remove") else ("hand",)
    )
    secret, me = private and action in ("discard", "return"), sender.holder
    decks = {
        name: deck
        for name, deck in sender.decks.items()
        if deck.hands.get(me) or ("discards" in places and deck.face_up)
    }
    if (said := _WHICH_DECK.fullmatch(text)) and said[2].lower() in sender.decks:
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
    if not (decks[names[0]].hands.get(me) if everything else cards):
        raise Refusal("which_card")
    wanted = [[card] for card in cards]
    return Move(action, names[0], me, wanted, whole_hand=everything, places=places, secret=secret)


def _card(typed: str, known: list[str]) -> str:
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
