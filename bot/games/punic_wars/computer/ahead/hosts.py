"""The armies that a side could put into the field next year, and where each could go."""

from functools import lru_cache
from typing import NamedTuple

from bot.engine.sides import ROME
from bot.games.punic_wars import atlas
from bot.games.punic_wars.computer import ways
from bot.games.punic_wars.computer.ahead.stakes import Stakes
from bot.games.punic_wars.data import Data
from bot.games.punic_wars.hexmap import Hex

_KEPT = 512
_GATHERING = 14
"""The movement points at which troops are too far off to be counted on at all."""
_GATHERED = 0.85
"""The share that is counted on of troops who are next door."""
_LEAST = 2
_PRECISION = 9
_PORT = 5
"""The farthest that an army goes to its ships, in movement points."""
_DISTANCE = 0.012
"""What each movement point takes from a gain, since it leaves less time for another."""
_TWO_YEARS = 0.45
_BY_SEA = 0.8
IN_TIME = 0.5
"""A gain by land that counts for less than this is more than a year away."""


class Camp(NamedTuple):
    """What a side has in a hex that could leave it."""

    hex: Hex
    points: int
    ships: int
    rating: int
    is_besieging: bool
    """Then it marches only under a leader who is there."""


class Host(NamedTuple):
    hex: Hex
    points: int
    rating: int
    port: Hex | None
    berths: int
    is_foremost: bool
    """Only a side's first army is followed into a second year."""


class Army(NamedTuple):
    host: Host
    strength: float
    """Before it is rounded."""


def muster(stakes: Stakes, camps: tuple[Camp, ...]) -> list[Army]:
    """The best leader has the pick of the troops. A consul can appear with any of Rome's."""
    data = stakes.data
    led = sorted((x for x in camps if x.rating), key=lambda x: (-x.rating, -x.points))
    commands = len(led)
    if stakes.side == ROME:
        led, commands = [x for x in led[:1] if x.rating > 1], data.costs.leaders.consuls + 1
    spare = {x.hex: float(x.points) for x in camps if x.points}
    free = [x.hex for x in camps if x.points and not x.is_besieging]
    fleets, hosts = {x.hex: x.ships for x in camps if x.ships}, list[Army]()
    for number in range(commands):
        if number < len(led):
            hex, rating = led[number].hex, led[number].rating
        elif spare:
            hex, rating = max(spare, key=spare.__getitem__), 1
        else:
            break
        points, shares = spare.pop(hex, 0), _shares(data, hex)
        for other in free:
            if other in shares and other in spare:
                points += (joining := spare[other] * shares[other])
                spare[other] -= joining
        roads = atlas.by_land(data, hex)
        ports = [x for x in fleets if roads.get(x, _PORT + 1) <= _PORT]
        port = max(ports, key=fleets.__getitem__, default=None)
        berths = fleets.pop(port) * data.costs.sea.capacity if port else 0
        if points >= _LEAST:
            hosts.append(Army(Host(hex, _rounded(points), rating, port, berths, not hosts), points))
    return hosts


def arrival(data: Data, host: Host, hex: Hex) -> tuple[float, int]:
    """How much a gain in a hex counts, and how many would come, by the better of land and sea."""
    weight = _overland(data, host.hex).get(hex, 0)
    if host.port and (lane := _oversea(data, host.port).get(hex)):
        landed = min(host.points, host.berths * lane[1])
        if lane[0] * landed > weight * host.points:
            return lane[0], landed
    return weight, host.points


def _rounded(points: float) -> int:
    """Large armies are reckoned more coarsely, so that fewer odds need working out."""
    step = 1 + int(points) // _PRECISION
    return round(points / step) * step


@lru_cache(_KEPT)
def _shares(data: Data, start: Hex) -> dict[Hex, float]:
    roads = atlas.by_land(data, start).items()
    return {hex: _GATHERED * (1 - cost / _GATHERING) for hex, cost in roads if cost < _GATHERING}


@lru_cache(_KEPT)
def _overland(data: Data, start: Hex) -> dict[Hex, float]:
    """How much a gain counts, in each hex that an army could attack within two years."""
    costs = data.costs.movement
    year = costs.allowance - costs.attack
    return {
        hex: (1 - _DISTANCE * cost) * (1 if cost <= year else _TWO_YEARS)
        for hex, cost in atlas.by_land(data, start).items()
        if cost <= year + costs.allowance
    }


@lru_cache(_KEPT)
def _oversea(data: Data, port: Hex) -> dict[Hex, tuple[float, int]]:
    """The same by sea, within a year, and how many loads could be landed first."""
    year = data.costs.movement.allowance - data.costs.movement.attack
    return {
        hex: (_BY_SEA * (1 - _DISTANCE * passage.laden), min(2, passage.crossings(year)))
        for hex, passage in ways.passages(data, port).items()
        if passage.laden <= year
    }
