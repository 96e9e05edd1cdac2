"""Several attacks on one table, with `;` between them or a line for each."""

import re

from msgspec.structs import replace

from bot.dice.readings import READING
from bot.dice.refusal import Refusal
from bot.dice.rolls import Dice
from bot.dice.tables.lookup import Chart, Lookup, Resolution, look_up, plain_dashes

MOST_ATTACKS = 50

_BREAK = re.compile(r"[;；\n\r\u2028]")
_BULLET = re.compile(r"^(?:[-*•]|\d\d?[.)]) ")
_COMMAND = re.compile(r"/?(?:resolve|odds) ", re.IGNORECASE)
_SIGNED = re.compile(r"(?:drm ?)?[-+] ?\d|(?:shift )?(?:\d\d? ?(?:[lr]|left|right)\b|[-+]\d)", re.I)
_ANOTHER_ATTACK = re.compile(r"(?:,| and| then) ?(\d+(?:[-:]| vs? )\d+)(?!\S)", re.IGNORECASE)


def look_up_each(chart: Chart, name: str, text: str, reading: int = READING) -> list[Lookup]:
    """All are checked here, so a slip in the last rolls nothing. Each may repeat the `name`."""
    if reading < 2:
        return [look_up(chart, text, reading)]
    attacks = _split(chart, name, text)
    lookups = []
    for number, attack in enumerate(attacks, start=1):
        try:
            if another := _ANOTHER_ATTACK.search(plain_dashes(attack.partition("#")[0])):
                raise Refusal("attack_or_label", text=another[1])
            lookup = look_up(chart, attack, reading)
        except Refusal as refusal:
            refusal.line = (number, attack) if len(attacks) > 1 else None
            raise
        lookups.append(replace(lookup, label=lookup.label.replace(" ; ", "; ")))
    return lookups


def resolve_each(lookups: list[Lookup], dice: Dice) -> list[tuple[Lookup, Resolution]]:
    """An attack whose column is rolled for rolls that first."""
    entered = (lookup.with_column_rolled(dice) for lookup in lookups)
    return [(lookup, lookup.resolve(dice)) for lookup in entered]


def pieces(text: str) -> list[str]:
    """What stands between the breaks, without a bullet or a repeated verb."""
    tidy = (" ".join(piece.split()) for piece in _BREAK.split(text.replace("```", "\n")))
    return [_without(_COMMAND, _without(_BULLET, piece)) for piece in tidy if piece]


def _split(chart: Chart, name: str, text: str) -> list[str]:
    if len(written := pieces(text)) > MOST_ATTACKS:
        raise Refusal("too_many_attacks", most=MOST_ATTACKS)
    attacks: list[str] = []
    for piece in written:
        first, _, rest = piece.partition(" ")
        if attacks and first.lower() in (name, name.rpartition("/")[2]):
            attacks.append(rest)
        elif not attacks or _is_attack(chart, piece, attacks[-1]):
            attacks.append(piece)
        else:
            attacks[-1] += f" {piece}" if _SIGNED.match(plain_dashes(piece)) else f" ; {piece}"
    return attacks or [""]


def _is_attack(chart: Chart, piece: str, before: str) -> bool:
    """If not, it goes on with the last attack, as its modifiers or as plain words of its label."""
    if len(chart.headings) == 1 and "#" in before and "#" not in piece:
        return False
    try:
        look_up(chart, piece)
    except Refusal:
        if "#" in before or _SIGNED.match(plain_dashes(piece)):
            return False
        by_name = any(not any(map(str.isdecimal, heading)) for heading in chart.headings)
        return by_name or any(map(str.isdecimal, piece.partition("#")[0]))
    return True


def _without(beginning: re.Pattern[str], text: str) -> str:
    return text[found.end() :] if (found := beginning.match(text)) else text
