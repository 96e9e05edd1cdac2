"""Replays decks whose hidden draws cannot be known until the vault is opened.

Any cards at all stand in the hands. When an entry shows one, it is swapped into place if it could
have been there. So counts, and every card that has been seen, are still checked.
"""

from collections import Counter
from itertools import groupby

from bot.dice.decks import Deck
from bot.dice.ledger import Entry
from bot.dice.rolls import Dice
from bot.engine.refusals import Refusal
from bot.referee.commands import decks
from bot.referee.replay.record import Record
from bot.referee.replay.stand_ins import Replayed
from bot.referee.results import CardsMoved
from bot.referee.state.snapshot import Snapshot
from bot.referee.tabletop.decks import Dealer, Dealt


class HiddenCards:
    def __init__(self, record: Record) -> None:
        self._record = record
        self._unsure: set[str] = set()
        """The decks in which some cards are only stand-ins."""
        self._lost: set[str] = set()
        """Those in which even the counts may be wrong, since a move could be taken in two ways."""
        self.hidden: list[int] = []
        """The entries that depend on a stand-in."""
        self.unseen: dict[int, list[str]] = {}
        """The cards that each entry moved in secret, where they are known."""

    def arrange(self, context: Replayed) -> None:
        """Before a move, put the cards that its entry shows where the move will find them."""
        moved = context.recorded(CardsMoved)
        deck = context.found.snapshot.decks.get(moved.deck) if moved and context.found else None
        if not moved or not deck:
            return
        if context.entry.vault_rolls and not self._record.vault_key(context.entry.n):
            self._unsure.add(moved.deck)
        if moved.deck not in self._unsure:
            return
        if _is_ambiguous(deck, moved, context.entry):
            self._lost.add(moved.deck)
        if moved.action == "draw" and deck.has_secrets:
            context.vault = _drawing(deck, moved.cards)
        elif moved.action != "add":
            _put_in_hand(deck, moved.cards, deck.hands.get(context.command.user, []))

    def move_unseen(self, context: Replayed) -> None:
        """A discard or a return whose command is still sealed."""
        writer, user, moved = context.writer, context.command.user, context.recorded(CardsMoved)
        deck = writer.snapshot.decks.get(moved.deck) if moved else None
        if not moved or not deck or moved.action not in ("discard", "return"):
            raise Refusal("no_deck")
        hand = deck.hands.get(user, [])
        shown = [deck.take(name, deck.face_up) for name in moved.cards if moved.action == "return"]
        if not 0 < moved.hidden <= len(hand) or None in shown or len(shown) != len(moved.cards):
            raise Refusal("empty_hand")
        self._unsure.add(moved.deck)
        gone = [hand.pop() for _ in range(moved.hidden)]
        deck.face_down += gone if moved.action == "discard" else []
        writer.seal()
        dealt = Dealt(moved.action, moved.deck, moved.cards, moved.hidden)
        decks.enter_and_tell(context, "deck", Dealer(writer.snapshot.decks, user), dealt)

    def may_explain(self, entry: Entry) -> bool:
        """Whether an entry that does not replay might be honest all the same."""
        if entry.kind in ("consent", "close"):
            return bool(self._lost)
        return entry.kind in ("deck", "draw") and entry.result["deck"] in self._lost

    def note(self, context: Replayed, before: Snapshot) -> None:
        """After an entry has been accepted."""
        if not (moved := context.recorded(CardsMoved)):
            return
        n, name, user = context.entry.n, moved.deck, context.command.user
        deck = context.writer.snapshot.decks.get(name)
        if name in self._unsure and moved.action not in ("add", "shuffle", "reset", "delete"):
            self.hidden.append(n)
        elif deck and moved.hidden:
            changed = {*before.decks[name].hands.get(user, ())} ^ {*deck.hands.get(user, ())}
            self.unseen[n] = deck.names(sorted(changed))
        if not deck:
            self._lost.discard(name)
        if not deck or not (deck.has_secrets or name in self._lost or _has_scattered_copies(deck)):
            self._unsure.discard(name)


def _is_ambiguous(deck: Deck, moved: CardsMoved, entry: Entry) -> bool:
    if moved.action == "draw":
        # An open die counts along the cards that are left, and it is not known which copy has gone.
        return bool(entry.rolls) and _has_scattered_copies(deck)
    if moved.hidden:
        return True  # Its text has been opened, but the draws before it were lost in a restore.
    face_up, copies = deck.names(deck.face_up), Counter(deck.cards)
    # Such a card is taken from the hand if a copy is there, and otherwise from the table.
    return moved.action in ("return", "remove") and any(
        0 < face_up.count(name) < copies[name] for name in moved.cards
    )


def _has_scattered_copies(deck: Deck) -> bool:
    return len(list(groupby(deck.cards))) > len(set(deck.cards))


def _drawing(deck: Deck, names: list[str]) -> Dice:
    """Dice that draw these cards, if they could still be in the deck."""
    drawn: list[int] = []
    for name in names:
        left = [card for card in deck.left if card not in drawn]
        if (card := deck.take(name, left.copy())) is None and left:
            card = _swap_out(deck, name, left[0], [*deck.hands.values(), deck.face_down])
        drawn += [] if card is None else [card]
    left = deck.left

    def face(sides: int) -> int:
        place = left.index(drawn.pop(0)) if drawn else 0
        del left[place : place + 1]
        return place + 1

    return Dice(face)


def _put_in_hand(deck: Deck, names: list[str], hand: list[int]) -> None:
    """At its front, in this order."""
    others = [pile for pile in (*deck.hands.values(), deck.face_down) if pile is not hand]
    placed: list[int] = []
    for name in names:
        card = deck.take(name, hand)
        if card is None and hand:
            card = deck.take(name, [each for each in deck.left if each not in placed])
            card = _swap_out(deck, name, hand[-1], others) if card is None else card
            if card is not None:
                hand.pop()
        placed += [] if card is None else [card]
    hand[:0] = placed


def _swap_out(deck: Deck, name: str, spare: int, piles: list[list[int]]) -> int | None:
    """Take a card of this name from any of the hidden piles, leaving `spare` in its place."""
    for pile in piles:
        if (card := deck.take(name, pile)) is not None:
            pile.append(spare)
            return card
    return None
