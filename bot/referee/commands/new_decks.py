"""`deck new` and `deck add`: cards from a list, a file or a sheet."""

import re
from functools import partial

from msgspec import Struct

from bot.dice.card_sheets import Sheet
from bot.dice.decks import read_cards
from bot.engine.refusals import NotUnderstood, Refusal
from bot.referee.pipeline.context import Context
from bot.referee.pipeline.subcommands import first_word, title_of
from bot.referee.results import CardsMoved
from bot.referee.tabletop.cards import rights, sheets
from bot.referee.tabletop.cards.moves import Sender
from bot.referee.tabletop.cards.telling import enter, enter_and_tell
from bot.referee.tabletop.decks import Dealer, lacks_name

_SECRETLY = re.compile(
    r"(?:^|,?\s)\(?(?:secretly|privately|in secret|in private|face[ -]?down)\)?\.?(?!\S)"
)
"""In lower case, since with a capital it is more likely part of a card's name."""
_ENDS_SECRETLY = re.compile(r"\s(?:secretly|in secret)$")
_MAY_MEAN_SECRETLY = re.compile(
    r"\b(?:secret|hidden|unseen|private)\b|(?i:\b(?:secretly|privately|in secret|face down)\b)"
)
_FOR = re.compile(r"(?:^| )for (?P<owner>.{1,40}?)(?= where |$)", re.IGNORECASE)
_WHERE = re.compile(r"(?:^| )where (?P<heading>.{1,40}?)(?: is | ?= ?)(?P<value>.+)", re.IGNORECASE)
_HEAD = re.compile(r"\s*(\S+ (?:for|where) [^:\n]{1,120})[:\n]", re.IGNORECASE)
_LONG_TITLE = re.compile(r"\s*([^\s:,]+(?: [^\s:,]+){1,2}):[^:]*")
_KIND = re.compile(r"(?<=\S) (?:cards|chits|deck|cup)$", re.IGNORECASE)
_TO_DECK = re.compile(r"(.+) (?:to|into) (?:the )?(\S+)", re.IGNORECASE | re.DOTALL)


class _Head(Struct, frozen=True):
    """What stands before the cards: `CP for Central Powers where Era is Early`."""

    title: str
    owner: str | None = None
    where: sheets.Where = None


async def add(context: Context, text: str, *, must_be_new: bool) -> None:
    sender, secret = rights.dealer(context), False
    if not context.is_first_reading:
        text, secret = _without_secretly(context, text)
    if secret and (must_be_new or context.command.attachment):
        raise Refusal("secret_deck")
    if secret and not context.command.private:
        raise Refusal("card_named_in_public")
    if context.command.attachment:
        head, found = await _from_file(context, sender, text)
    else:
        head, found = _from_text(context, sender, text, must_be_new)
    sheet = found if isinstance(found, Sheet) else Sheet([])
    names = found.names if isinstance(found, Sheet) else found
    if secret:
        await add_in_secret(context, sender.deck_named(head.title), names)
        return
    if head.title not in sender.decks:
        if not context.is_first_reading:
            context.writer.snapshot.deck_owners[head.title] = sender.holder
    elif must_be_new or head.owner:
        raise Refusal("deck_exists", name=head.title)
    else:
        rights.require_open_to(context, head.title)
    dealer = Dealer(sender.decks, sender.holder)
    dealt, deck = dealer.add(head.title, names, owner=head.owner), sender.decks[head.title]
    deck.described_in |= {card.name: context.writer.next_n for card in sheet.cards}
    enter(context, dealer, dealt, sheet.cards)
    offers_owner = must_be_new and context.is_other_game and not deck.owner
    context.announce(
        context.words("decks.added", context.command.name, dealt, deck, sheet, offers_owner)
    )
    if context.command.private and not must_be_new and not context.command.attachment:
        context.answer(context.words("decks.was_public", head.title))


async def add_in_secret(context: Context, name: str, cards: list[str]) -> None:
    """A replay comes straight here while the command is sealed."""
    sender = rights.player(context)
    rights.require_open_to(context, name)
    dealer = Dealer(sender.decks, sender.holder)
    dealt = dealer.add(name, cards, secret=True)
    context.writer.seal()
    await enter_and_tell(context, dealer, dealt)


def _without_secretly(context: Context, text: str) -> tuple[str, bool]:
    """Only a first line or the last words count, since a sheet's texts may hold the same words."""
    first, gap, rest = text.partition("\n")
    first, said = _SECRETLY.subn("", first)
    rest, said_last = _ENDS_SECRETLY.subn("", rest)
    doubtful = None if said or said_last else _MAY_MEAN_SECRETLY.search(first)
    if doubtful and context.command.private:
        raise Refusal("secret_or_card", word=doubtful[0])
    return first + gap + rest, bool(said or said_last)


async def _from_file(
    context: Context, sender: Sender, text: str
) -> tuple[_Head, Sheet | list[str]]:
    file = context.command.attachment
    assert file
    head = _read_head(context, sender, text, file.name.rpartition(".")[0])
    if recorded := context.recorded(CardsMoved):
        return head, Sheet(recorded.sheet) if recorded.sheet else recorded.cards
    read = partial(sheets.cards_in_file, file.name, file.content, head.title, head.where)
    return head, await context.compute(read)


def _from_text(
    context: Context, sender: Sender, text: str, must_be_new: bool
) -> tuple[_Head, Sheet | list[str]]:
    name, listed = first_word(text)
    if context.is_first_reading:
        return _Head(title_of(name)), read_cards(listed)
    if found := _HEAD.match(text):
        head = _read_head(context, sender, found[1])
        return head, sheets.cards_in_text(text[found.end() :], head.where)
    if found := _LONG_TITLE.fullmatch(text):
        title = _KIND.sub("", found[1])
        # In `events Operation: Torch`, the capital begins a card's name.
        is_one_name = len({word[0].isupper() for word in title.split()}) == 1
        if is_one_name if must_be_new else sender.deck_called(title):
            return _Head(title_of(title)), sheets.cards_in_text(text[found.end(1) + 1 :])
    found = None if must_be_new or sender.deck_called(name) else _TO_DECK.fullmatch(text.strip())
    if found and (deck := sender.deck_called(found[2])):
        return _Head(deck), read_cards(found[1])
    title, cards = title_of(name), sheets.cards_in_text(listed)
    if title not in sender.decks and isinstance(cards, list) and lacks_name(text, cards):
        raise NotUnderstood("deck_unnamed", word=name)
    return _Head(title), cards


def _read_head(context: Context, sender: Sender, text: str, untitled: str = "") -> _Head:
    if context.is_first_reading:
        return _Head(title_of(text or untitled))
    text = " ".join(text.split())
    owner, where = _FOR.search(text), _WHERE.search(text)
    title = text[: min((found.start() for found in (owner, where) if found), default=len(text))]
    return _Head(
        title_of(title or untitled),
        sender.player(owner["owner"].rstrip(":")) if owner else None,
        (where["heading"], _FOR.sub("", where["value"])) if where else None,
    )
