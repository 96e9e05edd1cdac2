"""Nobody opens a secret, or takes a seat, a hand, a deck or a table, without the right to."""

import pytest

from bot.referee.messages import Document
from bot.referee.pipeline import writer
from tests.club import public, said, told

HOME, AWAY = {"server": "home"}, {"server": "away", "channel": "den"}
TABLE = "\nDie,Result\n1-3,{}\n4-6,other"


async def test_a_game_leaves_its_server_only_by_consent(club):
    game = (await club.start(**HOME)).ledger[:6]
    asked = await club.must("ann", f"game {game} relocate", moderator=True, **AWAY)
    assert (asked.entry.kind, asked.messages[0].channel) == ("offer", "hall")
    assert not (
        await club.say("ann", f"game {game} substitute rome alt", moderator=True, **AWAY)
    ).ok
    await club.must("bob", "accept", **HOME)
    # There she is a moderator, but she plays.
    for text in ("substitute rome alt", "substitute rome", "abandon"):
        assert not (await club.say("ann", text, moderator=True, **AWAY)).ok
    await club.must("ann", "substitute friend", **AWAY)
    assert not (await club.say("ann", "substitute rome alt", moderator=True, **AWAY)).ok
    await club.verified(**AWAY)


async def test_a_game_cannot_carry_a_table_over_someone_elses(club):
    await club.must("cat", "table add crt" + TABLE.format("hers"), server="away", channel="hers")
    game = (await club.start("punic-wars third", **HOME)).ledger[:6]
    await club.must("ann", "table add crt" + TABLE.format("mine"), **HOME)
    assert "Remove it" in said(await club.say("ann", f"game {game} relocate", **AWAY))


@pytest.mark.parametrize("then", [[], ["reveal ann", "reveal without me"], ["close", "verify 1"]])
async def test_standing_aside_opens_no_seal(club, then):
    await club.must("ann", "seal attack at dawn", private=True)
    for text in ("reveal ann", "reveal without me", *then):
        assert "dawn" not in said(await club.say("bob", text, moderator=text != "close"))
    assert "dawn" not in await club.export()
    await club.verified()


async def test_those_who_sealed_can_agree_to_go_on_without_him(club):
    await club.must("ann", "reveal bob, cat")
    for user in ("ann", "bob"):
        await club.must(user, f"seal {user}'s plan", private=True)
    assert (await club.must("cat", "reveal without me")).messages[0].pings == ["ann", "bob"]
    assert "plan" not in said(await club.must("ann", "reveal"))
    assert "ann's plan" in said(await club.must("bob", "reveal"))
    await club.verified()


@pytest.mark.parametrize("text", ["deck reset", "deck delete", "shuffle", "close"])
@pytest.mark.parametrize("discards", [False, True])
async def test_whoever_holds_a_card_or_has_put_one_down_unseen_must_agree(club, text, discards):
    for each in ("deck new events Ambush, Storm", "draw to hand"):
        await club.must("ann", each)
    if discards:
        await club.must("ann", "discard all", private=True)
    asked = await club.must("cat", text)
    assert (asked.entry.kind, asked.messages[0].pings) == ("consent", ["ann"])
    agreed = await club.must("ann", asked.messages[0].buttons[0].command)
    assert agreed.entry.kind in ("deck", "close")
    await club.verified()


async def test_a_shuffle_does_not_lay_a_discard_open(club):
    await club.must("bob", "deck new events Ambush, Storm")
    await club.must("ann", "draw to hand")
    await club.must("ann", "discard all", private=True)
    await club.must("bob", "shuffle")
    assert (await club.must("bob", "close")).entry.result["awaited"] == ["ann"]


async def test_a_moderator_who_holds_cards_cannot_see_the_others(club):
    await club.must("bob", "deck new events Ambush, Storm")
    for user in ("ann", "bob"):
        await club.must(user, "draw to hand")
    assert (await club.must("ann", "close", moderator=True)).entry.kind == "consent"


@pytest.mark.parametrize("text", ["deck delete", "close"])
async def test_a_stranger_cannot_do_away_with_a_deck(club, text):
    await club.must("ann", "deck new events Ambush, Storm")
    assert (await club.must("cat", text)).entry.kind == "consent"


@pytest.mark.parametrize("text", ["close", "computer carthage"])
async def test_a_bystander_can_neither_end_nor_start_a_waiting_game(club, text):
    await club.must("bob", "new punic-wars third")
    await club.must("bob", "join rome")
    assert not (await club.say("cat", text)).ok
    await club.must("bob", text)


async def test_nor_give_a_lapsed_seat_to_the_computer(game):
    await game.agree("deadline 1 hour, then seat")
    await game.wait(hours=2)
    assert not (await game.say("cat", "computer carthage")).ok
    await game.must("cat", "join carthage")


async def test_only_its_owner_or_a_moderator_replaces_a_table(club):
    await club.must("ann", "table add crt" + TABLE.format("hers"), **HOME)
    theirs = "table add crt" + TABLE.format("his")
    assert not (await club.say("bob", theirs, channel="thread", **HOME)).ok
    game = (await club.start(channel="game", **HOME)).ledger[:6]
    assert not (await club.say("bob", f"game {game} {theirs}", moderator=True, **AWAY)).ok
    await club.must("ann", theirs, **HOME)
    await club.must("mod", theirs, channel="thread", moderator=True, **HOME)


async def test_a_late_player_cannot_pause_for_ever(game):
    await game.agree("deadline 1 day, then default")
    paused = (await game.must("ann", "pause")).messages[0]
    assert (paused.pings, paused.buttons[0].command) == (["bob"], "resume")
    await game.must("bob", "resume")
    assert not (await game.say("ann", "pause")).ok
    await game.must("ann", "done")
    await game.must("ann", "pause")
    await game.verified()


@pytest.mark.parametrize("word", [None, "confirm", "clear"])
async def test_orders_ahead_wait_for_a_newcomers_word(game, word):
    await game.must("bob", "later keep Sempronius; move Sempronius to Panormus", private=True)
    handed = await game.must("mod", "substitute rome cat", moderator=True)
    assert "later confirm" in told(handed, "cat")
    assert "Panormus" not in public(handed)
    if word:
        await game.must("cat", f"later {word}", private=True)
    orders = (await game.must("ann", "done")).entry.result["orders"]
    assert any(order["by"] == "ahead" for order in orders) == (word == "confirm")
    await game.verified()
    await game.must("cat", "resign")
    await game.verified()


async def test_a_yes_with_conditions_is_no_yes(game):
    await game.must("ann", "offer draw")
    assert not (await game.say("bob", "accept if you give me Capua")).ok
    assert (await game.must("bob", "accept the draw")).winner == "draw"


async def test_an_old_games_name_cannot_put_a_second_game_in_a_channel(game):
    old = (await game.must("ann", "resign")).ledger[:6]
    await game.start()
    reply = await game.say("ann", f"game {old} new punic-wars third")
    assert not reply.ok
    assert "has failed" not in said(reply)


async def test_a_file_that_is_not_used_is_said_to_be(club):
    reply = await club.must("ann", "roll d6", attachment=Document("move.vlog", b""))
    assert "move.vlog was not used" in said(reply)


@pytest.mark.parametrize("cards", ["I Corps, II Corps", "Ambush, Storm", "3x Storm, Truce"])
async def test_a_list_of_cards_with_no_name_is_asked_for_one(club, cards):
    assert "Put a name and a colon first" in said(await club.say("ann", f"cup new {cards}"))
    assert (await club.must("ann", f"cup new chits: {cards}")).entry.result["deck"] == "chits"


@pytest.mark.parametrize("typed", ["great-plains", "great plains solo", "The Great Plains"])
async def test_a_scenario_of_two_words_needs_no_game_before_it(club, typed):
    assert (await club.must("ann", f"new {typed}")).entry.result["scenario"] == "great-plains"


async def test_a_roll_beside_a_game_says_which_ledger_it_is_on(game):
    for place in ({"parent": "hall"}, {"direct": True, "private": True}):
        reply = await game.must("ann", "roll d6", channel=str(place), **place)
        assert "not on the game in <#hall>" in said(reply)


@pytest.mark.parametrize("caller", ["ann", "bob"])
async def test_standing_aside_before_she_seals_does_not_open_her_seal_either(club, caller):
    await club.must(caller, "reveal ann, bob")
    await club.must("bob", "reveal without me")
    assert "dawn" not in public(await club.must("ann", "seal at dawn", private=True))
    assert "dawn" in public(await club.must("ann", "reveal"))
    await club.verified()


async def test_anothers_command_cannot_be_repeated_for_its_answer(game):
    await game.must("ann", "seal at dawn", private=True, id="same")
    repeated = await game.say("bob", "status", id="same")
    assert (repeated.ok, repeated.entry) == (False, None)
    assert "dawn" not in said(repeated)
    assert "dawn" in said(await game.must("ann", "seal at dawn", private=True, id="same"))


@pytest.mark.parametrize("word", ["substitute", "order move Hannibal to Saguntum"])
async def test_a_late_player_who_takes_his_seat_back_is_timed_again(game, word):
    await game.agree("deadline 1h then seat")
    await game.wait(hours=2)
    await game.must("ann", word)
    assert not (await game.say("cat", "join carthage")).ok
    await game.wait(hours=2)
    await game.must("cat", "join carthage")
    await game.verified()


@pytest.mark.parametrize("swapped", ["offer peace", "amend strength Hannibal to 18", "rewind 2"])
async def test_an_offer_cannot_be_swapped_just_before_it_is_accepted(game, swapped):
    await game.agree("amend strength Hannibal to 12")
    await game.must("ann", "offer draw")
    n = (await game.must("ann", swapped)).entry.n
    assert f"accept {n}" in said(refused := await game.say("bob", "accept"))
    assert not refused.ok
    await game.must("bob", f"accept {n}")
    await game.verified()


async def test_a_loser_cannot_swell_the_close_until_it_cannot_be_read(game, monkeypatch):
    monkeypatch.setattr(writer, "MOST_SEALED", 20_000)
    long = "." * 5_900
    for user, text in (("ann", "seal"), ("ann", "seal"), ("ann", "standing cautious")):
        await game.must(user, f"{text} {long}", private=True)
    assert not (await game.say("ann", f"standing bold {long}", private=True)).ok
    await game.must("bob", "seal hold", private=True)
    await game.must("bob", "reveal")
    await game.must("ann", f"standing bold {long}", private=True)
    await game.verified()


async def test_a_bystander_with_a_deck_of_his_own_cannot_draw_from_the_players(game):
    await game.must("ann", "deck new events 1-9")
    await game.must("eve", "deck new mine 1-9")
    await game.must("eve", "draw from mine to hand")
    assert "no seat" in said(await game.say("eve", "draw 9 from events to hand"))
    await game.must("bob", "draw from events")
    await game.verified()


async def test_a_bystander_cannot_hold_up_a_beacon_game(club):
    await club.start("punic-wars third")
    await club.agree("dice beacon")
    await club.must("eve", "deck new mine 1-9")
    for text in ("roll d6", "secret roll d6", "draw", "resolve punic-wars/combat 4 2"):
        assert "only its players" in said(await club.say("eve", text, private=True))
    assert (await club.must("bob", "roll d6")).entry.kind == "ask"
