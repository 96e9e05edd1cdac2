import re

import pytest
from typer.testing import CliRunner

from bot.cli.app import app


@pytest.mark.long
def test_the_demo_leaves_reports_with_their_maps_and_a_sound_ledger(tmp_path):
    result = CliRunner().invoke(app, ["demo", "punic-wars", "third", "--out", str(tmp_path)])
    assert result.exit_code == 0
    assert "The ledger is sound" in result.stdout
    shown = re.findall(r"!\[\]\((.+)\)", (tmp_path / "reports.md").read_text("utf-8"))
    assert shown
    assert "The Third Punic War" in (tmp_path / "chronicle.html").read_text("utf-8")
    assert set(shown) == {picture.name for picture in tmp_path.glob("*.png")}
