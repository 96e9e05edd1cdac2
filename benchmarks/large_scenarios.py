"""For each game, a scenario file near the limits: many pieces, which can all go a long way."""

from itertools import cycle, product
from string import ascii_uppercase

_SIDES = "carthage", "rome"


def _punic_wars() -> str:
    """A hundred leaders a side, each with an army."""
    towns = ("Gades", "Saguntum", "Tarraco", "Carthago"), ("Roma", "Pisae", "Massilia", "Tarentum")
    lines = ["costs.movement.allowance = 99"]
    for side, homes in zip(_SIDES, towns, strict=True):
        names = [f"{side[0]}{a}{b}us".title() for a, b in product("bcdfglmnpt", repeat=2)]
        forces = (
            f'{{ at = "{home}", army = 99, leader = "{name}" }}'
            for name, home in zip(names, cycle(homes))
        )
        lines += [f"powers.{side}.leaders.{name} = 1" for name in names]
        lines += [f"powers.{side}.forces = [{', '.join(forces)}]", f"powers.{side}.treasury = 999"]
    return "\n".join(lines)


def _hannibal() -> str:
    """Two armies of 115 units, a march apart."""
    army = "infantry = 85, cavalry = 30"
    return f"""
        leaders.carthage.Hannibal.points = 99
        leaders.rome.Scipio.points = 99
        powers.carthage.forces = [{{ at = "Rhone", leader = "Hannibal", {army} }}]
        powers.rome.forces = [{{ at = "Massilia", leader = "Scipio", {army} }}]
    """


def _rome_at_war() -> str:
    """Three formations of 20 units a side, any of which can cross the field."""
    lines = ['rules.arms."light cavalry" = { move = 20, charge_range = 0 }']
    for side, rows in zip(_SIDES, ((1, 2, 3), (12, 11, 10)), strict=True):
        formations = []
        for row, letter in zip(rows, "ABC", strict=True):
            code = side[0].upper() + letter
            areas = [f"{column}{row}" for column in ascii_uppercase[2:12]] * 2
            formations.append(
                f'{{ leader = "{code.title()}tus", at = "G{row}", '
                "ratings = { range = 20, tactical = 1, initiative = 3 }, "
                f'troops = [{{ title = "Horse {code}", code = "{code}", '
                f'kind = "light cavalry", strength = 3, morale = 3, at = {areas} }}] }}'
            )
        lines.append(f"armies.{side}.formations = [{', '.join(formations)}]")
    return "\n".join(lines)


LARGE = {
    "punic-wars second": _punic_wars(),
    "hannibal full": _hannibal(),
    "rome-at-war zama": _rome_at_war(),
}
WIDE_BOARD = "map.grid.rows = 24"
"""For The Punic Wars, whose board alone a file can enlarge."""
