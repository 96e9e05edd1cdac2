"""A draft of orders as the board shows it: what is lit, what may follow, and what it would do."""

import asyncio
from functools import partial

from msgspec import Struct

from bot.engine.choices import Choice
from bot.referee.board.markup import html
from bot.referee.library import Edition
from bot.referee.pad.drafts import Draft, heading, is_short, label, read_draft
from bot.referee.pad.screens import wastes_turn
from bot.referee.pad.trials import Position
from bot.referee.pipeline import parse, permissions
from bot.referee.pipeline.causes import explain
from bot.referee.pipeline.context import Context
from bot.render.maps import vector


class Option(Struct, frozen=True, omit_defaults=True):
    label: str
    draft: str
    complete: bool = False
    group: str = ""
    place: str = ""
    piece: str = ""
    is_lit: bool = False
    """Whether a touch on its place takes it."""
    is_hostile: bool = False
    """Whether it leads to a place that the enemy holds, or where he has pieces."""


class Orders(Struct, frozen=True, kw_only=True):
    asked: int
    draft: str
    """As far as it was understood."""
    root: str
    """The draft without the order in hand."""
    back: str
    lines: list[str]
    """The finished orders."""
    path: list[Option]
    """The choices made towards the order in hand."""
    options: list[Option]
    rivals: list[Option]
    """What else was offered when the place was chosen, so that a player can change his mind."""
    origin: str
    chosen: str
    preview: str
    send: str | None
    more: str | None
    """The draft that goes on to a further order, if one can follow before these are sent."""
    scene: vector.Scene


async def orders(context: Context, text: str) -> Orders:
    permissions.require(context, "preview")
    parse.check_size(text)
    match, side = context.match, context.my_prompt().side
    work = partial(_orders, context.edition, bytes(match.course.state), match.asked, side, text)
    return await (asyncio.to_thread(work) if is_short(text) else context.compute(work))


def _orders(edition: Edition, state: bytes, asked: int, side: str, text: str) -> Orders:
    draft = read_draft(Position(edition.game, edition.load(state), side), text)
    path, after = draft.path, draft.after
    before = edition.game.view(draft.before.war)
    origin = path[0].place if path and not path[0].complete else ""
    chosen = next((c.place for c in reversed(path) if c.place not in ("", origin)), "")
    options = [choice for choice in draft.choices if [choice] != path[-1:]]
    enemys = {c.place for c in before.counters if c.side != side}
    enemys |= {flag.place for flag in before.flags if flag.side != side}

    def leads_on(choice: Choice) -> bool:
        """At first a place is where a piece stands, unless a whole order leads there."""
        return choice.place not in ("", origin, chosen) and bool(path or choice.complete)

    def shown(choice: Choice) -> Option:
        return Option(
            label(edition.words, choice),
            draft.with_line(choice.draft),
            choice.complete,
            heading(edition.words, choice),
            choice.place,
            choice.piece,
            leads_on(choice),
            leads_on(choice) and choice.place in enemys,
        )

    rivals = _rivals(draft, chosen) if chosen and not any(map(leads_on, options)) else []
    view = draft.sketch or (edition.game.view(after.war) if after else before)
    trial = draft.sendable
    can_go_on = after and after.question and not after.orders[-1].closes
    return Orders(
        asked=asked,
        draft=draft.text,
        root=draft.with_line(""),
        back=draft.back,
        lines=draft.before.lines,
        path=list(map(shown, path)),
        options=list(map(shown, options)),
        rivals=[shown(choice) for choice in rivals if choice.place not in ("", origin)],
        origin=origin,
        chosen=chosen,
        preview=html(_preview(edition, draft)),
        send="; ".join(trial.lines) if trial else None,
        more=f"{draft.text};" if can_go_on else None,
        scene=vector.scene(edition.board(view.board), view),
    )


def _rivals(draft: Draft, chosen: str) -> list[Choice]:
    step = next(n for n, choice in enumerate(draft.path) if choice.place == chosen)
    question, taken = draft.before.question, draft.path[step].draft
    assert question
    offered = draft.path[step - 1].following() if step else question.choices(draft.before.war)
    return [choice for choice in offered if choice.draft != taken and (step or choice.complete)]


def _preview(edition: Edition, draft: Draft) -> str:
    words, before, after = edition.words, draft.before, draft.after
    lost = [(each.line, explain(words, each.refusal)) for each in draft.lost]
    body = ""
    if after:
        body = after.preview(words, skip=len(before.war.events))
    elif before.lines and not draft.path:
        body = before.preview(words)
    return words("web.preview", draft, lost, body, wastes_turn(draft))
