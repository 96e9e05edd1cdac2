"""The referee's words as HTML, with Discord's mentions and times spelt out and dice drawn."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime

from markupsafe import escape

from bot.render.chronicle import markup
from bot.render.wording import REFEREE

# Code and escaped characters are passed over, since they may be users' text.
_SPECIAL = re.compile(
    r"`[^`\n]*`|\\."
    r"|<t:(?P<time>\d{1,11}):\w>(?:, <t:(?P=time):R>)?"
    r"|<@!?(?P<user>[^<>\s]+)>|<(?P<channel>#)[^<>\s]+>"
    r"|🎲 (?P<faces>\d+(?:[ –]\d+)*)\b"
)
# No user's text holds a control character, so this cannot be forged.
_KEPT = "\x04"


def html(text: str, names: Mapping[str, str] = {}) -> str:
    """`names` has the nickname of each user who may be mentioned."""
    tags: list[str] = []

    def set_aside(found: re.Match[str]) -> str:
        if not found.lastgroup:
            return found[0]
        tags.append(_tag(found, names))
        return _KEPT

    rendered = str(markup.html(_SPECIAL.sub(set_aside, str(text).replace(_KEPT, ""))))
    in_order = iter(tags)
    return re.sub(_KEPT, lambda _: next(in_order), rendered)


def _tag(found: re.Match[str], names: Mapping[str, str]) -> str:
    if found["faces"]:
        return " ".join(f'<span class="die">{face}</span>' for face in found["faces"].split())
    if found["time"]:
        at = datetime.fromtimestamp(int(found["time"]), UTC)
        return f'<time datetime="{at.isoformat()}">{at:%d %b %H:%M} UTC</time>'
    if found["user"]:
        return str(escape(names.get(found["user"]) or str(REFEREE("web.someone"))))
    return str(REFEREE("web.channel"))
