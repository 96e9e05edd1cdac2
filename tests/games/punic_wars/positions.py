"""Positions for tests, written as `Hannibal 12 at Capua; 3 in Roma; 4 fleet at Pisae`."""

import re

from bot.engine.sides import SIDES
from bot.games.punic_wars import control, setup
from bot.games.punic_wars.campaign import Campaign
from bot.games.punic_wars.data import Deployment
from bot.games.punic_wars.position import HalfYear
from bot.games.punic_wars.year import HalfYearBegins, closing_phases
from bot.referee.referee import shipped_library
from tests.games.table import Table

_FORCE = re.compile(r"(?:([A-Z]\w+) )?(\d+) (at|in|fleet at) (.+)")
_POSTS = {"at": "army", "in": "garrison", "fleet at": "fleet"}


def edition(scenario="second"):
    return shipped_library().edition("punic-wars", scenario)


class PunicTable(Table):
    def at(self, side, place):
        """A side's points in a place: in the field, inside, and afloat."""
        hex = self.war.map.locate(place)
        return tuple(self.war.strength(side, hex, post) for post in ("field", "walls", "sea"))

    def place_of(self, leader):
        return self.war.map.name(self.war.leader(leader).hex)

    def holder(self, settlement):
        return self.war.position.holder.get(settlement)

    def controller(self, region):
        return control.controllers(self.war).get(region)

    def all(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def asked(self):
        return self.war.question.side, self.war.question.kind

    @property
    def options(self):
        return self.prompts[0].options


def opening(scenario, *dice, options=()):
    """A scenario as it is shipped, run to its first question."""
    game = edition(scenario)
    return PunicTable(game, game.load(game.set_up(options)), dice).settle()


def position(carthage="", rome="", turn="carthage", scenario="second", options=(), **fields):
    """A side's campaign, with only these forces on the map. `fields` are those of `Position`."""
    game = edition(scenario)
    war = game.load(game.set_up(options))
    war.position.forces, war.position.leaders = [], []
    war.position.half, war.position.treasury = HalfYear(turn), dict.fromkeys(SIDES, 50)
    for side, forces in (("carthage", carthage), ("rome", rome)):
        for force in filter(None, forces.split("; ")):
            leader, points, post, place = _FORCE.fullmatch(force).groups()
            setup.deploy(war, side, Deployment(place, leader=leader, **{_POSTS[post]: int(points)}))
    for name, value in fields.items():
        was = getattr(war.position, name)
        setattr(war.position, name, was | value if isinstance(was, dict) else value)
    control.note_investments(war)
    war.stack = []
    war.push(Campaign(turn), *closing_phases(turn))
    return PunicTable(game, war)


def dawn(*dice, turn="carthage", **arguments):
    """The same, but run from the start of the side's half of the year."""
    table = position(turn=turn, **arguments)
    table.war.stack, table.dice = [HalfYearBegins(turn)], list(dice)
    return table.settle()
