import pytest

from tests.club import public, said, to_play, told

ATTACK = "order move Hannibal to Pisae; attack"


async def leave(club, user, text):
    return await club.must(user, text, private=True)


def answered(reply, by):
    return [given["order"] for given in reply.entry.result["orders"] if given["by"] == by]


@pytest.mark.parametrize(
    ("text", "read_back"),
    [
        ("cautious", "you will fight only if you are likelier to win than to lose"),
        ("bold", "you will fight unless you would probably lose"),
        ("Fabius never fights", "where it concerns Fabius, you will avoid battle"),
        ("intercept if odds 2:1", "if you have odds of 2:1 or more, you will intercept"),
        ("withdraw if outnumbered", "if you are outnumbered, you will try to withdraw"),
        ("never intercept this turn", "In turn 1 only, you will let an enemy fleet pass"),
        ("Stand and fight at Capua, unless outnumbered 2 to 1.", "Capua, unless the enemy has"),
    ],
)
async def test_a_standing_order_is_read_back_in_plain_words(game, text, read_back):
    assert read_back in told(await leave(game, "bob", f"standing {text}"), "bob")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("withdarw", "Did you mean `withdraw`"),
        ("stand, otherwise withdraw", "follows a condition"),
        ("withdraw if it rains", "A condition is"),
        ("withdraw at Atlantis", "no leader or place"),
        ("clear 3", "no such number"),
    ],
)
async def test_a_standing_order_that_can_never_apply_is_refused(game, text, cause):
    reply = await game.say("bob", f"standing {text}", private=True)
    assert not reply.ok
    assert cause in said(reply)


@pytest.mark.parametrize("text", ["standing bold", "later done"])
async def test_a_secret_is_never_taken_from_a_public_message(game, text):
    assert "direct message" in said(await game.say("bob", text))


async def test_the_enemy_sees_a_standing_order_only_when_it_acts(clash):
    left = await leave(clash, "bob", "standing Cornelius fights unless outnumbered 7:1")
    seen = [public(left), await clash.export()]
    seen += [said(await clash.must("ann", verb)) for verb in ("status", "log", "standing")]
    assert not [text for text in seen if "7:1" in text]

    reply = await clash.must("ann", ATTACK)
    (given,) = (g for g in reply.entry.result["orders"] if g["order"] == "stand")
    assert (given["by"], given["n"]) == ("standing", left.entry.n)
    assert "by a standing order: `stand`" in public(reply)
    assert "played `stand" in told(reply, "bob")
    assert "7:1" not in await clash.export()

    await clash.must("bob", "resign")
    assert "7:1" in (await clash.verified())[-1].result["opens"][0]["text"]


async def test_a_standing_order_that_does_not_fit_leaves_the_question_to_its_owner(clash):
    await leave(clash, "bob", "standing Sempronius fights")
    await leave(clash, "bob", "standing fight if stronger")
    assert to_play(await clash.must("ann", ATTACK)) == ["rome"]


async def test_the_most_particular_standing_order_wins(clash):
    await leave(clash, "bob", "standing Cornelius fights")
    await leave(clash, "bob", "standing never fight")
    assert answered(await clash.must("ann", ATTACK), "standing")[0] == "stand"


async def test_a_standing_order_answers_a_question_that_is_already_waiting(clash):
    await clash.must("ann", ATTACK)
    assert answered(await leave(clash, "bob", "standing fight"), "standing")[0] == "stand"


async def test_clearing_removes_one_or_all(game):
    for text in ("bold", "never intercept", "Fabius never fights"):
        await leave(game, "bob", f"standing {text}")
    left = said(await leave(game, "bob", "standing clear 2"))
    assert ("Fabius" in left, "fleet" in left) == (True, False)
    assert "no standing orders" in said(await leave(game, "bob", "standing clear"))


async def test_an_order_for_this_turn_lapses_with_a_notice(game):
    await leave(game, "bob", "standing never intercept this turn")
    assert not told(await game.must("ann", "order done"), "bob")
    assert "the turn has ended" in told(await game.must("bob", "order done"), "bob")
    assert "no standing orders" in said(await leave(game, "bob", "standing"))


async def test_orders_ahead_run_when_their_phase_comes(game):
    left = await leave(game, "bob", "later keep Sempronius; move Sempronius to Panormus; done")
    assert "Panormus" not in public(left) + await game.export()
    reply = await game.must("ann", "order done")
    assert "move Sempronius to Panormus" in answered(reply, "ahead")
    assert to_play(reply) == ["carthage"]
    await game.must("ann", "resign")
    await game.verified()


async def test_orders_ahead_that_are_illegal_by_then_leave_their_owner_asked_and_told_why(game):
    await leave(game, "bob", "later keep Scipio; done")
    reply = await game.must("ann", "order done")
    assert to_play(reply) == ["rome"]
    assert "cannot be played" in told(reply, "bob")
    assert "(Rule " in told(reply, "bob")
    assert "Scipio" not in public(reply)


async def test_orders_ahead_wait_for_the_year_that_they_name(game):
    await leave(game, "bob", "later 217: keep none; done")
    assert to_play(await game.must("ann", "order done")) == ["rome"]
    await game.must("bob", "order done")
    assert "keep none" in answered(await game.must("ann", "order done"), "ahead")
    assert "has passed" in said(await game.say("bob", "later 218: done", private=True))
