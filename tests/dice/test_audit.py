import json
from pathlib import Path

import pytest

from bot.dice.ledger.audit import Unsound, audit
from bot.referee.replay import describe
from tests.dice.forgery import forged, written

EXAMPLE = Path(__file__).with_name("example.jsonl").read_text("utf-8")


def fault(export, receipts=()):
    with pytest.raises(Unsound) as unsound:
        audit(export, receipts)
    assert f"entry {unsound.value.n}" in describe(unsound.value).lower()
    return unsound.value.n, unsound.value.reason


@pytest.fixture
async def entries(club):
    for text in ("roll 3d6", "roll d20", "seal attack", "reveal", "seal retreat", "close"):
        await club.must("ann", text, private=True)
    return await club.entries()


def test_the_published_example_is_sound():
    assert audit(EXAMPLE)[1].rolls[0].faces == [1, 2, 4, 6, 3, 1, 6, 4, 2, 2]


def test_unknown_fields_and_kinds_are_hashed_like_the_rest():
    entries = [json.loads(line) for line in EXAMPLE.splitlines()]
    assert audit(forged(entries, 1, kind="omen", bird="owl"))[1].kind == "omen"
    assert fault(written([entries[0], entries[1] | {"bird": "owl"}])) == (1, "hash_differs")


def test_layout_does_not_matter(entries):
    assert len(audit("\r\n" + written(entries).replace("\n", " \r\n\r\n"))) == 7


def test_a_host_cannot_alter_an_entry_even_with_its_hash(entries):
    roll, opened = entries[1]["rolls"][0], entries[4]["result"]["opens"][0]
    closing = entries[6]["result"]
    for n, fields, reason in [
        (0, {"result": {"format": 2}}, "format"),
        (0, {"rolls": [roll]}, "uncommitted_roll"),
        (1, {"rolls": [roll | {"faces": [7 - face for face in roll["faces"]]}]}, "wrong_faces"),
        (1, {"result": {"total": 1.5}}, "unreadable"),
        (2, {"text": "roll d20 again"}, "wrong_faces"),
        (2, {"key": "00" * 32}, "wrong_key"),
        (2, {"kind": "open"}, "opening"),
        (2, {"prev": entries[0]["hash"]}, "chain_broken"),
        (2, {"source": entries[1]["source"]}, "source_repeated"),
        (2, {"next": None}, "commitment"),
        (4, {"result": {"opens": [opened | {"text": "seal defend"}]}}, "wrong_opening"),
        (4, {"result": {"opens": [opened, opened]}}, "wrong_opening"),
        (4, {"result": {"opens": "all"}}, "wrong_opening"),
        (6, {"result": closing | {"opens": []}}, "left_sealed"),
        (6, {"result": closing | {"vault_key": "00" * 32}}, "wrong_vault_key"),
    ]:
        assert fault(forged(entries, n, **fields)) == (n, reason)


def test_a_ledger_rewritten_whole_no_longer_matches_its_receipt(entries):
    rewritten = forged(entries, 3, by="bob")
    assert audit(rewritten)
    assert fault(rewritten, [(3, entries[3]["hash"][:32])]) == (3, "receipt_differs")


@pytest.mark.parametrize("text", ["", "[]", "{", '{"n": 0}', pytest.param("[" * 9000, id="deep")])
def test_what_is_no_ledger(text):
    assert fault(text) == (0, "unreadable" if text else "empty")
