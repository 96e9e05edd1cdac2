"""The page in Chromium, as a reader has it: a file, on a phone or at a desk."""

import json
import shutil
from contextlib import asynccontextmanager
from itertools import pairwise

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright, expect

from bot.dice.ledger import digest
from bot.dice.ledger.audit import Unsound, audit
from bot.referee.history.exports import Form, tell
from bot.referee.library import shipped_library
from bot.referee.messages import Document
from bot.referee.referee import open_referee
from bot.referee.replay import Findings, Stop
from bot.render.chronicle.embedded import ledger_in
from tests.club import Club
from tests.relay import asking_time, open_relay

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = [
    pytest.mark.long,
    pytest.mark.skipif(not CHROMIUM, reason="no Chromium on PATH, so the page was not opened"),
    pytest.mark.asyncio(loop_scope="module"),
]
in_module = pytest_asyncio.fixture(scope="module", loop_scope="module")

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
PHONE, DESK = {"width": 360, "height": 740}, {"width": 1366, "height": 800}
NICKNAME = "<script>alert(1)</script>"
LABEL = "</script><img src=//a.invalid> **é** 🎲"


@asynccontextmanager
async def new_club(relays=()):
    keys = (bytes([n]) * 32 for n in range(256))
    async with open_referee(None, keys.__next__, relays) as referee:
        yield Club(referee)


async def page_of(club):
    (message,) = (await club.must("ann", "export")).messages
    return (await club.referee.mail.attachments(message))[1].content.decode()


@in_module
async def war():
    """A year's war, with one assault."""
    async with new_club() as club:
        changes = f'title = "{NICKNAME}"\nlast_year = 149\ncosts.sieges.loyal_militia = 0'
        file = Document("short.toml", changes.encode())
        await club.must("ann", "new punic-wars third", attachment=file)
        await club.must("ann", "join carthage", name=NICKNAME)
        await club.must("bob", "join rome")
        await club.must("ann", "move Phameas to Hippo Regius; assault; done", name=NICKNAME)
        assert (await club.must("bob", "done")).winner
        return await page_of(club)


@in_module
async def dice():
    """Every kind of entry that the page has a rule for."""
    async with open_relay() as relay, new_club([relay.url]) as club:
        club.now = asking_time(120)
        await club.must("ann", f"roll 40d6 {LABEL}", name=NICKNAME)
        await club.must("ann", "deck new events Storm, Truce, Plague")
        await club.must("ann", "draw to hand", name=NICKNAME)
        await club.must("bob", "seal attack at dawn", private=True)
        await club.must("ann", "dice beacon")
        await club.must("bob", "roll 100d20", at=asking_time(123))
        await club.wait(minutes=1)
        await club.must("cat", "close", moderator=True)
        return await page_of(club)


@in_module
async def tab():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        yield await (await browser.new_context(offline=True)).new_page()
        await browser.close()


@pytest_asyncio.fixture(loop_scope="module")
async def read(tab, tmp_path):
    """Opens a page. Any request, dialog or complaint of the browser's fails the test."""
    file, noticed = tmp_path / "chronicle.html", []

    def notice(event):
        if not getattr(event, "url", "").startswith((file.as_uri(), "data:")):
            noticed.append(event)

    async def open_page(html, size=PHONE, address=""):
        file.write_text(html, encoding="utf-8")
        await tab.set_viewport_size(size)
        await tab.goto(file.as_uri() + address)
        return tab

    events = ("request", "dialog", "console", "pageerror")
    for event in events:
        tab.on(event, notice)
    yield open_page
    for event in events:
        tab.remove_listener(event, notice)
    assert noticed == []


async def check(page, receipts=""):
    await page.click(".tabs a[href='#check']")
    await page.fill("#receipts", receipts)
    await page.click("#verify")
    return page.locator("#verdict")


@pytest.mark.parametrize("size", [PHONE, DESK], ids=["phone", "desk"])
async def test_a_reader_steps_through_a_game_and_checks_it(read, war, size):
    page = await read(war, size)
    heading = page.locator("article:visible h2")
    await expect(page.locator("h1")).to_have_text(NICKNAME)
    await expect(heading).to_have_text("The opening position")
    await page.click("#later")
    await expect(heading).to_have_text("149 BC · Carthage")
    assert page.url.endswith("#turn-1")
    chart = await page.locator("article:visible > .map").bounding_box()
    report = await page.locator("article:visible .report").bounding_box()
    assert (report["x"] > chart["x"] + chart["width"]) == (size is DESK)
    assert await page.evaluate("document.documentElement.scrollWidth") == size["width"]

    await page.keyboard.press("ArrowRight")
    await expect(heading).to_have_text("149 BC · Rome")
    await page.fill("#slider", "0")
    await expect(heading).to_have_text("The opening position")
    await page.click(".tabs a[href='#battles']")
    await page.click("#battles a:has-text('Hippo Regius')")
    await expect(heading).to_have_text("149 BC · Carthage")
    verdict = await check(page)
    await expect(verdict).to_contain_text("The hashes and dice hold")
    await expect(verdict).to_contain_text("is for “fetial verify” to prove")
    await expect(verdict).not_to_contain_text("sound")


async def test_the_first_screen_says_why_and_back_returns_to_it(read, war):
    page = await read(war)
    ending = page.locator(".summary p").first
    await expect(ending).to_contain_text("Carthage won by holding out")
    await expect(ending).to_be_in_viewport(ratio=1)
    await ending.locator("a").click()
    await expect(page.locator("article:visible h2")).to_have_text("149 BC · Rome")
    await page.go_back()
    await expect(ending).to_be_in_viewport()
    await page.select_option("#contents", index=1)
    await page.click("#later")
    await page.go_back()
    await expect(ending).to_be_in_viewport()


async def test_a_battle_opens_at_its_map_and_dice_and_back_finds_its_row(read, war):
    page = await read(war, {"width": 360, "height": 360}, "#battles")
    row = page.locator("#battles tbody a")
    await row.evaluate("link => link.scrollIntoView({block: 'center'})")
    place = await page.evaluate("scrollY")
    await row.click()
    await expect(page.locator("#battle-1 h3")).to_contain_text("Assault on Hippo Regius")
    await expect(page.locator("#battle-1 .map.close")).to_be_in_viewport()
    await expect(page.locator("#battle-1")).to_contain_text("🎲")
    await page.go_back()
    await expect(row).to_be_in_viewport()
    assert await page.evaluate("scrollY") == place > 0


async def test_a_close_up_is_dragged_by_mouse_and_moved_by_keys(read, war):
    page = await read(war, DESK, "#turn-1")
    pane = page.locator("#turn-1 > .map .window")
    await pane.click()
    left = await pane.evaluate("pane => pane.scrollLeft")
    await page.mouse.down()
    box = await pane.bounding_box()
    await page.mouse.move(box["x"] + box["width"] / 2 + 50, box["y"] + box["height"] / 2)
    await page.mouse.up()
    assert await pane.evaluate("pane => pane.scrollLeft") == pytest.approx(left - 50, abs=2)
    await page.keyboard.press("ArrowRight")
    await page.wait_for_function(
        "left => document.querySelector('#turn-1 .window').scrollLeft > left", arg=left - 40
    )
    await page.keyboard.press("Enter")
    await expect(page.locator("#zoom")).to_have_attribute("aria-pressed", "false")
    assert page.url.endswith("#turn-1")


async def test_a_link_opens_its_entry_and_print_has_every_part(read, war):
    page = await read(war, address="#entry-3")
    await expect(page.locator("#entry-3 kbd")).to_be_in_viewport()
    await expect(page.locator("#entry-3 kbd")).to_contain_text("move Phameas")
    await page.emulate_media(media="print")
    printed = [await page.locator(f"{part}:visible").count() for part in (".map", "section", "nav")]
    await page.emulate_media(media="null")
    assert printed == [4, 5, 0]


async def test_an_unproved_ledger_says_so_first_and_the_check_does_not_lift_it(read, dice):
    findings = Findings([], [], [], {}, stop=Stop(3, "kind"))
    page = await read(tell(ledger_in(dice), Form.PAGE, shipped_library(), None, findings).decode())
    notice = page.locator("header > :first-child")
    await expect(notice).to_contain_text("This ledger is not proved.")
    await expect(notice).to_be_in_viewport(ratio=1)
    await expect(await check(page)).to_contain_text("The notice at the top of this page still")


async def test_a_changed_die_is_caught(read, war):
    entry = next(entry for entry in audit(ledger_in(war)) if entry.rolls)
    (face,) = entry.rolls[0].faces
    page = await read(war.replace(f'"faces":[{face}]', f'"faces":[{face % 6 + 1}]', 1))
    await expect(await check(page)).to_have_text(
        f"The ledger fails at entry {entry.n}: it shows the faces {face % 6 + 1}, "
        f"but its key gives {face}."
    )


async def test_a_dice_channel_has_the_same_page_and_takes_receipts(read, dice):
    page, entries = await read(dice), audit(ledger_in(dice))
    await expect(page.locator("#entry-1 .command")).to_have_text(f"{NICKNAME} roll 40d6 {LABEL}")
    assert await page.locator(".map, img").count() == 0
    await expect(page.locator("#entry-1 time")).to_contain_text("UTC")
    good, code = entries[1].receipt, entries[1].hash[:32]
    for pasted, answer in [
        (f"🎲 ann rolls 140\n-# {entries[1].receipt}", "receipt for entry 1 matches"),
        (f"1:{entries[2].hash}", "is that of entry 2"),
        (f"1:{code[:3]}{'1' if code[3] == '0' else '0'}{code[4:]}", "probably copied wrongly"),
        (f"1:{code[:3]}{code[4:]}", "probably copied wrongly"),
        (f"1:{'ab' * 16}", "or be from another game"),
        (f"#99 · {'ab' * 16}", "older than the receipt: export the game again"),
        (f"{good}\n#2 · {code[:9]}", f"“#2 · {code[:9]}” was not checked"),
        (f"{good}\n2 {code[:5]}O{code[6:]}", "was not checked"),
        (code, "was not checked"),
        ("thanks!", "That holds no receipt"),
        ("", "The beacon’s signatures were not checked"),
    ]:
        verdict = await check(page, pasted)
        await expect(verdict).to_contain_text(answer)
        await expect(verdict).not_to_contain_text("fails")
    chat = f"ann 12:05 <@123456789012345678> rolls 40d6: 1 2 3 for #general\n-# {good}"
    await expect(await check(page, chat)).to_have_class("sound")


async def test_the_labels_of_a_d20_stand_apart(read, dice):
    page = await read(dice, address="#luck")
    gaps = await page.locator(".chart:has-text('Every d20') b").evaluate_all(
        """labels => labels.map(label => {
            const text = document.createRange();
            text.selectNodeContents(label);
            return label.offsetWidth - text.getBoundingClientRect().width;
        })"""
    )
    assert len(gaps) == 20
    assert min(gaps) > 6


STRAY_ROUND = {"round": 1, "signature": "00" * 48}
FORGERIES = [
    ("wrong_faces", 1, lambda entry: entry["rolls"][0]["faces"].reverse()),
    ("wrong_key", 2, lambda entry: entry.update(key="00" * 32)),
    ("source_repeated", 2, lambda entry: entry.update(source="m1")),
    ("commitment", 2, lambda entry: entry.pop("next")),
    ("round_not_announced", 1, lambda entry: entry.update(rolls=[], beacon=STRAY_ROUND)),
    ("wrong_round", 6, lambda entry: entry["result"].update(round=126)),
    ("round_not_used", 7, lambda entry: entry.update(by="bob", rolls=[])),
    ("wrong_opening", 8, lambda entry: entry["result"]["opens"][0].update(text="seal wait")),
    ("left_sealed", 8, lambda entry: entry["result"].pop("opens")),
    ("wrong_vault_key", 8, lambda entry: entry["result"].update(vault_key="ff" * 32)),
]


async def test_the_page_finds_the_fault_that_the_referee_finds(read, dice):
    page = await read(dice)
    for reason, n, forge in FORGERIES:
        entries = [json.loads(line) for line in ledger_in(dice).split("\n") if line][: n + 1]
        forge(entries[n])
        for before, entry in pairwise([{"hash": ""}, *entries]):
            entry["prev"] = before["hash"]
            entry["hash"] = digest({key: entry[key] for key in entry if key != "hash"})
        forged = "\n".join(map(json.dumps, entries))
        with pytest.raises(Unsound) as fault:
            audit(forged)
        found = await page.evaluate(
            "text => { try { [...audit(text)] } catch (e) { return [e.n, e.reason] } }", forged
        )
        assert found == [fault.value.n, fault.value.reason] == [n, reason]
