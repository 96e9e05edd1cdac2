"""Players may change the game's files, so a mistake in one is named."""

from importlib.resources import files

import msgspec
import pytest

from bot.games.punic_wars.data import Data
from tests.games.punic_wars.positions import edition


def changed(*path, to):
    tables = node = msgspec.json.decode(msgspec.json.encode(edition().data))
    for key in path[:-1]:
        node = node[key]
    node[path[-1]] = to
    return msgspec.convert(tables, Data, str_keys=True)


ROME = ("scenario", "powers", "rome")


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ((*ROME, "capital"), "Rmoa", "no settlement is called 'Rmoa'"),
        ((*ROME, "regions"), ["Atlantis"], "no region is called 'Atlantis'"),
        ((*ROME, "forces"), [{"at": "Arretium", "fleet": 1}], "no port .* 'Arretium'"),
        ((*ROME, "forces"), [{"at": "Roma", "leader": "Hannibal"}], "no leader .* 'Hannibal'"),
        ((*ROME, "forces"), [{"at": "Roma", "leader": "Nero"}] * 2, "'Nero' cannot be in two"),
        (("scenario", "last_year"), 300, "years are BC"),
        (("costs", "supply", "army", "per"), 0, ">= 1"),
    ],
)
def test_a_mistake_is_named(path, value, words):
    with pytest.raises(msgspec.ValidationError, match=words):
        changed(*path, to=value)


@pytest.mark.parametrize("scenario", ["first", "second", "third"])
def test_the_rulebook_prints_each_set_up(scenario):
    rulebook = (files("bot") / "rulebooks/punic-wars.md").read_text("utf-8")
    for power in edition(scenario).data.scenario.powers.values():
        for force in power.forces:
            led = f", {force.leader} {power.leaders[force.leader]}" if force.leader else ""
            cells = (f" {n} " if n else " " for n in (force.army, force.garrison, force.fleet))
            assert f"| {force.at}{led} |{'|'.join(cells)}|" in rulebook
