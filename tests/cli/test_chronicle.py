from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli.app import app


def fetial(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


@pytest.fixture
async def ledger(club, tmp_path):
    await club.must("ann", "roll 2d6 # </script> é")
    await club.must("bob", "roll d20")
    (tmp_path / "ledger.jsonl").write_text(await club.export(), encoding="utf-8")
    return tmp_path / "ledger.jsonl"


def as_notepad_saves(file: Path):
    file.write_text(file.read_text("utf-8"), encoding="utf-8-sig", newline="\r\n")


def test_a_page_verifies_and_is_drawn_again_from_itself_after_a_windows_editor(ledger):
    page, again = ledger.with_suffix(".html"), ledger.with_name("again.html")
    as_notepad_saves(ledger)
    assert fetial("chronicle", ledger).exit_code == 0
    first = page.read_bytes()
    as_notepad_saves(page)
    assert fetial("verify", page).stdout == fetial("verify", ledger).stdout
    assert fetial("chronicle", page, "--out", again).exit_code == 0
    assert again.read_bytes() == first


def test_a_damaged_ledger_is_refused_with_its_line_and_nothing_is_written(ledger):
    ledger.write_text(ledger.read_text("utf-8")[:-30], encoding="utf-8")
    result = fetial("chronicle", ledger)
    assert result.exit_code == 1
    assert "line 3 is not a ledger entry" in result.stderr
    assert not ledger.with_suffix(".html").exists()


def test_the_name_of_the_file_chooses_its_form(ledger):
    assert fetial("chronicle", ledger, "--out", ledger.with_suffix(".csv")).exit_code == 0
    assert ledger.with_suffix(".csv").read_text("utf-8-sig").startswith("entry,at,by,")
    assert ".html, .md or .csv" in fetial("chronicle", ledger, "--out", "game.pdf").stderr


def test_a_page_is_never_written_over_its_own_source(ledger):
    fetial("chronicle", ledger)
    assert "would write over" in fetial("chronicle", ledger.with_suffix(".html")).stderr
