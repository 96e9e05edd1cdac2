"""What the mail front end says for itself, where the referee has nothing to say."""

from bot.render.wording import Wording, unescaped, with_and_without_theirs

_WORDS = Wording("mail")


def notice(name: str, *facts: object) -> str:
    """For a member, in the markup of the referee's own messages."""
    return with_and_without_theirs(_WORDS(f"notices.{name}", *facts))[0]


def to_host(name: str, *facts: object) -> str:
    return unescaped(_WORDS(f"hosts.{name}", *facts)).replace("\u200b", "")
