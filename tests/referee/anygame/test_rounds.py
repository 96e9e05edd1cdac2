from tests.club import public, said, told


async def seal(club, user, text=""):
    return await club.must(user, f"seal {text}", private=True)


async def test_a_round_opens_with_the_last_seat_and_only_the_last_version_stands(table):
    await seal(table, "ann", "A Lon holds")
    await seal(table, "ann", "A Lon to Wal")
    assert "Wal" in told(await seal(table, "ann"), "ann")
    assert "sealed nothing" in told(await seal(table, "bob"), "bob")
    assert "orders of **France** (bob) and **USSR** (cat)" in said(
        await table.must("eve", "status")
    )
    await seal(table, "bob", "A Par to Bur")
    opened = public(await seal(table, "cat", "A Mos holds"))
    assert all(place in opened for place in ("Wal", "Bur", "Mos"))
    assert "Every seat is to `/seal`" in opened
    assert "A Lon holds" not in opened + await table.export()
    assert "`/seal` your orders" in said(await table.say("ann", "done"))
    await table.verified()


async def test_a_seal_in_public_is_not_taken(table):
    assert "never taken from a public message" in said(await table.say("ann", "seal A Lon"))


async def test_the_move_comes_back_after_a_round_in_a_game_of_alternate_moves(duel):
    await duel.must("ann", "done")
    await seal(duel, "ann", "Blockade")
    assert "**Allies** (bob) to play" in public(await seal(duel, "bob", "Airlift"))
    assert "Every seat is to" in public(await duel.must("bob", "pass to all"))
    await duel.verified()


async def test_one_who_holds_several_seats_says_for_which_he_seals(club):
    for text in ("new other War: Red, Blue, Green", "join red", "join blue", "join green"):
        await club.must("ann", text)
    assert (await seal(club, "ann", "Green: hold")).entry.result["side"] == "Green"
    assert (await seal(club, "ann", "attack")).entry.result["side"] == "Red"
    await club.verified()


async def test_a_first_seal_at_the_last_minute_leaves_the_others_a_whole_deadline(duel):
    await duel.agree("deadline 10 minutes, then seat")
    await duel.wait(minutes=9)
    await seal(duel, "ann", "Ambush")
    assert "Ambush" not in "".join(message.text for message in await duel.wait(minutes=9))
    assert "Ambush" in (await duel.wait(minutes=2))[-1].text


async def test_a_round_is_opened_early_only_by_all(table):
    await seal(table, "ann", "Ambush")
    for user in ("gil", "ann", "bob"):
        assert (await table.must(user, "reveal")).entry.kind == "consent"
    assert not (await table.say("mod", "reveal", moderator=True)).ok
    assert "Ambush" in public(await table.must("cat", "reveal"))
    await table.verified()


async def test_a_resignation_opens_nothing(table):
    await seal(table, "ann", "Ambush")
    await seal(table, "bob", "Feint")
    assert "Ambush" not in said(await table.must("cat", "resign")) + await table.export()
    assert "Ambush" in public(await table.must("bob", "reveal"))
    await table.verified()
