"""Gives a command to its handler, both when it is sent and when its ledger is replayed."""

from collections.abc import Mapping

from msgspec.structs import replace

from bot.dice.budget import budget
from bot.dice.ledger import REFEREE, beacon
from bot.dice.rolls import DieNeeded
from bot.engine.names import nearest
from bot.engine.refusals import NotUnderstood, Refusal
from bot.referee.anygame import phrases
from bot.referee.commands import deadlines, orders
from bot.referee.messages import Command, Document
from bot.referee.pipeline import parse, permissions, queries
from bot.referee.pipeline.context import Context
from bot.referee.pipeline.verb import Verb
from bot.referee.play import large_games

IN_REPLAY = 50
"""A replay gives a command this many times its budget, since 0.1.0 had none."""


async def run(context: Context, verbs: Mapping[str, Verb]) -> None:
    with budget(IN_REPLAY if context.is_replay else 1):
        await _run(context, verbs)


async def _run(context: Context, verbs: Mapping[str, Verb]) -> None:
    command = context.command
    await large_games.prepare_prompts(context)
    if command.user == REFEREE and not command.text:
        await deadlines.ring(context)
        return
    if command.question is not None and command.question != context.match.asked:
        raise Refusal("stale_button")
    verb, rest = _verb_of(context, verbs)
    check_form(verb, rest, command.text)
    permissions.require(context, verb.name)
    if command.attachment and not verb.takes_file:
        # A command that waits for the beacon is kept in the snapshot, where no move file belongs.
        context.command = replace(command, attachment=Document(command.attachment.name, b""))
    try:
        await verb.run(context, rest)
    except DieNeeded:
        permissions.require_to_await_beacon(context, verb.name)
        raise
    if command.attachment and not verb.takes_file:
        context.answer(context.words("notices.file_unused", command.attachment.name))


def check_form(verb: Verb, rest: str, text: str) -> None:
    asks = verb.final and "?" in text
    if asks or (rest and not verb.argument) or (verb.required and not rest):
        raise NotUnderstood("wrong_form", page=verb.page)


def round_for(command: Command) -> int:
    """The round of the beacon that gives the command its dice."""
    return beacon.first_round_after(int(command.at.timestamp()) + beacon.NOTICE)


def sentence_of(context: Context) -> parse.Sentence:
    asked = None if context.is_replay else queries.read(context, context.command.text)
    sentence = parse.read(context.command.text)
    return asked or (phrases.read(sentence) if context.is_other_game else sentence)


def _verb_of(context: Context, verbs: Mapping[str, Verb]) -> tuple[Verb, str]:
    sentence = sentence_of(context)
    verb = verbs.get(sentence.verb)
    if (not verb or verb.yields_to_orders) and orders.reads_as_order(context, sentence.whole):
        return verbs["order"], sentence.whole
    if verb:
        return verb, sentence.rest
    raise NotUnderstood("unknown_command", nearest=nearest(sentence.verb, verbs))
