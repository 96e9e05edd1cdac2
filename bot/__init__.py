"""Fetial: a referee for wargames played by post."""

import sys

from bot.old_names import OldNames

sys.meta_path.append(OldNames())
