"""Discord's limits, from its developer documentation of August 2026, and how text meets them."""

from bot.render.pieces import MESSAGE as MESSAGE
from bot.render.pieces import length as length
from bot.render.pieces import split as split

NONCE = 25
FILES = 10
FILE_BYTES = 10 * 2**20
REQUEST_BYTES = 24 * 2**20
"""A request may have 25 MiB, which leaves room for the text and the framing."""
ROWS = 5
BUTTONS_IN_A_ROW = 5
BUTTONS = ROWS * BUTTONS_IN_A_ROW
MENU_ITEMS = 25
MENU_TITLE = 150
BUTTON_ID = 100
BUTTON_LABEL = 80
FORM_TITLE = 45
FORM_TEXT = 4_000
DESCRIPTION = 100
CHOICES = 25
CHOICE = 100


def shortened(text: str, most: int) -> str:
    if length(text) <= most:
        return text
    return text.encode("utf-16-le")[: 2 * (most - 1)].decode("utf-16-le", errors="ignore") + "…"
