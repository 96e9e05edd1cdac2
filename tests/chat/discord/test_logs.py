import logging
import sqlite3

from bot.chat.logs import Discreet


def logged(level, error, message="Failed"):
    try:
        raise error
    except Exception as raised:
        info = (type(raised), raised, raised.__traceback__)
    return Discreet("s3cret").format(logging.LogRecord("bot", level, "", 0, message, (), info))


def test_an_exception_is_placed_and_named_but_not_quoted():
    error = KeyError("always intercept")
    error.__cause__ = ValueError("never withdraw")
    text = logged(logging.ERROR, error)
    assert all(word in text for word in ("KeyError", "ValueError", "test_logs.py"))
    assert "intercept" not in text
    assert "withdraw" not in text


def test_the_host_still_learns_that_the_disk_is_full():
    text = logged(logging.WARNING, sqlite3.OperationalError("database or disk is full"))
    assert text.endswith("Failed (OperationalError: database or disk is full)")


def test_no_token_is_logged():
    lapsed = TimeoutError("Connection timeout to /webhooks/1/an-interactions-token")
    text = logged(logging.ERROR, lapsed, "Bot s3cret")
    assert "s3cret" not in text
    assert "interactions-token" not in text
