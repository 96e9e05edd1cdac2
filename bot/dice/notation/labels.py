"""Tells a label from words that were meant to change the roll. In doubt, nothing is rolled."""

import re

from bot.dice.readings import READING
from bot.dice.refusal import Refusal

_WORD_ENDS = r"(?![^\W_])"
_DASH = "[-−‐‑–—－]"

# What other bots would take for part of the roll.
_NOTATION = re.compile(
    rf"^(?:(?:k|i?[er]|r[or]|t|x ?)\d+|adv|dis|(?:dis)?advantage|\d+ times|\d+\+|df){_WORD_ENDS}"
    r"|^\d*d\d+[a-z]+\d|^\[.*\]\s*[-+*/]|^d\d+\b"
    # Further on, a capital D is more likely to be a place on a map.
    rf"|(?<!\S)(?:[-+−]\d+|\d+d(?:\d+|%|f)|(?-i:d)(?:\d+|%)){_WORD_ENDS}",
    re.IGNORECASE,
)
_OPERATOR = re.compile(
    rf"""
    # These are in lower case, since `F1` or `B2` is a place on a map.
    (?: (?-i: i?e|k[hlm]?\d*|[dp][hl]\d*|f\d\d?|b1|rg\d+|(?:mi|ma|min|max|ra)\d+|c[sf]\d+ )
        (?:$|(?=\s))
      | (?:i?e|r[ro]?|f|c[sf])\ ?[<>=≤≥]=?\d+
      | !+(?:p?$|[<>=]=?\d+|\d+)
      | (?:%|\^|\*\*|//|mod(?:ulo)?|times|divided\ by)\ ?\d+(?:$|(?=\s))
      | (?:keep|drop)(?:ping|ing)?\ (?:the\ )?(?:high(?:est)?|low(?:est)?|best|worst|\d$)
      | re-?roll(?:ing)?\ (?:\ds|ones)
      | (?:explod(?:e|ing)|twice)$
      | with\ (?:dis)?advantage
      | [(\[]\d*(?-i:d)\d+[)\]]
    ){_WORD_ENDS}
    """,
    re.IGNORECASE | re.VERBOSE,
)
_MODIFIER = re.compile(
    rf"""
    # At the beginning: `— 1 ford` and `-1drm`, but not `- 3rd Army`.
    (?: ^[:,;.]?\ ?(?:{_DASH}|[+＋])\ ?\d\d?(?:\ ?drm)?
    # Joined to a word or a bracket: `attack+1` and `(-1)`, but not `T-34`, `3-1` or `8+4`.
      | (?<![\d+＋])[+＋±](?:\d*d)?\d\d?(?:drm)?
      | (?<![\w)\]%-]){_DASH}\d\d?(?:drm)?
    # Named, or spelt out.
      | \b(?:drm|mod|modifier)[:=]?\ ?{_DASH}?\ ?\d\d? | \bdm{_DASH}\d\d? | (?<![\w:/.-])\d\ ?drm
      | ^(?:plus|minus)\ (?:\d\d?|one|two|three)
      | (?<!\d\ )(?<!\S)(?:\+|{_DASH}|plus|minus)\ (?:\d|one|two|three)(?=$|\ (?:drm|for)\b|[,)])
    ){_WORD_ENDS}(?![-:/]\d)
    """,
    re.IGNORECASE | re.VERBOSE,
)


def check(label: str, reading: int = READING) -> None:
    """What follows `#` is always a label."""
    words = label.partition("#")[0]
    if doubtful := _NOTATION.search(words):
        raise Refusal("dice_or_label", text=doubtful[0])
    if reading < 2:
        return
    words = " ".join(words.split())
    if operator := _OPERATOR.match(words):
        raise Refusal("dice_or_label", text=operator[0])
    if modifier := modifier_in(words):
        raise Refusal("modifier_in_label", text=modifier)


def modifier_in(label: str) -> str | None:
    """Words that look like a modifier, in a label whose spaces are tidy."""
    found = _MODIFIER.search(label)
    return found[0] if found else None
