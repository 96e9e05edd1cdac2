"""How the referee tells of a game: what happened, the turn's report, and who is to play."""

import re
from collections.abc import Iterable

import msgspec
from markupsafe import Markup
from msgspec.structs import replace

from bot.dice.ledger import as_json
from bot.engine.game import Prompt
from bot.engine.names import fold
from bot.engine.runner import Dropped
from bot.engine.view import View
from bot.referee.messages import Button, File, MapFile
from bot.referee.pipeline import overflow
from bot.referee.pipeline.causes import explain
from bot.referee.pipeline.context import Context
from bot.render.story import Chapter, Happened
from bot.render.wording import unescaped

MOST_PICTURES = 8
MOST_READY = 5
"""Orders that a prompt offers as buttons. The pad has the rest."""
ONE_MESSAGE = 1_900
"""Characters, with room for those that Discord counts twice."""


def present_view(context: Context) -> View:
    return context.edition.game.view(context.edition.load(context.match.course.state))


def maps(context: Context, view: View) -> list[MapFile]:
    """The close-up comes first: it is the one that a phone can read."""
    name, ledger = file_name(view), context.writer.ledger.id
    return [
        MapFile(f"{name}-close-up.png", ledger, view, close_up=True),
        MapFile(f"{name}.png", ledger, view),
    ]


def close_up(context: Context, view: View, around: str) -> MapFile:
    name = "-".join([file_name(view), *re.findall(r"\w+", around)])
    return MapFile(f"{name}.png", context.writer.ledger.id, view, close_up=True, around=around)


def pictures(context: Context, events: list[Happened]) -> list[MapFile]:
    """The latest of the moments that the game thought worth drawing."""
    views = [msgspec.convert(e["view"], View) for e in events if e["event"] == "Picture"]
    ledger = context.writer.ledger
    return [
        MapFile(
            f"{file_name(view)}-{ledger.n}-{len(context.messages)}-{i}.png",
            ledger.id,
            view,
            close_up=True,
        )
        for i, view in enumerate(views[-MOST_PICTURES:])
    ]


def file_name(view: View) -> str:
    words = fold(view.title).replace(",", " ").replace(":", " ").split()
    return "-".join(["map", f"{view.turn:02}", *words])


def report(context: Context, chapter: Chapter) -> Markup:
    assert chapter.view
    words = context.edition.words
    happened = words.headlines(chapter.events)
    return words("sheets.report", chapter.view.title, happened, as_json(chapter.view.sheet))


def dropped(context: Context, drops: Iterable[Dropped]) -> list[Markup]:
    return [
        context.words(
            "play.dropped", drop, explain(context.words, drop.refusal) if drop.refusal else ""
        )
        for drop in drops
    ]


def questions(context: Context) -> Markup:
    """Who is to play and what they can do."""
    match, words = context.match, context.words
    if not context.is_playing:
        return outside_play(context)
    asked = [
        (p, words(f"questions.{p.question}", as_json(p.brief)), guidance(context, p))
        for p in _for_people(context)
    ]
    if not asked:
        return Markup()
    return words("play.questions", match, asked, deadline(context))


def outside_play(context: Context) -> Markup:
    """Whom the game needs, or who won it."""
    macro = "play.seats" if context.writer.ledger.is_open else "play.over"
    return context.words(macro, context.match)


def deadline(context: Context) -> int | None:
    """In Unix time."""
    return context.match.clock.ends + context.downtime if context.match.clock else None


def _for_people(context: Context) -> list[Prompt]:
    """The computer needs no prompting."""
    return [p for p in context.prompts if p.side not in context.match.computer_sides]


def guidance(context: Context, prompt: Prompt) -> Markup:
    """For a side that meets this kind of question for the first time."""
    match, words = context.match, context.words
    is_new = match.first_asked.get(f"{prompt.side} {prompt.question}") == match.asked
    if is_new and prompt.question in words.macros("guides"):
        return words(f"guides.{prompt.question}")
    return Markup()


def buttons(context: Context) -> list[Button]:
    """The buttons that go with `questions`."""
    match = context.match
    if not context.writer.ledger.is_open:
        return [context.button(verb, verb) for verb in ("verify", "export")]
    if match.empty_seats:
        verbs = ("join", "computer") if match.people else ("join",)
        commands = [f"{verb} {side}" for verb in verbs for side in match.empty_seats]
        joins = [context.button(command, command, lapses=True) for command in commands]
        return [*joins, *invite_buttons(context)]
    if not (prompts := _for_people(context)):
        return []
    pad = context.button(unescaped(context.words("pad.open")), "pad", lapses=True)
    row = [replace(pad, main=True), *_ready_orders(context, prompts)]
    row.append(Button("write orders…", "order", context.writer.ledger.id, match.asked, form=True))
    if match.course.undo_to is not None:
        row.append(context.button("undo", "undo", lapses=True))
    if match.computer_sides:
        row.append(context.button("hint", "hint", lapses=True))
    return [*row, context.button("map", "map", lapses=True), *board_button(context, lapses=True)]


def board_button(context: Context, *, lapses: bool = False) -> list[Button]:
    """None unless the host serves the board."""
    if context.is_replay or not context.ledgers.links.address:
        return []
    return [context.button(str(context.words("links.open")), "board", lapses=lapses)]


def invite_buttons(context: Context) -> list[Button]:
    """None unless the host has a mailbox."""
    if context.is_replay or not context.ledgers.invitations.address:
        return []
    return [
        context.button(unescaped(context.words("invitations.button", side)), f"invite {side}")
        for side in context.match.empty_seats
    ]


def _ready_orders(context: Context, prompts: list[Prompt]) -> list[Button]:
    """One that would end a turn with nothing done opens the pad, which asks first."""
    game, war = context.edition.game, context.edition.load(context.match.course.state)
    idle = {question.side for question in war.questions if question.untouched(war)}
    verbs = {
        order: "pad" if p.side in idle and game.parse(war, p.side, order).closes else "order"
        for p in prompts
        for order in p.buttons[:MOST_READY]
    }
    return [context.button(order, f"{verb} {order}", lapses=True) for order, verb in verbs.items()]


def announce_with_questions(
    context: Context, *paragraphs: str, files: Iterable[MapFile] = (), more: Iterable[Button] = ()
) -> None:
    """End a command's answer, and call whoever it leaves to play or has just beaten."""
    match = context.match
    if context.is_playing and set(match.to_play) & set(match.computer_sides):
        # A person who is asked along with the computer is prompted once, when it has answered.
        context.announce(paragraphed(*paragraphs), buttons=more, files=files)
        return
    summon(
        context,
        paragraphed(*paragraphs, questions(context)),
        list(match.seats) if match.winner else match.to_play,
        buttons=[*buttons(context), *more],
        files=files,
    )


def summon(
    context: Context,
    text: str,
    sides: list[str],
    *,
    buttons: Iterable[Button] = (),
    files: Iterable[File] = (),
) -> None:
    """Announce something, and call these sides' players to it as each prefers.

    Where a direct message to each would pass a command's limit, the rest are pinged.
    """
    seats = [seat for side, seat in context.match.taken_seats.items() if side in sides]
    notices = {seat.user: seat.notice for seat in seats if seat.user != context.command.user}
    pings = [user for user, notice in notices.items() if notice == "ping"]
    direct = [user for user, notice in notices.items() if notice == "dm"]
    room = max(overflow.room_after(context.messages) - 1, 0)
    context.announce(text, buttons=buttons, files=files, pings=[*pings, *direct[room:]])
    for user in direct[:room]:
        context.whisper(user, context.words("play.summons", context.writer.ledger, context.match))


def paragraphed(*paragraphs: str) -> str:
    return "\n\n".join(filter(None, paragraphs))


def last_lines(text: Markup, most: int) -> Markup:
    """As many whole lines as fit, from the end."""
    return text if len(text) <= most else Markup(str(text)[-most:].partition("\n")[2])


def shortened(text: str, most: int = ONE_MESSAGE) -> str:
    """As many whole lines as fit."""
    return text if len(text) <= most else str(text)[:most].rpartition("\n")[0] + "\n…"
