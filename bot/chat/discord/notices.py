"""What the bot says for itself, where the referee has nothing to say."""

from bot.render.wording import Wording

_WORDS = Wording("discord")


def notice(name: str, *facts: object) -> str:
    return str(_WORDS(f"notices.{name}", *facts))
