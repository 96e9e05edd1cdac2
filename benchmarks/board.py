"""The board in Chromium, against `fetial web` on loopback: `python -m benchmarks.board`."""

import asyncio
import shutil
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any

import aiohttp
import psutil
from playwright.async_api import Browser, Page, async_playwright

from benchmarks.meters import MEGABYTE

SCENARIOS = ("punic-wars second carthage", "hannibal full carthage", "rome-at-war zama rome")
TOUCHES, BOARDS, GAMES = 30, 200, 100
START_UP = 8
"""Seconds, for the server to finish what it loads in the background."""
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
]

# From the click to the first frame that has been drawn with something lit.
_TIME_A_TOUCH = """async (n) => {
  const pieces = document.querySelectorAll(".piece.able");
  const began = performance.now();
  pieces[n % pieces.length].click();
  while (!document.querySelector("#play .back")) await new Promise((go) => setTimeout(go));
  await new Promise((go) => requestAnimationFrame(() => setTimeout(go)));
  return document.querySelector(".lit") && performance.now() - began;
}"""
_BYTES_LOADED = """() => ["navigation", "resource"]
  .flatMap((kind) => performance.getEntriesByType(kind))
  .reduce((sum, entry) => sum + entry.transferSize, 0)"""


class Server:
    def __init__(self, pid: int, address: str, session: aiohttp.ClientSession) -> None:
        self.process, self._session = psutil.Process(pid), session
        self.root, _, self._key = address.partition("#")

    async def ask(self, token: str, route: str, **body: object) -> Any:
        headers = {"Authorization": f"Bearer {token}"}
        async with self._session.post(f"{self.root}api/{route}", json=body, headers=headers) as got:
            got.raise_for_status()
            return await got.json()

    async def new_game(self, words: str, friend: str | None = None) -> list[str]:
        wanted = dict(zip(("game", "scenario", "side"), words.split(), strict=True))
        begun = await self.ask(self._key, "new", **wanted, name="Ann", friend=friend)
        return str(begun["address"]).partition("#")[2].split(".")


@asynccontextmanager
async def fetial_web() -> AsyncIterator[Server]:
    with TemporaryDirectory() as folder:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-c", "from bot.cli.app import app; app()"),
            *("web", "--no-open", "--port", "0", "--db", str(Path(folder, "board.db"))),
            stdout=asyncio.subprocess.PIPE,
        )
        try:
            assert process.stdout
            address = (await process.stdout.readline()).decode().split()[-1]
            await asyncio.sleep(START_UP)
            async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
                yield Server(process.pid, address, session)
        finally:
            process.terminate()
            await process.wait()


async def to_a_move(page: Page) -> None:
    """Past the news and the first questions, until a counter can be touched."""
    while True:
        await page.wait_for_selector("#app[aria-busy=false] #play:not([data-kind=waiting]) button")
        if await page.locator(".piece.able").count():
            return
        is_listing = await page.get_attribute("#play", "data-kind") == "orders"
        await page.locator("#play .option" if is_listing else "#play .main").first.click()


async def play(server: Server, browser: Browser, scenario: str) -> str:
    (token,) = await server.new_game(scenario)
    context = await browser.new_context(viewport={"width": 390, "height": 780})
    page = await context.new_page()
    await page.goto(f"{server.root}board#{token}")
    await to_a_move(page)
    await page.evaluate("document.fonts.ready")
    await asyncio.sleep(1)
    loaded, times = await page.evaluate(_BYTES_LOADED), []
    for n in range(TOUCHES):
        times += filter(None, [await page.evaluate(_TIME_A_TOUCH, n)])
        await page.click("#play .back")
        await page.wait_for_selector(".piece.able")
        await asyncio.sleep(0.6)  # The map comes to rest, as it does between a player's touches.
    await context.close()
    name, slow = " ".join(scenario.split()[:2]), quantiles(times, n=10)[-1]
    return f"| {name} | {loaded / 1e6:.2f} MB | {median(times):.0f} ms | {slow:.0f} ms |"


async def open_boards(server: Server) -> float:
    """Megabytes. Each board makes a page's requests, and then waits on a connection of its own."""
    games = [await server.new_game(words, "Bob") for words in islice(cycle(SCENARIOS), GAMES)]
    before, waiting = server.process.memory_info().rss, []
    for token in [token for game in games for token in game][:BOARDS]:
        state = await server.ask(token, "state")
        await server.ask(token, "ground")
        await server.ask(token, "news", after=0)
        if state["is_my_move"]:
            await server.ask(token, "orders")
        waiting.append((token, state["n"]))
    waits = [asyncio.create_task(server.ask(token, "wait", after=n)) for token, n in waiting]
    await asyncio.sleep(3)
    assert len(waits) == BOARDS
    assert not any(wait.done() for wait in waits)
    grown = server.process.memory_info().rss - before
    for wait in waits:
        wait.cancel()
    return float(grown / MEGABYTE)


async def measure() -> None:
    async with fetial_web() as server:
        if CHROMIUM:
            print("| Board | First load | Lights, median | 90th percentile |\n|---|---|---|---|")
            async with async_playwright() as playwright:
                browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
                for scenario in SCENARIOS:
                    print(await play(server, browser, scenario), flush=True)
            print("| Target | 1.5 MB | 100 ms | |\n")
        else:
            print("No Chromium on PATH, so the page was not measured.")
        grown = await open_boards(server)
        print(f"{BOARDS} open boards, of {GAMES} games, add {grown:.1f} MB. The target is 50 MB.")


if __name__ == "__main__":
    asyncio.run(measure())
