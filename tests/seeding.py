"""Dice that repeat, for tests whose commands take their times and ids from the real world."""

from contextlib import contextmanager
from unittest.mock import patch

from bot.dice.ledger import Request


@contextmanager
def dice_by_key_alone():
    """In this process only, so its ledgers verify nowhere else."""
    blank, stream = Request(0, "", "", "", "", ""), Request.stream
    with patch.object(Request, "stream", lambda _, *given: stream(blank, *given)):
        yield
