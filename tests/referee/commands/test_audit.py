import hmac
import re
from hashlib import sha256

import pytest

from tests.club import said


async def test_verify_n_gives_steps_that_any_tool_can_follow(club):
    entry = (await club.must("ann", "roll 2d6 `odd` @label")).entry
    (message,) = (await club.must("bob", "verify 1")).messages
    promise, key, request, block, signed, _ = re.findall(r"\b[0-9a-f]{64,}", message.text)
    assert sha256(bytes.fromhex(key)).hexdigest() == promise
    assert sha256(message.files[0].content).hexdigest() == request
    assert signed == f"{request}00000000"
    assert hmac.digest(bytes.fromhex(key), bytes.fromhex(signed), "sha256").hex() == block
    faces = [int(block[n : n + 8], 16) % 6 + 1 for n in (0, 8)]
    assert (
        faces == entry.rolls[0].faces == [int(x) for x in re.findall(r"is \*\*(\d)", message.text)]
    )


async def test_a_pasted_receipt_is_checked(club):
    entry = (await club.must("ann", "roll d6")).entry
    assert said(await club.must("bob", f"verify {entry.receipt}")).startswith("✅")
    assert "does not match your receipt" in said(await club.say("bob", "verify #1 · " + "0" * 32))
    assert "ends at entry 1" in said(await club.say("bob", "verify 2:" + "0" * 32))


@pytest.mark.parametrize("text", ["2", "-1", "banana"])
async def test_there_is_no_such_entry(club, text):
    await club.must("ann", "roll d6")
    assert "from 0 to 1" in said(await club.say("bob", f"verify {text}"))


async def test_after_close_the_next_roll_opens_a_new_ledger(club):
    first = await club.must("ann", "roll d6")
    await club.must("bob", "close")
    assert not (await club.say("bob", "close")).ok
    assert (await club.must("ann", "roll d6")).ledger != first.ledger


async def test_a_game_under_way_cannot_be_closed(club):
    await club.start("punic-wars third")
    assert "under way" in said(await club.say("ann", "close"))
