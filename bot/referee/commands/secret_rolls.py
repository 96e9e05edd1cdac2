"""Rolls that only their roller sees: `secret roll`, `secret show` and `secret`."""

import re

from bot.dice import faces, secret_rolls
from bot.dice.ledger import commitment
from bot.dice.secret_rolls import SecretRoll
from bot.engine.refusals import Refusal
from bot.referee.commands.named_dice import known_dice
from bot.referee.commands.resolve import names_a_table
from bot.referee.pipeline import permissions
from bot.referee.pipeline.context import Context
from bot.referee.pipeline.subcommands import action_in
from bot.referee.pipeline.verb import About, Verb
from bot.referee.results import RolledInSecret, RollShown, result_of

MOST_KEPT = 100
"""For each holder. An older roll can no longer be shown, though `close` still proves it."""
MOST_LISTED = 10
LONGEST_SECRET = 400
"""Characters, of the dice and their label."""

_ACTIONS = {"roll": "roll", "r": "roll", "show": "show", "reveal": "show"}
_ACTIONS |= {"rolls": "list", "list": "list"}
_ENTRY = re.compile(r"(?:roll |entry )?#?(\d{1,9})", re.IGNORECASE)


async def secret(context: Context, text: str) -> None:
    action, rest = action_in(text, _ACTIONS)
    if action == "show":
        await show(context, rest)
    elif action == "list" or not text:
        await _list(context)
    else:
        await roll(context, rest)


async def roll(context: Context, text: str) -> None:
    """That it was rolled, and for what, is public at once. So nobody can keep the best of five."""
    writer, holder, text = context.open_writer(), context.holder, text.strip()
    if len(text) > LONGEST_SECRET:
        raise Refusal("too_long", most=LONGEST_SECRET)
    if await names_a_table(context, text):
        raise Refusal("secret_table")
    named = faces.used_in(text, known_dice(context))
    secret_rolls.check(text, named)
    key, n = secret_rolls.draw_key(writer.vault), writer.next_n
    recorded = None if context.knows_vault else context.recorded(RolledInSecret)
    promise = recorded.commitment if recorded else commitment(key)
    kept = writer.snapshot.secret_rolls.setdefault(holder, [])
    kept[:] = [*kept, SecretRoll(n, key.hex())][-MOST_KEPT:]
    writer.enter("secret", RolledInSecret(context.author, text, promise, list(named.items())))
    context.announce(context.words("dice.rolled_in_secret", context.command.name, text, promise))
    told = context.words("dice.your_secret", n, secret_rolls.roll(text, key, named))
    context.answer(told, buttons=[context.button("show it", f"secret show {n}")], private=True)


async def show(context: Context, text: str) -> None:
    """With no number, his latest."""
    writer = context.open_writer()
    permissions.require(context, "secret show")
    kept, typed = _own(context), _ENTRY.fullmatch(text.strip())
    meant = [each for each in kept if typed and each.n == int(typed[1])] if text else kept[-1:]
    if not meant:
        raise Refusal("no_secret_roll", entries=[each.n for each in kept[-MOST_LISTED:]])
    n, recorded = meant[0].n, context.recorded(RollShown)
    key, rolled = bytes.fromhex((recorded or meant[0]).key), await _entered(context, n)
    if commitment(key) != rolled.commitment:
        raise Refusal("no_secret_roll", entries=[])
    rolls, holder = writer.snapshot.secret_rolls, context.holder
    if not (rest := [each for each in kept if each.n != n]):
        del rolls[holder]
    kept[:] = rest
    result = secret_rolls.roll(rolled.dice, key, dict(rolled.named))
    brief = secret_rolls.in_brief(result)
    writer.enter("shown", RollShown(context.author, n, rolled.dice, key.hex(), brief))
    context.announce(context.words("dice.shown", context.command.name, n, result))


async def _list(context: Context) -> None:
    results = []
    for each in _own(context)[-MOST_LISTED:]:
        rolled, key = await _entered(context, each.n), bytes.fromhex(each.key)
        results.append((each.n, secret_rolls.roll(rolled.dice, key, dict(rolled.named))))
    context.answer(context.words("dice.your_secrets", results), private=True)


def _own(context: Context) -> list[SecretRoll]:
    is_open = context.found and context.writer.ledger.is_open
    return context.writer.snapshot.secret_rolls.get(context.holder, []) if is_open else []


async def _entered(context: Context, n: int) -> RolledInSecret:
    (entry,) = await context.ledgers.entries(context.writer.ledger.id, n, n)
    result = result_of(entry)
    assert isinstance(result, RolledInSecret)
    return result


VERBS = (Verb("secret", secret, About.OPEN, argument="roll", aliases=("secretly",)),)
