"""Each trial breaks something while games go on, checks what must hold meanwhile, and counts."""

import asyncio
import resource
import signal
import sqlite3
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

from benchmarks.faults.gateway import INVALID_SESSION, RECONNECT
from benchmarks.faults.host import PATIENCE, Host
from benchmarks.faults.players import GAME, SIDES, Table
from benchmarks.faults.stand_in import Refusal, Sent, StandIn

TABLES = 3
_APOLOGY = "The referee has failed"


@dataclass
class Trial:
    discord: StandIn
    host: Host
    luck: Random
    counts: Counter[str] = field(default_factory=Counter)
    tables: list[Table] = field(default_factory=list)

    def new_table(self) -> Table:
        self.tables.append(Table(self.discord, len(self.tables)))
        return self.tables[-1]

    @asynccontextmanager
    async def play_going_on(self) -> AsyncIterator[None]:
        while len(self.tables) < TABLES:
            self.new_table()
        async with asyncio.TaskGroup() as group:
            games = [group.create_task(table.play()) for table in self.tables[:TABLES]]
            yield
            for game in games:
                game.cancel()

    async def play_goes_on(self) -> None:
        """Wait until every game has posted another receipt."""

        def receipts() -> list[int]:
            return [self.discord.text_in(t.channel).count("-# #") for t in self.tables[:TABLES]]

        before = receipts()
        await until(lambda: all(now > then for now, then in zip(receipts(), before, strict=True)))

    async def logged(self, text: str, since: int = 0) -> None:
        await until(lambda: text in self.host.log[since:])

    async def apology(self) -> None:
        before = self.apologies()
        await until(lambda: self.apologies() > before)

    async def first_button_in(self, channel: str) -> str:
        await until(lambda: self.discord.posts[channel])
        return str(self.discord.posts[channel][0]["components"][0]["components"][0]["custom_id"])

    def apologies(self) -> int:
        texts = [sent.private for sent in self.discord.sent.values()]
        return "".join([*texts, *map(self.discord.text_in, list(self.discord.posts))]).count(
            _APOLOGY
        )


async def until(condition: Callable[[], object]) -> None:
    async with asyncio.timeout(PATIENCE):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.02)


async def kills(trial: Trial, times: int) -> None:
    """Afterwards each table's last command is delivered again, as Discord may do."""
    for _ in range(times):
        async with trial.play_going_on():
            await asyncio.sleep(trial.luck.uniform(0.05, 1))
            assert await trial.host.stop(signal.SIGKILL) == -signal.SIGKILL
        await trial.host.start_and_connect()
        trial.counts["SIGKILLs in play"] += 1
        for sent in filter(None, (table.last for table in trial.tables)):
            if sent.event == "MESSAGE_CREATE":
                await trial.discord.gateway.dispatch(sent.event, sent.data)
                trial.counts["commands delivered twice"] += 1


async def full_disk(trial: Trial, times: int) -> None:
    """The kernel refuses to write past a point in any file, which may be inside a transaction."""
    assert trial.host.pid
    pid, unlimited = trial.host.pid, resource.RLIM_INFINITY
    async with trial.play_going_on():
        for _ in range(times):
            written = Path(f"{trial.host.database}-wal").stat().st_size  # noqa: ASYNC240
            room = min(written + trial.luck.randrange(50_000), 3_000_000)
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (room, unlimited))
            await trial.apology()
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
            await trial.play_goes_on()
            trial.counts["full disks"] += 1


async def locked_database(trial: Trial, seconds: float) -> None:
    """Another program holds the write lock. The referee waits five seconds, and then apologises."""
    async with trial.play_going_on():
        with closing(
            sqlite3.connect(trial.host.database, PATIENCE, check_same_thread=False)
        ) as other:
            await asyncio.to_thread(other.execute, "BEGIN IMMEDIATE")
            await asyncio.sleep(seconds)
        await trial.play_goes_on()
    trial.counts["seconds with the database locked"] += round(seconds)


async def second_process(trial: Trial) -> None:
    logins = trial.discord.gateway.logins
    assert await trial.host.run_another() == 2
    await trial.logged("Another Fetial is using")
    assert trial.discord.gateway.logins == logins
    trial.counts["second processes refused"] += 1


async def gateway_drops(trial: Trial, times: int, lost_sessions: int) -> None:
    gateway = trial.discord.gateway
    async with trial.play_going_on():
        for i in range(times + lost_sessions):
            await asyncio.sleep(trial.luck.uniform(0, 0.2))
            socket = gateway.let_go()
            assert socket is not None
            if i >= times:
                await socket.send_json({"op": INVALID_SESSION, "d": False})
            elif i % 2:
                await socket.send_json({"op": RECONNECT, "d": None})
            else:
                await socket.close(code=4000)
            await asyncio.wait_for(gateway.connected.wait(), PATIENCE)
            trial.counts["gateway drops"] += 1
        await trial.play_goes_on()


async def turned_away(trial: Trial) -> None:
    """Each must end in a sentence that says what to do, and no second try."""
    assert await trial.host.stop() == 0
    discord = trial.discord
    discord.refusals.append(Refusal("GET /users/@me", 401))
    for code, advice in ((None, "Reset Token"), (4004, "Reset Token"), (4014, "Message Content")):
        discord.gateway.turn_away_with, before = code, len(trial.host.log)
        await trial.host.start()
        assert await trial.host.exit_code() == 2
        await trial.logged(advice, since=before)
        trial.counts["logins turned away"] += 1
    discord.gateway.turn_away_with = None
    await trial.host.start_and_connect()


async def passing_errors(trial: Trial, times: int) -> None:
    """Each error that the bot should get round by itself."""
    posts, responses = "POST /channels/", "(PATCH|POST) /webhooks/"
    refusals = [
        Refusal(posts, 429, times=times),
        Refusal(posts, 503, times=times),
        Refusal(posts, 503, times=times, after_accepting=True),
        Refusal(posts, 500),
        Refusal("POST /interactions/", 404, 10062),
        Refusal("POST /interactions/", 400, 40060),
        Refusal(responses, 404, 10015),
        Refusal(responses, 503),
    ]
    automod = [Refusal("", 400, code, times=1_000, holding="throw") for code in (200000, 240000)]
    trial.discord.refusals += refusals
    async with trial.play_going_on():
        for refusal in automod:
            table = trial.new_table()
            refusal.path = f"POST /channels/{table.channel}/"
            trial.discord.refusals.insert(0, refusal)
            await table.roll()
        await until(lambda: all(refusal.used == refusal.times for refusal in refusals))
        await until(lambda: all(refusal.used for refusal in automod))
    trial.counts["requests refused"] += sum(refusal.used for refusal in (*refusals, *automod))


async def shut_doors(trial: Trial) -> None:
    """A channel or a user that cannot be reached is not tried again, and holds up no other."""
    discord, shut = trial.discord, []
    for status, code in ((403, 50001), (403, 50013), (403, 160005), (404, 10003)):
        table = trial.new_table()
        shut.append(Refusal(f"POST /channels/{table.channel}/", status, code, times=1_000))
        discord.refusals.insert(0, shut[-1])
        await discord.slash(table.players["rome"], table.channel, "roll", dice="d6")
    deaf = [trial.new_table() for _ in range(2)]
    for table, code in zip(deaf, (50007, 50278), strict=True):
        shut.append(Refusal(f"POST /channels/.{table.players['rome']}/", 403, code, times=1_000))
        discord.refusals.insert(0, shut[-1])
        await discord.mention(table.players["rome"], table.channel, "mygames")
    await until(lambda: all(refusal.used for refusal in shut))
    async with trial.play_going_on():
        await trial.play_goes_on()
    # One try for the command, and perhaps one by a sweep that got there first.
    assert all(refusal.used <= 2 for refusal in shut), shut
    for table in deaf:
        button = await trial.first_button_in(table.channel)
        pressed = await discord.press(table.players["rome"], table.channel, button)
        assert (await table.wait_for(pressed)).private.strip()
    for refusal in shut:
        discord.refusals.remove(refusal)
    for table in trial.tables[-len(shut) :]:
        await table.wait_for(await table.roll())
    trial.counts["requests refused"] += sum(refusal.used for refusal in shut)


async def races(trial: Trial, times: int) -> None:
    """Both players send `done` as the clock runs out. Its start is dated ten minutes ago."""
    for _ in range(times):
        await _race(trial, trial.new_table())


async def _race(trial: Trial, table: Table) -> None:
    discord, (first, second) = trial.discord, table.players.values()

    async def say(who: str, text: str, at: datetime | None = None) -> Sent:
        return await table.wait_for(await discord.mention(who, table.channel, text, at))

    for text in (f"new {GAME}", f"join {SIDES[0]}", "deadline 10m then default"):
        await say(first, text)
    ends = (datetime.now(UTC) + timedelta(seconds=1.5)).replace(microsecond=0)
    await say(second, f"join {SIDES[1]}", ends - timedelta(minutes=10))
    await asyncio.sleep((ends - datetime.now(UTC)).total_seconds() + trial.luck.gauss(0, 0.005))
    orders = [
        await discord.slash(who, table.channel, "order", orders="done") for who in (first, second)
    ]
    for order in orders:
        assert (await table.wait_for(order)).answered.is_set()
    await say(first, "resign")
    trial.counts["races of two players and a deadline"] += 1
