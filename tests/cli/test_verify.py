import pytest
from typer.testing import CliRunner

from bot.cli.app import app
from tests.dice.forgery import forged, written


@pytest.fixture
async def entries(club):
    for _ in range(4):
        await club.must("ann", "roll 2d6")
    return await club.entries()


@pytest.fixture
def verify(tmp_path):
    def run(export, *options):
        (tmp_path / "ledger.jsonl").write_text(export, "utf-8-sig")
        result = CliRunner().invoke(app, ["verify", str(tmp_path / "ledger.jsonl"), *options])
        return result.exit_code, result.output.partition(":")[0]

    return run


def test_a_sound_ledger_and_its_receipts(entries, verify):
    receipts = ["--receipt", f"2:{entries[2]['hash'][:32]}"]
    receipts += ["--receipt", f"#4 · {entries[4]['hash'][:32]}"]
    assert verify(written(entries), *receipts) == (0, "The ledger is sound")


def test_one_changed_face(entries, verify):
    faces = entries[2]["rolls"][0]["faces"]
    faces[0] = faces[0] % 6 + 1
    assert verify(written(entries)) == (1, "The ledger fails at entry 2")


def test_one_entry_removed(entries, verify):
    del entries[3]
    assert verify(written(entries)) == (1, "The ledger fails at entry 3")


def test_two_entries_swapped(entries, verify):
    entries[1], entries[2] = entries[2], entries[1]
    assert verify(written(entries)) == (1, "The ledger fails at entry 1")


def test_the_end_cut_off_before_a_receipt(entries, verify):
    receipt = f"4:{entries[4]['hash'][:32]}"
    assert verify(written(entries[:3]), "--receipt", receipt) == (1, "Entry 4 is not confirmed")


def test_a_total_that_does_not_follow_from_true_faces(entries, verify):
    assert verify(forged(entries, 2, result={"total": 13})) == (1, "The ledger fails at entry 2")


def test_a_mistyped_receipt_is_not_a_bad_ledger(entries, verify):
    assert verify(written(entries), "--receipt", "four")[0] == 2
