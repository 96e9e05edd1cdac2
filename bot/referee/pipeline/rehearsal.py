"""Finds a mistake in a batch of commands before the first is run.

Each command is a transaction of its own, since a die that has been rolled must never be taken back.
So they are first tried with dice that count for nothing, as far as that can tell no secret: whether
a command would be accepted is something that its sender must not learn without playing it.
"""

import asyncio
import dataclasses
import re
import secrets
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from bot.dice.budget import Overrun, budget
from bot.dice.rolls import DieNeeded
from bot.engine.lines import read
from bot.engine.names import nearest
from bot.engine.refusals import NotUnderstood, Refusal
from bot.referee import followers
from bot.referee.commands.invite import open_seat
from bot.referee.messages import Document, Reply
from bot.referee.pad import screens
from bot.referee.pipeline import apart, dispatch, parse, replies
from bot.referee.pipeline.batch import Step
from bot.referee.pipeline.context import Context
from bot.referee.pipeline.verbs import VERB_NAMED, largest_file

_INDEPENDENT = {
    *("roll", "resolve", "note", "turn", "draw"),
    *("standing", "later", "notify", "deadline", "invite"),
}
"""A command that follows one of these can be judged as if it came before."""
_SEATING = {"join", "computer"}
_TRIED = {*_INDEPENDENT, *_SEATING, "new", "done", "pass", "seal", "dice", "pause", "resume"}
"""Whether one of these is refused depends on no other player's secret."""
_AT_ANY_TIME = {"new", "roll", "resolve"}
"""Whether one of these is refused does not depend on how the game stands."""
_FROM_HIS_HAND = re.compile(r"(?:play|discard)\b(?!.*\bfrom\b)", re.IGNORECASE | re.DOTALL)


class Rehearsal:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._ledger = context.found.ledger if context.found else None
        self._is_new_game = False
        """Whether the ledger is one that an earlier step would open."""
        self._is_current = True
        """Whether the next step would find the ledger as it is here."""
        self._knows_names = True
        """False once a step would add a table, deck or die, which a later one may name."""
        self._knows_hand = True
        """False once a step would draw a card, which a later one may play."""

    async def refusal(self, step: Step, file: Document | None = None) -> Reply | None:
        """What the next step would be told, if it is sure to be refused. Nothing is changed."""
        context = self._context_for(step, file)
        try:
            _check_form(context, step)
            await self._try(context, step)
        except Refusal as refusal:
            context = self._context_for(step, None)
            if self._is_new_game:  # A worker would not find it in the database.
                return replies.refused(context, refusal)
            return await apart.run(partial(replies.refused_apart, refusal), context)
        self._move_past(context, step)
        return None

    def _context_for(self, step: Step, file: Document | None) -> Context:
        command = replace(self._context.command, text=step.text, attachment=file)
        context = dataclasses.replace(
            self._context, command=command, keys=secrets.token_bytes, messages=[], found=None
        )
        if step.verb == "new":
            context.command = followers.placed(command, parse.read(step.text))
        elif ledger := self._ledger:
            next_key = ledger.next_key and secrets.token_bytes()
            context.write_in(replace(ledger, next_key=next_key, vault_key=secrets.token_bytes()))
        return context

    async def _try(self, context: Context, step: Step) -> None:
        """Once an earlier step may have changed the game, only this one's words can be judged."""
        is_open = context.found and context.found.ledger.is_open
        if not (step.verb == "new" or (is_open and self._knows_names)):
            return
        try:
            with suppress(DieNeeded, Overrun):
                await self._run(context, step)
        except Refusal as refusal:
            if self._is_current or step.verb in _AT_ANY_TIME or isinstance(refusal, NotUnderstood):
                raise

    async def _run(self, context: Context, step: Step) -> None:
        if step.verb == "order":
            if context.has_rules and context.is_playing:
                await asyncio.to_thread(self._try_orders, context)
        elif step.verb == "invite":  # Its handler stores the invitation at once.
            open_seat(context, parse.read(step.text).rest)
        elif step.verb in _TRIED or step.adds or (self._knows_hand and _is_from_his_hand(step)):
            await dispatch.run(context, VERB_NAMED)

    def _try_orders(self, context: Context) -> None:
        """As `preview` does: up to the first die, and with none of the enemy's standing orders."""
        sentence, side = dispatch.sentence_of(context), context.side_to_play()
        text = sentence.rest if sentence.verb in ("order", "orders") else sentence.whole
        position = screens.position(context, side)
        with budget():
            if self._is_current:
                position.attempt([text])
            else:
                read(position.game, position.war, side, text)

    def _move_past(self, context: Context, step: Step) -> None:
        """Only a new game is carried forward. In any other, a seat or a card may hold a secret."""
        self._knows_hand &= step.verb != "draw"
        if step.verb == "new":
            self._is_new_game = self._is_current = self._knows_names = True
        if self._is_new_game and (step.verb == "new" or step.verb in _SEATING):
            self._ledger = context.found.ledger if context.found else None
        elif step.verb in VERB_NAMED and not _is_independent(step):
            self._is_current = False
            self._knows_names &= not step.adds


def _check_form(context: Context, step: Step) -> None:
    parse.check_size(step.text)
    sentence, file = dispatch.sentence_of(context), context.command.attachment
    if not step.verb:
        raise NotUnderstood("unknown_command", nearest=nearest(sentence.verb, VERB_NAMED))
    if file and len(file.content) > largest_file(step.text):
        raise Refusal("file_too_large", most=largest_file(step.text))
    if step.verb in VERB_NAMED and step.verb != "order":
        dispatch.check_form(VERB_NAMED[step.verb], sentence.rest, step.text)


def _is_from_his_hand(step: Step) -> bool:
    return step.verb == "deck" and bool(_FROM_HIS_HAND.match(parse.read(step.text).rest))


def _is_independent(step: Step) -> bool:
    return step.only_looks or step.verb in _INDEPENDENT or _is_from_his_hand(step)
