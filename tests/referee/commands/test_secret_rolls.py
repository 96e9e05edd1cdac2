"""Secret rolls, dice with named faces, and tables that are rolled both ways."""

import json
from hashlib import sha256
from random import Random

import pytest

from bot.dice.ledger.audit import Unsound
from bot.referee import replay
from tests.club import public, said, told
from tests.dice.forgery import forged
from tests.referee.replay.test_forgeries import forgeries_that_pass, is_accepted

BATTLE = "die new battle: 2x Foot, Horse, Guns, Flag, Sabres"
FACES = ["Foot", "Foot", "Horse", "Guns", "Flag", "Sabres"]
EVENTS = "table add events\nd6,1-2,3-4,5-6\n1-3,A,B,C\n4-6,D,E,F"


@pytest.mark.parametrize(
    "text",
    ["secret roll d1000000 search", "roll secret d1000000 search", "roll d1000000 search secretly"],
)
async def test_only_its_roller_sees_a_secret_roll_until_he_shows_it(club, text):
    reply = await club.must("ann", text)
    total = told(reply, "ann").split("**")[1]
    assert "d1000000 search" in public(reply)
    assert reply.entry.result["commitment"][:32] in public(reply)
    asked = ("log", "stats", "secret", "secret show 1", "verify 1")
    seen = [said(await club.say("bob", each, moderator=True)) for each in asked]
    assert total not in " ".join([public(reply), *seen, await club.export()])
    assert total in told(await club.must("ann", "secret"), "ann")

    shown = await club.must("ann", reply.messages[-1].buttons[0].command)
    assert shown.entry.result["rolled"] == [total]
    key = bytes.fromhex(shown.entry.result["key"])
    assert sha256(key).hexdigest() == reply.entry.result["commitment"]
    assert not (await club.say("ann", "secret show")).ok
    await club.verified()


async def test_a_private_roll_that_speaks_of_secrecy_is_not_published(club):
    reply = await club.say("ann", "roll d6 secret search", private=True)
    assert (reply.entry, public(reply)) == (None, "")
    assert "`secret roll d6 secret search`" in said(reply)
    assert (await club.must("ann", "roll d6 # secret search", private=True)).entry.kind == "roll"
    assert "public, however it is sent" in said(await club.must("ann", "help roll"))


async def test_the_entry_does_not_say_whether_a_die_exploded(club):
    entries = [(await club.must("ann", "secret roll 3d2!")).entry for _ in range(6)]
    assert len({str(entry.vault_rolls) for entry in entries}) == 1


@pytest.mark.parametrize("text", ["secret roll", "secret roll 2d6 (+1 or so", "secret roll 9999d6"])
async def test_a_bad_secret_roll_draws_nothing(club, text):
    assert (await club.say("ann", text)).entry is None


async def test_close_needs_the_rollers_consent_and_then_proves_the_faces(club):
    total = told(await club.must("ann", "secret roll d1000000"), "ann").split("**")[1]
    assert (await club.must("bob", "close")).entry.kind == "consent"
    await club.must("ann", "close")
    assert f"Unseen at the time: **{total}**" in said(await club.must("bob", "verify 1"))
    entries = await club.entries()
    export = forged(entries, 1, result=entries[1]["result"] | {"commitment": "0" * 64})
    assert is_accepted(export)
    for n in (2, 3):
        entries[n - 1] = json.loads(export.splitlines()[-1])
        export = forged(entries, n, prev=entries[n - 1]["hash"])
    with pytest.raises(Unsound, match="1, 'other_result'"):
        replay.verify(export, club.referee.library)


@pytest.mark.parametrize(
    "text",
    ["roll 4 battle", "roll 4d battle at the ridge", "roll 4 Battle dice", "roll 4 dice", "roll 4"],
)
async def test_a_named_face_is_the_one_that_its_number_counts_to(club, text):
    await club.must("ann", BATTLE)
    entry = (await club.must("bob", text)).entry
    assert entry.result["thrown"][0]["faces"] == [FACES[n - 1] for n in entry.rolls[0].faces]
    assert len(entry.rolls[0].faces) == 4
    assert not (await club.say("bob", "stats")).ok


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("roll 4 battle +1", "part of the roll"),
        ("roll 4 battle and 2 battle", "part of the roll"),
        ("roll 4 battle; d6", "of their own"),
        ("roll 101 battle", "100"),
        ("die new battle: A, B", "already a die"),
        ("die remove battle", "Only its maker"),
        ("die new d6: A, B", "something else"),
        ("die new Hit, Miss, Miss", "Give a name"),
    ],
)
async def test_named_dice_refuse_what_is_in_doubt(club, text, cause):
    await club.must("ann", BATTLE)
    reply = await club.say("bob", text)
    assert (reply.entry, cause in said(reply)) == (None, True)


@pytest.mark.parametrize(
    "text", ["resolve events both", "resolve events d6", "roll d6 on events both"]
)
async def test_a_table_is_rolled_for_its_column_and_then_its_row(club, text):
    await club.must("ann", EVENTS)
    for _ in range(4):
        entry = (await club.must("ann", text)).entry
        (across,), (down,) = (roll.faces for roll in entry.rolls)
        assert entry.result["result"] == ("ABC", "DEF")[down > 3][(across - 1) // 2]
    assert said(await club.must("ann", "odds events both")).count("1 in 6") == 6
    assert "does not" in said(await club.say("ann", "resolve events 2d6"))


async def test_the_log_of_a_game_shows_both_dice(club):
    for text in ("new other Salient: Red, Blue", "join red", EVENTS, "resolve events both"):
        await club.must("ann", text)
    assert "column d6 (" in said(await club.must("ann", "log"))


async def test_none_of_these_entries_can_be_forged(club):
    for text in (
        *(BATTLE, "roll 2 battle; 1 battle fire", "secret roll 2 battle", "die remove battle"),
        *("secret show", "secret roll 2d6 search", "secret show", EVENTS, "resolve events both"),
    ):
        await club.must("ann", text)
    await club.verified()
    assert list(forgeries_that_pass(await club.entries(), Random(1), 120)) == []
