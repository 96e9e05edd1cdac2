"""Help with an order before it is given: `preview`, `options` and `hint`."""

import asyncio
import re
from random import Random

from bot.dice.ledger import as_json
from bot.dice.rolls import DieNeeded
from bot.engine.names import Names
from bot.engine.runner import Runner, read
from bot.referee.messages import Button
from bot.referee.pipeline.context import Context
from bot.referee.pipeline.verb import Verb
from bot.referee.play import computer
from bot.render.story import chapters


async def preview(context: Context, text: str) -> None:
    side, edition = context.my_prompt().side, context.edition
    war = edition.load(context.match.course.state)
    understood = [str(line.order) for line in read(edition.game, war, side, text)]
    stop = None
    try:
        # It is given nothing that the enemy has left, so it stops where he would be asked.
        Runner(edition.game, war).submit(side, text)
    except DieNeeded:
        stop = war.running
    step, words = stop or war.question, edition.words
    outlook = ""
    if step and step.kind in words.macros("outlooks"):
        outlook = words(f"outlooks.{step.kind}", as_json(step.brief(war)))
    paragraphs = [
        words("play.preview", understood),
        words.events(chapters(as_json(war.events))[0].events),
        outlook,
        words("play.preview_stops", side, bool(stop), war.question and war.question.side),
    ]
    context.answer(
        "\n".join(filter(None, paragraphs)),
        buttons=[_sends(context, "; ".join(understood))],
        private=True,
    )


async def options(context: Context, _: str) -> None:
    context.require_under_way()
    context.answer(context.words("play.options", context.match, context.prompts))


async def hint(context: Context, _: str) -> None:
    side, words = context.my_prompt().side, context.words
    state, rng = bytes(context.match.course.state), Random(context.keys())
    advice = await asyncio.to_thread(computer.advise, context.edition, state, side, rng)
    reason = words(f"reasons.{advice.reason}", **advice.facts) if advice.reason else ""
    context.answer(
        words("play.hint", advice, reason), buttons=[_sends(context, advice.text)], private=True
    )


def _sends(context: Context, orders: str) -> Button:
    return context.button("send these orders", f"order {orders}", lapses=True)


def continuations(context: Context, typed: str) -> list[str]:
    """What has been typed, with its last order or its last name completed."""
    prompt = context.my_prompt()
    earlier = typed[: typed.rfind(";") + 1]
    offered = [f"{earlier} {option}".strip() for option in prompt.options]
    names = Names.of(
        context.edition.game.vocabulary(context.edition.load(context.match.course.state))
    )
    for word in list(re.finditer(r"\w+", typed))[-2:]:
        offered += [typed[: word.start()] + name for name in names.beginning(typed[word.start() :])]
    return offered


VERBS = (
    Verb("preview", preview, argument="orders", required=True, offers=continuations),
    Verb("options", options),
    Verb("hint", hint),
)
