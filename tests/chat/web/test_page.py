"""The page in Chromium. Whole games take longer, and are in whole_games.py."""

from datetime import UTC, datetime

import pytest
from playwright.async_api import expect

from bot.referee.messages import Document
from tests.chat.web.client import token_in
from tests.chat.web.harness import DESK, Host, open_screen
from tests.club import Club

pytestmark = pytest.mark.asyncio(loop_scope="module")

NAME = "<img src=x> *<t:1:f>*"


async def open_board(screen, host, club, user, request=""):
    (message,) = (await club.must(user, f"board {request}")).messages
    token = token_in((await host.referee.mail.with_link(message)).text)
    await screen.page.goto(f"{host.local}board#{token}")
    await screen.page.wait_for_selector("#play[data-kind]")


async def skip_news(screen):
    while await screen.settled() == "news":
        await screen.tap("#play .bar button")


@pytest.mark.long
@pytest.mark.usefixtures("seeded")
async def test_a_short_war_by_touch_with_the_enemys_turn_told_as_it_comes(browser, tmp_path):
    async with Host(tmp_path / "f.db") as host, open_screen(browser) as screen:
        club, page = Club(host.referee, datetime.now(UTC)), screen.page
        short = Document("short.toml", b"last_year = 149")
        await club.must("ann", "new punic-wars third", attachment=short)
        await club.must("ann", "join carthage", name=NAME)
        await club.must("bob", "join rome")
        await open_board(screen, host, club, "ann")
        await skip_news(screen)
        assert NAME in await page.text_content("#sides")

        assert await screen.touch(".piece.able[aria-label*=Phameas]")
        assert await screen.touch(".lit[data-place='2115']")
        assert "marches from Zama to Hippo Regius" in await screen.text()
        await page.reload()
        assert await screen.settled() == "confirm"
        await screen.tap(".confirm")
        assert await screen.touch(".lit, .site.chief.round")
        await expect(page.locator("#card")).to_contain_text("a major city")
        await screen.tap("#card .close")
        await screen.choose("End the half")
        await screen.tap(".confirm")
        await skip_news(screen)
        assert "Waiting for Rome" in await screen.text()

        await club.must("bob", "move Manilius to Messana; done")
        host.clock.wake()
        await expect(page.locator("#play")).to_contain_text("to Messana")
        await skip_news(screen)
        assert "Victory for Carthage" in await screen.text()
        assert NAME in await screen.text()
        assert await page.locator("#app img, #app time").count() == 0
        assert all(url.startswith(host.local) for url in screen.requests)

        # Two fingers spread, and the board is laid out again at the new scale.
        before = (await page.locator("#ground").bounding_box())["width"]
        touches = await page.context.new_cdp_session(page)
        for kind, spread in (
            ("touchStart", 30),
            ("touchMove", 45),
            ("touchMove", 60),
            ("touchEnd", 0),
        ):
            points = [
                {"x": 195 + way * spread, "y": 200, "id": way + 1} for way in (-1, 1) if spread
            ]
            await touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        await page.wait_for_function("(least) => world.offsetWidth > least", arg=1.5 * before)


@pytest.mark.long
@pytest.mark.usefixtures("seeded")
async def test_two_people_at_one_screen_never_see_each_others_deployment(browser, tmp_path):
    async with Host(tmp_path / "f.db") as host, open_screen(browser, DESK) as screen:
        page = screen.page
        await screen.begin(host, "hannibal", "invasion", "carthage", friend="Bob")
        (ledger,) = await host.referee.ledgers.played_by("web-host")
        club, here = Club(host.referee, datetime.now(UTC)), {"channel": ledger.channel}
        await club.must("web-host", "amend position Hannibal to Cisalpine Gaul", **here)
        await club.must("web-friend", "accept", **here)
        await club.must("web-host", "recruit", **here)
        await page.reload()
        await skip_news(screen)
        await screen.choose("Bid for envoys")
        await screen.choose("2 envoys")
        assert "Chances in 36" in await screen.text()
        assert "Action points left" not in await screen.text()
        await screen.tap(".confirm")
        await expect(page.locator("#card")).to_contain_text("Sealed: envoys 2")

        reply = await club.must("web-host", "attack with Hannibal", **here)
        while reply.waiting[0].options[0] != "deploy":
            reply = await club.must(reply.waiting[0].user, "stand", **here)
        await page.reload()
        await skip_news(screen)

        # By keyboard alone: the curtain, a choice, a variant of it, and Confirm.
        assert await screen.settled() == "curtain"
        await page.keyboard.press("Escape")
        await expect(page.locator("#curtain")).to_be_visible()
        await page.keyboard.press("Enter")
        await page.locator("#play .option").first.focus()
        for keys in (["Enter"], ["Tab", "Enter"]):
            for key in keys:
                await page.keyboard.press(key)
            assert await screen.settled() == "confirm"
        assert "1 loss" in await screen.text("#play h2")
        assert await page.locator(".unit[aria-label^=carthage]").count() > 10
        await page.locator(".confirm").press("Enter")

        await expect(page.locator("#curtain")).to_contain_text("Pass the screen to Rome")
        assert "break" not in (await page.text_content("#app")).lower()
        assert await page.locator(".unit").count() == 0
        await screen.tap("#curtain button")
        await expect(page.locator("#play h2")).to_have_text("Your move, Rome")
        assert "break 1" not in await page.text_content("#app")


async def test_a_game_with_no_rules_its_chronicle_and_a_link_that_ends(browser, tmp_path):
    async with Host(tmp_path / "f.db") as host, open_screen(browser) as screen:
        club, page = Club(host.referee, datetime.now(UTC)), screen.page
        for user, text in [
            ("ann", "new other Marne: Germans, Allies"),
            ("ann", "join Germans"),
            ("bob", "join Allies"),
            ("ann", "deck new events Taxis"),
            ("bob", "draw to hand"),
        ]:
            await club.must(user, text)
        await club.must("ann", "done your go", attachment=Document("turn.vlog", b"moves"))
        await open_board(screen, host, club, "bob")
        await expect(page.locator("#play .hand")).to_contain_text("Taxis")
        async with page.expect_download() as download:
            await screen.tap(".status .file")
        assert (await (await download.value).path()).read_bytes() == b"moves"

        await screen.tap(".status button", "Roll")
        await page.keyboard.type("2d6 Ourcq")
        await screen.tap("#box button")
        await expect(page.locator("#answers")).to_contain_text("Ourcq")
        await screen.tap("[data-tab=play]")
        await screen.tap(".status button", "Done")
        await expect(page.locator("#play h2")).to_have_text("Waiting for Germans")

        await screen.tap("[data-tab=log]")
        await page.locator("#log [data-chronicle]").tap()
        await page.wait_for_url("**/chronicle/*")
        await expect(page.locator("body")).to_contain_text("Ourcq")
        await club.must("bob", "board revoke")
        await page.go_back()
        await expect(page.locator("#ended")).to_contain_text("This link has ended")
