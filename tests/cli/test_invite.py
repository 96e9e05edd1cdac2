"""`fetial invite`, and erasing whoever came in by it."""

import asyncio
from datetime import UTC, datetime

import pytest
from typer.testing import CliRunner

from bot.cli.app import app
from bot.referee.referee import open_referee
from bot.store import invitations
from tests.chat.mail.harness import Office


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setenv("FETIAL_DB", str(tmp_path / "fetial.db"))
    return tmp_path / "fetial.db"


async def fetial(*arguments):
    return await asyncio.to_thread(CliRunner().invoke, app, arguments)


def on_disk(path):
    return b"".join(file.read_bytes() for file in path.parent.iterdir())


async def test_a_code_works_whether_or_not_the_bot_was_running(path, monkeypatch):
    before = await fetial("invite")
    assert "has been made" in before.stderr
    async with open_referee(path, relays=()) as referee:
        for code in (before.stdout, (await fetial("invite")).stdout):
            assert await referee.ledgers.invitations.find(code, datetime.now(UTC))
            assert code.strip().replace("-", "").encode() not in on_disk(path)
    monkeypatch.setattr(invitations, "MOST_FOR_THE_HOST", 2)
    assert (await fetial("invite")).exit_code == 2


async def test_a_player_is_erased_by_his_address_though_his_game_stays(path):
    async with open_referee(path, relays=(), isolated=False) as referee:
        ann, bob = await Office(referee).start()
    erased = await fetial("erase", "--user", bob.address.upper(), "--yes")
    assert (erased.exit_code, "These stay" in erased.output) == (1, True)
    assert bob.address.encode() not in on_disk(path)
    assert ann.address.encode() in on_disk(path)

    assert (await fetial("erase", "--user", ann.address, "--yes", "--even-open")).exit_code == 0
    assert not any(trace in on_disk(path).lower() for trace in (b"players.test", b"verdun"))
    assert "all is well" in (await fetial("doctor")).output


async def test_the_doctor_names_a_missing_mail_setting(path, monkeypatch):
    await fetial("invite")
    monkeypatch.setenv("FETIAL_MAIL", "referee@club.test")
    for command, code in (("doctor", 1), ("run", 2)):
        result = await fetial(command)
        assert (result.exit_code, "FETIAL_IMAP" in result.output) == (code, True)
