from datetime import timedelta

import pytest

from bot.dice.ledger.audit import Unsound
from bot.referee import replay
from bot.referee.commands import tables
from bot.referee.messages import Document
from bot.referee.referee import open_referee
from bot.render.tables import PHONE_WIDTH
from tests.club import Club, public, said
from tests.dice.forgery import forged, rerolled
from tests.relay import asking_time, open_relay

CRT = "Die,1:1,2:1\n1-3,AR,EX\n4-6,EX,DE\n"
WEATHER = "Die,Oct,Nov\n1-3,Clear,Mud\n4-6,Mud,Snow\n"


def only(result):
    return f"\n1-6,{result}\n"


async def test_a_pasted_table_is_shown_entered_and_resolved(club):
    added = await club.must("ann", f"table add CRT\n{CRT}")
    assert "```\nd6   1:1  2:1\n1-3  AR   EX\n4-6  EX   DE\n```" in public(added)
    assert added.entry.result["content"]["rows"][1]["cells"] == ["EX", "DE"]
    reply = await club.must("bob", "resolve crt 12 5 +3 1L the bridge")
    (face,) = reply.entry.rolls[0].faces
    assert public(reply).splitlines()[:2] == [
        "🎲 bob rolls on crt for “the bridge”: **EX**",
        f"> 12 against 5 → 2:1, 1 left → 1:1 · d6 ({face}), +3 = {face + 3}",
    ]
    assert len(await club.verified()) == 3


@pytest.mark.parametrize(
    ("text", "file", "name", "dice"),
    [
        ("table add", CRT, "my-crt", "d6"),
        ("table add Fire Table d4+1", CRT, "fire-table", "d4+1"),
        (f"table add crt d4\n{CRT}", None, "crt", "d4"),
        (f"table add crt ```\n{CRT}```", None, "crt", "d6"),
        (f"table add crt: {CRT}", None, "crt", "d6"),
        ("table add crt\r\n\t1:1\t2:1\r\n1-3\tAR\tEX\r\n4-6\tEX\tDE", None, "crt", "d6"),
    ],
)
async def test_ways_to_add_one(club, text, file, name, dice):
    attachment = file and Document("My CRT.csv", file.encode())
    result = (await club.must("ann", text, attachment=attachment)).entry.result
    content = result["content"]
    assert (result["table"], content["dice"], len(content["columns"])) == (name, dice, 2)


async def test_with_no_table_a_form_is_offered(club):
    reply = await club.say("ann", "table add crt", private=True)
    assert (reply.entry, reply.messages[0].buttons[0].form) == (None, True)


async def test_a_bad_table_leaves_the_old_one(club):
    await club.must("ann", "table add weather" + only("rain"))
    refused = await club.say("ann", "table add weather\n1-3,sun\n5-6,snow")
    assert (refused.ok, refused.entry) == (False, None)
    assert "cell A2" in said(refused)
    assert (await club.must("ann", "resolve weather")).entry.result["result"] == "rain"


async def test_odds_roll_nothing(club):
    await club.must("ann", f"table add crt\n{CRT}")
    reply = await club.must("ann", "odds crt 2:1 +1")
    assert not reply.entry
    assert "> 1 in 3 (33.3%) · EX\n> 2 in 3 (66.7%) · DE" in said(reply)


async def test_a_later_change_cannot_alter_an_earlier_result(club):
    for result in ("rain", "snow"):
        await club.must("ann", "table add weather" + only(result))
        await club.must("ann", "resolve weather")
    await club.must("ann", "table remove weather")
    assert not (await club.say("ann", "resolve weather")).ok
    results = [x.result["result"] for x in await club.verified() if x.kind == "resolve"]
    assert results == ["rain", "snow"]


async def test_a_server_shares_a_table_and_each_ledger_keeps_its_own_copy(club):
    here, there = {"server": "s"}, {"server": "s", "channel": "annex"}
    await club.must("ann", "table add weather" + only("rain"), **here)
    await club.must("bob", "resolve weather", **there)
    await club.must("ann", "table add weather" + only("snow"), **here)
    assert (await club.must("bob", "resolve weather", **there)).entry.result["result"] == "rain"
    assert len(await club.verified(**there)) == 3
    for elsewhere in ({"server": "t"}, {"direct": True}):
        assert not (await club.say("bob", "resolve weather", channel="far", **elsewhere)).ok


async def test_a_table_outlives_its_ledger(club):
    await club.must("ann", "table add weather" + only("rain"))
    await club.must("ann", "close")
    await club.must("ann", "resolve weather")
    assert (await club.verified())[1].result["content"]


async def test_a_full_server_makes_room_by_removing(club, monkeypatch):
    monkeypatch.setattr(tables, "MOST_TABLES", 1)
    await club.must("ann", "table add a" + only("x"))
    assert "can keep 1 table" in said(await club.say("ann", "table add b" + only("x")))
    assert not (await club.say("bob", "table remove a")).ok
    await club.must("bob", "table remove a", moderator=True)
    await club.must("ann", "table add b" + only("x"))


async def test_a_large_table_is_shown_in_a_file(club):
    rows = "".join(f"{n},event number {n}\n" for n in range(1, 101))
    (message,) = (await club.must("ann", f"table add events\n{rows}")).messages
    assert b"100   event number 100" in message.files[0].content


async def test_cells_stay_text(club):
    added = await club.must("ann", "table add t" + only("@everyone `` **x**"))
    assert public(added).count("``") == 2
    assert r"\*\*x\*\*" in public(await club.must("ann", "resolve t"))
    assert "@everyone" not in public(added)


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("combat 12 5 +9 assault on Saguntum", {"attacker_lost": 0, "defender_lost": 5}),
        ("combat 15 2 -20", {"attacker_lost": 4, "defender_lost": 0, "column": "7:1"}),
        ("attrition 14 -6", {"lost": 11}),
        ("diplomacy-2 +9", {"event": "South Italy defects"}),
        ("diplomacy-1 -9", {"event": "Syracusa defects to Rome"}),
    ],
)
async def test_the_built_in_tables(club, text, result):
    reply = await club.must("ann", f"resolve punic-wars/{text}")
    assert result.items() <= reply.entry.result.items()
    assert "1 in 1" in said(await club.must("ann", f"odds punic-wars/{text}"))
    assert len(await club.verified()) == 2


@pytest.mark.parametrize("text", ["combat 2 5", "combat 12", "combat 5 0", "attrition", "combot"])
async def test_a_bad_resolve_rolls_nothing(club, text):
    reply = await club.say("ann", f"resolve punic-wars/{text}")
    assert (reply.ok, reply.entry) == (False, None)
    assert "referee has failed" not in said(reply)


async def test_replay_catches_a_false_result_or_another_table(club):
    await club.must("ann", "table add weather" + only("rain"))
    await club.must("ann", "resolve weather")
    entries = await club.entries()
    for export in (
        forged(entries, 2, result=entries[2]["result"] | {"result": "sun"}),
        rerolled(entries, 2, text="resolve crt"),
    ):
        with pytest.raises(Unsound, match="other_result"):
            replay.verify(export, club.referee.library)


@pytest.mark.parametrize("joint", ["; ", "\n"])
async def test_several_attacks_are_one_entry(club, joint):
    await club.must("ann", f"table add crt\n{CRT}")
    reply = await club.must("ann", joint.join(["resolve crt 8+4 vs 2+2 +9 A", "1-1 -9 B"]))
    attacks = reply.entry.result["attacks"]
    assert [(x["label"], x["column"], x["result"]) for x in attacks] == [
        ("A", "2:1", "DE"),
        ("B", "1:1", "AR"),
    ]
    assert "“A”: **DE**\n> 8+4 against 2+2 = 12 against 4 → 2:1 · d6" in public(reply)
    assert "“B” · 1:1" in said(await club.must("ann", "log"))
    assert len(await club.verified()) == 3


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("resolve crt 2-1 A; 1-2 B", "Line 2, “1-2 B”"),
        ("resolve crt 2-1 A; weather Nov", "another table"),
        ("odds crt 2-1; 1-1", "one attack at a time"),
        ("roll 2d6 on weather Nov", "read with d6, not 2d6"),
        ("roll d6 on weather", "Say which column"),
        ("roll d6 A; d6 on weather Nov", "by itself"),
    ],
)
async def test_no_die_is_drawn_until_all_is_checked(club, text, cause):
    await club.must("ann", f"table add crt\n{CRT}")
    await club.must("ann", f"table add weather\n{WEATHER}")
    reply = await club.say("ann", text)
    assert cause in said(reply)
    assert not reply.entry


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("1d6+9 on weather Nov", "Snow"),
        ("d6 on the Weather table: nov -9 turn 3", "Mud"),
        ("d6 on Rome", None),
        ("d6 on attrition", None),
        ("d6 # d6 on weather Nov", None),
    ],
)
async def test_a_roll_on_a_table_reads_it(club, text, result):
    await club.must("ann", f"table add weather\n{WEATHER}", channel="annex")
    assert (await club.must("ann", f"roll {text}")).entry.result.get("result") == result
    assert len(await club.verified()) == 2


async def test_a_die_that_is_read_from_zero_is_shown_so(club):
    added = await club.must("ann", "table add t\nd10,Result\n0,a\n1-4,b\n5-8,c\n9,d")
    assert "read with **d10 from 0**" in public(added)
    reply = await club.must("ann", "roll d10 on t")
    shown = reply.entry.rolls[0].faces[0] - 1
    assert f"> d10 from 0 ({shown}) = {shown}" in public(reply)


async def test_a_tested_total_is_entered(club):
    reply = await club.must("ann", "roll 2d6 total<=12 morale; d6")
    assert reply.entry.result["passed"] == [True, None]
    assert "passes" in said(await club.must("ann", "log"))
    assert len(await club.verified()) == 2


async def test_a_table_in_chat_fits_a_phone(club):
    lines = public(await club.must("ann", "table punic-wars/combat")).splitlines()
    assert len(lines) > 10
    assert max(map(len, lines)) <= PHONE_WIDTH


@pytest.mark.parametrize(
    "slip", [{"dice": "d0"}, {"rows": [{"heading": "", "most": 6, "cells": []}]}]
)
async def test_a_forged_table_is_unsound(club, slip):
    await club.must("ann", "table add crt", attachment=Document("crt.csv", CRT.encode()))
    entries = await club.entries()
    result = entries[1]["result"]
    export = forged(entries, 1, result=result | {"content": result["content"] | slip})
    with pytest.raises(Unsound, match="not_its_result"):
        replay.verify(export, club.referee.library)


@pytest.mark.parametrize("text", ["resolve crt 12 5; 1-1", "roll d6 on crt 12 5 +1"])
async def test_beacon_dice_on_another_channels_table_replay(text):
    async with open_relay() as relay, open_referee(None, relays=[relay.url]) as referee:
        club = Club(referee, asking_time(100))
        await club.must("ann", f"table add crt\n{CRT}", channel="annex")
        await club.must("ann", "dice beacon")
        club.now = asking_time(123) - timedelta(seconds=1)
        await club.must("ann", text)
        await club.wait(seconds=11)
        assert [entry.kind for entry in await club.verified()][-2:] == ["ask", "resolve"]


async def test_a_long_result_is_indented_where_it_runs_on(club):
    added = await club.must("ann", "table add t" + only("rain " * 7))
    assert "\n1-6  rain rain rain rain rain\n     rain rain\n" in public(added)
