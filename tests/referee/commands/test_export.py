import csv
import io

import pytest
from markdown_it import MarkdownIt

from bot.dice.ledger.audit import audit
from bot.engine.refusals import Refusal
from bot.referee.history import exports
from bot.referee.messages import ChronicleFile
from bot.referee.pipeline.causes import explain
from bot.render.chronicle import page
from bot.render.chronicle.embedded import ledger_in
from bot.render.wording import REFEREE
from tests.club import said


async def exported(club, text):
    (message,) = (await club.must("cat", text)).messages
    ledger, told = await club.referee.mail.attachments(message)
    return ledger.content.decode(), told.content.decode("utf-8-sig")


async def test_the_ledger_comes_first_and_the_page_is_not_made_until_it_is_sent(club):
    await club.must("ann", "roll d6")
    (message,) = (await club.must("ann", "export")).messages
    assert [file.name.partition(".")[2] for file in message.files] == ["jsonl", "html"]
    assert isinstance(message.files[1], ChronicleFile)
    await club.must("ann", "roll d6")
    ledger, html = await club.referee.mail.attachments(message)
    assert audit(ledger_in(html.content.decode())) == audit(ledger.content.decode())


@pytest.mark.parametrize("text", ["=1+1", "+1", "@SUM(A1)", "-2+3"])
async def test_a_formula_stays_text_in_the_rolls(club, text):
    entry = (await club.must("ann", f"roll 3d6 # x;{text}", name=text)).entry
    await club.must("ann", "roll d6 # =1+1", name=text)
    first, second = csv.DictReader(io.StringIO((await exported(club, "export csv"))[1]))
    assert (first["by"], first["for"], second["for"]) == (f"'{text}", f"x;'{text}", "'=1+1")
    assert first["faces"].split() == list(map(str, entry.rolls[0].faces))
    assert first["receipt"] == entry.receipt


async def test_markup_stays_text_in_a_forum_post(club):
    await club.must("ann", "roll d6 # [a](//b) &lt; *c*", name="<script>alert(1)</script>")
    _, post = await exported(club, "export Markdown")
    shown = MarkdownIt("commonmark").render(post)
    assert "<script" not in post
    assert "<strong>&lt;script&gt;alert(1)&lt;/script&gt;</strong>" in shown
    assert "[a](//b) &amp;lt; *c*" in shown


async def test_a_forum_post_has_each_report_and_battle(clash):
    await clash.must("bob", "standing fight", private=True)
    await clash.must("ann", "move Hannibal to Pisae; attack")
    await clash.must("bob", "resign")
    _, post = await exported(clash, "export md")
    assert "**Carthage** (ann) against **Rome** (bob). Carthage won." in post
    assert "\n## 218 BC · Carthage\n" in post
    assert "**Battle at Pisae:** Hannibal (18, losing" in post


@pytest.mark.parametrize("form", ["page", "markdown", "csv"])
async def test_a_running_ledger_is_exported_with_no_secret(club, form):
    await club.must("ann", "seal ambush at the ford", private=True)
    await club.must("ann", "deck new events 1-50")
    await club.must("ann", "draw to hand")
    await club.must("ann", "roll d6")
    everything = "".join(await exported(club, f"export {form}"))
    close = (await club.must("ann", "close")).entry
    for secret in ("ambush", close.key, close.result["vault_key"]):
        assert secret not in everything


async def test_a_standing_order_is_told_only_once_the_game_is_over(game, monkeypatch):
    monkeypatch.setattr("bot.render.chronicle.atlas.MOST_MAPS", 0)
    await game.must("bob", "standing never intercept", private=True)
    assert "never intercept" not in "".join(await exported(game, "export"))
    await game.must("bob", "resign")
    assert "<kbd>standing never intercept</kbd>" in (await exported(game, "export"))[1]


async def test_a_page_that_is_too_long_lists_less_and_keeps_its_whole_ledger(club, monkeypatch):
    for _ in range(8):
        await club.must("ann", "roll 100d6")
    ledger, whole = await exported(club, "export")
    monkeypatch.setattr(page, "LARGEST_PAGE", len(whole.encode()) - 1)
    _, shorter = await exported(club, "export")
    assert 'id="entry-8"' in shorter
    assert 'id="entry-1"' not in shorter
    assert audit(ledger_in(shorter)) == audit(ledger)


async def test_an_unknown_form_is_refused_with_the_choices(club):
    await club.must("ann", "roll d6")
    assert "page, markdown, csv or ledger" in said(await club.say("ann", "export xyzzy"))


@pytest.mark.parametrize("limit", ["LONGEST_TOLD", "LARGEST_TOLD"])
async def test_no_front_end_can_have_a_chronicle_made_past_the_limits(club, monkeypatch, limit):
    await club.must("ann", "roll d6")
    (message,) = (await club.must("ann", "export csv")).messages
    monkeypatch.setattr(exports, limit, 1)
    with pytest.raises(Refusal) as refused:
        await club.referee.mail.attachments(message)
    assert "--out chronicle.csv" in explain(REFEREE, refused.value)
