import json
import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli.app import app


@pytest.fixture
def play(tmp_path):
    def run(text, *flags):
        where = ["--db", str(tmp_path / "fetial.db"), "--out", str(tmp_path / "out")]
        result = CliRunner().invoke(app, ["play", *where, *flags], input=text)
        assert result.exit_code == 0, result.output
        return result.stdout

    return run


@pytest.fixture
def ask(play):
    def run(*lines):
        text = "".join(json.dumps({"user": "ann", "channel": "t1"} | line) + "\n" for line in lines)
        return [json.loads(line) for line in play(text, "--json").split("\n")[:-1]]

    return run


def test_each_line_of_json_gets_one_back(ask):
    rolled, refused = ask({"id": "1", "text": "roll 2d6"}, {"id": "2", "text": "roll banana"})
    assert set(rolled) == {"ok", "messages", "entry", "waiting", "winner"}
    assert rolled["entry"]["result"]["total"] == sum(rolled["entry"]["rolls"][0]["faces"])
    assert (rolled["ok"], rolled["messages"][0]["to"]) == (True, "channel")
    assert (refused["ok"], refused["entry"], refused["waiting"]) == (False, None, [])
    assert ask({"id": "1", "text": "roll 2d6"}) == [rolled]


def test_the_computers_reply_comes_in_the_same_answer(ask):
    _, joined = ask({"text": "new punic-wars third solo"}, {"text": "join rome"})
    assert joined["entry"]["kind"] == "join"
    assert [(each["user"], each["side"]) for each in joined["waiting"]] == [("ann", "rome")]
    pictures = [Path(file) for message in joined["messages"] for file in message["files"]]
    assert [picture.read_bytes()[:4] for picture in pictures] == [b"\x89PNG"] * 2
    (status,) = ask({"text": "status", "private": True})
    assert [message["to"] for message in status["messages"]] == ["ann"]


def test_a_channels_name_cannot_lead_out_of_the_folder(ask, tmp_path):
    _, exported = ask(*({"channel": "../x", "text": text} for text in ("roll d6", "export")))
    files = [Path(file).resolve() for file in exported["messages"][0]["files"]]
    assert files[0].suffix == ".jsonl"
    assert all(file.is_relative_to(tmp_path / "out") for file in files)


def test_a_bad_line_is_answered_and_the_next_one_still_runs(play):
    lines = ["{", '{"user": "ann"}', '{"user": "ann", "text": "roll d6", "file": "/no/such"}']
    output = play("\n".join([*lines, '{"user": "ann", "text": "roll d6"}']), "--json")
    assert [json.loads(line)["ok"] for line in output.splitlines()] == [False] * 3 + [True]


def test_plain_lines_may_come_from_a_windows_file(play):
    output = play("\ufeffann: roll 1d1+41\r\n\r\nno colon\r\n".encode())
    assert "42" in output
    assert "NAME: COMMAND" in output


def test_a_plain_line_can_attach_a_file(play, tmp_path):
    (tmp_path / "cards.txt").write_text("Ambush\nStorm\n")
    assert "2 cards" in play(f"ann ({tmp_path / 'cards.txt'}): deck new events\n")


def test_discords_markup_is_spelt_out(play):
    output = play("a: new third\na: join rome\nb: join carthage\na: deadline 2 days\n")
    assert re.search(r"Due \d\d \w+ \d\d:\d\d:\d\d \S+\.\n", output)
