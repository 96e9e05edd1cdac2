"""All that is saved of a battle. The names of classes and fields are stored format."""

from collections.abc import Iterable
from functools import cached_property
from typing import Literal

import msgspec
from msgspec import Struct

from bot.engine.routes import Path
from bot.engine.sides import Side
from bot.engine.view import Arrow
from bot.games.rome_at_war.field import Field
from bot.games.rome_at_war.grid import Area, Facing
from bot.games.rome_at_war.pieces import Leader, Unit

Onset = Literal["charge", "assault", "shot"]
Response = Literal["stand", "withdraw", "counter-charge"]


class Attack(Struct, omit_defaults=True):
    """One that has been declared, and not yet resolved."""

    kind: Onset
    target: Area
    units: list[str]
    follow: bool = False
    paths: dict[str, Path] = {}
    """Each charger's, from where it starts to where it stops."""


class Reactions(Struct, omit_defaults=True):
    """What the defender has said, which holds for the whole activation. By unit."""

    given: bool = False
    stance: Response | None = None
    """For units that were not named. With none, each does as the referee advises."""
    responses: dict[str, Response] = {}
    refuges: dict[str, Area] = {}
    foes: dict[str, Area] = {}
    facings: dict[str, Facing] = {}

    def foe_of(self, defenders: Iterable[Unit]) -> Area | None:
        """Rule 7.5: the area that any of them has been told to fight."""
        return next((self.foes[unit.name] for unit in defenders if unit.name in self.foes), None)


class Activity(Struct, omit_defaults=True):
    """The activation that is under way."""

    side: Side
    allowance: int
    eligible: list[str]
    stragglers: list[str]
    """The units that were beyond their leader's range when it began."""
    phase: Literal["charges", "moves", "assaults"] = "charges"
    active: list[str] = []
    moved: list[str] = []
    """Units, and leaders who have changed escort."""
    attacked: list[str] = []
    attacks: list[Attack] = []
    checked: list[Area] = []
    """The areas that have checked their morale. The first edition keeps no such list."""
    reactions: Reactions = msgspec.field(default_factory=Reactions)


class Verdict(Struct, frozen=True):
    winner: Side
    decisive: bool


class Position(Struct, dict=True, omit_defaults=True):
    units: list[Unit]
    leaders: list[Leader]
    awaited: list[Unit] = []
    """Reinforcements, each with the area at which it is due."""
    turn: int = 1
    acted: list[str] = []
    failures: int = 0
    """Rolls in a row that have activated nobody."""
    balked: bool = False
    """In the first edition, whether a commander has failed his roll this turn."""
    spent: list[Side] = []
    """The sides that have failed a roll this turn, and so roll no more (4.2)."""
    activity: Activity | None = None
    escaped: dict[Side, int] = {}
    """Steps that have left by an edge which the scenario allows."""
    commanders_lost: dict[Side, int] = {}
    free_setup: bool = False
    arrows: list[Arrow] = []
    clashes: list[Area] = []
    verdict: Verdict | None = None

    @cached_property
    def field(self) -> Field:
        return Field(self.units)

    def put(self, unit: Unit, area: Area) -> None:
        """Move a unit, and any leader who rides with it."""
        unit.area = area
        for leader in self.leaders:
            if leader.escort == unit.name:
                leader.area = area
        self._changed()

    def enter(self, unit: Unit, area: Area) -> None:
        self.awaited.remove(unit)
        self.units.append(unit)
        self.put(unit, area)

    def remove(self, unit: Unit) -> None:
        self.units.remove(unit)
        self._changed()

    def _changed(self) -> None:
        vars(self).pop("field", None)
