"""The order pad: one private message, which each tap replaces.

Nothing of it is kept. Each button holds the whole draft that it leads to, so a pad outlives a
restart, and shows whoever presses it only his own side's choices.
"""

import asyncio
import re
from collections.abc import Iterable

from markupsafe import Markup
from msgspec.structs import replace

from bot.dice.ledger import as_json
from bot.engine.choices import path_to
from bot.engine.standing import StandingOrder
from bot.engine.view import Lights
from bot.referee.messages import Button, MapFile, Menu
from bot.referee.pad import standing
from bot.referee.pad.drafts import Draft, label, read_draft
from bot.referee.pad.layout import Layout
from bot.referee.pad.trials import Position
from bot.referee.pipeline.causes import explain
from bot.referee.pipeline.context import Context
from bot.referee.play import announce
from bot.render.wording import unescaped


def split_part(text: str) -> tuple[str, int | None]:
    """A draft, and the number after it of the part of a long list that is to be shown."""
    found = re.search(r"\| (\d{1,3})$", text)
    return (text[: found.start()], int(found[1])) if found else (text, None)


def opener(context: Context, draft: str, says: str = "open") -> Button:
    return replace(_to(context, _say(context, says), draft), main=True)


def position(context: Context, side: str) -> Position:
    edition = context.edition
    return Position(edition.game, edition.load(context.match.course.state), side)


async def open_orders(context: Context, text: str, part: int | None) -> None:
    """Off the event loop: a draft may be long, and its odds may take trial battles to find."""
    tried = position(context, context.my_prompt().side)
    await asyncio.to_thread(lambda: show_orders(context, read_draft(tried, text), part))


def show_orders(
    context: Context, draft: Draft, part: int | None = None, *, stale: bool = False
) -> None:
    layout = Layout(
        context.words,
        lambda choice: _to(context, label(context.words, choice), draft.with_line(choice.draft)),
        lambda title, number: _to(context, title, f"{draft.text} | {number}"),
    )
    following = [choice for choice in draft.choices if [choice] != draft.path[-1:]]
    layout.arrange(_say(context, "change" if draft.after else "choose"), following, part)
    controls = _controls(context, draft, back_to_list=part is not None)
    text = _text(context, draft, stale=stale)
    _show(context, text, layout.menus, [*layout.buttons, *controls], [_map(context, draft, layout)])


def open_standing(context: Context, side: str, text: str, part: int | None) -> None:
    edition, verb = context.edition, f"standing {side}"
    war = edition.load(context.match.course.state)
    first = standing.stances(edition, war, side)
    path = path_to(first, text)
    here = path[-1].draft if path else ""

    def to(title: str, draft: str) -> Button:
        return context.button(title, f"pad {verb} {draft}".strip())

    layout = Layout(
        context.words,
        lambda choice: to(label(context.words, choice), choice.draft),
        lambda title, number: to(title, f"{here} | {number}"),
    )
    layout.arrange(_say(context, "choose"), path[-1].following() if path else first, part)
    left = context.match.instructions.get(side)
    held, controls = left.standing if left else [], []
    complete = bool(path) and path[-1].complete
    if complete:
        controls.append(replace(context.button(_say(context, "send"), f"{verb} {here}"), main=True))
    if path:
        earlier = here if part is not None else path[-2].draft if path[1:] else ""
        controls.append(to(_say(context, "back"), earlier))
    else:
        layout.menus += _clearing(context, verb, held)
        controls += [
            context.button(_say(context, "other_side", other), f"pad standing {other}")
            for other in context.match.sides_of(context.command.user)
            if other != side
        ]
    terms = [label(context.words, choice) for choice in path if choice.complete]
    text = context.words("pad.standing", side, held, terms, complete)
    _show(context, text, layout.menus, [*layout.buttons, *controls])


def _clearing(context: Context, verb: str, held: list[StandingOrder]) -> list[Menu]:
    items = [
        context.button(_say(context, "clear_one", number, order), f"{verb} clear {number}")
        for number, order in enumerate(held, start=1)
    ]
    everything = context.button(_say(context, "clear_all"), f"{verb} clear")
    return [Menu(_say(context, "clear"), [*items, everything])] if held else []


def _controls(context: Context, draft: Draft, *, back_to_list: bool) -> list[Button]:
    buttons, lines, here = [], draft.before.lines, draft.text
    if trial := draft.sendable:
        orders = f"order {'; '.join(trial.lines)}"
        send = context.button(_say(context, "send"), orders, lapses=True)
        buttons.append(replace(send, main=not wastes_turn(draft)))
    if draft.after and draft.after.question and not draft.after.orders[-1].closes:
        buttons.append(_to(context, _say(context, "add"), f"{here};"))
    if back_to_list or draft.path or lines:
        back = here if back_to_list else draft.back
        buttons.append(_to(context, _say(context, "back"), back))
    else:
        buttons.append(context.button(_say(context, "away"), f"pad standing {draft.before.side}"))
    typing = context.button(_say(context, "write"), f"order {here}".strip(), lapses=True)
    return [*buttons, replace(typing, form=True)]


def wastes_turn(draft: Draft) -> bool:
    """Whether the draft ends a turn in which nothing has been done."""
    before, after = draft.before, draft.after
    if not (before.question and after):
        return False
    return after.orders[-1].closes and before.question.untouched(before.war)


def _text(context: Context, draft: Draft, *, stale: bool) -> Markup:
    words, before, after = context.words, draft.before, draft.after
    lost = [(each.line, explain(words, each.refusal)) for each in draft.lost]
    if after:
        body = after.preview(words, skip=len(before.war.events))
    elif draft.path:
        body = Markup()
    elif question := before.question:
        body = words(f"questions.{question.kind}", as_json(question.brief(before.war)))
    else:
        body = before.preview(words)
    return words("pad.orders", draft, stale, lost, body, wastes_turn(draft))


def _map(context: Context, draft: Draft, layout: Layout) -> MapFile:
    """The piece in hand and all that it can reach or, once an order is whole, what it does.

    Every step has a map, so that the buttons below it do not jump between taps.
    """
    origin = next((choice.place for choice in draft.path if choice.piece), "")
    chosen = next((c.place for c in reversed(draft.path) if c.place not in ("", origin)), "")
    view = draft.sketch or context.edition.game.view((draft.after or draft.before).war)
    enemys = {counter.place for counter in view.counters if counter.side != draft.before.side}
    places = dict.fromkeys(c.place for c in layout.shown if c.place not in ("", chosen))
    reach = tuple(place for place in places if place not in enemys)
    lit = Lights(origin, reach, tuple(place for place in places if place in enemys), chosen)
    name, ledger = f"{announce.file_name(view)}-pad.png", context.writer.ledger.id
    return MapFile(name, ledger, view, close_up=True, lit=lit if lit.places else None)


def _to(context: Context, title: str, draft: str) -> Button:
    return context.button(title, f"pad {draft}".strip(), lapses=True)


def _say(context: Context, macro: str, *facts: object) -> str:
    return unescaped(context.words(f"pad.{macro}", *facts))


def _show(
    context: Context,
    text: str,
    menus: list[Menu],
    buttons: list[Button],
    files: Iterable[MapFile] = (),
) -> None:
    message = context.answer(announce.shortened(text), buttons=buttons, files=files, private=True)
    message.menus, message.in_place = menus, True
