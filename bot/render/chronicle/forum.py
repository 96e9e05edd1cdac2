"""The chronicle as Markdown, to paste into a forum."""

from bot.render.chronicle import luck, markup
from bot.render.chronicle.tale import Tale
from bot.render.wording import Wording

_WORDS = Wording("chronicle")


def post(tale: Tale) -> bytes:
    return (markup.markdown(_WORDS("forum.post", tale, luck.fortunes(tale))) + "\n").encode()
