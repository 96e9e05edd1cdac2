"""Puts a refusal into words: the line, the cause, the rule, and what to try."""

from markupsafe import Markup

from bot.engine.refusals import Illegal, Refusal
from bot.referee.pipeline.context import Context
from bot.render.wording import Wording

_OUT_OF_STEP = ("not_your_turn", "stale_button", "cannot_undo", "unknown_command")


def explain(words: Wording, refusal: Refusal) -> Markup:
    cause = words(f"refusals.{refusal.reason}", **refusal.facts)
    return words("answers.cause", cause, refusal.rule if isinstance(refusal, Illegal) else "")


def refuse(context: Context, refusal: Refusal) -> None:
    words = context.words
    paragraphs = [
        words("answers.refusal", type(refusal).__name__, refusal.line, explain(words, refusal))
    ]
    if refusal.line or refusal.reason in _OUT_OF_STEP:
        paragraphs += [words("answers.position", context.match, p) for p in context.prompts]
    context.answer("\n".join(paragraphs))
