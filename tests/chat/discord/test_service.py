"""The real process, against the stand-in for Discord on loopback."""

import asyncio
import stat
import sys

import pytest
from typer.testing import CliRunner

from benchmarks.faults.host import PATIENCE, launch
from benchmarks.faults.ordeal import SHORT, ordeal
from benchmarks.faults.stand_in import TOKEN, open_stand_in
from benchmarks.faults.trials import until
from bot.cli.app import app

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs fork and prlimit")


@pytest.mark.parametrize(("token", "advice"), [("", "is not set"), ("“pasted token”", "accept")])
def test_a_missing_or_mangled_token_gets_a_sentence(tmp_path, token, advice):
    database = tmp_path / "fetial.db"
    result = CliRunner().invoke(app, ["run", "--db", str(database)], env={"DISCORD_TOKEN": token})
    assert result.exit_code == 2
    assert advice in result.output
    assert "Reset Token" in result.output
    assert not database.exists()


@pytest.mark.long
async def test_it_starts_plays_and_stops_at_sigterm(tmp_path):
    database = tmp_path / "fetial.db"
    async with open_stand_in() as discord:
        process = await launch(discord, database, "run")
        try:
            await asyncio.wait_for(discord.gateway.connected.wait(), PATIENCE)
            for text in ("new punic-wars third", "join rome", "join carthage"):
                await discord.mention("5", "100", text)
            await until(lambda: "to play" in discord.text_in("100"))
            await until((tmp_path / "fetial.db.alive").exists)
            order = await discord.slash("5", "100", "order", orders="end campaign")
            await asyncio.wait_for(order.answered.wait(), PATIENCE)
        finally:
            process.terminate()
            printed, log = await process.communicate()

    assert process.returncode == 0
    assert b"https://discord.com/oauth2/authorize?client_id=" in printed
    assert discord.posts["100"][0]["attachments"][0]["filename"].endswith(".png")
    assert "`end campaign`" in discord.text_in("100")
    assert [line.split()[2] for line in log.splitlines()] == [b"INFO", b"INFO"]
    assert TOKEN.encode() not in printed + log
    assert stat.S_IMODE(database.stat().st_mode) == 0o600
    assert not (tmp_path / "fetial.db-wal").exists(), "it closed the database"


@pytest.mark.long
async def test_nothing_is_lost_in_a_short_fault_trial(tmp_path):
    verdict = await ordeal(tmp_path, SHORT, 1, print)
    assert verdict.played["entries"] > 20
    assert {name: count for name, count in verdict.wrong.items() if count} == {}
