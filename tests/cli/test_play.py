import asyncio
import json
import os
import re
from datetime import timedelta
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.chat.terminal import CHANNEL, Line, Terminal, read_plain
from bot.cli.app import app
from bot.referee.background.clock import Clock
from bot.referee.messages import Document, Message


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
    _, joined = ask({"text": "new punic-wars third easy"}, {"text": "join rome"})
    assert joined["entry"]["kind"] == "join"
    assert [(each["user"], each["side"]) for each in joined["waiting"]] == [("ann", "rome")]
    pictures = [Path(file) for message in joined["messages"] for file in message["files"]]
    assert [picture.read_bytes()[:4] for picture in pictures] == [b"\x89PNG"]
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


def test_options_gives_choices_that_lead_to_an_order(ask):
    *_, joined, first = ask(
        *({"text": text} for text in ("new punic-wars second easy", "join carthage", "options"))
    )
    assert "choices" not in joined
    assert first["waiting"] == joined["waiting"]
    assert set(first["choices"][0]) == {"label", "draft", "complete"}
    (second,) = ask({"text": f"options {first['choices'][0]['draft']}"})
    draft = next(choice["draft"] for choice in second["choices"] if choice["complete"])
    assert ask({"text": f"order {draft}"})[0]["entry"]["kind"] == "order"


async def test_a_deadline_rings_while_the_terminal_waits_for_a_line(club, tmp_path):
    await club.start(channel=CHANNEL)
    await club.must("ann", "deadline 20 minutes", channel=CHANNEL)
    shown, rung = [], asyncio.Event()

    class Hasty(Clock):
        def now(self):
            return club.now

        async def sleep(self, seconds):
            club.now += timedelta(seconds=seconds)
            await asyncio.sleep(0)

    desk, clock = (
        Terminal(club.referee, tmp_path, lambda a: (shown.append(a), rung.set())),
        Hasty(club.referee),
    )
    clock.attach(desk)
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb") as lines:
        listening = asyncio.create_task(desk.listen(lines, read_plain, clock))
        ticking = asyncio.create_task(clock.run())
        await asyncio.wait_for(rung.wait(), 30)
        ticking.cancel()
        os.close(writing)
        await listening
    assert "⏰" in shown[0].messages[0].text


async def test_a_files_name_cannot_lead_out_of_the_folder(club, tmp_path):
    message = Message(channel="c", text="", files=[Document("../../../x.png", b"")])
    await club.referee.mail.post(message)
    await Terminal(club.referee, tmp_path / "a/out", print).send(
        Line(user="a", text="help", channel="c")
    )
    assert [file.parent for file in tmp_path.rglob("*.png")] == [tmp_path / "a/out/c"]
