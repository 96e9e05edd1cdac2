"""Players may change the game's files, so a mistake in one is named."""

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
