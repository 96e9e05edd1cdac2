"""An export too large for one file, from the channel to the shell."""

import gzip
from zipfile import ZipFile

import pytest
from typer.testing import CliRunner

from bot.cli.app import app
from bot.referee.commands import export
from bot.referee.history import parts
from bot.store import ledgers
from tests.club import said

SOUND = "The ledger is sound: 13 entries"


@pytest.fixture
async def rolled(club):
    for _ in range(12):
        await club.must("ann", "roll 2d6")
    return club


@pytest.fixture
async def saved(rolled, tmp_path, monkeypatch):
    """Seven parts, which take two answers."""
    monkeypatch.setattr(parts, "LARGEST_FILE", 1_000)
    monkeypatch.setattr(parts, "PART", 1)
    monkeypatch.setattr(ledgers, "LINES_AT_ONCE", 2)
    (first,) = (await rolled.must("ann", "export")).messages
    assert "`fetial chronicle ledger-" in first.text
    await rolled.must("bob", "roll d6")  # The later parts are still those of the first export.
    (second,) = (await rolled.must("ann", first.buttons[0].command)).messages
    assert not second.buttons
    for file in (*first.files, *second.files):
        (tmp_path / file.name).write_bytes(file.content)
    return [tmp_path / file.name for file in (*first.files, *second.files)]


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments))).output


def test_any_part_or_all_in_any_order_or_their_folder_is_the_whole(saved, tmp_path):
    assert len(saved) == 7
    for given in ([saved[3]], saved[::-1], [tmp_path], [*saved, saved[0]]):
        assert run("verify", *given).startswith(SOUND)


def test_parts_that_were_unpacked_or_saved_twice_or_joined(saved, tmp_path):
    joined = tmp_path / "all.gz"
    joined.write_bytes(b"".join(part.read_bytes() for part in saved))
    assert run("verify", joined).startswith(SOUND)
    saved[1].with_suffix("").write_bytes(gzip.decompress(saved[1].read_bytes()))
    saved[1].unlink()
    saved[2].with_stem(f"{saved[2].stem} (1)").write_bytes(saved[2].read_bytes())
    assert run("verify", saved[0]).startswith(SOUND)


@pytest.mark.parametrize(("lost", "entries"), [(0, "0 to 1"), (3, "6 to 7"), (6, "12 to 12")])
def test_a_missing_part_is_named(saved, lost, entries):
    saved[lost].unlink()
    assert f"A part is missing: entries {entries}." in run("verify", saved[1])


def test_a_part_that_was_cut_short_is_named(saved):
    saved[2].write_bytes(saved[2].read_bytes()[:-20])
    assert f"Cannot unpack {saved[2]}" in run("verify", saved[0])


def test_the_chronicle_of_parts(saved, tmp_path):
    run("chronicle", saved[4])
    (page,) = tmp_path.glob("*.html")
    assert run("verify", page).startswith(SOUND)


async def test_a_zip_as_the_first_release_sent_it(rolled, tmp_path):
    with ZipFile(tmp_path / "ledger.jsonl.zip", "w") as archive:
        archive.writestr("ledger.jsonl", await rolled.export())
    assert run("verify", tmp_path / "ledger.jsonl.zip").startswith(SOUND)


async def test_a_long_ledgers_chronicle_is_left_to_the_shell(rolled, monkeypatch):
    monkeypatch.setattr(export, "LONGEST_TOLD", 12)
    reply = await rolled.must("ann", "export csv")
    assert [file.name[-6:] for file in reply.messages[0].files] == [".jsonl"]
    assert "--out chronicle.csv" in said(reply)
