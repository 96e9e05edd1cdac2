"""Cards that change places: `draw`, and most of what `deck` does."""

from bot.dice.rolls import Dice
from bot.engine.refusals import Ambiguous, Refusal
from bot.referee.pipeline import consent, permissions
from bot.referee.pipeline.context import Context
from bot.referee.tabletop.cards import draws, first_reading, reader, rights
from bot.referee.tabletop.cards.moves import Draw, Move
from bot.referee.tabletop.cards.telling import enter_and_tell
from bot.referee.tabletop.decks import Dealer


async def draw(context: Context, text: str) -> None:
    sender = rights.dealer(context)
    try:
        asked = draws.read_draw(sender, text, context.reading)
    except Ambiguous:
        names = [name for name, deck in sender.decks.items() if deck.is_open_to(sender.holder)]
        if text or not names:
            raise
        buttons = [context.button(name, f"draw 1 {name}") for name in names]
        context.answer(context.words("refusals.which_deck", names), buttons=buttons)
        return
    if asked.shares:
        rights.player(context)
    rights.require_to_draw(context, asked.deck)
    if context.is_organiser and sender.decks[asked.deck].owner:
        raise Refusal("no_seat")
    await _draw(context, asked)


async def deal(context: Context, text: str) -> None:
    asked = draws.read_deal(rights.dealer(context), text)
    rights.require_to_rearrange(context, asked.deck)
    await _draw(context, asked)


async def peek(context: Context, text: str) -> None:
    asked = draws.read_peek(rights.player(context), text)
    rights.require_to_rearrange(context, asked.deck)
    await _draw(context, asked)


async def move(context: Context, action: str, text: str) -> None:
    read = first_reading.read_move if context.is_first_reading else reader.read_move
    await carry_out(
        context, read(rights.player(context), action, text, private=context.command.private)
    )


async def carry_out(context: Context, move: Move) -> None:
    """A replay comes straight here with a move whose command is still sealed."""
    writer, dealer = context.writer, _dealer(context)
    if "hand" not in move.places or move.action in ("top", "bottom"):
        rights.require_to_rearrange(context, move.deck)
    if move.holder != dealer.user and not _holder_agrees(context, move):
        return
    if move.is_search and not _may_search(context, move):
        return
    dealt = dealer.move(move, writer.vault if move.at_random else Dice.blind())
    if dealt.hidden and context.command.private and not (move.at_random or dealt.holder):
        writer.seal()
    await enter_and_tell(context, dealer, dealt)


async def _draw(context: Context, asked: Draw) -> None:
    writer, dealer = context.writer, _dealer(context)
    await enter_and_tell(context, dealer, dealer.draw(asked, writer.dice, writer.vault))


def _dealer(context: Context) -> Dealer:
    sender = rights.sender(context)
    return Dealer(sender.decks, sender.holder, context.reading)


def _is_neutral(context: Context) -> bool:
    """A moderator's word stands for the holders' consent, so he must not use it to see a card."""
    return context.is_moderator and not context.is_other_game


def _holder_agrees(context: Context, move: Move) -> bool:
    """To reach into another's hand is to ask him to make the move, unless his seat has lapsed."""
    permissions.require(context, "deck steal or take")
    hand = context.writer.snapshot.decks[move.deck].hands[move.holder]
    if not rights.plays_with(context, move.deck) or _is_neutral(context):
        raise Refusal("not_playing_with", name=move.deck)
    if move.at_random > len(hand):
        raise Refusal("too_few_held", held=len(hand))
    cards = f"{move.at_random} at random" if move.at_random else "hand"
    to = f" to {rights.spelt(move.to)}" if move.to else " to all" * (move.action == "show")
    face = "" if move.to and move.secret else " face down" if move.secret else " face up"
    command = f"deck {move.action} {cards} from {move.deck}{to}{face}"
    return consent.is_given(context, command, [move.holder], "decks.hand_asked")


def _may_search(context: Context, move: Move) -> bool:
    """Whether a card is in a shared deck says whether another player holds it, so he must agree."""
    deck = context.writer.snapshot.decks[move.deck]
    public = deck.known_to()
    for names in move.wanted:
        if len(names) > 1:
            raise Ambiguous("which_of_these", names=[x for x in names if x in public][:10])
        if not move.secret and names[0] not in public:
            raise Refusal("card_not_in_deck", card="")
    holders = {holder for holder, cards in deck.hands.items() if cards}
    if deck.owner or not any(map(context.has_say, holders - {move.holder})):
        return True
    permissions.require(context, "deck steal or take")
    if move.secret or _is_neutral(context):
        raise Refusal("search_in_the_open", name=move.deck)
    cards = "; ".join(names[0] for names in move.wanted)
    to = f" to {rights.spelt(move.to)}" if move.to else ""
    command = f"deck {move.action} {cards} from the {move.deck} deck{to}"
    return consent.is_given(context, command, holders, "decks.search_asked")
