import json

import pytest
from typer.testing import CliRunner

from bot.cli.app import app


def selfplay(*arguments):
    return CliRunner().invoke(app, ["selfplay", *arguments])


@pytest.mark.parametrize("rome", ["random", "easy", "computer"])
@pytest.mark.long
def test_a_seed_repeats_a_game(rome):
    flags = ("punic-wars", "third", "--json", "--rome", rome, "--doctrine", "bold")
    _, second = selfplay(*flags, "--games", "2").stdout.splitlines()
    assert selfplay(*flags, "--seed", "2").stdout.strip() == second
    outcome = json.loads(second)
    assert outcome["winner"] in ("rome", "carthage")
    assert outcome["turns"] <= outcome["waits"] <= outcome["orders"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["punic", "secnod"], "Did you mean"), (["punic", "third", "--doctrine", "rash"], "cautious")],
)
def test_a_wrong_name_gets_a_sentence(arguments, cause):
    result = selfplay(*arguments)
    assert result.exit_code
    assert cause in result.stderr
