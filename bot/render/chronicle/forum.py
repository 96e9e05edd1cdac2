"""The chronicle as Markdown, to paste into a forum."""

from bot.render.chronicle import luck, markup
from bot.render.chronicle.summary import Summary
from bot.render.chronicle.tale import Tale
from bot.render.wording import Wording

_WORDS = Wording("chronicle")


def post(tale: Tale) -> bytes:
    summary = Summary(tale)
    opening = markup.unlinked(f"{summary.ending} {summary.course}") if tale.is_game else ""
    text = _WORDS("forum.post", tale, opening, luck)
    return (markup.markdown(text) + "\n").encode()
