"""Decks and cups: `deck`, `draw` and `hand`."""

from markupsafe import Markup

from bot.dice.decks import read_cards
from bot.engine.refusals import Refusal
from bot.referee.commands.dice import enter
from bot.referee.pipeline.context import Context
from bot.referee.pipeline.subcommands import action_in, first_word, title_of
from bot.referee.pipeline.verb import About, Verb
from bot.referee.tabletop.decks import ACTIONS, Dealer, Dealt
from bot.referee.tabletop.spreadsheets import text_of
from bot.render.wording import REFEREE


async def deck(context: Context, text: str) -> None:
    action, rest = action_in(text, ACTIONS)
    if action in (None, "show"):
        dealer = _dealer(context)
        names = [dealer.deck_named(rest)] if rest or not dealer.decks else list(dealer.decks)
        context.answer(REFEREE("decks.shown", {name: dealer.decks[name] for name in names}))
        return
    writer, dealer = context.open_writer(), _dealer(context)
    if action in ("new", "add"):
        dealt = _add(context, dealer, rest, must_be_new=action == "new")
    else:
        dealt = dealer.move(str(action), rest.strip(), private=context.command.private)
    if dealt.hidden:
        writer.seal()
    _enter_and_tell(context, "deck", dealer, dealt)


async def draw(context: Context, text: str) -> None:
    writer, dealer = context.open_writer(), _dealer(context)
    _enter_and_tell(context, "draw", dealer, dealer.draw(text, writer.dice, writer.vault))


async def hand(context: Context, _: str) -> None:
    if not _dealer(context).decks:
        raise Refusal("no_deck")
    context.answer(_hand(context), private=True)


def _add(context: Context, dealer: Dealer, text: str, *, must_be_new: bool) -> Dealt:
    file = context.command.attachment
    name, listed = (
        (text or file.name.rpartition(".")[0], text_of(file.content)) if file else first_word(text)
    )
    title = title_of(name)
    if must_be_new and title in dealer.decks:
        raise Refusal("deck_exists", name=title)
    return dealer.add(title, read_cards(listed))


def _enter_and_tell(context: Context, kind: str, dealer: Dealer, dealt: Dealt) -> None:
    enter(context, kind, dealt)
    told = REFEREE("decks.dealt", context.command.name, dealt, dealer.decks.get(dealt.deck))
    context.announce(told, buttons=[context.button("my hand", "hand")] if dealt.hidden else [])
    if dealt.hidden:
        news = REFEREE("decks.unseen", dealt.action, dealer.unseen, _hand(context))
        context.whisper(dealer.user, news)


def _hand(context: Context) -> Markup:
    dealer = _dealer(context)
    return REFEREE("decks.hand", context.writer.ledger.channel, dealer.held)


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
    Verb("deck", deck, About.OPEN, "what", False, _deck_offers, ("decks", "cup"), takes_file=True),
    Verb("draw", draw, About.OPEN, "cards", offers=_draw_offers),
    Verb("hand", hand, About.OPEN),
)
