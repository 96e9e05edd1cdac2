from hashlib import sha256

from tests.club import public, said


async def seal(club, user, text):
    return await club.must(user, f"seal {text}", private=True)


async def test_a_secret_is_never_taken_in_public(club):
    reply = await club.say("ann", "seal attack at dawn")
    assert (reply.ok, reply.entry) == (False, None)
    assert "/seal" in said(reply)
    assert "dawn" not in said(reply)


async def test_nor_where_nobody_could_see_it_revealed(club):
    assert not (await club.say("ann", "seal attack", private=True, direct=True)).ok


async def test_seals_stay_shut_until_reveal_opens_them_all(club):
    sealed = [await seal(club, "ann", "attack at dawn\nthen rest"), await seal(club, "bob", "flee")]
    assert sealed[0].entry.text in public(sealed[0])
    looks = [said(await club.must("cat", text)) for text in ("verify", "verify 1", "log")]
    seen = " ".join([*map(public, sealed), *looks, await club.export()])
    assert "dawn" not in seen
    assert "flee" not in seen
    assert not (await club.say("cat", "reveal")).ok

    reply = await club.must("bob", "reveal")
    assert "> “attack at dawn”\n> “then rest”" in public(reply)
    for opened, each in zip(reply.entry.result["opens"], sealed, strict=True):
        salted = bytes.fromhex(opened["salt"]) + opened["text"].encode()
        assert each.entry.text == f"sealed:{sha256(salted).hexdigest()}"
    assert not (await club.say("bob", "reveal")).ok
    await club.verified()


async def test_named_players_are_waited_for_and_the_last_seal_opens_all(club):
    called = await club.must("1", "reveal <@2> and <@!3>")
    assert called.messages[0].pings == ["2", "3"]
    await seal(club, "1", "north")
    await seal(club, "2", "south")
    assert "north" not in said(await club.must("2", "reveal"))
    last = public(await seal(club, "3", "east"))
    assert all(text in last for text in ("north", "south", "east"))
    assert (await club.verified())[-1].kind == "reveal"


async def test_naming_only_the_other_does_not_open_his_seal(club):
    await seal(club, "ann", "north")
    assert "north" not in said(await club.must("bob", "reveal ann"))


async def test_on_discord_a_plain_name_is_refused(club):
    assert "mentioning" in said(await club.say("1", "reveal bob"))


async def test_only_the_absent_player_or_a_moderator_can_excuse_him(club):
    await seal(club, "ann", "north")
    await club.must("ann", "reveal bob, cat")
    assert not (await club.say("ann", "reveal without bob")).ok
    assert "north" not in said(await club.must("bob", "reveal without me"))
    assert "north" in said(await club.must("dan", "reveal without cat", moderator=True))


async def test_in_a_game_both_seats_are_waited_for_and_standing_orders_stay_shut(club):
    await club.start("punic-wars third")
    await club.must("ann", "later done", private=True)
    await seal(club, "ann", "north")
    assert "north" not in said(await club.must("ann", "reveal"))
    await seal(club, "bob", "south")
    opens = (await club.verified())[-1].result["opens"]
    assert [each["text"] for each in opens] == ["seal north", "seal south"]
