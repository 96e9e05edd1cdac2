"""Sealed orders for any game: `seal` and `reveal`."""

import re

from bot.engine.names import fold
from bot.engine.refusals import NotUnderstood, Refusal
from bot.referee import language
from bot.referee.commands.dice import enter
from bot.referee.hearing import Hearing
from bot.referee.verb import About, Verb
from bot.render.wording import REFEREE

MOST_SEALS = 10
MOST_PLAYERS = 25

_PLAYER = re.compile(r"<@!?(?P<id>\d+)>|@?(?P<name>[^\s,@]+)")
_FILLERS = ("and", "with", "for", "me")


async def seal(hearing: Hearing, _: str) -> None:
    command, book = hearing.command, hearing.open_book()
    # In a direct message there is nobody to reveal it to, unless a game is named.
    if not command.private or (command.direct and book.ledger.channel == command.channel):
        raise Refusal("seal_in_private", seen=not command.private)
    own = book.desk.sealed_by.setdefault(command.user, [])
    if len(own) >= MOST_SEALS:
        raise Refusal("too_many_seals", most=MOST_SEALS)
    sealed = book.seal()
    own.append(sealed.n)
    enter(hearing, "seal", {})
    awaited = _awaited(hearing)
    told = REFEREE("seals.sealed", command.name, sealed.sealed, bool(book.desk.called), awaited)
    hearing.announce(told)
    hearing.answer(REFEREE("seals.kept", _lines(sealed.text)))
    if book.desk.called and not awaited:
        book.note("reveal", _open_all(hearing))


async def reveal(hearing: Hearing, text: str) -> None:
    """Whoever asks must have sealed too, and only the absent or a moderator can excuse anyone."""
    command, desk = hearing.command, hearing.open_book().desk
    excusing = fold(text).startswith("without")
    named = _players(hearing, text.partition(" ")[2] if excusing else text)
    if excusing:
        if not command.moderator and named != [command.user]:
            raise Refusal("cannot_excuse")
        if not set(named) & set(desk.called):
            raise Refusal("not_awaited")
        desk.called = [user for user in desk.called if user not in named]
    else:
        if not named and command.user not in desk.sealed_by:
            raise Refusal("seal_first", any_sealed=bool(desk.sealed_by))
        seated = sorted(desk.match.people) if desk.match else []
        desk.called = list(dict.fromkeys([*desk.called, command.user, *named, *seated]))
    if len(desk.called) > MOST_PLAYERS:
        raise Refusal("too_many_players", most=MOST_PLAYERS)
    if (awaited := _awaited(hearing)) or not desk.called:
        enter(hearing, "call", {"players": desk.called})
        hearing.announce(REFEREE("seals.called", awaited), pings=awaited)
    else:
        enter(hearing, "reveal", _open_all(hearing))


def _open_all(hearing: Hearing) -> dict[str, object]:
    desk = hearing.book.desk
    authors = {n: user for user, entries in desk.sealed_by.items() for n in entries}
    opens = hearing.book.unseal(authors)
    texts = [(authors[each.n], each.n, _lines(each.text)) for each in opens]
    hearing.announce(REFEREE("seals.revealed", texts), pings=authors.values())
    desk.sealed_by, desk.called = {}, []
    return {"opens": opens}


def _awaited(hearing: Hearing) -> list[str]:
    return [user for user in hearing.book.desk.called if user not in hearing.book.desk.sealed_by]


def _players(hearing: Hearing, text: str) -> list[str]:
    found = [each for each in _PLAYER.finditer(text) if each[0].lower() not in _FILLERS]
    # Where ids are numbers, as on Discord, a plain name is nobody's, and would never seal.
    if hearing.command.user.isdecimal() and not all(each["id"] for each in found):
        raise NotUnderstood("mention_players")
    named = [each["id"] or each["name"][:64] for each in found]
    return list(dict.fromkeys(named + [hearing.command.user] * ("me" in fold(text).split())))


def _lines(command: str) -> list[str]:
    return [line for line in language.read(command).rest.splitlines() if line.strip()]


VERBS = (
    Verb("seal", seal, About.OPEN, "text", True),
    Verb("reveal", reveal, About.OPEN, "players"),
)
