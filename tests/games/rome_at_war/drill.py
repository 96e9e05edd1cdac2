"""Positions for tests of the rules, with values that no tuning of a scenario can change."""

from collections import defaultdict
from copy import copy

import msgspec

from bot.games.rome_at_war.data import Data
from bot.games.rome_at_war.events import Fought
from bot.games.rome_at_war.game import RomeAtWar
from bot.games.rome_at_war.position import Activity
from bot.games.rome_at_war.turn import Activation, ActivationEnds
from bot.referee.library import Box
from bot.render.wording import Wording
from tests.games.table import Table

BOX = Box(RomeAtWar())
TROOPS = {
    "HA": ("Hastati", "heavy infantry", 6, 4),
    "PR": ("Principes", "heavy infantry", 7, 4),
    "VE": ("Velites", "light infantry", 2, 3),
    "NU": ("Numidians", "light cavalry", 3, 4),
    "EQ": ("Equites", "heavy cavalry", 3, 4),
    "TR": ("Triarii", "heavy infantry", 7, 5),
    "ME": ("Mercenaries", "heavy infantry", 6, 4),
    "SL": ("Slingers", "light infantry", 2, 3),
    "MS": ("Masaesyli", "light cavalry", 3, 4),
    "PH": ("Punic horse", "heavy cavalry", 3, 3),
    "EL": ("Elephants", "elephants", 4, 2),
    "VT": ("Veterans", "heavy infantry", 7, 5),
}
STAFF = {
    "rome": ("north", "Scipio", 4, "TR", ["A12", "B12", "C12"], "Laelius"),
    "carthage": ("south", "Hannibal", 3, "VT", ["L1", "M1", "N1"], "Hanno"),
}
STEADY, SHAKEN = 1, 6
DARES = 1
"""The die of attackers who must check their own morale, and pass (6.7)."""
ROME_FIRST = [1, 6]


def misses(dice):
    return [1] * dice


def hits(number, of):
    return [6] * number + misses(of - number)


class Battle(Table):
    """A die that is not scripted shows 1: it passes a check, misses, and activates."""

    def __init__(self, edition, war):
        super().__init__(edition, war)
        self._spare = [1] * 200  # They run out, or a tied initiative would be rolled for ever.

    def unit(self, name):
        return self.war.field.units[name]

    def idle(self, dice=ROME_FIRST):
        """Both sides pass, which ends the turn. The dice are for what follows."""
        self.order(self.war.question.side, "done")
        return self.order(self.war.question.side, "done", dice)

    def areas(self, *names):
        return [self.unit(name).area for name in names]

    def all(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def hands(self):
        """The dice that each piece last threw, and the face that it needed."""
        throws = (t for e in self.all(Fought) for volley in e.volleys for t in volley.throws)
        return {throw.hand.name: (throw.hand.dice, throw.hand.hits_on) for throw in throws}

    @property
    def asked(self):
        return [(prompt.side, prompt.question) for prompt in self.prompts]

    def _face(self, sides):
        return super()._face(sides) if self.dice else self._spare.pop()


def drill(rome, carthage, active="rome", reach=20, tactical=0, terrain=None, **traits):
    """Laelius's and Hanno's troops, as in "HA F8, VE F8, HA G8 east 2": a facing, and steps.

    Each leader rides with his first unit. The army commanders wait in far corners.
    `traits` are further fields of both formations.
    """
    specs = {"rome": _read(rome), "carthage": _read(carthage)}
    armies = {side: _army(side, specs[side], reach, tactical, traits) for side in specs}
    scenario = {"name": "Drill", "year": 200, "turns": 5, "armies": armies}
    edition = copy(BOX.edition("zama"))
    edition._siblings = {}  # Or `under` would give another drill's armies.
    tables = edition.tables | {"scenario": scenario | {"terrain": terrain or {}}}
    edition.data = msgspec.convert(tables, Data)
    edition.words = Wording("rome-at-war", "referee", data=edition.data, cover=edition.cover)
    battle = Battle(edition, edition.load(edition.set_up(())))
    for code, lines in (specs["rome"] | specs["carthage"]).items():
        for number, (_, *words) in enumerate(lines, start=1):
            for word in words:
                field, value = ("steps", int(word)) if word.isdecimal() else ("facing", word)
                setattr(battle.unit(f"{code}{number}"), field, value)
    return activate(battle, active)


def scenario(name, *options, rules=RomeAtWar.rules_version):
    """As it is set up. No die has been rolled."""
    edition = BOX.edition(name).under(rules)
    return Battle(edition, edition.load(edition.set_up(options)))


def activate(battle, side):
    war = battle.war
    formations = [leader.name for leader in war.leaders(side) if war.troops(leader.name)]
    stragglers = [unit.name for unit in war.army(side) if not war.in_command(unit)]
    war.position.activity = Activity(side, len(formations), formations, stragglers)
    war.stack[:] = [ActivationEnds(), Activation(side)]
    return battle


def _read(text):
    specs = defaultdict(list)
    for code, *words in map(str.split, text.split(",")):
        specs[code].append(words)
    return specs


def _army(side, specs, reach, tactical, traits):
    facing, commander, initiative, guard, corner, leader = STAFF[side]
    troops = [_troops(code, [words[0] for words in lines]) for code, lines in specs.items()]
    formations = [
        _formation(commander, (4, 0, initiative), [_troops(guard, corner)]),
        _formation(leader, (reach, tactical, 2), troops) | {"under": commander} | traits,
    ]
    return {"facing": facing, "formations": formations}


def _formation(leader, ratings, troops):
    rated = dict(zip(("range", "tactical", "initiative"), ratings, strict=True))
    return {"leader": leader, "ratings": rated, "at": troops[0]["at"][0], "troops": troops}


def _troops(code, areas):
    values = zip(("title", "kind", "strength", "morale"), TROOPS[code], strict=True)
    return {"code": code, "at": areas, **dict(values)}
