"""`deck` and `draw`. This chooses the handler, and has the actions that concern a whole deck."""

import re

from msgspec.structs import replace

from bot.engine.names import fold
from bot.engine.refusals import NotUnderstood
from bot.referee.commands import card_moves, cards, new_decks
from bot.referee.pipeline import consent, permissions
from bot.referee.pipeline.context import Context
from bot.referee.pipeline.subcommands import action_in
from bot.referee.pipeline.verb import About, Verb
from bot.referee.results import Dealt
from bot.referee.tabletop.cards import names, rights
from bot.referee.tabletop.cards.moves import Sender
from bot.referee.tabletop.cards.telling import enter_and_tell
from bot.referee.tabletop.decks import Dealer

_LISTS = ("show", "discards", "removed", "left")
_OF_DECKS = ("shuffle", "reset", "delete")
_FROM_HAND = ("play", "discard", "return", "remove", "top", "bottom", "reveal")
_OTHERS = ("new", "add", "draw", "deal", "peek", "assign", "merge", "hand")
_MOVES = (*_FROM_HAND, "put", "give", "take", "steal", "look")
_ACTIONS = {action: action for action in (*_LISTS, *_OF_DECKS, *_OTHERS, *_MOVES)} | {
    "list": "show",
    "create": "new",
    "make": "new",
    "reshuffle": "shuffle",
    "search": "take",
    "own": "assign",
    "contents": "left",
    "remaining": "left",
}

_TO = re.compile(r"(.*?)(?:^| )(?:to|for) (.+)", re.IGNORECASE | re.DOTALL)
_INTO = re.compile(r"(?:the )?(.+?) (?:in)?to (?:the )?(.+)", re.IGNORECASE | re.DOTALL)
_SHUFFLE_FILLER = re.compile(r"\b(?:the|my|discards?|pile|back|into|in|deck|cup)\b")
_LOOK_AT = re.compile(
    r"(?:at |in )?(?:(?P<whose>.+?)['’]?s? hand|(?P<top>.*\btop\b.*))", re.I | re.S
)


async def deck(context: Context, text: str) -> None:
    action, rest = action_in(text, _ACTIONS)
    action = action or "show"
    if action != "new":
        action, rest = _meant(context, action, rest if action == "add" else rest.strip())
    if action in ("new", "add"):
        await new_decks.add(context, rest, must_be_new=action == "new")
    elif action in _LISTS:
        cards.show_decks(context, action, rest)
    elif action in _OF_DECKS:
        await _gather(context, action, rest)
    elif handler := _HANDLERS.get(action):
        await handler(context, rest)
    else:
        await card_moves.move(context, "show" if action == "show cards" else action, rest)


def _meant(context: Context, action: str, text: str) -> tuple[str, str]:
    """Some words have two uses, which what follows tells apart."""
    sender = rights.sender(context)
    if context.is_first_reading or sender.deck_called(text):
        return action, text
    if action == "show" and (listed := action_in(text, _ACTIONS))[0] in _LISTS:
        return str(listed[0]), listed[1]
    if action == "show" and " to " in text.lower():
        return "show cards", text
    if action == "show" and fold(text) in ("hand", "my hand"):
        return "hand", ""
    if (
        action == "discard"
        and fold(text).partition(" ")[0] == "pile"
        and not _is_card(sender, text)
    ):
        return "discards", text
    found = _INTO.fullmatch(text)
    if action == "add" and found and all(map(sender.deck_called, found.groups())):
        return "merge", text
    if action == "shuffle":
        if (found and sender.deck_called(found[1])) or sender.deck_called(text.removeprefix("in ")):
            return "merge", text
        words = _SHUFFLE_FILLER.sub(lambda word: sender.deck_called(word[0]) or "", fold(text))
        return action, words.strip()
    if action in ("look", "peek") and (found := _LOOK_AT.fullmatch(text)):
        return ("peek", text) if found["top"] else ("look", f"hand from {found['whose']}")
    return action, text


def _is_card(sender: Sender, text: str) -> bool:
    return any(names.cards_named(text, deck.known_to()) for deck in sender.decks.values())


async def _gather(context: Context, action: str, text: str) -> None:
    """Those who play with a deck may shuffle it. To take away a hand needs its holder's consent."""
    sender, snapshot = rights.dealer(context), context.writer.snapshot
    name = sender.deck_named(text)
    deck = sender.decks[name]
    may_shuffle = rights.plays_with(context, name) and (
        deck.is_open_to(sender.holder) or context.is_organiser
    )
    if not context.is_first_reading and not (action == "shuffle" and may_shuffle):
        permissions.require(context, "deck reset or delete")
        maker = snapshot.deck_owners.get(name) if action == "delete" else None
        needed = snapshot.holders_in(name).union(filter(None, (maker, deck.owner)))
        if not consent.is_given(context, f"deck {action} {name}", needed):
            return
    dealer = Dealer(sender.decks, sender.holder)
    await enter_and_tell(context, dealer, dealer.gather(action, name))


async def _assign(context: Context, text: str) -> None:
    """A deck is taken from its owner, or from all who share it, only with their consent."""
    sender, snapshot = rights.dealer(context), context.writer.snapshot
    found = _TO.fullmatch(text)
    name, whom = sender.deck_named(found[1] if found else text), found[2] if found else "me"
    owner = None if fold(whom) in ("nobody", "all", "everyone") else sender.player(whom)
    permissions.require(context, "deck assign")
    deck, shared_by = sender.decks[name], snapshot.holders_in(name)
    maker = None if context.is_other_game else snapshot.deck_owners.get(name)
    needed = shared_by.union(filter(None, [deck.owner or maker]))
    command = f"deck assign {name} to {rights.spelt(owner or 'nobody')}"
    if consent.is_given(context, command, needed):
        deck.owner = owner
        await enter_and_tell(
            context, Dealer(sender.decks, sender.holder), Dealt("assign", name, to=owner)
        )


async def _merge(context: Context, text: str) -> None:
    sender = rights.dealer(context)
    if not (found := _INTO.fullmatch(text)):
        raise NotUnderstood("merge_what")
    name = sender.deck_named(found[1])
    others = replace(sender, decks={x: deck for x, deck in sender.decks.items() if x != name})
    into = others.deck_named("" if fold(found[2]) in ("deck", "my deck") else found[2])
    for each in (name, into):
        rights.require_to_rearrange(context, each)
    dealer = Dealer(sender.decks, sender.holder)
    await enter_and_tell(context, dealer, dealer.merge(name, into))


_HANDLERS = {
    "hand": cards.hand,
    "draw": card_moves.draw,
    "deal": card_moves.deal,
    "peek": card_moves.peek,
    "assign": _assign,
    "merge": _merge,
}


def _deck_offers(context: Context, _: str) -> list[str]:
    """Only the user sees these."""
    sender = rights.sender(context)
    decks = sender.decks
    held = [x for deck in decks.values() for x in deck.names(deck.hands.get(sender.holder, []))]
    of_decks = ("show", "discards", "left", "shuffle", "peek 1", "deal 1", "reset")
    return [
        *(f"{action} {card}" for action in _FROM_HAND for card in held),
        *(f"{action} {name}" for action in of_decks for name in decks),
        "new",
    ]


def _draw_offers(context: Context, _: str) -> list[str]:
    sender = rights.sender(context)
    decks = [name for name, deck in sender.decks.items() if deck.is_open_to(sender.holder)]
    return [f"1 {name}{where}" for name in decks for where in ("", " to hand")]


VERBS = (
    Verb(
        "deck",
        deck,
        About.OPEN,
        argument="what",
        offers=_deck_offers,
        aliases=("decks", "cup"),
        takes_file=True,
    ),
    Verb("draw", card_moves.draw, About.OPEN, argument="cards", offers=_draw_offers),
    *cards.VERBS,
)
