"""With real processes."""

import asyncio
import os
import sys
import time
from functools import partial

import pytest

from bot.engine.refusals import Illegal, Refusal
from bot.referee.library import shipped_library
from bot.referee.messages import Document
from bot.referee.workers import MOST_WAITING, QUICK, Workers, pickling
from tests.club import said


@pytest.fixture
def workers():
    workers = Workers(shipped_library(), isolated=True)
    yield workers
    workers.close()


async def test_a_job_that_passes_its_time_is_ended_and_the_next_is_done(workers):
    endless = partial(sum, range(10**15))
    with pytest.raises(Refusal, match="too_much_work"):
        await workers.run(endless, "eve", QUICK._replace(seconds=0.3))
    assert await workers.run(os.getpid, "eve") != os.getpid()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps memory")
async def test_a_job_cannot_take_more_than_its_memory(workers):
    with pytest.raises(Refusal, match="too_much_work"):
        await workers.run(partial(bytearray, 150_000_000), "eve")
    assert len(await workers.run(partial(bytearray, 5_000_000), "eve")) == 5_000_000


@pytest.mark.skipif(sys.platform != "linux", reason="only there are workers forked")
async def test_a_worker_that_is_used_up_is_replaced_by_one_that_is_ready(workers):
    lane = QUICK._replace(name="warmed", seconds=0.3)
    await workers.warm_up(partial(sys.setrecursionlimit, 1_234))
    with pytest.raises(Refusal, match="too_much_work"):
        await workers.run(partial(sum, range(10**15)), "eve", lane)
    assert await workers.run(sys.getrecursionlimit, "bob", lane) == 1_234
    sleeping = asyncio.create_task(workers.run(partial(time.sleep, 60), "eve", lane))
    await asyncio.sleep(0.1)
    workers.close()
    with pytest.raises(Refusal, match="too_much_work"):
        await sleeping


@pytest.mark.skipif(sys.platform != "linux", reason="only there are workers forked")
@pytest.mark.parametrize(("kept", "processes"), [(0, 2), (1, 1)])
async def test_a_lane_keeps_only_so_many_idle_workers(workers, kept, processes):
    lane = QUICK._replace(name="idle", kept=kept)
    await workers.warm_up(os.getpid)
    assert len({await workers.run(os.getpid, "bob", lane) for _ in range(2)}) == processes


@pytest.mark.skipif(sys.platform == "win32", reason="it has no sessions")
async def test_a_worker_stays_in_the_session_where_its_niceness_counts(workers):
    assert await workers.run(partial(os.getsid, 0), "bob") == os.getsid(0)
    assert await workers.run(os.getpgrp, "bob") != os.getpgrp()


async def test_one_user_has_one_worker_and_a_short_queue(workers, tmp_path):
    def wait_for_a_file():
        script = f"import os, time\nwhile not os.path.exists({str(go)!r}): time.sleep(0.01)"
        return workers.run(partial(exec, script, {}), "eve")

    go = tmp_path / "go"
    hers = [asyncio.create_task(wait_for_a_file()) for _ in range(MOST_WAITING)]
    await asyncio.sleep(0)
    with pytest.raises(Refusal, match="too_much_at_once"):
        await wait_for_a_file()
    assert await workers.run(partial(sum, [1, 2]), "bob") == 3
    go.touch()
    await asyncio.gather(*hers)


def test_a_refusal_and_an_edition_cross_between_processes_whole():
    library, refusal = shipped_library(), Illegal("7.1", "too_far", places={"Roma": 1}.keys())
    refusal.line, edition = (2, "march"), library.edition("hannibal", "invasion").under(1, 1)
    back, same = pickling.outcome_of(pickling.dumps(((refusal, edition), None)), library)
    assert type(back) is Illegal
    assert (back.rule, back.line, back.facts) == ("7.1", (2, "march"), {"places": ["Roma"]})
    assert same is edition


@pytest.mark.parametrize(
    "text",
    [
        *("status", "log", "verify", "verify 2", "stats", "report", "mygames", "export ledger"),
        *("pad", "options Hannibal", "preview move Hannibal to Narbo", "preview move Scipio"),
        *("odds punic-wars/combat 12 5", "order move Hanibal Narbo quickly please", "frobnicate"),
    ],
)
async def test_a_worker_answers_as_the_referee_itself_would(hosted, text):
    await hosted.start()
    apart = await hosted.say("ann", text)
    hosted.referee.workers.is_isolated = False
    here = await hosted.say("ann", text)
    assert "has failed" not in said(here)
    assert (said(apart), apart.ok, apart.waiting) == (said(here), here.ok, here.waiting)


async def test_a_file_is_read_and_refused_in_a_worker(hosted):
    file = Document("a.toml", b"lastyear = 149")
    reply = await hosted.say("ann", "new punic-wars third", attachment=file)
    assert "Did you mean `last_year`" in said(reply)


async def test_a_chronicle_is_made_before_its_message_is_sent(hosted):
    await hosted.must("ann", "roll 2d6")
    (message,) = (await hosted.must("ann", "export csv")).messages
    assert b"roll 2d6" in message.files[1].content
