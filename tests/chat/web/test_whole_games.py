"""Whole games in Chromium, on a screen 390 pixels wide, by touch alone: `make test-long`."""

from collections import Counter

import pytest
from playwright.async_api import expect

from bot.referee import replay
from bot.referee.state.snapshot import Snapshot
from tests.chat.web.harness import Host, open_screen

pytestmark = [
    pytest.mark.long,
    pytest.mark.asyncio(loop_scope="module"),
    pytest.mark.usefixtures("seeded"),
]

MOST_TAPS = 500
PLAIN_ANSWERS = ("Defend", "Stand", "Let him", "End the half", "End the turn", "Done", "Pass", "")


async def play_to_the_end(screen, host, begin_order):
    """`begin_order` may make an order of its own. Gives how often each kind of screen was seen."""
    seen = Counter()
    for _ in range(MOST_TAPS):
        seen[kind := await screen.settled()] += 1
        match kind:
            case "over":
                return seen
            case "news":
                await screen.tap("#play .bar button")
            case "curtain":
                assert await screen.page.locator("#play .option, #play .said").count() == 0
                await screen.tap("#curtain button")
            case "confirm":
                if seen[kind] == 2:
                    await interrupt(screen, host)
                await screen.tap(".confirm")
            case "orders":
                is_begun = await screen.page.locator("#play .back").count()
                if is_begun or not await begin_order():
                    await screen.choose(*([""] if is_begun else PLAIN_ANSWERS))
            case _:
                await screen.page.wait_for_selector(f"#play:not([data-kind={kind}])")
    raise AssertionError(f"The game did not end: {seen}")


async def interrupt(screen, host):
    """The draft outlives a reload, and then the server."""
    draft = await screen.text("#play h2")
    await screen.page.reload()
    while (kind := await screen.settled()) != "confirm":
        await screen.tap({"curtain": "#curtain button", "news": "#play .bar button"}[kind])
    await host.stop()
    await screen.tap(".confirm")
    await expect(screen.page.locator("#away")).to_be_visible()
    await host.start()
    await expect(screen.page.locator("#away")).to_be_hidden(timeout=20_000)
    assert await screen.settled() == "confirm"
    assert await screen.text("#play h2") == draft


def one_move_a_turn(screen, moves):
    """Touches a counter, and then a place that has lit up."""
    tried = set()

    async def begin_order():
        turn = await screen.text("#turn"), await screen.text("#play .scroll p")
        if turn in tried or not await screen.touch(".piece.able"):
            return False
        tried.add(turn)
        if await screen.touch(".lit.hostile") or await screen.touch(".lit.open"):
            moves.append(turn)
        return True

    return begin_order


async def proved_entries(host):
    (ledger,) = await host.referee.ledgers.played_by("web-host")
    assert Snapshot.load(ledger.snapshot).match.winner
    findings = replay.verify(await host.referee.ledgers.export(ledger.id), host.referee.library)
    assert not findings.unreplayed
    return findings.entries


@pytest.mark.parametrize(
    ("game", "scenario"), [("punic-wars", "third"), ("rome-at-war", "watchtower")]
)
async def test_a_game_against_the_computer(browser, tmp_path, game, scenario):
    async with Host(tmp_path / "games.db") as host, open_screen(browser) as screen:
        await screen.begin(host, game, scenario, "carthage")
        moves = []
        seen = await play_to_the_end(screen, host, one_move_a_turn(screen, moves))
        assert moves
        assert seen["news"]
        assert seen["confirm"] >= 2
        assert await proved_entries(host)
        assert all(url.startswith(host.local) for url in screen.requests)


async def test_an_invasion_with_a_battle_between_two_people_at_one_screen(browser, tmp_path):
    async with Host(tmp_path / "games.db") as host, open_screen(browser) as screen:
        await screen.begin(host, "hannibal", "invasion", "carthage", friend="Bob")
        deployed, tried = [], set()

        async def seek_battle():
            heading = await screen.text("#play h2")
            if await screen.choose("The usual line"):
                deployed.append(heading)
                return True
            turn = await screen.text("#turn")
            if deployed or turn in tried or not await screen.choose("Hannibal"):
                return False
            if await screen.choose("Attack") or await screen.choose("Cisalpine Gaul"):
                return True
            tried.add(turn)
            await screen.tap("#play .back")
            return False

        seen = await play_to_the_end(screen, host, seek_battle)
        assert set(deployed) == {"Your move, Carthage", "Your move, Rome"}
        assert seen["curtain"] >= 1
        events = [e for x in await proved_entries(host) for e in x.result.get("events", ())]
        assert any(event["event"] == "Picture" for event in events)
