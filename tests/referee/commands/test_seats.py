from tests.club import public, said, told


async def test_a_seat_is_handed_on_with_its_secrets(game):
    await game.must("ann", "standing Hanno never fights", private=True)
    reply = await game.must("ann", "substitute cat")
    assert "concerns Hanno" in told(reply, "cat")
    assert "concerns Hanno" not in public(reply)
    assert "no seat" in said(await game.say("ann", "order done"))
    await game.must("cat", "order done")
    assert "your move" not in said(await game.must("cat", "mygames"))
    assert "no games" in said(await game.must("ann", "mygames"))
    await game.verified()


async def test_the_enemy_cannot_be_the_substitute(game):
    assert not (await game.say("ann", "substitute bob")).ok


async def test_on_discord_a_substitute_must_be_mentioned(game):
    await game.must("ann", "substitute <@41>")
    assert not (await game.say("41", "substitute cat")).ok
    reply = await game.must("41", "substitute <@42>")
    assert reply.waiting[0].user == "42"


async def test_only_a_moderator_of_its_server_can_replace_a_player_or_end_a_game(club):
    await club.start(server="s")
    for text in ("substitute carthage <@42>", "abandon"):
        assert not (await club.say("bob", text, server="s")).ok
        assert not (await club.say("mod", text, server="other", moderator=True)).ok
        entry = (await club.must("mod", text, server="s", moderator=True)).entry
        assert (entry.by, entry.result["moderator"]) == ("mod", True)
    assert (await club.verified())[-1].kind == "close"


async def test_a_game_moves_to_another_channel_with_its_reports(game):
    await game.must("ann", "order done")
    report = said(await game.must("ann", "report"))
    command = said(await game.say("ann", "relocate", channel="new")).split("`")[1]
    assert not (await game.say("cat", command, channel="new")).ok
    await game.must("ann", command, channel="new")
    assert said(await game.must("cat", "report", channel="new")) == report
    assert "no game" in said(await game.say("bob", "order done"))
    await game.must("bob", "order done", channel="new")
    await game.verified(channel="new")
