"""Playing: `order`, `preview`, `options`, `hint` and `undo`."""

import asyncio
import re
from random import Random

from bot.dice.ledger import as_json
from bot.dice.rolls import DieNeeded
from bot.engine.names import Names, fold
from bot.engine.refusals import Refusal
from bot.engine.runner import Runner, read
from bot.referee import computer, moves
from bot.referee.desk import Desk
from bot.referee.hearing import Hearing
from bot.referee.messages import Button
from bot.referee.verb import About, Verb
from bot.render.story import chapters


async def order(hearing: Hearing, text: str) -> None:
    side, edition, course = hearing.my_prompt().side, hearing.edition, hearing.match.course
    orders = [line.order for line in read(edition.game, edition.load(course.state), side, text)]
    secrets = [str(order) for order in orders if order.secret]
    if secrets:
        hearing.require_private()
    runner = moves.take_up(hearing, sealed=bool(secrets))
    runner.submit(side, text, hearing.book.sealed_in)

    hearing.match.taken_seats[side].offered = False  # If he had gone quiet, he is back.
    still_his = [question.side for question in runner.war.questions] == [side]
    revocable = still_his and not runner.irrevocable and not secrets
    course.undo_to = hearing.book.ledger.n if revocable else None
    if secrets:
        hearing.answer(hearing.words("play.secret_held", secrets))
    public = [str(order) for order in orders if not order.secret]
    understood = hearing.words("play.understood", side, public, bool(secrets))
    await moves.enter_and_tell(hearing, "order", runner, before=understood, side=side)


async def preview(hearing: Hearing, text: str) -> None:
    side, edition = hearing.my_prompt().side, hearing.edition
    war = edition.load(hearing.match.course.state)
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
    hearing.answer(
        "\n".join(filter(None, paragraphs)),
        buttons=[_sends(hearing, "; ".join(understood))],
        private=True,
    )


async def options(hearing: Hearing, _: str) -> None:
    hearing.require_under_way()
    hearing.answer(hearing.words("play.options", hearing.match, hearing.prompts))


async def hint(hearing: Hearing, _: str) -> None:
    side, words = hearing.my_prompt().side, hearing.words
    state, luck = bytes(hearing.match.course.state), Random(hearing.keys())
    advice = await asyncio.to_thread(computer.advise, hearing.edition, state, side, luck)
    reason = words(f"reasons.{advice.reason}", **advice.facts) if advice.reason else ""
    hearing.answer(
        words("play.hint", advice, reason), buttons=[_sends(hearing, advice.text)], private=True
    )


def _sends(hearing: Hearing, orders: str) -> Button:
    return hearing.button("send these orders", f"order {orders}", lapses=True)


async def undo(hearing: Hearing, _: str) -> None:
    hearing.my_sides()
    match, book = hearing.match, hearing.book
    if match.course.undo_to is not None:
        hearing.my_prompt()
        moves.note_mended_rules(hearing)
    if (back_to := match.course.undo_to) is None:
        raise Refusal("cannot_undo")
    earlier = Desk.load(await hearing.ledgers.desk_after(book.ledger.id, back_to)).match
    assert earlier
    undone = (await hearing.ledgers.entries(book.ledger.id, since=back_to + 1))[0]
    match.course = earlier.course
    before = hearing.words("play.undone", undone)
    await moves.enter_and_tell(
        hearing, "undo", moves.take_up(hearing), before=before, back_to=back_to
    )


def continuations(hearing: Hearing, typed: str) -> list[str]:
    """What has been typed, with its last order or its last name completed."""
    prompt = hearing.my_prompt()
    earlier = typed[: typed.rfind(";") + 1]
    offered = [f"{earlier} {option}".strip() for option in prompt.options]
    names = Names.of(
        hearing.edition.game.vocabulary(hearing.edition.load(hearing.match.course.state))
    )
    for word in list(re.finditer(r"\w+", typed))[-2:]:
        offered += [typed[: word.start()] + name for name in names.beginning(typed[word.start() :])]
    return offered


def reads_as_order(hearing: Hearing, text: str) -> bool:
    """Whether a text with no command before it begins with one of the game's own words."""
    if not hearing.is_playing:
        return False
    game, first = hearing.edition.game, fold(text).partition(" ")[0].rstrip(":,")
    names = Names.of(game.vocabulary(hearing.edition.load(hearing.match.course.state)))
    return first in game.grammar.openers or names.exactly(first) is not None


VERBS = (
    Verb("order", order, About.GAME, "orders", True, continuations, ("orders",)),
    Verb("preview", preview, About.GAME, "orders", True, continuations),
    Verb("options", options),
    Verb("hint", hint),
    Verb("undo", undo),
)
