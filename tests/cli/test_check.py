from typer.testing import CliRunner

from bot.cli.app import app


def check(file, content):
    file.write_text(content, "utf-8")
    return CliRunner().invoke(app, ["check", str(file)])


def test_a_table_is_printed_as_understood(tmp_path):
    result = check(tmp_path / "crt.csv", "Die;1:01;2:01\n1-3;AR;EX\n4-6;EX;DE\n")
    assert result.exit_code == 0
    assert result.output.startswith("d6   1:1  2:1\n1-3  AR   EX\n4-6  EX   DE\n")


def test_a_fault_is_placed(tmp_path):
    result = check(tmp_path / "crt.csv", "Die;1:1;2:1\n1-3;AR;EX\n3-6;EX;DE\n")
    assert (result.exit_code, result.output[:7]) == (1, "Cell A3")


def test_a_scenario_file_is_checked_as_one(tmp_path):
    result = check(tmp_path / "mine.toml", 'game = "punic-wars"\ntitle = ')
    assert result.exit_code == 1
    assert "line 2" in result.output.lower()
