"""How the referee tells of a game: what happened, the turn's report, and who is to play."""

from collections.abc import Iterable

import msgspec
from markupsafe import Markup

from bot.dice.ledger import as_json
from bot.engine.game import Prompt
from bot.engine.names import fold
from bot.engine.runner import Dropped
from bot.engine.view import View
from bot.referee.messages import Button, MapFile
from bot.referee.pipeline.context import Context
from bot.referee.pipeline.refusals import explain
from bot.render.story import Chapter, Happened

MOST_PICTURES = 8


def present_view(context: Context) -> View:
    return context.edition.game.view(context.edition.load(context.match.course.state))


def maps(context: Context, view: View) -> list[MapFile]:
    """The close-up comes first: it is the one that a phone can read."""
    name, ledger = file_name(view), context.writer.ledger.id
    return [
        MapFile(f"{name}-close-up.png", ledger, view, close_up=True),
        MapFile(f"{name}.png", ledger, view),
    ]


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
    """Who is to play and what they can do; or whom the game needs, or who won it."""
    match, words = context.match, context.words
    if not context.writer.ledger.is_open:
        return words("play.over", match)
    if match.empty_seats:
        return words("play.seats", match)
    asked = [
        (p, words(f"questions.{p.question}", as_json(p.brief)), _guidance(context, p))
        for p in _for_people(context)
    ]
    if not asked:
        return Markup()
    ends = match.clock.ends + context.downtime if match.clock else None
    return words("play.questions", match, asked, ends)


def _for_people(context: Context) -> list[Prompt]:
    """The computer needs no prompting."""
    return [p for p in context.prompts if p.side not in context.match.computer_sides]


def _guidance(context: Context, prompt: Prompt) -> Markup:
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
        return [context.button(command, command) for command in commands]
    if not (prompts := _for_people(context)):
        return []
    orders = dict.fromkeys(order for prompt in prompts for order in prompt.buttons)
    row = [context.button(order, f"order {order}", lapses=True) for order in orders]
    row.append(Button("write orders…", "order", context.writer.ledger.id, match.asked, form=True))
    if any(len(prompt.options) > len(prompt.buttons) for prompt in prompts):
        row.append(context.button("options", "options"))
    if match.course.undo_to is not None:
        row.append(context.button("undo", "undo", lapses=True))
    if match.computer_sides:
        row.append(context.button("hint", "hint"))
    return [*row, context.button("map", "map")]


def announce_with_questions(
    context: Context, *paragraphs: str, files: Iterable[MapFile] = ()
) -> None:
    """End a command's answer, and call whoever it leaves to play or has just beaten."""
    sides = list(context.match.seats) if context.match.winner else context.match.to_play
    summon(
        context,
        paragraphed(*paragraphs, questions(context)),
        sides,
        buttons=buttons(context),
        files=files,
    )


def summon(
    context: Context,
    text: str,
    sides: list[str],
    *,
    buttons: Iterable[Button] = (),
    files: Iterable[MapFile] = (),
) -> None:
    """Announce something, and call these sides' players to it as each prefers."""
    seats = [seat for side, seat in context.match.taken_seats.items() if side in sides]
    notices = {seat.user: seat.notice for seat in seats if seat.user != context.command.user}
    pings = [user for user, notice in notices.items() if notice == "ping"]
    context.announce(text, buttons=buttons, files=files, pings=pings)
    for user in (user for user, notice in notices.items() if notice == "dm"):
        context.whisper(user, context.words("play.summons", context.writer.ledger, context.match))


def paragraphed(*paragraphs: str) -> str:
    return "\n\n".join(filter(None, paragraphs))
