"""The data, the rulebook and the wording agree."""

import re
from copy import deepcopy
from itertools import groupby
from pathlib import Path

import msgspec
import pytest

from bot.games import hannibal
from bot.games.hannibal import control
from bot.games.hannibal.data import Data
from tests.games.hannibal.camp import BOX, position

RULEBOOK = (Path(hannibal.__file__).parents[2] / "rulebooks/hannibal.md").read_text("utf-8")


def test_every_area_can_be_reached_and_a_port_is_where_a_sea_route_ends():
    war = position().war
    assert set(control.by_distance(war, "Rome")) == set(war.map.area)
    ports = {name for name, city in war.map.cities.items() if city.port}
    assert ports == {area for area, lanes in war.map.sea.items() if lanes}


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"at": "Troy"}, "no area is called 'Troy'"), ({"leader": "Hanno"}, "no leader is called")],
)
def test_a_scenario_that_does_not_hang_together_is_refused(change, cause):
    tables = deepcopy(BOX.edition("full").tables)
    tables["scenario"]["powers"]["rome"]["forces"][0] |= change
    with pytest.raises(msgspec.ValidationError, match=cause):
        msgspec.convert(tables, Data)


def test_every_refusal_has_its_words_and_its_rule():
    source = "".join(f.read_text("utf-8") for f in Path(hannibal.__file__).parent.glob("*.py"))
    rules = re.findall(r'"(\d+\.\d)"', source)
    reasons = re.findall(r'(?:Illegal\([^,]+, |Ambiguous\()"(\w+)"', source)
    assert set(rules) <= set(BOX.rulebook.rules)
    assert set(reasons) <= set(BOX.edition("full").words.macros("refusals"))


def test_the_rulebook_marks_every_source_rule():
    marked = re.findall(r"\bS(\d+)\b", " ".join(BOX.rulebook.rules.values()))
    assert set(map(int, marked)) == set(range(1, 20))


def test_the_rulebooks_orders_are_understood():
    table, blocks = position(), re.findall(r"```\n(.*?)```", RULEBOOK, re.DOTALL)
    lines = re.split(r"\n| · ", "".join(blocks).strip())
    assert len(lines) > 20
    assert all(table.edition.game.parse(table.war, "rome", line) for line in lines)


def test_the_rulebook_prints_each_leader():
    for name, general in position().war.data.general.items():
        assert re.search(rf"\b{name}\b[\w, ]* \| {general.factor} \| {general.points} \|", RULEBOOK)


@pytest.mark.parametrize("scenario", BOX.cover.scenarios)
def test_the_rulebook_prints_each_set_up(scenario):
    for power in BOX.edition(scenario).data.scenario.powers.values():
        for area, grouped in groupby(power.forces, key=lambda levy: levy.at):
            levies, kinds = list(grouped), ("infantry", "cavalry", "elephants", "fleets")
            numbers = (sum(getattr(levy, kind) for levy in levies) for kind in kinds)
            cells = "|".join(f" {number} " if number else " " for number in numbers)
            assert f"| {', '.join(filter(None, (area, levies[0].leader)))} |{cells}|" in RULEBOOK
