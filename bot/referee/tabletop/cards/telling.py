"""Enters a move of cards, tells it to the channel, and shows each player what only he may see."""

from collections.abc import Iterable

from markupsafe import Markup
from msgspec.structs import asdict

from bot.dice.card_sheets import Card
from bot.dice.decks import Deck
from bot.referee.messages import Button, Menu
from bot.referee.pipeline.context import Context
from bot.referee.results import CardsMoved, Dealt, result_of
from bot.referee.tabletop.decks import Dealer

MOST_DESCRIBED = 3
"""Cards whose text is shown when they are played or drawn."""
MOST_IN_MENUS = 25
MOST_TOLD = 7
"""When more are dealt cards at once, each is pinged and sees his own by the button."""
LONGEST_WITH_TEXTS = 1_400
"""Characters. A hand that has more text is listed without it."""


def enter(context: Context, dealer: Dealer, dealt: Dealt, sheet: Iterable[Card] = ()) -> None:
    if not context.is_first_reading:
        _note_use(context, dealer, dealt)
    result = CardsMoved(**asdict(dealt), name=context.author, sheet=list(sheet))
    context.writer.enter("draw" if dealt.action == "draw" else "deck", result)


async def enter_and_tell(context: Context, dealer: Dealer, dealt: Dealt) -> None:
    enter(context, dealer, dealt)
    words, deck = context.words, dealer.decks.get(dealt.deck)
    is_read_out = dealt.action in ("play", "draw") and len(set(dealt.cards)) <= MOST_DESCRIBED
    cards = await described(context, deck, dealt.cards) if deck and is_read_out else []
    told = words("decks.dealt", context.command.name, dealt, deck, cards)
    has_hands = deck and any(deck.hands.values())
    dealt_to = {*dealer.unseen, *filter(None, (dealt.to, dealt.holder))}
    context.announce(
        told,
        buttons=[context.button("my hand", "hand")] if has_hands or dealt.hidden else [],
        pings=filter(None, map(context.user_of, dealt_to)),
    )
    if len(dealer.unseen) > MOST_TOLD:
        return
    for holder, names in dealer.unseen.items():
        is_shown = dealt.action == "peek" or (dealt.action == "show" and holder == dealt.to)
        cards = await described(context, deck, names) if deck and is_shown else []
        news = words("decks.unseen", dealt, holder == dealt.to, names, cards)
        if user := context.user_of(holder):
            hand, menus = (Markup(), []) if is_shown else await hand_of(context, holder)
            _whisper(context, user, Markup("\n").join([news, hand]).strip(), menus)


async def described(context: Context, deck: Deck, names: list[str]) -> list[Card]:
    """Each name once, with its copies and whatever its sheet says. Only the ledger holds that."""
    sheets: dict[int | None, dict[str, Card]] = {None: {}}
    for n in {deck.described_in[name] for name in names if name in deck.described_in}:
        (entry,) = await context.ledgers.entries(context.writer.ledger.id, n, n)
        added = result_of(entry)
        assert isinstance(added, CardsMoved)
        sheets[n] = {card.name: card for card in added.sheet if card.name in names}
    cards = (sheets[deck.described_in.get(x)].get(x, Card(x)) for x in dict.fromkeys(names))
    return [Card(card.name, names.count(card.name), card.text, card.columns) for card in cards]


async def hand_of(context: Context, holder: str) -> tuple[Markup, list[Menu]]:
    held = {
        name: await described(context, deck, deck.names(deck.in_order(deck.hands[holder])))
        for name, deck in context.writer.snapshot.decks.items()
        if deck.hands.get(holder)
    }
    in_full = sum(len(x.text) for cards in held.values() for x in cards) <= LONGEST_WITH_TEXTS
    told = context.words("decks.hand", context.writer.ledger.channel, held, in_full)
    return told, _menus(context, held, in_full)


def _menus(context: Context, held: dict[str, list[Card]], in_full: bool) -> list[Menu]:
    """A card's name is in each item's id, so these go only on a private message."""
    named = [
        (card.name, f"{card.name} from {deck}" if len(held) > 1 else card.name)
        for deck, cards in held.items()
        for card in cards
    ][:MOST_IN_MENUS]
    ledger = context.writer.ledger.id
    items = {
        "play": [Button(name, f"deck play {card}", ledger) for name, card in named],
        "play_for": [
            Button(name, f"deck play {card} for", ledger, form=True) for name, card in named
        ],
        "discard": [
            Button(f"{name}, face {way}", f"deck discard {card} face {way}", ledger)
            for way in ("up", "down")
            for name, card in named
        ],
        "read": [] if in_full else [Button(name, f"card {card}", ledger) for name, card in named],
    }
    return [
        Menu(str(context.words("decks.menu", menu)), each) for menu, each in items.items() if each
    ]


def _whisper(context: Context, user: str, text: str, menus: list[Menu]) -> None:
    if user == context.command.user:
        context.answer(text, private=True).menus = menus
    else:
        context.whisper(user, text)


def _note_use(context: Context, dealer: Dealer, dealt: Dealt) -> None:
    """Who has a say in the deck from now on, and how it is used."""
    snapshot, deck = context.writer.snapshot, dealer.decks.get(dealt.deck)
    if gone := dealt.merged or (None if deck else dealt.deck):
        snapshot.deck_owners.pop(gone, None)
        snapshot.discarded_by.pop(gone, None)
    if dealt.action == "reset" and deck and not deck.has_secrets:
        snapshot.discarded_by.pop(dealt.deck, None)
    if deck and dealt.action in ("draw", "deal"):
        if context.is_other_game:
            deck.goes_to_hands |= bool(dealt.hidden)
        else:
            deck.hands.setdefault(dealer.user, [])  # With no seats, to draw is to take part.
    if dealt.hidden and dealt.action not in ("draw", "deal"):
        keepers = {*snapshot.discarded_by.get(dealt.deck, ()), dealt.holder or dealer.user}
        snapshot.discarded_by[dealt.deck] = sorted(keepers)
