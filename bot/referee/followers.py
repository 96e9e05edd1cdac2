"""Users who read no channel, and follow their games from one of their own.

A game that a follower opens has a channel that nobody reads, and that no server owns. Whoever
cannot read a message where it is said is sent a copy.
"""

import secrets
from hashlib import sha256

from msgspec.structs import replace

from bot.referee.messages import Command, Message
from bot.referee.pipeline.parse import Sentence
from bot.referee.state.match import Match

MOST_GAMES_OPENED = 20
"""Running at once, by one follower. No server's limit covers them."""

_DIGITS, _OWN = 17, "own:"


def new_follower_id() -> str:
    """Digits, so that he can be mentioned like any user. No other user's number begins with 0."""
    return f"0{secrets.randbelow(10**_DIGITS):0{_DIGITS}}"


def is_follower_id(user: str) -> bool:
    return len(user) == 1 + _DIGITS and user.isdecimal() and user.startswith("0")


def own_channel(user: str) -> str:
    """Where a follower's commands come from."""
    return f"{_OWN}{user}"


def channels_opened_by(user: str) -> str:
    """How the channel of each game that he opens begins."""
    return f"{own_channel(user)}:"


def is_unread(channel: str) -> bool:
    return channel.startswith(_OWN)


def placed(command: Command, sentence: Sentence) -> Command:
    """A follower's command comes about the game that he is answering, unless its words differ."""
    if sentence.verb == "new":
        # The channel follows from the command's id, so that a repeat opens no second game.
        channel = channels_opened_by(command.user) + sha256(command.id.encode()).hexdigest()[:12]
        return replace(command, channel=channel, ledger=None, question=None)
    if sentence.game and not (command.ledger or "").startswith(sentence.game):
        return replace(command, ledger=None, question=None)
    return command


def audience(channel: str, match: Match | None) -> set[str]:
    """A game's members and, until its seats are filled, the follower whose channel it is in."""
    users = match.members if match else set()
    if is_unread(channel) and (not match or match.empty_seats):
        users.add(channel.split(":")[1])
    return users


def copies(message: Message, ledger: str, users: set[str]) -> list[Message]:
    """For those of the users who cannot read it where it is said."""
    if message.user:
        return []
    # Other users' front ends keep a status message current only in a channel.
    is_for_all = is_unread(message.channel) and not message.status_of
    return [
        replace(
            message,
            user=user,
            ledger=ledger,
            copy_of=message.nonce,
            pings=[user] if user in message.pings else [],
            nonce=f"{message.nonce}-{user}",
        )
        for user in sorted(users)
        if is_for_all or is_follower_id(user)
    ]
