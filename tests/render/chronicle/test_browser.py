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
from bot.referee.messages import Document
from bot.referee.referee import open_referee
from bot.render.chronicle.embedded import ledger_in
from tests.club import Club
from tests.relay import asking_time, open_relay

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = [
    pytest.mark.skipif(not CHROMIUM, reason="no Chromium on PATH, so the page was not opened"),
    pytest.mark.asyncio(loop_scope="module"),
]
in_module = pytest_asyncio.fixture(scope="module", loop_scope="module")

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
        file = Document("short.toml", f'title = "{NICKNAME}"\nlast_year = 149'.encode())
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
        await club.must("bob", "roll 2d10", at=asking_time(123))
        await club.wait(minutes=1)
        await club.must("ann", "close", moderator=True)
        return await page_of(club)


@in_module
async def tab():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM)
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
    await page.click("#battles tr:has-text('Hippo Regius') a")
    await expect(heading).to_have_text("149 BC · Carthage")
    await expect(await check(page)).to_contain_text("The ledger is sound")


async def test_a_link_opens_its_entry_and_print_has_every_part(read, war):
    page = await read(war, address="#entry-3")
    await expect(page.locator("#entry-3 kbd")).to_be_in_viewport()
    await expect(page.locator("#entry-3 kbd")).to_contain_text("move Phameas")
    await page.emulate_media(media="print")
    printed = [await page.locator(f"{part}:visible").count() for part in (".map", "section", "nav")]
    await page.emulate_media(media="null")
    assert printed == [3, 5, 0]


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
    for pasted, answer in [
        (f"🎲 ann rolls 140\n-# {entries[1].receipt}", "receipt for entry 1 matches"),
        (f"1:{entries[2].hash}", "fails at entry 1: it does not match your receipt"),
        (f"#99 · {entries[1].hash[:32]}", "you hold a receipt for it, but this ledger ends"),
        (entries[1].hash, "That holds no receipt"),
        ("", "The beacon’s signatures were not checked"),
    ]:
        await expect(await check(page, pasted)).to_contain_text(answer)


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
