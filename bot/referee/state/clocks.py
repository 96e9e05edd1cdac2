"""Deadlines. This is stored format.

Times here are the referee's own: Unix seconds, less all the time that it has ever been down.
"""

import re
from typing import Literal

from msgspec import Struct

from bot.engine.names import fold
from bot.engine.refusals import NotUnderstood, Refusal

MINUTE, HOUR, DAY, WEEK = 60, 3_600, 86_400, 604_800
SHORTEST, LONGEST = 10 * MINUTE, 60 * DAY

Penalty = Literal["remind", "default", "seat"]
Alarm = Literal["reminder", "grace", "expiry"]

_UNITS = {"m": MINUTE, "h": HOUR, "d": DAY, "w": WEEK}
_SPAN = r"(?:\d{1,5}\ ?(?:m|mins?|minutes?|h|hrs?|hours?|d|days?|w|weeks?)(?![a-z])\ ?)+"
_DEADLINE = re.compile(
    rf"""(?P<time>{_SPAN})
    (?: (?:and\ |with\ )?
      (?: remind(?:er|ers)?\ (?P<reminder>{_SPAN})(?:before\ )?
        | grace\ (?:of\ )?(?P<grace>{_SPAN})
        | (?:then\ )?(?:play\ |offer\ )?(?:the\ )?(?P<then>remind|default|seat)\ (?:only\ )?
    ))*""",
    re.VERBOSE,
)


class Deadline(Struct, frozen=True):
    seconds: int
    reminder: int
    """How long before the end."""
    grace: int
    then: Penalty


class Clock(Struct):
    """It runs from when the game turns to these sides until it turns to another."""

    sides: list[str]
    ends: int
    alarms: list[tuple[int, Alarm]]
    """Those still to ring, each with its time from `ends`."""

    @classmethod
    def start(cls, deadline: Deadline, sides: list[str], now: int) -> "Clock":
        alarms: list[tuple[int, Alarm]] = [(-deadline.reminder, "reminder"), (0, "grace")]
        alarms = [
            alarm
            for alarm, span in zip(alarms, (deadline.reminder, deadline.grace), strict=True)
            if span
        ]
        return cls(sides, now + deadline.seconds, [*alarms, (deadline.grace, "expiry")])

    @property
    def due(self) -> int | None:
        return self.ends + self.alarms[0][0] if self.alarms else None


def read_deadline(text: str) -> Deadline:
    """As in `2 days, remind 6h, grace 12h, then default`."""
    words = re.sub(r"\ban? (?=hour|day|week)", "1 ", " ".join(fold(text).replace(",", " ").split()))
    if not (found := _DEADLINE.fullmatch(words + " ")):
        raise NotUnderstood("not_a_deadline")
    seconds, grace = _seconds(found["time"]), _seconds(found["grace"] or "")
    reminder = _seconds(found["reminder"]) if found["reminder"] else seconds // 4
    if not SHORTEST <= seconds <= LONGEST or grace > LONGEST or reminder >= seconds:
        raise Refusal("deadline_out_of_range", shortest=SHORTEST, longest=LONGEST)
    penalties: dict[str | None, Penalty] = {"default": "default", "seat": "seat"}
    return Deadline(seconds, reminder, grace, penalties.get(found["then"], "remind"))


def _seconds(span: str) -> int:
    return sum(int(n) * _UNITS[unit] for n, unit in re.findall(r"(\d{1,5}) ?([mhdw])", span))
