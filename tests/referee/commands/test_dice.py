import re

import pytest

from bot.referee.referee import open_referee
from tests.club import Club, public, said


async def test_a_roll_shows_its_face_modifier_total_label_and_receipt(club):
    reply = await club.must("ann", "roll d6+12 Hanno’s siege")
    ((face,),) = (roll.faces for roll in reply.entry.rolls)
    assert public(reply).splitlines()[:2] == [
        f"🎲 ann rolls **{face + 12}** for “Hanno’s siege”",
        f"> d6 ({face}) + 12 = {face + 12}",
    ]
    assert public(reply).endswith(reply.entry.receipt)
    assert (reply.entry.result["total"], reply.entry.rolls[0].purpose) == (
        face + 12,
        "Hanno’s siege",
    )


async def test_several_rolls_are_one_entry_that_replays(club):
    reply = await club.must("ann", "roll 2x 4d6kh3 stats; 8d6!>=5 fire")
    assert len(reply.entry.result["totals"]) == 3
    assert len(await club.verified()) == 2


@pytest.mark.parametrize(
    "text",
    ["roll banana", "roll", "roll 1d1!", "roll 1d0", "roll 9999999d999999999", "roll d6; d0"],
)
async def test_a_bad_roll_writes_nothing_not_even_an_opening(club, text):
    reply = await club.say("ann", text)
    assert (reply.ok, reply.entry) == (False, None)
    assert "referee has failed" not in said(reply)
    assert not await club.referee.ledgers.all_in("hall")


async def test_talk_of_rolling_rolls_nothing(club):
    assert not (await club.say("ann", "I might roll 2d6 later")).entry


async def test_the_largest_roll_shows_every_face_after_its_total(club):
    reply = await club.must("ann", "roll 1000d1000000 " + "long " * 1000)
    first, faces, *_ = public(reply).splitlines()
    assert len(first) < 500
    assert f"**{reply.entry.result['total']}**" in first
    assert ", ".join(map(str, reply.entry.rolls[0].faces)) in faces


async def test_labels_and_nicknames_stay_text(club):
    hostile = "@everyone <@&1> `x` {{ 7*7 }}\n-# #9 · " + "a" * 32
    reply = await club.must("ann", f"roll d6 {hostile}", name=hostile)
    (message,) = reply.messages
    assert re.findall(r"^-# #(\d+)", message.text, re.MULTILINE) == ["1"]
    assert r"{{ 7\*7 }}" in message.text
    assert not re.search(r"@everyone|<@&|(?<!\\)`", message.text)
    assert not message.pings
    assert "everyone" not in message.bare_text


async def test_a_message_delivered_again_or_edited_rolls_once_even_after_a_restart(tmp_path):
    replies = []
    for text in ("roll 9d20", "roll 9d20", "roll 9d20+5"):
        async with open_referee(tmp_path / "db", relays=()) as referee:
            replies.append(await Club(referee).must("ann", text, id="same"))
    assert len({(reply.entry.hash, said(reply)) for reply in replies}) == 1


async def test_free_dice_go_in_the_ledger_of_a_running_game(club):
    await club.start("punic-wars third")
    for text in ("roll d6", "resolve punic-wars/attrition 9", "deck new cup a, b", "draw"):
        await club.must("ann", text)
    assert [x.kind for x in (await club.verified())[-4:]] == ["roll", "resolve", "deck", "draw"]
