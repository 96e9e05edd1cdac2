import asyncio
import sqlite3
from contextlib import closing

import pytest
from typer.testing import CliRunner

from bot.cli.app import app
from bot.referee.messages import Message
from bot.referee.referee import open_referee
from tests.cli.test_upkeep import fetial
from tests.club import Club, said


async def erase(*arguments, answer=None):
    return await asyncio.to_thread(CliRunner().invoke, app, ["erase", *arguments], answer)


@pytest.fixture
async def ids(tmp_path, monkeypatch):
    """Each channel's ledger. Ann plays in the hall, rolled in the bar, and was named in the den."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("FETIAL_DB", raising=False)
    async with open_referee(tmp_path / "fetial.db", relays=()) as referee:
        club, ids = Club(referee), {}
        ids["hall"] = (await club.start("punic-wars third", server="north")).ledger
        for user, text, channel, server in (
            ("ann", "roll d6 for the xebec", "bar", "north"),
            ("cy", "roll d6 for <@ann>", "den", "south"),
            ("joanne", "roll d6 for annals", "loft", "south"),
        ):
            ids[channel] = (await club.must(user, text, channel=channel, server=server)).ledger
            await club.must(user, "close", channel=channel, server=server)
        await referee.mail.notes.put(ids["bar"], "pinned", "quinquereme")
        await referee.mail.remember(Message(channel="dm", user="ann", text="Hers", nonce="hers"))
        await referee.mail.remember(Message(channel="loft", text="Theirs", nonce="theirs"))
    return ids


def column(sql):
    with closing(sqlite3.connect("fetial.db")) as connection:
        return {value for (value,) in connection.execute(sql)}


def channels():
    return column("SELECT channel FROM ledgers")


async def test_an_erased_ledger_leaves_no_byte_and_the_rest_play_on(ids, tmp_path):
    def on_disk():
        return b"".join(file.read_bytes() for file in tmp_path.iterdir())

    packed = column("SELECT message FROM outbox WHERE channel = 'bar'")
    traces = [b"xebec", b"quinquereme", ids["bar"].encode(), *packed]
    assert all(trace in on_disk() for trace in traces)
    assert (await erase("--ledger", ids["bar"], "--yes")).exit_code == 0
    assert not any(trace in on_disk() for trace in traces)
    assert "all is well" in (await fetial("doctor")).output
    async with open_referee(tmp_path / "fetial.db", relays=()) as referee:
        club = Club(referee, first_id=100)
        await club.must("ann", "order done", server="north")
        assert (await club.must("ann", "roll d6", channel="bar")).entry.n == 1


async def test_a_user_goes_from_closed_ledgers_and_his_running_game_is_named(ids):
    result = await erase("--user", "ann", answer="y\n")
    going, staying = result.output.split("These stay")
    assert (ids["bar"] in going, ids["den"] in going, ids["hall"] in staying) == (True,) * 3
    assert (result.exit_code, channels()) == (1, {"hall", "loft"})
    assert column("SELECT nonce FROM outbox WHERE entry IS NULL") == {"theirs"}


@pytest.mark.parametrize(
    ("arguments", "code", "left"),
    [
        (("--server", "south"), 0, {"hall", "bar"}),
        (("--server", "north"), 1, {"hall", "den", "loft"}),
        (("--server", "north", "--even-open"), 0, {"den", "loft"}),
    ],
)
async def test_a_server_goes_but_for_its_running_games(ids, arguments, code, left):
    assert ((await erase(*arguments, "--yes")).exit_code, channels()) == (code, left)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((), "exactly one"),
        (("--user", ""), "exactly one"),
        (("--user", "ann", "--server", "north"), "exactly one"),
        (("--ledger", "%"), "Nothing is stored"),
        (("--server", "south"), "Aborted"),
    ],
)
async def test_a_slip_or_a_change_of_mind_erases_nothing(ids, arguments, cause):
    result = await erase(*arguments, answer="n\n")
    assert (bool(result.exit_code), cause in result.output, channels()) == (True, True, set(ids))


async def test_while_the_bot_runs_it_only_lists(ids, tmp_path):
    async with open_referee(tmp_path / "fetial.db", relays=()):
        result = await erase("--server", "south", "--yes")
    assert (ids["den"] in result.output, "Stop it first" in result.output) == (True, True)
    assert (result.exit_code, channels()) == (2, set(ids))


async def test_help_says_what_is_stored_and_whom_to_ask(club):
    page = said(await club.must("ann", "help privacy"))
    assert ("Discord id" in page, "The host is" in page) == (True, True)
