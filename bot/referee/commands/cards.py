"""Looking at cards: `hand`, `card`, and the lists under `deck`. None of these writes an entry."""

import re

from bot.dice.decks import Deck, by_number
from bot.engine.refusals import Refusal
from bot.referee.pipeline.context import Context
from bot.referee.pipeline.verb import About, Verb
from bot.referee.tabletop.cards import names, rights
from bot.referee.tabletop.cards.phrases import read_phrase
from bot.referee.tabletop.cards.telling import described, hand_of

MOST_SHOWN = 6
"""Cards that one `card` describes."""

_FILLER = re.compile(r"^(?:(?:pile|cards|in|of|from|the)\b\s*)+", re.IGNORECASE)


async def hand(context: Context, _: str) -> None:
    if not (sender := rights.sender(context)).decks:
        raise Refusal("no_deck")
    told, menus = await hand_of(context, sender.holder)
    context.answer(told, private=True).menus = menus


async def card(context: Context, text: str) -> None:
    """It says what is printed on a card, and nothing of where the card is."""
    if not (sender := rights.sender(context)).decks:
        raise Refusal("no_deck")
    phrase = read_phrase(sender, "card", text, lambda _: False)
    decks = {phrase.deck: sender.decks[phrase.deck]} if phrase.deck else sender.decks
    typed = phrase.cards if phrase.deck else text
    found = {name: names.cards_named(typed, deck.known_to()) for name, deck in decks.items()}
    if not (fits := [named.fit for named in found.values() if named]):
        raise names.unknown(typed, [card for deck in decks.values() for card in deck.known_to()])
    meant = [
        (name, card)
        for name, named in found.items()
        if named and named.fit == min(fits)
        for card in sorted({card for each in named.wanted for card in each}, key=by_number)
    ]
    cards = [(name, *await described(context, decks[name], [x])) for name, x in meant[:MOST_SHOWN]]
    context.answer(context.words("decks.described", cards, len(meant) - len(cards)))


def show_decks(context: Context, action: str, text: str) -> None:
    """`action` is `show`, `discards`, `removed` or `left`."""
    sender = rights.sender(context)
    typed = text if sender.deck_called(text) else _FILLER.sub("", text.strip())
    chosen = [sender.deck_named(typed)] if typed or not sender.decks else list(sender.decks)
    decks: dict[str, Deck] = {name: sender.decks[name] for name in chosen}
    context.answer(context.words(f"decks.{action}", decks))


def _card_offers(context: Context, _: str) -> list[str]:
    return [name for deck in rights.sender(context).decks.values() for name in deck.known_to()]


VERBS = (
    Verb("hand", hand, About.OPEN, aliases=("cards", "hands")),
    Verb("card", card, About.OPEN, argument="name", required=True, offers=_card_offers),
)
