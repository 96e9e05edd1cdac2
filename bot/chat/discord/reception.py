"""The old name of `incoming`."""

import sys

from bot.chat.discord import incoming

sys.modules[__name__] = incoming
