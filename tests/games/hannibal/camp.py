"""Positions for tests, written as `Hannibal 8, 2 veteran cavalry at Capua; 3 in Rome`.

A bare number is so many regular national infantry. Dice that are not scripted are seeded.
"""

import re
from random import Random

from bot.games.hannibal.attrition import Forage
from bot.games.hannibal.campaign import Campaign
from bot.games.hannibal.data import GRADES
from bot.games.hannibal.impetuosity import Goading
from bot.games.hannibal.parser import KINDS
from bot.games.hannibal.position import Leader, Turn
from bot.games.hannibal.sieges import Blockades
from bot.games.hannibal.year import TurnBegins, TurnEnds
from bot.referee.referee import shipped_library
from tests.games.table import Table

BOX = shipped_library().boxes["hannibal"]

IN_LINE = "deploy charge, center rest"
BRITTLE = "deploy charge, center rest, break 1"

_FORCE = re.compile(r"(?:([A-Z]\w+) )?(?:(\d.*?) )?(at|in) ([A-Z].+)")


class Camp(Table):
    def __init__(self, edition, war, dice=(), seed=1):
        super().__init__(edition, war, dice)
        self.luck = Random(seed)

    def at(self, side, area):
        """A side's units in an area: in the field, inside, and afloat."""
        return tuple(len(self.war.units(side, area, post)) for post in ("field", "city", "sea"))

    def units(self, side):
        return [unit for unit in self.war.position.units if unit.side == side]

    def grades(self, side):
        """How many recruits, regulars and veterans it has."""
        return tuple(sum(u.grade == grade for u in self.units(side)) for grade in GRADES)

    def leader(self, name):
        return self.war.leader(name)

    def holder(self, city):
        return self.war.position.holder.get(city)

    def all(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def fight(self, carthage="deploy", rome="deploy", dice=()):
        """Attack, stand and deploy."""
        attacker = self.war.side
        lines = {"carthage": carthage, "rome": rome}
        self.order(attacker, f"attack; {lines.pop(attacker)}")
        ((defender, line),) = lines.items()
        return self.order(defender, f"stand; {line}", list(dice))

    @property
    def asked(self):
        return self.war.question.side, self.war.question.kind

    @property
    def options(self):
        return self.prompts[0].options

    def _face(self, sides):
        return super()._face(sides) if self.dice else self.luck.randint(1, sides)


def position(carthage="", rome="", turn="carthage", **arguments):
    """A side's actions, with only these forces on the map."""
    steps = Goading(), Campaign(turn), Forage(), Blockades(), TurnEnds()
    return _set(carthage, rome, turn, steps, **arguments)


def dawn(*dice, carthage="", rome="", turn="carthage", **arguments):
    """The same, but run from the start of the side's turn."""
    return _set(carthage, rome, turn, [TurnBegins(turn)], dice, **arguments)


def first_edition(table):
    """The same position, under the rules and the numbers of the first edition."""
    edition = BOX.edition_from("full", "", BOX.archive.copies("full")[0]).under(1)
    return Camp(edition, edition.load(table.war.save()))


def _set(carthage, rome, turn, steps, dice=(), options=(), seed=1, **fields):
    """`fields` are those of `Position`."""
    edition = BOX.edition("full")
    war = edition.load(edition.set_up(options))
    war.position.units, war.position.leaders, war.position.turn = [], [], Turn(turn)
    for name, value in fields.items():
        was = getattr(war.position, name)
        setattr(war.position, name, was | value if isinstance(was, dict) else value)
    for side, forces in (("carthage", carthage), ("rome", rome)):
        for force in filter(None, forces.split("; ")):
            _station(war, side, *_FORCE.fullmatch(force).groups())
    war.stack = []
    war.push(*steps)
    return Camp(edition, war, dice, seed).settle()


def _station(war, side, leader, troops, where, area):
    post = "city" if where == "in" else "field"
    for batch in troops.split(", ") if troops else ():
        number, *words = batch.split()
        kind = next((KINDS[word] for word in words if word in KINDS), "infantry")
        grade = next((word for word in words if word in GRADES), "regular")
        for _ in range(int(number)):
            unit = war.enlist(side, area, kind, grade, allied="allied" in words)
            unit.post = "sea" if kind == "fleet" else post
    if leader:
        general = war.data.general[leader]
        war.position.leaders.append(
            Leader(leader, side, general.factor, area, post, general.points)
        )
