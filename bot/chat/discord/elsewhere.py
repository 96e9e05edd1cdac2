"""Users and channels of other front ends, whose ids mean nothing on Discord."""

import re

from msgspec.structs import replace

from bot.referee.followers import is_follower_id
from bot.referee.mail import Mail
from bot.referee.messages import Message
from bot.render.wording import REFEREE, with_and_without_theirs

# Code and escaped characters are passed over, since they may be users' text.
_ELSEWHERE = re.compile(r"`[^`\n]*`|\\.|<@(?P<user>0\d+)>|(?P<channel><#own:[^<>\s]+>)")


def is_on_discord(destination: str) -> bool:
    """Discord's channels and users are numbers."""
    id = destination.removeprefix("@")
    return id.isdecimal() and not is_follower_id(id)


async def spelt_out(message: Message, mail: Mail) -> Message:
    """With words in place of the mentions that Discord could not show."""
    if not any(found.lastgroup for found in _ELSEWHERE.finditer(message.text)):
        return message
    names = await mail.names(message)

    def words(found: re.Match[str]) -> str:
        if found["user"]:
            return REFEREE("invitations.mention", names.get(found["user"]))
        return REFEREE("invitations.channel") if found["channel"] else found[0]

    text, _ = with_and_without_theirs(_ELSEWHERE.sub(words, message.text))
    _, bare = with_and_without_theirs(_ELSEWHERE.sub(words, message.bare_text or message.text))
    return replace(message, text=text, bare_text=bare if bare != text else None)
