"""Keeps a command's answer within a few messages: long text is moved into a file."""

from collections.abc import Iterable
from itertools import accumulate

from bot.referee.messages import Document, Message
from bot.render.pieces import MESSAGE, split
from bot.render.wording import REFEREE

MOST_MESSAGES = 10
_SPARE = 2
"""For the game's status message, and for files or buttons that need one of their own."""
MOST_PINGS = 75
"""As many as one message holds. Any others are still named in the text."""
_KEPT = 450
"""Characters from each end. The beginning says what it is, and the end has the receipt."""


def room_after(messages: list[Message]) -> int:
    """How many more a command may make. Ask before writing to each of many users."""
    return MOST_MESSAGES - _SPARE - len(messages)


def fit(messages: list[Message]) -> None:
    """The longest go first. Whispers to different users cannot be joined, so each is kept."""
    for message in messages:
        del message.pings[MOST_PINGS:]
    counts = {message.nonce: _pieces(message) for message in messages}
    for message in sorted(messages, key=lambda message: -counts[message.nonce]):
        if sum(counts.values()) <= MOST_MESSAGES - _SPARE or counts[message.nonce] == 1:
            return
        whole = Document("answer.md", f"{message.text}\n".encode())
        message.text = _ends(message.text, whole.name)
        message.bare_text = message.bare_text and _ends(message.bare_text, whole.name)
        message.files = [*message.files, whole]
        counts[message.nonce] = _pieces(message)


def _pieces(message: Message) -> int:
    text = " ".join(f"<@{user}>" for user in message.pings) + f"\n{message.text}"
    return MOST_MESSAGES if len(text) > MOST_MESSAGES * MESSAGE else len(split(text))


def _ends(text: str, file: str) -> str:
    lines = text.split("\n")
    first = _fitting(lines)
    last = _fitting(reversed(lines[len(first) :]))[::-1]
    return "\n".join([*first, str(REFEREE("answers.rest_in_file", file)), *last])


def _fitting(lines: Iterable[str]) -> list[str]:
    """Only whole lines, and none of a table, so that no user's words lose their quoting."""
    lines, kept = list(lines), []
    for line, length in zip(lines, accumulate(len(line) + 1 for line in lines), strict=True):
        if length > _KEPT or line.startswith("```"):
            break
        kept.append(line)
    return kept
