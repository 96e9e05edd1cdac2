"""What `verify` makes of a page, and of a receipt that it cannot confirm."""

import lzma

import pytest

from tests.cli.test_chronicle import fetial
from tests.club import said
from tests.render.chronicle.test_summary import STORED


@pytest.mark.parametrize(
    ("receipt", "advice"),
    [
        ("1:" + "0" * 32, "may have a wrong digit, or be from another game: copy it again"),
        ("9:" + "0" * 32, "may simply be older than the receipt: export the game again"),
    ],
)
async def test_chat_and_the_shell_say_what_else_a_receipt_may_be(club, tmp_path, receipt, advice):
    await club.must("ann", "roll d6")
    (file := tmp_path / "ledger.jsonl").write_text(await club.export(), encoding="utf-8")
    shell = fetial("verify", file, "--receipt", receipt)
    assert shell.exit_code == 1
    for answer in (shell.output, said(await club.say("ann", f"verify {receipt}"))):
        assert f"Entry {receipt[0]} is not confirmed" in answer
        assert advice in answer
        assert "show it to the other players and the host" in answer


def test_a_ledger_is_found_where_the_first_release_put_it_in_a_page(tmp_path):
    ledger = lzma.decompress((STORED / "resigned.jsonl.xz").read_bytes()).decode()
    (page := tmp_path / "chronicle.html").write_text(
        f'<!doctype html>\n<script type="application/jsonl" id="ledger">\n{ledger}</script>\n',
        encoding="utf-8",
    )
    assert "The ledger is sound: 5 entries" in fetial("verify", page).output
