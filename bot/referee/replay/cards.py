"""Replays moves of cards, with a `HiddenDeck` where the vault is shut, and notes secret rolls."""

from collections import Counter
from itertools import groupby

from bot.dice import secret_rolls
from bot.dice.decks import MOST_CARDS, Deck
from bot.dice.ledger import SEALED, Entry
from bot.engine.refusals import Refusal
from bot.referee.commands import card_moves, new_decks
from bot.referee.replay.hidden_deck import NAMELESS, HiddenDeck, WatchedDeck
from bot.referee.replay.record import Record
from bot.referee.replay.stand_ins import Replayed
from bot.referee.results import CardsMoved, RolledInSecret
from bot.referee.tabletop.cards import rights
from bot.referee.tabletop.cards.moves import Move, Place

_OF_WHOLE_DECKS = ("shuffle", "reset", "delete", "assign", "merge")
_SEALABLE = ("discard", "return", "remove", "top", "bottom", "give", "show", "take", "search")


class HiddenCards:
    def __init__(self, record: Record) -> None:
        self._record = record
        self._unknown: dict[str, set[int]] = {}
        """For each deck that is not wholly known, its stand-ins."""
        self._lost: set[str] = set()
        """Decks in which even the counts may be wrong, after an entry of 0.1.0's that could be
        taken in two ways."""
        self.hidden: list[int] = []
        """The entries that depend on a stand-in."""
        self.unseen: dict[int, list[str]] = {}
        """What each entry moved or rolled in secret, where that is known."""

    def cannot_read(self, entry: Entry) -> bool:
        """Whether it is a sealed move that can only be followed from its result.

        That is so even once it is opened, if a restore has lost the draws before it.
        """
        if entry.kind != "deck" or not entry.text.startswith(SEALED):
            return False
        return self._record.is_shut(entry) or entry.result["deck"] in self._unknown

    def arrange(self, context: Replayed) -> None:
        """Before a command, give it decks that will turn up the cards that its entry shows."""
        if not context.found:
            return
        decks, moved = context.found.snapshot.decks, context.recorded(CardsMoved)
        for name, unknown in self._unknown.items():
            decks[name] = hidden = HiddenDeck.of(decks[name])
            hidden.expect(unknown.copy(), [], [], 0, blind=False)
        if not moved or moved.deck not in decks:
            return
        entry, deck = context.entry, decks[moved.deck]
        blind = bool(entry.vault_rolls)
        is_known = moved.deck not in self._unknown and not self.cannot_read(entry)
        if is_known and (context.knows_vault or not blind):
            decks[moved.deck] = WatchedDeck.of(deck)
            return
        if context.is_first_reading and _is_ambiguous(deck, moved, entry):
            self._lost.add(moved.deck)
        found = moved.action != "search"
        shown = moved.cards if found else []
        named = list((Counter(shown) - Counter(moved.from_discards)).elements())
        decks[moved.deck] = hidden = HiddenDeck.of(deck)
        unknown = self._unknown.get(moved.deck, set()).copy()
        hidden.expect(unknown, shown, [] if moved.hidden else named, moved.hidden * found, blind)

    async def move_unseen(self, context: Replayed) -> None:
        """The handler is given the move that the entry describes, and checks all but its names."""
        self.arrange(context)
        sender, moved = rights.player(context), context.recorded(CardsMoved)
        if not moved or moved.deck not in sender.decks or not 0 < moved.hidden <= MOST_CARDS:
            raise Refusal("no_deck")
        if moved.action == "add" and not context.is_first_reading:
            deck = sender.decks[moved.deck]
            assert isinstance(deck, HiddenDeck)
            deck.unknown.update(range(len(deck.cards), len(deck.cards) + moved.hidden))
            await new_decks.add_in_secret(context, moved.deck, [NAMELESS] * moved.hidden)
            return
        has_receiver = moved.action in ("give", "show", "take")
        if moved.action not in _SEALABLE[: 2 if context.is_first_reading else None] or (
            has_receiver != bool(moved.to)
        ):
            raise Refusal("which_card")
        wanted = [[name] for name in (*[NAMELESS] * moved.hidden, *moved.cards)]
        places = _places(moved, sender.decks[moved.deck].is_open_to(sender.holder))
        move = Move(
            moved.action, moved.deck, sender.holder, wanted, places=places, secret=True, to=moved.to
        )
        await card_moves.carry_out(context, move)

    def may_explain(self, entry: Entry) -> bool:
        """Whether an entry that does not replay might be honest all the same."""
        if entry.kind in ("consent", "close"):
            return bool(self._lost)
        return entry.kind in ("deck", "draw") and entry.result["deck"] in self._lost

    def note(self, context: Replayed) -> None:
        """After an entry has been accepted."""
        if rolled := context.recorded(RolledInSecret):
            self._note_roll(context, rolled)
        if not (moved := context.recorded(CardsMoved)):
            return
        n, name, decks = context.entry.n, moved.deck, context.writer.snapshot.decks
        deck = decks.get(name)
        if isinstance(deck, HiddenDeck):
            self._unknown[name] = deck.unknown
        elif isinstance(deck, WatchedDeck) and deck.unseen:
            self.unseen[n] = sorted(deck.unseen, key=deck.cards.index)
        is_public = moved.action in _OF_WHOLE_DECKS or (moved.action == "add" and not moved.hidden)
        if name in self._unknown and not is_public:
            self.hidden.append(n)
        self._lost &= decks.keys()
        self._unknown = {each: cards for each, cards in self._unknown.items() if each in decks}
        is_in_doubt = deck and context.is_first_reading and _has_scattered_copies(deck)
        if deck and not (deck.has_secrets or name in self._lost or is_in_doubt):
            self._unknown.pop(name, None)

    def _note_roll(self, context: Replayed, rolled: RolledInSecret) -> None:
        if not context.knows_vault:
            self.hidden.append(context.entry.n)
            return
        key = bytes.fromhex(context.writer.snapshot.secret_rolls[context.holder][-1].key)
        result = secret_rolls.roll(rolled.dice, key, dict(rolled.named))
        self.unseen[context.entry.n] = secret_rolls.in_brief(result)


def _places(moved: CardsMoved, is_open_to_him: bool) -> tuple[Place, ...]:
    if moved.action in ("take", "search") or (moved.action == "remove" and moved.from_deck):
        return ("deck",)
    from_discards = is_open_to_him and moved.action in ("return", "top", "bottom")
    return ("hand", "discards") if from_discards else ("hand",)


def _is_ambiguous(deck: Deck, moved: CardsMoved, entry: Entry) -> bool:
    if moved.action == "draw":
        # An open die counts along the cards that are left, and it is not known which copy has gone.
        return bool(entry.rolls) and _has_scattered_copies(deck)
    face_up, copies = deck.names(deck.face_up), Counter(deck.cards)
    # Such a card is taken from the hand if a copy is there, and otherwise from the table.
    return (
        moved.action in ("return", "remove")
        and not moved.hidden
        and any(0 < face_up.count(name) < copies[name] for name in moved.cards)
    )


def _has_scattered_copies(deck: Deck) -> bool:
    return len(list(groupby(deck.cards))) > len(set(deck.cards))
