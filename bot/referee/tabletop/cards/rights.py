"""Who is speaking of cards, and whether he may touch a deck."""

from bot.engine.refusals import Refusal
from bot.referee.pipeline import permissions
from bot.referee.pipeline.context import Context
from bot.referee.tabletop.cards.moves import Sender


def sender(context: Context) -> Sender:
    """Anyone may look. One who has no seat in a game with no rules can have no hand there."""
    is_open = context.found and context.writer.ledger.is_open
    holder, players = context.command.user, list[str]()
    if is_open and context.has_game:
        match = context.match
        players = list(match.seats) if context.is_other_game else sorted(match.people)
        if match.sides_of(holder):
            holder = context.holder
        elif context.is_other_game and holder in match.seats:
            holder = f"@{holder}"  # Where ids are names, his can be a seat's. No seat's has an @.
    decks = context.writer.snapshot.decks if is_open else {}
    can_hold = not context.is_other_game or holder in players
    return Sender(decks, holder, context.holder_named, players, can_hold)


def dealer(context: Context) -> Sender:
    """One who may change the decks. In a game with no rules that is a seat or the organiser."""
    context.open_writer()
    if context.is_other_game:
        context.acting_as()
    return sender(context)


def player(context: Context) -> Sender:
    """One who may have a hand."""
    context.open_writer()
    if context.is_other_game:
        context.my_seats()
    return sender(context)


def require_open_to(context: Context, name: str) -> None:
    """A deck that has an owner is his alone, though the organiser may prepare it and deal it."""
    deck = context.writer.snapshot.decks[name]
    if not deck.is_open_to(sender(context).holder) and not context.is_organiser:
        raise Refusal("not_your_deck", name=name, owner=deck.owner)


def require_to_draw(context: Context, name: str) -> None:
    """A deck that a game's players made or have drawn from is theirs, and its maker's."""
    require_open_to(context, name)
    snapshot = context.writer.snapshot
    maker, deck = snapshot.deck_owners.get(name), snapshot.decks[name]
    if not context.has_rules or context.command.user in (maker, deck.owner):
        return
    # A deck stored by 0.1.0 does not say who made it.
    if not maker or context.match.people & {maker, *deck.hands}:
        permissions.require(context, "draw from the players' deck")


def plays_with(context: Context, name: str) -> bool:
    """Whether he has a seat or has drawn here, or the deck is of his making or his own."""
    snapshot, holder = context.writer.snapshot, sender(context).holder
    owners = (snapshot.deck_owners.get(name), snapshot.decks[name].owner)
    return holder in owners or context.command.user in snapshot.participants or context.is_organiser


def require_to_rearrange(context: Context, name: str) -> None:
    """For a move that looks into a deck, or changes what will be drawn from it."""
    permissions.require(context, "deck deal or peek")
    require_open_to(context, name)
    if not plays_with(context, name):
        raise Refusal("not_playing_with", name=name)


def spelt(holder: str) -> str:
    """As a command names him."""
    return f"<@{holder}>" if holder.isdecimal() else holder
