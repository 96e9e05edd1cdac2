"""Answers a refused command: the line, the cause, the rule, and what to try."""

from contextlib import suppress

from bot.engine.grammar import split_lines
from bot.engine.refusals import Illegal, Refusal
from bot.referee.kinds import kind_of
from bot.referee.pad import screens
from bot.referee.pad.drafts import Draft, is_short, orders_naming, read_draft
from bot.referee.pad.trials import Position
from bot.referee.pipeline import parse
from bot.referee.pipeline.causes import explain as explain
from bot.referee.pipeline.context import Context
from bot.referee.play import announce

MOST_SUGGESTIONS = 4

_OUT_OF_STEP = ("not_your_turn", "cannot_undo", "unknown_command")


def refuse(context: Context, refusal: Refusal) -> None:
    words = context.words
    said = words("answers.refusal", type(refusal).__name__, refusal.line, explain(words, refusal))
    side = _side_asked(context)
    if refusal.reason == "stale_button" and context.has_game:
        _bring_present(context, side, said)
    elif not (refusal.line or refusal.reason in _OUT_OF_STEP):
        context.answer(said)
    elif not (side and _suggest(context, side, refusal, said)):
        samples = [words("answers.position", context.match, p) for p in context.prompts]
        buttons = [screens.opener(context, "")] if side else []
        context.answer("\n".join([said, *samples]), buttons=buttons)


def tries_orders(refusal: Refusal) -> bool:
    """Whether its answer may search for orders to suggest, which is slow."""
    is_misread = bool(refusal.line) and not isinstance(refusal, Illegal)
    return is_misread or refusal.reason in ("stale_button", "unknown_command")


def _side_asked(context: Context) -> str | None:
    """The user's side, if he has a question to answer."""
    asked = (prompt.side for prompt in context.prompts)
    return next((s for s in asked if context.match.players[s] == context.command.user), None)


def _bring_present(context: Context, side: str | None, said: str) -> None:
    """Answer a stale button with what is still legal of its draft, or with the present prompt."""
    sentence, kind = parse.read(context.command.text), kind_of(context.match)
    buttons = kind.buttons(context)
    text, _ = screens.split_part(sentence.rest)
    if side and text and sentence.verb in ("pad", "order"):
        if not is_short(text):
            buttons.insert(0, screens.opener(context, text, "reopen"))
        elif draft := _worth_keeping(screens.position(context, side), text):
            screens.show_orders(context, draft, stale=True)
            return
    prompt = announce.paragraphed(said, kind.questions(context))
    context.answer(prompt, buttons=buttons).in_place = True


def _worth_keeping(position: Position, text: str) -> Draft | None:
    """A draft that only ended a turn is not offered again, or two taps on it would end two."""
    with suppress(Refusal):
        draft = read_draft(position, text)
        if trial := draft.sendable:
            return None if trial.orders[0].closes else draft
        return draft if draft.path or draft.lost else None
    return None


def _suggest(context: Context, side: str, refusal: Refusal, said: str) -> bool:
    """Answer with the legal orders that use the names in a line that was not understood."""
    if isinstance(refusal, Illegal) or refusal.reason in ("not_your_turn", "cannot_undo"):
        return False
    sentence, position = parse.read(context.command.text), screens.position(context, side)
    try:
        lines = split_lines(sentence.rest if sentence.verb == "preview" else sentence.whole)
        number, line = refusal.line or (1, sentence.whole)
        earlier = "; ".join(lines[: number - 1])
        draft, found = orders_naming(position, earlier if is_short(earlier) else "", line)
    except Refusal:
        return False
    if found := found[:MOST_SUGGESTIONS]:
        # A guess is previewed in the pad, and never played by one tap.
        buttons = [
            context.button(choice.draft, f"pad {draft.with_line(choice.draft)}", lapses=True)
            for choice in found
        ]
        context.answer(f"{said}\n{context.words('answers.suggestions', found)}", buttons=buttons)
    return bool(found)
