"""Help with an order before it is given: `pad`, `preview`, `options` and `hint`."""

import asyncio
import re
from random import Random

from bot.engine.names import Names, fold
from bot.referee.messages import Button, Offered
from bot.referee.pad import screens
from bot.referee.pad.drafts import is_short, label, read_draft
from bot.referee.pipeline.causes import explain
from bot.referee.pipeline.context import Context
from bot.referee.pipeline.verb import Verb
from bot.referee.play import computer, left_orders

MOST_LISTED = 15
MOST_GROUPS = 40


async def pad(context: Context, text: str) -> None:
    draft, part = screens.split_part(text)
    first, _, rest = draft.partition(" ")
    if fold(first) != "standing":
        await screens.open_orders(context, draft, part)
        return
    mine = list(context.my_seats())
    named, terms = left_orders.without_side(rest, mine)
    screens.open_standing(context, named or mine[0], terms, part)


async def preview(context: Context, text: str) -> None:
    side, words = context.my_prompt().side, context.words
    trial = await asyncio.to_thread(screens.position(context, side).attempt, [text])
    understood, asked = [str(order) for order in trial.orders], trial.war.question
    paragraphs = [
        words("play.preview", understood),
        await asyncio.to_thread(trial.preview, words),
        words("play.preview_stops", side, trial.at_die, asked and asked.side),
    ]
    context.answer(
        "\n".join(filter(None, paragraphs)),
        buttons=[_sends(context, "; ".join(understood))],
        private=True,
    )


async def options(context: Context, text: str) -> None:
    """Choices rest on nothing secret, so anyone may list those of the side that is to play."""
    context.require_under_way()
    words, mine = context.words, context.match.sides_of(context.command.user)
    side = min((prompt.side for prompt in context.prompts), key=lambda side: side not in mine)
    draft = await asyncio.to_thread(read_draft, screens.position(context, side), text)
    labelled = [(label(words, choice), choice) for choice in draft.choices]
    lost = [(each.line, explain(words, each.refusal)) for each in draft.lost]
    groups = list(dict.fromkeys(choice.group for choice in draft.choices if choice.group))
    listed = labelled[:MOST_LISTED]
    message = context.answer(
        words("play.options", context.match, draft, lost, listed, groups[:MOST_GROUPS]),
        buttons=[screens.opener(context, draft.text)],
    )
    message.choices = [
        Offered(title, draft.with_line(choice.draft), choice.complete) for title, choice in labelled
    ]


async def hint(context: Context, _: str) -> None:
    side, words = context.my_prompt().side, context.words
    state, rng = bytes(context.match.course.state), Random(context.keys())
    advice = await asyncio.to_thread(computer.advise, context.edition, state, side, rng, "strong")
    reason = words(f"reasons.{advice.reason}", **advice.facts) if advice.reason else ""
    context.answer(
        words("play.hint", advice, reason), buttons=[_sends(context, advice.text)], private=True
    )


def _sends(context: Context, orders: str) -> Button:
    return context.button("send these orders", f"order {orders}", lapses=True)


def continuations(context: Context, typed: str) -> list[str]:
    """What has been typed, with the choices that may follow or else its last name completed."""
    position = screens.position(context, context.my_prompt().side)
    draft = read_draft(position, typed) if is_short(typed) else None
    if draft and draft.choices and not (draft.lost or draft.unknown):
        return [draft.with_line(choice.draft) for choice in draft.choices]
    names = Names.of(position.game.vocabulary(position.war))
    return [
        typed[: word.start()] + name
        for word in list(re.finditer(r"\w+", typed))[-2:]
        for name in names.beginning(typed[word.start() :])
    ]


VERBS = (
    Verb("pad", pad, argument="draft", offers=continuations),
    Verb("preview", preview, argument="orders", required=True, offers=continuations),
    Verb("options", options, argument="beginning", offers=continuations),
    Verb("hint", hint),
)
