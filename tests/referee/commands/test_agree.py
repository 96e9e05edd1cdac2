import pytest

from tests.club import said, to_play


async def test_resigning_ends_the_game_and_closes_its_ledger(game):
    assert (await game.must("bob", "resign")).winner == "carthage"
    assert [entry.kind for entry in await game.verified()][-2:] == ["resign", "close"]
    assert "is over" in said(await game.say("ann", "order done"))


async def test_a_draw_needs_the_other_side(game):
    await game.must("ann", "offer draw")
    assert not (await game.say("ann", "accept")).ok
    assert not (await game.say("cat", "accept")).ok
    assert (await game.must("bob", "accept")).winner == "draw"
    await game.verified()


async def test_a_peace_scores_the_game_as_the_offer_said(game):
    offer = said(await game.must("ann", "offer peace"))
    winner = (await game.must("bob", "accept")).winner
    assert ("be a draw" if winner == "draw" else f"{winner.title()} would win") in offer
    await game.verified()


@pytest.mark.parametrize(("user", "text"), [("ann", "move Hanno to Utica"), ("bob", "decline")])
async def test_an_offer_ends_when_declined_or_when_the_position_changes(game, user, text):
    await game.must("ann", "offer draw")
    await game.must(user, text)
    assert "Nothing is on offer" in said(await game.say("bob", "accept"))


async def test_a_button_cannot_accept_an_offer_that_replaced_its_own(game):
    accept = (await game.must("ann", "offer draw")).messages[0].buttons[0]
    await game.must("ann", "amend treasury Carthage to 99")
    assert not (await game.say("bob", accept.command)).ok


@pytest.mark.parametrize(
    ("amendment", "shown"),
    [
        ("treasury Rome to 77", "treasury 77"),
        ("Hannibal’s strength 31", "31 in the field"),
        ("position of Hannibal to Tolosa", "Tolosa"),
    ],
)
async def test_an_amendment_takes_effect_on_consent(game, amendment, shown):
    await game.must("ann", f"amend {amendment}")
    assert shown not in said(await game.must("ann", "forces"))
    await game.must("bob", "accept")
    assert shown in said(await game.must("ann", "forces"))
    await game.verified()


@pytest.mark.parametrize("text", ["everything", "treasury Rome to -5", "strength Caesar to 3"])
async def test_a_senseless_amendment_is_refused_at_once(game, text):
    assert not (await game.say("ann", f"amend {text}")).ok


async def test_a_rewind_restores_the_position_and_keeps_the_dice_that_it_sets_aside(clash):
    asked = (await clash.must("ann", "order move Hannibal to Pisae; attack")).entry
    fought = (await clash.must("bob", "order stand")).entry
    reply = await clash.agree(f"rewind {asked.n}")
    assert (reply.entry.result["view"], to_play(reply)) == (asked.result["view"], ["rome"])
    again = (await clash.must("bob", "order stand")).entry
    assert again.key != fought.key
    assert (await clash.verified())[fought.n] == fought
    assert not (await clash.say("ann", f"rewind {fought.n}")).ok
