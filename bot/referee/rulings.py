"""Puts a refusal into words: the line, the cause, the rule, and what to try."""

from markupsafe import Markup

from bot.engine.refusals import Illegal, Refusal
from bot.referee.hearing import Hearing
from bot.render.wording import Wording

_OUT_OF_STEP = ("not_your_turn", "stale_button", "cannot_undo", "unknown_command")


def explain(words: Wording, refusal: Refusal) -> Markup:
    cause = words(f"refusals.{refusal.reason}", **refusal.facts)
    return words("rulings.cause", cause, refusal.rule if isinstance(refusal, Illegal) else "")


def refuse(hearing: Hearing, refusal: Refusal) -> None:
    words = hearing.words
    paragraphs = [
        words("rulings.refusal", type(refusal).__name__, refusal.line, explain(words, refusal))
    ]
    if refusal.line or refusal.reason in _OUT_OF_STEP:
        paragraphs += [words("rulings.position", hearing.match, p) for p in hearing.prompts]
    hearing.answer("\n".join(paragraphs))
