"""A game keeps the rules and data that it began with, whatever is changed afterwards."""

import shutil

import pytest

from bot.games import GAMES
from bot.games.punic_wars.game import PunicWars
from bot.games.punic_wars.supply import Revenue
from bot.referee import referee, replay
from bot.referee.library import DATA, Library
from bot.referee.state.snapshot import Snapshot
from tests.club import said
from tests.fixtures import stored

SHIPPED = referee.shipped_library()


@pytest.fixture
def data(tmp_path):
    shutil.copytree(DATA / "punic-wars", tmp_path / "data/punic-wars")
    return tmp_path / "data/punic-wars"


@pytest.fixture
def reload(hosted, data, monkeypatch):
    """Restart the referee on the copy of the data, as it then stands."""

    async def restart():
        library = Library([PunicWars()], data.parent)
        monkeypatch.setattr(referee, "shipped_library", lambda: library)
        await hosted.restart(isolated=False)  # A worker process would read the shipped files.

    return restart


def edit(file, old, new):
    text = file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new, 1), "utf-8")


def slow_the_armies(data):
    edit(data / "costs.toml", "allowance = ", "allowance = 1 # was ")


def revenues(reply):
    return [e["treasury"] for e in reply.entry.result["events"] if e["event"] == "RevenueCollected"]


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_the_shipped_data_is_in_the_archive(game):
    """If this fails, copy the game's folder to the next number in its archive."""
    box = SHIPPED.boxes[game.name]
    assert all(box.edition(scenario).source.is_archived for scenario in box.cover.scenarios)


async def test_a_new_rule_and_a_new_number_reach_only_new_games(hosted, data, reload, monkeypatch):
    await hosted.start(channel="old")
    edition, collect = PunicWars.rules_version + 1, Revenue.run

    def collect_with_a_gift(step, war):
        if war.edition >= edition:
            war.position.treasury[war.side] += 500
        collect(step, war)

    monkeypatch.setattr(Revenue, "run", collect_with_a_gift)
    monkeypatch.setattr(PunicWars, "rules_version", edition)
    slow_the_armies(data)
    shutil.copytree(data, data / f"archive/{edition}", ignore=shutil.ignore_patterns("archive"))
    await reload()

    assert revenues(await hosted.start(channel="new"))[0] > 500
    assert not (await hosted.say("ann", "move Hannibal to Tarraco", channel="new")).ok
    await hosted.must("ann", "move Hannibal to Tarraco; done", channel="old")
    await hosted.must("bob", "done", channel="old")
    old, new = await hosted.verified(channel="old"), await hosted.verified(channel="new")
    assert max(e.get("treasury", 0) for x in old for e in x.result.get("events", ())) < 500
    assert new[0].result["rules"] == old[0].result["rules"] + 1
    assert new[0].result["data"] != old[0].result["data"]


async def test_a_spelling_makes_no_edition_and_reaches_a_running_game(hosted, data, reload):
    await hosted.start()
    # Until now, `Tarr` could only be Tarraco.
    await hosted.must("ann", "move Hannibal to Tarr")
    edit(data / "map.toml", 'aliases = ["Toledo"]', 'aliases = ["Toledo", "Tarraway"]')
    edit(data / "map.toml", "lon = -4.02", "lon = -4.03")
    await reload()
    await hosted.must("ann", "undo")
    await hosted.must("ann", "move Hannibal to Tarraway")
    entries = await hosted.verified()
    assert entries[4].result["reading"] == entries[0].result["reading"]
    await hosted.must("ann", "new punic-wars second", channel="new")
    assert (await hosted.verified(channel="new"))[0].result["data"] == entries[0].result["data"]
    assert not replay.verify(await hosted.export(), SHIPPED).unreplayed
    first_release = stored.export("0.1.0-punic-wars-third")
    assert not replay.verify(first_release, hosted.referee.library).unreplayed


async def test_a_game_keeps_a_hosts_edits_after_he_has_lost_them(hosted, data, reload):
    slow_the_armies(data)
    await reload()
    await hosted.start()
    await hosted.verified()
    shutil.copy(data / "archive/2/costs.toml", data)
    await reload()
    assert not (await hosted.say("ann", "move Hannibal to Tarraco")).ok
    await hosted.must("ann", "done")
    assert "names data that this release does not know" in said(await hosted.must("ann", "verify"))


async def test_a_game_whose_data_is_lost_goes_on_and_says_so(hosted, data, reload, monkeypatch):
    """0.1.0 kept no copy of a host's edited files."""
    slow_the_armies(data)
    await reload()
    with monkeypatch.context() as first_release:
        first_release.setattr("bot.referee.library.Edition.own_data", "")
        await hosted.start()
    shutil.copy(data / "archive/2/costs.toml", data)
    await reload()
    assert "have been mended" in said(await hosted.must("ann", "end campaign"))
    reply = await hosted.must("ann", "done")
    assert "have been mended" not in said(reply)
    assert [entry["kind"] for entry in await hosted.entries()][3:] == ["rules", "order", "order"]
    match = Snapshot.load((await hosted.referee.ledgers.get(reply.ledger)).snapshot).match
    assert match.data == SHIPPED.edition("punic-wars", "second").digest
