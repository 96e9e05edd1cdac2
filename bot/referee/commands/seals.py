"""Sealed orders for any game: `seal` and `reveal`."""

import re

from bot.engine.names import fold
from bot.engine.refusals import NotUnderstood, Refusal
from bot.referee.commands.dice import enter
from bot.referee.pipeline import parse
from bot.referee.pipeline.context import Context
from bot.referee.pipeline.verb import About, Verb
from bot.render.wording import REFEREE

MOST_SEALS = 10
MOST_PLAYERS = 25

_PLAYER = re.compile(r"<@!?(?P<id>\d+)>|@?(?P<name>[^\s,@]+)")
_FILLERS = ("and", "with", "for", "me")


async def seal(context: Context, _: str) -> None:
    command, writer = context.command, context.open_writer()
    # In a direct message there is nobody to reveal it to, unless a game is named.
    if not command.private or (command.direct and writer.ledger.channel == command.channel):
        raise Refusal("seal_in_private", seen=not command.private)
    own = writer.snapshot.sealed_by.setdefault(command.user, [])
    if len(own) >= MOST_SEALS:
        raise Refusal("too_many_seals", most=MOST_SEALS)
    sealed = writer.seal()
    own.append(sealed.n)
    enter(context, "seal", {})
    awaited = _awaited(context)
    told = REFEREE(
        "seals.sealed", command.name, sealed.sealed, bool(writer.snapshot.called), awaited
    )
    context.announce(told)
    context.answer(REFEREE("seals.kept", _lines(sealed.text)))
    if writer.snapshot.called and not awaited:
        writer.note("reveal", _open_all(context))


async def reveal(context: Context, text: str) -> None:
    """Whoever asks must have sealed too, and only the absent or a moderator can excuse anyone."""
    command, snapshot = context.command, context.open_writer().snapshot
    excusing = fold(text).startswith("without")
    named = _players(context, text.partition(" ")[2] if excusing else text)
    if excusing:
        if not command.moderator and named != [command.user]:
            raise Refusal("cannot_excuse")
        if not set(named) & set(snapshot.called):
            raise Refusal("not_awaited")
        snapshot.called = [user for user in snapshot.called if user not in named]
    else:
        if not named and command.user not in snapshot.sealed_by:
            raise Refusal("seal_first", any_sealed=bool(snapshot.sealed_by))
        seated = sorted(snapshot.match.people) if snapshot.match else []
        snapshot.called = list(dict.fromkeys([*snapshot.called, command.user, *named, *seated]))
    if len(snapshot.called) > MOST_PLAYERS:
        raise Refusal("too_many_players", most=MOST_PLAYERS)
    if (awaited := _awaited(context)) or not snapshot.called:
        enter(context, "call", {"players": snapshot.called})
        context.announce(REFEREE("seals.called", awaited), pings=awaited)
    else:
        enter(context, "reveal", _open_all(context))


def _open_all(context: Context) -> dict[str, object]:
    snapshot = context.writer.snapshot
    authors = {n: user for user, entries in snapshot.sealed_by.items() for n in entries}
    opens = context.writer.unseal(authors)
    texts = [(authors[each.n], each.n, _lines(each.text)) for each in opens]
    context.announce(REFEREE("seals.revealed", texts), pings=authors.values())
    snapshot.sealed_by, snapshot.called = {}, []
    return {"opens": opens}


def _awaited(context: Context) -> list[str]:
    return [
        user
        for user in context.writer.snapshot.called
        if user not in context.writer.snapshot.sealed_by
    ]


def _players(context: Context, text: str) -> list[str]:
    found = [each for each in _PLAYER.finditer(text) if each[0].lower() not in _FILLERS]
    # Where ids are numbers, as on Discord, a plain name is nobody's, and would never seal.
    if context.command.user.isdecimal() and not all(each["id"] for each in found):
        raise NotUnderstood("mention_players")
    named = [each["id"] or each["name"][:64] for each in found]
    return list(dict.fromkeys(named + [context.command.user] * ("me" in fold(text).split())))


def _lines(command: str) -> list[str]:
    return [line for line in parse.read(command).rest.splitlines() if line.strip()]


VERBS = (
    Verb("seal", seal, About.OPEN, "text", True),
    Verb("reveal", reveal, About.OPEN, "players"),
)
