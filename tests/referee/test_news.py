"""Each thing is said once, and each game has one place to look."""

from statistics import median

from benchmarks.play import Counts, play
from tests.club import public, said
from tests.pad import Thumb


async def solo(club, scenario="punic-wars second"):
    await club.must("ann", f"new {scenario} easy")
    await club.must("ann", "join carthage")
    await club.must("ann", "standing cautious", private=True)


async def status_messages(club):
    return [m for m in await club.referee.mail.unsent("hall") if m.status_of]


async def test_a_done_against_the_computer_brings_two_short_messages():
    await play("punic-wars", "third", "carthage", 1, counts := Counts(), turns=3)
    assert median(counts.messages) == 2
    assert median(counts.characters) <= 2_500
    assert median(counts.maps) <= 2


async def test_the_computers_turn_arrives_together_though_the_referee_dies_midway(hosted):
    await solo(hosted)
    done = await hosted.must("ann", "done")
    for _ in range(2):
        await hosted.referee.tick(hosted.now)
    assert [m for m in await hosted.referee.mail.unsent("hall") if not m.status_of] == []
    await hosted.restart()
    (report,) = (message for message in await hosted.wait(seconds=0) if not message.user)
    entries = await hosted.verified()
    assert entries[-1].n > done.entry.n + 2
    assert "consul" in report.text
    assert "(ann) to play" in report.text
    assert report.text.endswith(f"\n-# {entries[-1].receipt}")
    assert report.text.count("\n-# #") == 1


async def test_a_route_is_behind_a_button(game):
    ann = Thumb(game, "ann", await game.must("ann", "move Hannibal to Narbo"))
    assert "0913" not in public(ann.reply)
    assert "0913" in said(await ann.tap("details"))


async def test_the_status_message_has_the_map_the_turn_the_deadline_and_the_score(game):
    await game.must("ann", "deadline 2 days")
    reply = await game.must("ann", "done")
    assert not any(message.status_of for message in reply.messages)
    (status,) = await status_messages(game)
    for words in ("**Rome** (bob) to play", "Due <t:", "revenue", "To win"):
        assert words in status.text
    assert (status.status_of, status.files[0].overview) == (reply.ledger, True)
    await game.must("bob", "resign")
    assert "has won" in (await status_messages(game))[-1].text


async def test_status_tells_what_the_enemys_orders_ahead_did(game):
    ahead = "later keep Sempronius; sail Sempronius to Carthago"
    await game.must("bob", ahead, private=True)
    await game.must("ann", "move Mago to Castulo; done")
    reply = await game.must("ann", "status")
    news = said(reply).partition("Since your last order")[2].partition("to play.")[0]
    assert "sail Sempronius" in news
    assert "Mago" not in news
    assert reply.messages[0].files


async def test_a_battle_against_the_computer_brings_one_prompt(club):
    await solo(club, "hannibal invasion")
    await club.must("ann", "standing clear", private=True)
    heard = []
    while not any("eploy" in message.text.partition("to play.")[2] for message in heard):
        await club.wait(seconds=0)
        hint = await club.must("ann", "hint")
        reply = await Thumb(club, "ann", hint).tap("send these")
        heard = [*reply.messages, *await club.wait(seconds=0)]
    assert sum("to play." in message.text for message in heard) == 1


async def test_letting_an_enemy_pass_gets_no_line(club):
    await club.start("hannibal invasion")
    await club.must("bob", "standing never intercept", private=True)
    reply = await club.must("ann", "sail from Carthage to Utica")
    assert "let pass" not in public(reply)
    assert "let pass" in said(await Thumb(club, "ann", reply).tap("details"))


async def test_between_computers_a_turns_heading_comes_with_its_lines(club):
    for command in ("new punic-wars third", "computer carthage easy", "computer rome easy"):
        await club.must("ann", command)
    texts = [message.text for message in await club.wait(seconds=0)]
    assert len(texts) > 2
    assert all(text.startswith("###") and text.count("###") == 1 for text in texts[1:])
