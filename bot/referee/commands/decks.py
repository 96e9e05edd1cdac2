"""Decks and cups: `deck`, `draw` and `hand`."""

from markupsafe import Markup
from msgspec.structs import astuple

from bot.dice.decks import read_cards
from bot.engine.refusals import NotUnderstood, Refusal
from bot.referee.pipeline import consent, permissions
from bot.referee.pipeline.context import Context
from bot.referee.pipeline.subcommands import action_in, first_word, title_of
from bot.referee.pipeline.verb import About, Verb
from bot.referee.results import CardsMoved
from bot.referee.tabletop.decks import ACTIONS, OF_DECKS, Dealer, Dealt, lacks_name
from bot.referee.tabletop.spreadsheets import text_of


async def deck(context: Context, text: str) -> None:
    action, rest = action_in(text, ACTIONS)
    if action in (None, "show"):
        dealer = _dealer(context)
        names = [dealer.deck_named(rest)] if rest or not dealer.decks else list(dealer.decks)
        context.answer(context.words("decks.shown", {name: dealer.decks[name] for name in names}))
        return
    writer, dealer = context.open_writer(), _dealer(context)
    if action in OF_DECKS and not _may_gather(
        context, str(action), dealer.deck_named(rest.strip())
    ):
        return
    if action in ("new", "add"):
        dealt = _add(context, dealer, rest, must_be_new=action == "new")
    else:
        dealt = dealer.move(str(action), rest.strip(), private=context.command.private)
    if dealt.hidden:
        writer.seal()
    enter_and_tell(context, "deck", dealer, dealt)


async def draw(context: Context, text: str) -> None:
    writer, dealer = context.open_writer(), _dealer(context)
    enter_and_tell(context, "draw", dealer, dealer.draw(text, writer.dice, writer.vault))


async def hand(context: Context, _: str) -> None:
    if not _dealer(context).decks:
        raise Refusal("no_deck")
    context.answer(_hand(context), private=True)


def _may_gather(context: Context, action: str, name: str) -> bool:
    """Those who play with a deck may shuffle it. To take away a hand needs its holder's consent."""
    snapshot, user = context.writer.snapshot, context.command.user
    owner = snapshot.deck_owners.get(name)
    plays = user == owner or user in snapshot.participants
    if context.is_first_reading or (action == "shuffle" and plays):
        return True
    permissions.require(context, "deck reset or delete")
    needed = snapshot.holders_in(name) | ({owner} if owner and action == "delete" else set())
    return consent.is_given(context, f"deck {action} {name}", needed)


def _add(context: Context, dealer: Dealer, text: str, *, must_be_new: bool) -> Dealt:
    if file := context.command.attachment:
        title, recorded = (
            title_of(text or file.name.rpartition(".")[0]),
            context.recorded(CardsMoved),
        )
        cards = recorded.cards if recorded else read_cards(text_of(file.content))
    else:
        name, listed = first_word(text)
        title, cards = title_of(name), read_cards(listed)
        if title not in dealer.decks and not context.is_first_reading and lacks_name(text, cards):
            raise NotUnderstood("deck_unnamed", word=name)
    if must_be_new and title in dealer.decks:
        raise Refusal("deck_exists", name=title)
    if title not in dealer.decks and not context.is_first_reading:
        context.writer.snapshot.deck_owners[title] = dealer.user
    return dealer.add(title, cards)


def _note_rights(context: Context, dealt: Dealt) -> None:
    """Who has a say in the deck from now on."""
    snapshot, user = context.writer.snapshot, context.command.user
    if dealt.action in ("reset", "delete"):
        snapshot.discarded_by.pop(dealt.deck, None)
    if dealt.action == "delete":
        snapshot.deck_owners.pop(dealt.deck, None)
    if dealt.hidden and dealt.action != "draw" and not context.is_first_reading:
        snapshot.discarded_by[dealt.deck] = sorted(
            {*snapshot.discarded_by.get(dealt.deck, ()), user}
        )


def enter_and_tell(context: Context, kind: str, dealer: Dealer, dealt: Dealt) -> None:
    _note_rights(context, dealt)
    context.writer.enter(kind, CardsMoved(context.author, *astuple(dealt)))
    told = context.words("decks.dealt", context.command.name, dealt, dealer.decks.get(dealt.deck))
    context.announce(told, buttons=[context.button("my hand", "hand")] if dealt.hidden else [])
    if dealt.hidden:
        news = context.words("decks.unseen", dealt.action, dealer.unseen, _hand(context))
        context.whisper(dealer.user, news)


def _hand(context: Context) -> Markup:
    dealer = _dealer(context)
    return context.words("decks.hand", context.writer.ledger.channel, dealer.held)


def _dealer(context: Context) -> Dealer:
    is_open = context.found and context.writer.ledger.is_open
    return Dealer(context.writer.snapshot.decks if is_open else {}, context.command.user)


def _deck_offers(context: Context, _: str) -> list[str]:
    dealer = _dealer(context)
    held = [card for cards in dealer.held.values() for card in cards]
    return [
        *(
            f"{action} {card}"
            for action in ("play", "discard", "return", "remove")
            for card in held
        ),
        *(f"{action} {name}" for action in ("show", "shuffle", "reset") for name in dealer.decks),
        "new",
    ]


def _draw_offers(context: Context, _: str) -> list[str]:
    return [f"1 {name}{where}" for name in _dealer(context).decks for where in ("", " to hand")]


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
    Verb("draw", draw, About.OPEN, argument="cards", offers=_draw_offers),
    Verb("hand", hand, About.OPEN),
)
