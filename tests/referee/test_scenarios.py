import re
from importlib.resources import files
from pathlib import Path

import pytest

from bot.dice.refusal import Refusal
from bot.games import GAMES
from bot.referee import replay
from bot.referee.editions.changes import changed, read_toml
from bot.referee.editions.scenario_file import ScenarioFile
from bot.referee.library import Library
from bot.referee.messages import Document
from bot.referee.referee import shipped_library
from tests.club import said

FILE = """\
game = "punic-wars"
scenario = "third"
title = "Carthago’s last year"
last_year = 149

[powers.carthage]
forces.Hasdrubal.garrison = 11

[map.regions.Carthago]
value = 30
"""
MANUAL = (Path(__file__).parents[2] / "docs/scenarios.md").read_text("utf-8")


def attached(content):
    return Document("ours.toml", content if isinstance(content, bytes) else content.encode())


async def test_a_changed_game_is_played_as_changed_and_verifies_from_its_export_alone(club):
    opened = await club.must("ann", "new punic-wars", attachment=attached(FILE))
    assert "## Carthago’s last year" in said(opened)
    assert "`last_year`: 146 → **149**" in said(opened)
    await club.must("ann", "join carthage")
    await club.must("bob", "join rome")
    assert "Revenue: 30" in said(await club.must("bob", "log"))
    assert "Carthago: 11 inside" in said(await club.must("ann", "forces"))
    await club.must("ann", "done")
    assert (await club.must("bob", "done")).winner == "carthage"

    findings = replay.verify(await club.export(), Library(GAMES))
    assert not findings.unreplayed
    assert findings.entries[0].result["changes"] == FILE


async def test_a_file_changes_no_other_game(club):
    await club.must("ann", "new", attachment=attached(FILE))
    await club.start("punic-wars third", channel="next door")
    assert "Carthago: 11 inside" not in said(await club.must("ann", "forces", channel="next door"))


def test_a_file_saved_on_windows_reads_as_before():
    assert ScenarioFile(FILE.replace("\n", "\r\n").encode("utf-8-sig")).text == FILE


@pytest.mark.parametrize("example", re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL))
def test_the_manuals_examples_can_be_played(example):
    assert ScenarioFile(example.encode()).edition(shipped_library()).differences


def test_a_shipped_scenario_can_be_copied_and_edited():
    text = (files("bot") / "data/punic-wars/scenarios/third.toml").read_text("utf-8")
    file = ScenarioFile(text.replace("army = 24", "army = 99").encode())
    (change,) = file.edition(shipped_library(), "punic-wars", "third").differences
    assert (".".join(change.path), change.now) == ("powers.rome.forces.Manilius.army", 99)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("units = []", {"units": []}),
        ("units.b.n = 5", {"units": [{"name": "a", "n": 1}, {"name": "b", "n": 5}]}),
        ("units.1 = false", {"units": [{"name": "b", "n": 2}]}),
        ("open = false", {"open": False}),
        ("units = false", {"units": None}),
    ],
)
def test_what_a_file_leaves_out_stays_as_it_was(text, expected):
    scenario = {"open": True, "units": [{"name": "a", "n": 1}, {"name": "b", "n": 2}]}
    merged = {key: value for key, value in (scenario | expected).items() if value is not None}
    assert changed({"scenario": scenario}, text) == {"scenario": merged}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (FILE.replace("= 149", "149"), "Line 4 .*is not TOML"),
        (FILE.replace('"third"', "“third”"), "Line 2 .*must be straight"),
        (FILE.replace("= 149", "=\u00a0149"), "Line 4 .*non-breaking space"),
        (FILE.replace("last_year", "lastyear"), "Line 4 .*Did you mean `last_year`"),
        (FILE.replace("= 11", '= "11"'), "Line 7 .*Expected a whole number, got text"),
        (FILE.replace("= 11", "= 11000"), "Line 7 .*too large"),
        (FILE.replace("regions.Carthago", "regions.Cartago"), "Line 9 .*mean \\*\\*Carthago"),
        (FILE + '[powers.rome]\nforces = [\n{at = "Roma"},\n{at = "Pisa"},\n]', "Line 14 .*Pisae"),
        (FILE.encode("cp1252"), "Line 3 .*not UTF-8"),
        (FILE.encode("utf-16"), "not UTF-8"),
        (FILE.replace("third", "first"), "asked for `third`, but .* `first`"),
        (FILE + "#" * 200_000, "at most 200,000 bytes"),
        ("a = " + "[" * 5_000, "is not TOML"),
        (FILE + "a." * 15_000 + "a = 1", "Line 11 .*more than 30 parts"),
        (FILE + "[" + '"#" . ' * 15_000 + "a]", "Line 11 .*more than 30 parts"),
        (FILE + 'aliases = ["x/../../escaped"]', "Line 11 .*cannot hold a path"),
        (FILE + f'aliases = ["{"x" * 501}"]', "Line 11 .*at most 500 characters"),
        ("", "changes nothing"),
    ],
    ids=lambda value: value[:12] if len(value) < 50 else "",
)
async def test_a_damaged_file_is_refused_with_the_line_and_the_cause(club, content, cause):
    reply = await club.say("ann", "new punic-wars third", attachment=attached(content))
    assert re.search(cause, said(reply), re.DOTALL)
    assert not reply.ok
    assert not reply.entry


@pytest.mark.parametrize("form", ["# {}", 'a = "{}"', "a = '{}'", 'a = """\n"{}"\n"""'])
def test_dots_outside_keys_are_not_counted(form):
    assert read_toml(form.format("a." * 99) + "\nb.c = 1")["b"] == {"c": 1}


def test_a_number_that_a_battle_will_need_cannot_be_taken_away():
    file = ScenarioFile(b"[rules.battle]\nsteadiness.veteran = false")
    with pytest.raises(Refusal) as refused:
        file.edition(shipped_library(), "hannibal", "invasion")
    assert (refused.value.facts["line"], refused.value.facts["kind"]) == (2, "number missing")
    # A game that was begun with such a file still opens.
    assert shipped_library().edition("hannibal", "invasion", file.text).differences
