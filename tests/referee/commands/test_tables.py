import pytest

from bot.dice.ledger.audit import Unsound
from bot.referee import replay
from bot.referee.commands import tables
from bot.referee.messages import Document
from tests.club import public, said
from tests.dice.forgery import forged, rerolled

CRT = "Die,1:1,2:1\n1-3,AR,EX\n4-6,EX,DE\n"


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
