import re
from copy import deepcopy
from pathlib import Path

import msgspec
import pytest

from bot.games import rome_at_war
from bot.games.rome_at_war.data import Data
from tests.games.rome_at_war.drill import BOX


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"under": "Nobody"}, "no army commander is called 'Nobody'"),
        ({"leader": "Scipio"}, "two things are called 'Scipio'"),
        ({"at": "A7"}, "must start in an area with his troops"),
    ],
)
def test_a_scenario_that_does_not_hang_together_is_refused(change, cause):
    tables = deepcopy(BOX.edition("zama").tables)
    tables["scenario"]["armies"]["carthage"]["formations"][1] |= change
    with pytest.raises(msgspec.ValidationError, match=cause):
        msgspec.convert(tables, Data)


def test_every_refusal_has_its_words_and_its_rule():
    source = "".join(f.read_text() for f in Path(rome_at_war.__file__).parent.glob("*.py"))
    cited = re.findall(r'Illegal\(\s*"([\d.]+)", "(\w+)"', source)
    assert {rule for rule, _ in cited} <= set(BOX.rulebook.rules)
    assert {reason for _, reason in cited} <= set(BOX.edition("zama").words.macros("refusals"))


@pytest.mark.parametrize("name", BOX.cover.scenarios)
def test_the_rulebook_gives_each_scenarios_length_and_arrivals(name):
    data = BOX.edition(name).data
    text = next(rule for rule in BOX.rulebook.rules.values() if f"`{name}`" in rule)
    assert f"{data.scenario.turns} turns" in text
    arrivals = {f.arrives for f in data.formations.values() if f.arrives}
    assert set(map(int, re.findall(r"end of turn (\d+)", text))) == arrivals


def test_the_rulebook_marks_every_source_rule():
    marked = re.findall(r"\bS(\d+)\b", " ".join(BOX.rulebook.rules.values()))
    assert set(map(int, marked)) == set(range(1, 24))
