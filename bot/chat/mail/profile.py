"""The commands that are about a member and no game: `name`, `timezone` and `stop`."""

import re
from datetime import timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.engine.names import fold
from bot.store.members import Member

LONGEST_NAME = 32
ADDRESS = re.compile(r"[\w.+'-]@[\w-]+\.\w")

_COMMAND = re.compile(
    r"/?(?:(?P<stop>stop|unsubscribe)[.!]?|name:?\s+(?P<name>.+)|time ?zone:?\s+(?P<timezone>.+))",
    re.IGNORECASE,
)


def verb_of(line: str) -> str | None:
    found = _COMMAND.fullmatch(line.strip())
    return found.lastgroup if found else None


def change(member: Member, line: str) -> bool:
    """Carry out `name` or `timezone`. False if that is no name, or no zone."""
    found = _COMMAND.fullmatch(line.strip())
    assert found
    if found["name"] and (name := _usable(found["name"], member.address)):
        member.name = name
        return True
    if found["timezone"] and (zone := _zones().get(fold(found["timezone"].replace("_", " ")))):
        member.zone = zone
        return True
    return False


def first_name(user: str, address: str, from_header: str) -> str:
    """Many mail programs give the address itself as the sender's name."""
    return _usable(from_header, address) or f"Player {user[-4:]}"


def zone_of(member: Member) -> tzinfo:
    return ZoneInfo(member.zone) if member.zone else timezone(timedelta(seconds=member.utc_offset))


def _usable(typed: str, address: str) -> str:
    """A name is public. `Ann` may write from ann@…, but `ann.lee` gives an address away."""
    name = " ".join("".join(filter(str.isprintable, typed)).strip("\"' ").split())
    local, _, domain = address.partition("@")
    is_local = local in name.lower().split() and (name == local or not local.isalpha())
    return "" if "@" in name or is_local or domain in name.lower() else name[:LONGEST_NAME]


@cache
def _zones() -> dict[str, str]:
    """By full name and by city. `Etc/GMT+1` is left out, since it is an hour behind."""
    zones = sorted(zone for zone in available_timezones() if not re.search(r"^Etc/|[\d]", zone))
    spelt = [(name, zone) for zone in zones for name in (zone.rpartition("/")[2], zone)]
    return {fold(name.replace("_", " ")): zone for name, zone in spelt}
