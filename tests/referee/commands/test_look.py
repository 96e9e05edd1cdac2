import re

from bot.referee.pipeline.permissions import RIGHTS
from bot.referee.pipeline.verbs import VERBS
from tests.club import public, said, told


async def test_status_tells_a_returning_player_what_he_missed_and_can_do(game):
    await game.must("ann", "order move Hanno to Utica; done")
    await game.must("bob", "order keep Sempronius; done")
    news, question = (
        said(await game.must("ann", "status")).split("Since your last order")[1].split("to play.")
    )
    assert "Sempronius stays on" in news
    assert "Hanno marches" not in news
    assert "Hannibal" in question


async def test_a_turn_ends_with_a_close_up_and_report_gives_the_whole_turn(game):
    reply = await game.must("ann", "order done")
    (report,) = (message for message in reply.messages if message.files)
    assert [file.close_up for file in report.files] == [True]
    await game.must("bob", "order done")
    (again,) = (await game.must("cat", "report 218 carthage")).messages
    assert again.files[0] == report.files[0]
    assert "Regions:" in again.text
    assert "Regions:" not in report.text
    assert "218 BC · Rome" in said(await game.must("cat", "report"))
    assert "no such report" in said(await game.say("cat", "report 99"))


async def test_map_frames_a_place_or_refuses_its_name(game):
    (file,) = (await game.must("cat", "map roma")).messages[0].files
    assert file.around
    assert not (await game.say("cat", "map Atlantis")).ok


async def test_mygames_says_which_games_wait_and_names_them_for_direct_messages(game):
    await game.start("punic-wars third", channel="thread")
    await game.must("ann", "order done", channel="thread")
    direct = {"channel": "dm", "direct": True, "private": True}
    reply = await game.must("ann", "mygames")
    assert not public(reply)
    (waiting,) = (line for line in told(reply, "ann").splitlines() if "your move" in line)
    assert "several games" in said(await game.say("ann", "order done", **direct))
    name = re.search(r"`(game \w+)`", waiting)[1]
    reply = await game.must("ann", f"{name} order done", **direct)
    assert {message.destination for message in reply.messages} == {"hall"}
    assert not (await game.say("cat", f"{name} status", **direct)).ok


async def test_rules_are_found_by_number_and_by_word(game):
    assert "8.1" in said(await game.must("cat", "rules 8.1"))
    assert "siege" in said(await game.must("cat", "rules punic-wars sieges", channel="x")).lower()
    assert not (await game.say("cat", "rules zeppelins")).ok


async def test_help_lists_and_explains_every_command(club):
    listed = said(await club.must("ann", "help"))
    for verb in VERBS:
        assert f"`{verb.name}`" in listed
        assert verb.summary in said(await club.must("ann", f"help {verb.name}"))


async def test_map_gives_a_theater_and_refuses_thousands_of_digits(game):
    assert (await game.must("cat", "map italy")).messages[0].files[0].around == "Italy"
    assert "at most" in said(await game.say("cat", f"map {'1' * 5000}"))
    assert "No name is longer" in said(await game.say("cat", f"map {'1' * 900}"))


async def test_show_describes_a_leader_with_a_close_up(game):
    (message,) = (await game.must("cat", "show hanni")).messages
    assert "rated 3" in message.text
    assert message.files[0].around
    assert not (await game.say("cat", "show Atlantis")).ok


async def test_help_prints_who_may_send_each_command(club):
    text = said(await club.must("ann", "help permissions"))
    assert [command for command in RIGHTS if f"`{command}`" not in text] == []
    assert "**Only the player whose move it is**\n`preview`" in text
