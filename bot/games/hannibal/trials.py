"""Rule 1.4: the chances of a deployment, found by fighting its battle many times over."""

from collections import defaultdict
from random import Random

from msgspec import Struct

from bot.dice.budget import budget
from bot.dice.rolls import Dice
from bot.engine.sides import Side
from bot.games.hannibal.battlefield import Battlefield
from bot.games.hannibal.data import Battle
from bot.games.hannibal.melee import Host, fate_on
from bot.games.hannibal.odds import percent

_FACES = 6
_READINGS = [bytes((byte + n) % _FACES + 1 for byte in range(256)) for n in range(_FACES)]
"""For each of six battles, the face for which a random byte stands."""
_UNEVEN = bytes(range(256 - 256 % _FACES, 256))
"""The bytes that would favour some faces."""
_SETS = 36
"""Of six battles. So many keep the standard error under three points in a hundred."""


class Forecast(Struct, frozen=True):
    side: Side
    wins: int
    """Out of a hundred."""
    loses: float
    kills: float
    """Units destroyed, on average and after the pursuit."""


class _EvenDice(Dice):
    """Dice for six battles, over which each die shows every face once.

    Each battle's dice are fair, but the luck of the six cancels out, so fewer need be fought.
    """

    def __init__(self, rng: Random) -> None:
        self._drawn = defaultdict[tuple[str, int], bytes](bytes)
        self._thrown = defaultdict[str, int](int)
        self._rng, self._reading = rng, _READINGS[0]

    def begin(self, battle: int) -> None:
        self._reading = _READINGS[battle]
        self._thrown.clear()

    def roll(self, purpose: str, sides: int, count: int = 1) -> list[int]:
        self._thrown[purpose] += 1
        throw = purpose, self._thrown[purpose]
        while len(drawn := self._drawn[throw]) < count:
            self._drawn[throw] += self._rng.randbytes(count).translate(None, _UNEVEN)
        return list(drawn[:count].translate(self._reading))


@budget(commands=4)
def forecast(rules: Battle, ours: Host, theirs: Host, *, attacks: bool) -> Forecast:
    """The game's own dice are not touched, and the same plan always gets the same answer."""
    rng, wins, lost, killed = Random(0), 0, 0, 0
    for _ in range(_SETS):
        dice = _EvenDice(rng)
        for battle in range(_FACES):
            dice.begin(battle)
            us, them = _fresh(ours), _fresh(theirs)
            field = Battlefield(rules, dice, *((us, them) if attacks else (them, us)))
            for _ in field.fight():
                pass
            field.pursue(winner := us if field.beaten is them else them)
            wins += winner is us
            lost, killed = lost + len(us.destroyed), killed + len(them.destroyed)
    fought = _SETS * _FACES
    return Forecast(ours.side, percent(wins / fought), lost / fought, killed / fought)


def can_stall(rules: Battle) -> bool:
    """Two armies of a grade that stands on every face would fight for ever."""
    return any(fate_on(rules, 1, bonus) == "stands" for bonus in rules.steadiness.values())


def _fresh(host: Host) -> Host:
    sectors = {sector: units.copy() for sector, units in host.sectors.items()}
    return Host(host.side, host.leader, sectors, host.breaks_at)
