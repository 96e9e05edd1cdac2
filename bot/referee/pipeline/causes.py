"""Puts the cause of a refusal into words."""

from markupsafe import Markup

from bot.engine.refusals import Illegal, Refusal
from bot.render.wording import Wording


def explain(words: Wording, refusal: Refusal) -> Markup:
    cause = words(f"refusals.{refusal.reason}", **refusal.facts)
    return words("answers.cause", cause, refusal.rule if isinstance(refusal, Illegal) else "")
