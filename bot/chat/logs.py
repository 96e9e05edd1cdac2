"""A log that a host can paste into a bug report: it holds no secret, address or player's words."""

import logging
import sqlite3
import traceback
from typing import Any

import discord

from bot.chat.discord.sender import Shut

_SAFE_TO_QUOTE = (Shut, sqlite3.Error, discord.HTTPException, discord.ConnectionClosed)


class Discreet(logging.Formatter):
    """Shows where an exception arose, and its type. Its message might quote anything."""

    def __init__(self, token: str, password: str = "") -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._hidden = {token: "[token]", password: "[password]"}

    def format(self, record: logging.LogRecord) -> str:
        record.exc_text = None  # Another handler may have left its own account there.
        if record.exc_info and record.levelno < logging.ERROR:
            text = f"{super().format(_without_traceback(record))} ({_named(record.exc_info[1])})"
        else:
            text = super().format(record)
        for secret in filter(None, self._hidden):
            text = text.replace(secret, self._hidden[secret])
        return text

    def formatException(self, ei: Any) -> str:
        error: BaseException | None = ei[1]
        accounts = []
        while error:
            accounts.append("".join(traceback.format_tb(error.__traceback__)) + _named(error))
            error = error.__cause__
        return "\nwhich came of:\n".join(accounts)


def start_logging(token: str, password: str = "") -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Discreet(token, password))
    # Below a warning, discord.py logs whole requests.
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("bot").setLevel(logging.INFO)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def _without_traceback(record: logging.LogRecord) -> logging.LogRecord:
    return logging.makeLogRecord(vars(record) | {"exc_info": None})


def _named(error: BaseException | None) -> str:
    name = type(error).__name__
    if isinstance(error, _SAFE_TO_QUOTE):
        return f"{name}: {error}"
    return f"{name}: {error.strerror}" if isinstance(error, OSError) and error.strerror else name
