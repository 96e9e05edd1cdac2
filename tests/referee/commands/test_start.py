import pytest

from bot.referee.commands import start
from tests.club import said, to_play


async def test_play_starts_when_both_seats_are_filled(club):
    await club.must("ann", "new punic-wars second")
    assert to_play(await club.must("ann", "join carthage")) == []
    assert "join rome" in said(await club.say("ann", "order done"))
    reply = await club.must("bob", "join")
    assert [(w.user, w.side) for w in reply.waiting] == [("ann", "carthage")]
    assert reply.messages[-1].pings == ["ann"]


async def test_one_person_may_take_both_sides(club):
    for command in ("new punic third", "join rome", "join carthage", "order done"):
        reply = await club.must("ann", command)
    assert [(w.user, w.side) for w in reply.waiting] == [("ann", "rome")]


async def test_a_taken_seat_is_refused(game):
    reply = await game.say("cat", "join rome")
    assert not reply.ok
    assert "bob already plays Rome" in said(reply)


async def test_a_channel_holds_one_running_game(game):
    assert not (await game.say("cat", "new punic-wars third")).ok
    await game.must("cat", "new punic-wars third", channel="thread")
    await game.must("bob", "resign")
    await game.must("cat", "new punic-wars third")


async def test_a_server_has_a_limit_on_its_open_games(club, monkeypatch):
    monkeypatch.setattr(start, "MOST_OPEN_GAMES", 1)
    await club.must("ann", "new punic-wars third", server="s")
    assert "the most" in said(await club.say("ann", "new punic-wars", server="s", channel="b"))
    await club.must("ann", "new punic-wars", server="other", channel="c")


@pytest.mark.parametrize(
    "text", ["NEW Punic Wars 3rd", "new punic, third.", "/new The Punic Wars 3"]
)
async def test_a_game_is_named_as_people_name_it(club, text):
    opening = (await club.must("ann", text)).entry.result
    assert (opening["game"], opening["scenario"]) == ("punic-wars", "third")


async def test_a_misspelt_scenario_gets_a_suggestion_and_opens_nothing(club):
    assert "Did you mean **second**" in said(await club.say("ann", "new punic-wars secnod"))
    assert not (await club.say("ann", "status")).ok


async def test_every_game_that_is_offered_can_be_opened(club):
    offers = await club.referee.suggest(club.command("ann", "new "))
    listed = said(await club.must("ann", "games"))
    for offer in offers:
        await club.must("ann", f"new {offer}", channel=offer)
        assert f"`new {' '.join(offer.split()[:2])}`" in listed


async def test_new_alone_offers_each_learning_scenario_with_a_friend_or_the_computer(club):
    (message,) = (await club.must("ann", "new")).messages
    assert len(message.buttons) == 2 * len(club.referee.library.boxes)
    for button in message.buttons:
        await club.must("ann", button.command, channel=button.label)
        reply = await club.must("ann", "join rome", channel=button.label)
        assert ("computer" in reply.entry.result) == ("the computer" in button.label)


async def test_a_newcomer_is_offered_the_doctrines(club):
    await club.must("ann", "new punic-wars third")
    buttons = (await club.must("ann", "join rome")).messages[0].buttons
    assert [button.label for button in buttons] == ["cautious", "bold", "ask"]
    assert "cautious answer" in said(await club.must("ann", buttons[0].command, private=True))


async def test_a_kind_of_question_is_explained_only_the_first_time(club):
    assert "💡" in said(await club.start())
    assert "💡" not in said(await club.must("ann", "order move Hannibal to Saguntum"))
