"""The real server on loopback, and a phone that only touches it."""

import shutil
from contextlib import AsyncExitStack, asynccontextmanager
from random import Random

from playwright.async_api import async_playwright

from bot.chat.web.api import Allowances
from bot.chat.web.guard import Allowance
from bot.chat.web.server import Site, serving
from bot.referee.background.clock import Clock
from bot.referee.referee import open_referee

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
]
PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}
DESK = {"viewport": {"width": 1366, "height": 800}}


class Host:
    """`fetial web`, in this process. It keeps its port through a restart."""

    def __init__(self, database, seed=1, url=None, allowances=None):
        self._database, self._keys, self._url = database, Random(seed), url
        # A test plays faster than any person.
        self._allowances = allowances or Allowances(*(Allowance(10**6) for _ in range(5)))
        self._stack, self.port = AsyncExitStack(), 0

    async def start(self):
        enter = self._stack.enter_async_context
        opened = open_referee(self._database, lambda: self._keys.randbytes(32), (), isolated=False)
        self.referee = await enter(opened)
        self.clock = Clock(self.referee)
        site = Site(self.port, url=self._url)
        served = await enter(serving(self.referee, self.clock, site, self._allowances))
        self.app, self.local, self.address = served.app, served.local, served.lobby
        self.key = served.lobby and served.lobby.partition("#")[2]
        self.port = int(self.local.strip("/").rpartition(":")[2])
        await enter(self.clock.running())

    async def stop(self):
        await self._stack.aclose()

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *_):
        await self.stop()


@asynccontextmanager
async def open_chromium():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        yield browser
        await browser.close()


class Screen:
    """A page. It fails the test for any script error, or breach of the page's policy."""

    def __init__(self, page):
        self.page, self.errors, self.requests = page, [], []
        page.set_default_timeout(30_000)
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("console", lambda said: "Policy" in said.text and self.errors.append(said.text))
        page.on("request", lambda request: self.requests.append(request.url))

    async def begin(self, host, game, scenario, side, friend=None):
        """From the list of games."""
        await self.page.goto(host.address)
        await self.tap(f"[data-opens='new-{game}-{scenario}']")
        await self.tap(f"dialog[open] [value={side}]")
        if friend:
            await self.tap("dialog[open] [value=friend]")
            await self.page.fill("dialog[open] [name=friend]", friend)
        await self.tap("dialog[open] .main")
        await self.page.wait_for_url("**/board#*")
        await self.settled()

    async def tap(self, selector, text=None):
        target = self.page.locator(selector, has_text=text).first
        await (target.tap() if self.page.viewport_size["width"] < 500 else target.click())
        if "/board" in self.page.url:
            await self.settled()

    async def choose(self, *labels):
        """The first of the listed choices that begins with one of these, unfolding its group."""
        for label in labels:
            if await self.page.evaluate(_MARK_CHOICE, label):
                while await self.page.locator("details:not([open]) .wanted").count():
                    await self.tap("details:not([open]):has(.wanted) > summary")
                await self.tap(".wanted")
                return label
        return None

    async def touch(self, selector):
        """The middle of something on the map, whatever lies on top of it. False if out of sight."""
        point = await self.page.evaluate(_IN_SIGHT, selector)
        if point:
            await self.page.touchscreen.tap(*point)
            await self.settled()
        return bool(point)

    async def settled(self):
        """What the Play panel shows, once nothing is being fetched."""
        return await self.page.evaluate(_SETTLED)

    async def text(self, selector="#play"):
        return await self.page.inner_text(selector)


@asynccontextmanager
async def open_screen(browser, device=PHONE, **settings):
    context = await browser.new_context(**{"reduced_motion": "reduce"} | device | settings)
    screen = Screen(await context.new_page())
    try:
        yield screen
    finally:
        await context.close()
    assert not screen.errors


_SETTLED = """async () => {
  const [app, play] = ["app", "play"].map((id) => document.getElementById(id));
  for (let tries = 0; tries < 6000; tries++) {
    await new Promise((resolve) => setTimeout(resolve, 5));
    const dialog = document.querySelector("dialog[open]");
    if (dialog) return dialog.id;
    if (app.ariaBusy === "false") return play.dataset.kind ?? "nothing";
  }
  throw new Error("The page never settled");
}"""
_IN_SIGHT = """(selector) => [...document.querySelectorAll(selector)]
  .map((each) => each.getBoundingClientRect())
  .map(({ x, y, width, height }) => [x + width / 2, y + height / 2])
  .find(([x, y]) => document.elementFromPoint(x, y)?.closest("#viewport"))
"""
_MARK_CHOICE = """(label) => {
  const listed = [...document.querySelectorAll("#play :not(.row) > .option")];
  const found = listed.find((option) => option.textContent.startsWith(label));
  found?.classList.add("wanted");
  return Boolean(found);
}"""
