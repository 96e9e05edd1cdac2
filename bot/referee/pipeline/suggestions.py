"""Autocomplete: whole arguments for a command that is still being typed."""

from rapidfuzz import fuzz, process

from bot.dice.budget import Overrun, budget
from bot.engine.names import fold
from bot.engine.refusals import Refusal
from bot.referee.pipeline import parse
from bot.referee.pipeline.context import Context
from bot.referee.pipeline.verbs import VERB_NAMED

_LIKE_ENOUGH = 70


async def suggestions(context: Context) -> list[str]:
    """The likeliest first."""
    sentence = parse.read(context.command.text)
    offers = VERB_NAMED[sentence.verb].offers
    try:
        with budget():
            offered = list(dict.fromkeys(offers(context, sentence.rest) if offers else ()))
    except (Refusal, Overrun):
        return []
    typed = fold(sentence.rest)
    begun = [offer for offer in offered if fold(offer).startswith(typed)]
    alike = process.extract(
        typed,
        offered,
        scorer=fuzz.partial_ratio,
        processor=fold,
        score_cutoff=_LIKE_ENOUGH,
        limit=None,
    )
    return begun or [offer for offer, _, _ in alike]
