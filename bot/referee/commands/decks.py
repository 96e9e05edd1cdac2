"""Decks and cups: `deck`, `draw` and `hand`."""

from markupsafe import Markup

from bot.dice.decks import read_cards
from bot.engine.refusals import Refusal
from bot.referee.commands.dice import enter
from bot.referee.dealer import ACTIONS, Dealer, Dealt
from bot.referee.hearing import Hearing
from bot.referee.phrases import action_in, first_word, title_of
from bot.referee.sheets import text_of
from bot.referee.verb import About, Verb
from bot.render.wording import REFEREE


async def deck(hearing: Hearing, text: str) -> None:
    action, rest = action_in(text, ACTIONS)
    if action in (None, "show"):
        dealer = _dealer(hearing)
        names = [dealer.deck_named(rest)] if rest or not dealer.decks else list(dealer.decks)
        hearing.answer(REFEREE("decks.shown", {name: dealer.decks[name] for name in names}))
        return
    book, dealer = hearing.open_book(), _dealer(hearing)
    if action in ("new", "add"):
        dealt = _add(hearing, dealer, rest, must_be_new=action == "new")
    else:
        dealt = dealer.move(str(action), rest.strip(), private=hearing.command.private)
    if dealt.hidden:
        book.seal()
    _enter_and_tell(hearing, "deck", dealer, dealt)


async def draw(hearing: Hearing, text: str) -> None:
    book, dealer = hearing.open_book(), _dealer(hearing)
    _enter_and_tell(hearing, "draw", dealer, dealer.draw(text, book.dice, book.vault))


async def hand(hearing: Hearing, _: str) -> None:
    if not _dealer(hearing).decks:
        raise Refusal("no_deck")
    hearing.answer(_hand(hearing), private=True)


def _add(hearing: Hearing, dealer: Dealer, text: str, *, must_be_new: bool) -> Dealt:
    file = hearing.command.attachment
    name, listed = (
        (text or file.name.rpartition(".")[0], text_of(file.content)) if file else first_word(text)
    )
    title = title_of(name)
    if must_be_new and title in dealer.decks:
        raise Refusal("deck_exists", name=title)
    return dealer.add(title, read_cards(listed))


def _enter_and_tell(hearing: Hearing, kind: str, dealer: Dealer, dealt: Dealt) -> None:
    enter(hearing, kind, dealt)
    told = REFEREE("decks.dealt", hearing.command.name, dealt, dealer.decks.get(dealt.deck))
    hearing.announce(told, buttons=[hearing.button("my hand", "hand")] if dealt.hidden else [])
    if dealt.hidden:
        news = REFEREE("decks.unseen", dealt.action, dealer.unseen, _hand(hearing))
        hearing.whisper(dealer.user, news)


def _hand(hearing: Hearing) -> Markup:
    dealer = _dealer(hearing)
    return REFEREE("decks.hand", hearing.book.ledger.channel, dealer.held)


def _dealer(hearing: Hearing) -> Dealer:
    is_open = hearing.found and hearing.book.ledger.is_open
    return Dealer(hearing.book.desk.decks if is_open else {}, hearing.command.user)


def _deck_offers(hearing: Hearing, _: str) -> list[str]:
    dealer = _dealer(hearing)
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


def _draw_offers(hearing: Hearing, _: str) -> list[str]:
    return [f"1 {name}{where}" for name in _dealer(hearing).decks for where in ("", " to hand")]


VERBS = (
    Verb("deck", deck, About.OPEN, "what", False, _deck_offers, ("decks", "cup"), takes_file=True),
    Verb("draw", draw, About.OPEN, "cards", offers=_draw_offers),
    Verb("hand", hand, About.OPEN),
)
