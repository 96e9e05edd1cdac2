"""Finds the part of a message that is meant for the bot."""

import re
from dataclasses import dataclass
from enum import Enum, auto

import discord

_OPENING = re.compile(
    r"(?:\W|\b(?:ok|okay|hey|hi|hello|so|right|now|please|well|yes|thanks|and|then)\b)*",
    re.IGNORECASE,
)
"""What may stand before the bot's name without making a command into talk about one."""
_CLOSING = re.compile(r"(?:\W|\b(?:please|thanks)\b)*", re.IGNORECASE)


class Manner(Enum):
    COMMAND = auto()
    """It begins with the bot's name or the prefix, or is a direct message."""
    NAMED = auto()
    """`ok @Fetial status` or `done @Fetial`, which may be a command or chat."""
    REPLY = auto()
    """A reply to the bot, which may be a command or chat."""
    CHAT = auto()
    """`you could send @Fetial resign`, which only speaks of the bot."""
    HIDDEN_BY_ROLE = auto()
    """Discord offers the bot's role under the bot's name, and then withholds the text."""
    HIDDEN_IN_REPLY = auto()
    """Discord withholds the text of a reply whose @ is switched off."""


@dataclass(frozen=True)
class Addressed:
    manner: Manner
    text: str = ""


def addressed(message: discord.Message, bot: int, prefix: str | None) -> Addressed | None:
    """None if the message has nothing to do with the bot."""
    if message.author.bot or message.is_system():
        return None
    text, role = message.content, message.guild.self_role if message.guild else None
    name = "|".join([f"<@!?{bot}>", *([role.mention] if role else [])])
    call = rf"{name}|{re.escape(prefix)}(?=\w)" if prefix else name
    if called := re.match(rf"\s*(?:{call})[\s:,]*", text):
        return Addressed(Manner.COMMAND, text[called.end() :] or "help")
    if named := re.search(name, text):
        before, after = text[: named.start()], text[named.end() :]
        if _OPENING.fullmatch(before):
            return Addressed(Manner.NAMED, after.lstrip(" :,") or "help")
        if _CLOSING.fullmatch(after):
            return Addressed(Manner.NAMED, before.rstrip(" ,") + "?" * ("?" in after))
    if not message.guild:
        return Addressed(Manner.COMMAND, text or "help")
    if named:
        return Addressed(Manner.CHAT)
    if _replies_to(message, bot):
        if text:
            return Addressed(Manner.REPLY, text)
        return (
            None if message.attachments or message.stickers else Addressed(Manner.HIDDEN_IN_REPLY)
        )
    return Addressed(Manner.HIDDEN_BY_ROLE) if role in message.role_mentions and not text else None


def _replies_to(message: discord.Message, bot: int) -> bool:
    if message.type is not discord.MessageType.reply or not message.reference:
        return False
    if isinstance(earlier := message.reference.resolved, discord.Message):
        return earlier.author.id == bot
    return any(user.id == bot for user in message.mentions)
