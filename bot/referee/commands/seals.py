"""Sealed orders for any game: `seal` and `reveal`."""

import re

from bot.dice.ledger import Seal
from bot.engine.names import fold
from bot.engine.refusals import NotUnderstood, Refusal
from bot.referee import results
from bot.referee.anygame import rounds
from bot.referee.pipeline.context import Context
from bot.referee.pipeline.verb import About, Verb

MOST_SEALS = 10
MOST_PLAYERS = 25

_PLAYER = re.compile(r"<@!?(?P<id>\d+)>|@?(?P<name>[^\s,@]+)")
_FILLERS = ("and", "with", "for", "me")


async def seal(context: Context, text: str) -> None:
    if context.is_other_game:
        await rounds.seal(context, text)
        return
    if not text:
        raise NotUnderstood("wrong_form", page=VERBS[0].page)
    command, writer = context.command, context.open_writer()
    # In a direct message there is nobody to reveal it to, unless a game is named.
    if not command.private or (command.direct and writer.ledger.channel == command.channel):
        raise Refusal("seal_in_private", seen=not command.private)
    own = writer.snapshot.sealed_by.setdefault(command.user, [])
    if len(own) >= MOST_SEALS:
        raise Refusal("too_many_seals", most=MOST_SEALS)
    sealed = writer.seal()
    own.append(sealed.n)
    writer.enter("seal", results.Named(context.author))
    snapshot, awaited = writer.snapshot, _awaited(context)
    is_called, opens = bool(snapshot.called), None
    if is_called and not awaited and not snapshot.must_agree:
        opens = _unseal_all(context)
        writer.note("reveal", results.Revealed([seal for _, seal in opens]))
    context.announce(context.words("seals.sealed", command.name, sealed.sealed, is_called, awaited))
    context.answer(context.words("seals.kept", rounds.lines(sealed), context.has_game))
    if opens:
        _publish(context, opens)


async def reveal(context: Context, text: str) -> None:
    """Whoever asks must seal too, and a seal waits for everyone who has been named."""
    if context.is_other_game:
        await rounds.reveal(context)
        return
    writer = context.open_writer()
    snapshot = writer.snapshot
    if fold(text).startswith("without"):
        _excuse(context, _players(context, text.partition(" ")[2]))
    else:
        _call(context, _players(context, text))
    if len(snapshot.called) > MOST_PLAYERS:
        raise Refusal("too_many_players", most=MOST_PLAYERS)
    if (awaited := _awaited(context)) or snapshot.must_agree or not snapshot.called:
        writer.enter("call", results.Called(context.author, snapshot.called))
        told = context.words("seals.called", awaited, snapshot.must_agree)
        context.announce(told, pings=[*awaited, *snapshot.must_agree])
    else:
        opens = _unseal_all(context)
        writer.enter("reveal", results.Revealed([seal for _, seal in opens], context.author))
        _publish(context, opens)


def _call(context: Context, named: list[str]) -> None:
    user, snapshot = context.command.user, context.writer.snapshot
    if not named and user not in snapshot.sealed_by:
        raise Refusal("seal_first", any_sealed=bool(snapshot.sealed_by))
    # One who agrees to go on without a player does not call that player again.
    seated = sorted(context.match.people) if context.has_game else []
    everyone = [*snapshot.called, user, *named, *(() if user in snapshot.must_agree else seated)]
    snapshot.called = list(dict.fromkeys(everyone))
    snapshot.must_agree = [each for each in snapshot.must_agree if each != user]


def _excuse(context: Context, named: list[str]) -> None:
    """If a player could stand aside and so open the seals, he would read them at no risk."""
    snapshot, by_moderator = context.writer.snapshot, context.is_moderator
    if not by_moderator and named != [context.command.user]:
        raise Refusal("cannot_excuse")
    if not set(named) & set(snapshot.called):
        raise Refusal("not_awaited")
    snapshot.called = [user for user in snapshot.called if user not in named]
    if not context.is_first_reading:
        is_neutral = by_moderator and context.command.user not in named
        # One who has yet to seal was also promised that his seal would wait.
        concerned = dict.fromkeys([*snapshot.sealed_by, *snapshot.called])
        snapshot.must_agree = [] if is_neutral else list(concerned)


def _unseal_all(context: Context) -> list[tuple[str, Seal]]:
    """Each seal, after its author."""
    snapshot = context.writer.snapshot
    authors = {n: user for user, entries in snapshot.sealed_by.items() for n in entries}
    snapshot.sealed_by, snapshot.called = {}, []
    return [(authors[seal.n], seal) for seal in context.writer.unseal(authors)]


def _publish(context: Context, opens: list[tuple[str, Seal]]) -> None:
    texts = [(user, seal.n, rounds.lines(seal)) for user, seal in opens]
    context.announce(context.words("seals.revealed", texts), pings=[user for user, _ in opens])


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


VERBS = (
    Verb("seal", seal, About.OPEN, argument="text"),
    Verb("reveal", reveal, About.OPEN, argument="players"),
)
