import asyncio
import gc
import threading
import weakref

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.chat.discord.parts import pack
from bot.dice import budget as budgets
from bot.games.hannibal.game import Hannibal
from bot.games.punic_wars.game import PunicWars
from bot.games.punic_wars.supply import Revenue
from bot.referee import replay
from bot.referee.editions import scenario_file
from bot.referee.library import Box
from bot.referee.messages import Document, Message
from bot.referee.pipeline import dispatch, overflow
from bot.referee.play import computer, large_games
from bot.referee.state.snapshot import Snapshot
from tests.club import said
from tests.games.choosing import seeded_dice

ENDLESS = Document(
    "endless.toml", b"[rules.battle]\nstands_on = 1\ndestroyed_on = 1\nsteadiness.recruit = 1\n"
)
STOPPED = "The rules did not come to an end"


@pytest.fixture
async def stalemate(club, monkeypatch):
    """Two armies that nothing can hurt. Bob's deployment will begin their battle."""
    monkeypatch.setattr(Hannibal, "can_stall", lambda *_: False)  # As 0.1.0 admitted the file.
    await club.must("ann", "new hannibal invasion", attachment=ENDLESS)
    await club.must("ann", "join carthage")
    await club.must("bob", "join rome")
    await club.agree("amend position Scipio to Rhone")
    for user, order in (
        ("ann", "recruit; move Hannibal to Rhone"),
        ("bob", "let pass"),
        ("ann", "attack with Hannibal"),
    ):
        await club.must(user, f"order {order}", private=True)
    await club.say("bob", "order stand")  # He is not asked in a year of Roman Impetuosity.
    await club.must("ann", "order deploy", private=True)
    return club


async def test_a_battle_that_never_ends_is_stopped_and_the_players_can_go_back(stalemate):
    reply = await stalemate.say("bob", "order deploy", private=True)
    assert STOPPED in said(reply)
    assert reply.entry.kind == "fault"
    assert 0 < sum(len(roll.faces) for roll in reply.entry.rolls) <= budgets.MOST_DICE
    await stalemate.agree("rewind 2")
    await stalemate.must("ann", "order recruit")
    findings = replay.verify(await stalemate.export(), stalemate.referee.library)
    assert (findings.unreplayed, findings.stop) == ([reply.entry.n], None)


async def test_the_preview_of_such_a_battle_ends_and_records_nothing(stalemate):
    reply = await stalemate.say("bob", "preview deploy", private=True)
    assert "on average lose 0.0 units" in said(reply)
    assert reply.entry is None


async def test_the_computer_meets_such_a_battle_once_and_then_waits_for_a_person(stalemate):
    await stalemate.must("bob", "computer rome")
    heard = await stalemate.wait(hours=3)
    assert [STOPPED in message.text for message in heard] == [True]
    assert (await stalemate.must("ann", "resign")).winner == "rome"


def never_settle(monkeypatch):
    """Every order now starts a step that only starts itself again, with no die."""

    def run(step, war):
        war.push(step)

    monkeypatch.setattr(Revenue, "run", run)
    monkeypatch.setattr(PunicWars, "_play_on", lambda _, war: (war.push(Revenue()), war.settle()))


async def test_rules_that_go_round_without_a_die_are_stopped_in_play_and_in_replay(
    game, monkeypatch
):
    await game.must("ann", "order move Hannibal to Saguntum")
    export = await game.export()
    never_settle(monkeypatch)
    monkeypatch.setattr(dispatch, "IN_REPLAY", 1)
    reply = await game.say("ann", "order done")
    assert STOPPED in said(reply)
    assert not reply.entry
    findings = replay.verify(export, game.referee.library)
    assert findings.stop.why == "endless"
    assert "did not come to an end" in replay.describe(findings)


async def test_the_players_are_told_once_if_the_computer_is_stopped_before_any_die(
    game, monkeypatch
):
    await game.must("ann", "computer carthage")
    never_settle(monkeypatch)
    monkeypatch.setattr(computer, "command", lambda *_: "order done")
    heard = await game.wait(hours=1)
    assert ["could not finish the computer’s turn" in message.text for message in heard] == [True]


@pytest.mark.parametrize(
    "written",
    [
        'powers.rome.forces = [{ at = "Rome", infantry = 500 }]',
        f"map.areas.Rome.aliases = {[f'Rome {n}' for n in range(4_000)]}",
    ],
    ids=["armies", "names"],
)
async def test_a_scenario_that_would_make_orders_slow_is_refused(club, written):
    file = Document("a.toml", written.encode())
    reply = await club.say("ann", "new hannibal invasion", attachment=file)
    assert "so many pieces or places" in said(reply)


async def test_a_scenario_in_which_troops_cannot_be_beaten_is_refused(club):
    reply = await club.say("ann", "new hannibal invasion", attachment=ENDLESS)
    assert "can never be beaten" in said(reply)


async def test_a_scenario_is_refused_if_its_trial_orders_are_slow(club, monkeypatch):
    def trial(edition):
        return [0.3 if "149" in edition.changes else 0.1] * 5

    monkeypatch.setattr(scenario_file, "_trial", trial)
    monkeypatch.setattr(scenario_file, "_slowest_in", scenario_file._slowest_in.__wrapped__)
    slow, usual = Document("a.toml", b"last_year = 149"), Document("a.toml", b"last_year = 148")
    assert "so many pieces" in said(await club.say("ann", "new punic-wars third", attachment=slow))
    await club.must("ann", "new punic-wars third", attachment=usual)


def test_a_scenario_file_is_not_kept_in_memory_for_ever(monkeypatch):
    monkeypatch.setattr("bot.referee.library.CHANGED_KEPT", 1)
    box, played = Box(PunicWars()), []
    for value in (11, 12, 13):
        edition = box.edition("second", f"map.regions.Latium.value = {value}")
        war = edition.load(edition.set_up(()), seeded_dice(1))
        edition.game.start(war)
        assert edition.prompts(war.save())
        assert edition.board("")
        played.append(weakref.ref(edition.data))
    gc.collect()
    assert [data() is not None for data in played] == [False, False, True]


async def test_a_scenario_whose_trial_never_ends_is_refused(club, monkeypatch):
    never_settle(monkeypatch)
    file = Document("a.toml", b"last_year = 149")
    assert "without end" in said(await club.say("ann", "new punic-wars third", attachment=file))


async def test_a_long_answer_comes_in_a_file_and_keeps_its_receipt(club):
    rows = "\n".join(f"{n} {'*long* ' * 42}{n}" for n in range(1, 7))
    await club.must("ann", f"table add wordy d6\n{rows}")
    reply = await club.must("ann", "resolve wordy " + "; ".join(["+0"] * 50))
    (message,) = reply.messages
    assert len(pack(message, message.files)) == 1
    assert message.text.endswith(reply.entry.receipt)
    assert message.files[0].content.decode().count("long") == 50 * 42


@given(
    st.lists(st.tuples(st.sampled_from(["a ", "🎲", "```\n"]), st.integers(1, 1_500)), max_size=25)
)
@pytest.mark.parametrize("pinged", [2, 1_000])
def test_no_text_takes_over_ten_messages_or_is_lost(pinged, lines):
    text = "\n".join([*(part * times for part, times in lines), "-# #1 · receipt"])
    message = Message(channel="1", text=text, pings=[str(10**18 + n) for n in range(pinged)])
    overflow.fit([message])
    assert len(pack(message, message.files)) < overflow.MOST_MESSAGES
    assert message.text.endswith("receipt")
    assert (message.files[0].content.decode()[:-1] if message.files else message.text) == text


async def test_a_standing_order_of_a_thousand_words_is_refused(game):
    reply = await game.say("ann", "standing cautious " + "Hanno " * 900, private=True)
    assert "at most 80 words" in said(reply)


async def test_an_old_game_named_before_new_is_no_failure(game):
    old = (await game.must("ann", "resign")).ledger
    await game.start()
    reply = await game.say("ann", f"game {old} new hannibal")
    assert "already has a game" in said(reply)


async def test_a_slow_verify_holds_up_neither_its_channel_nor_another_verify(game, monkeypatch):
    begun, release, verify = threading.Event(), threading.Event(), replay.verify

    def slow_once(*arguments):
        if not begun.is_set():
            begun.set()
            release.wait()
        return verify(*arguments)

    monkeypatch.setattr(replay, "verify", slow_once)
    slow = asyncio.create_task(game.must("eve", "verify"))
    await asyncio.to_thread(begun.wait)
    try:
        async with asyncio.timeout(30):
            await game.must("ann", "order move Hannibal to Saguntum")
            assert "4 entries" in said(await game.must("bob", "verify"))
    finally:
        release.set()
    assert "3 entries" in said(await slow)


async def test_a_running_game_is_found_in_private_behind_many_finished_ones(game, monkeypatch):
    monkeypatch.setattr("bot.store.ledgers.MOST_LISTED", 1)
    await game.start("punic-wars third", channel="annex")
    await game.must("ann", "resign", channel="annex")
    assert "218 BC" in said(await game.must("ann", "forces", channel="dm", direct=True))


async def test_a_deal_to_twelve_seats_is_one_message_with_a_button_for_each_hand(club):
    await club.must("ann", "new other Long: 12 players")
    for n in range(1, 13):
        await club.must(f"p{n}", f"join player {n}")
    await club.must("ann", "deck new events 1-99")
    (message,) = (await club.must("ann", "deal 3")).messages
    assert len(message.pings) == 12
    assert "hand" in [button.command for button in message.buttons]


@pytest.mark.parametrize("command", ["pause", "offer draw", "substitute @late"])
async def test_twelve_seats_that_want_direct_messages_are_all_called_in_ten(club, command):
    await club.must("ann", "new other Long: 12 players")
    await club.must("ann", "deadline 2 days")
    for n in range(1, 13):
        await club.must(f"p{n}", f"join player {n}")
        await club.must(f"p{n}", "notify dm")
    await club.must("p1", "pass to all")
    reply = await club.must("p1", command)
    assert sum(len(pack(message, [])) for message in reply.messages) < overflow.MOST_MESSAGES
    called = {user for message in reply.messages for user in (message.user, *message.pings)}
    assert called >= {f"p{n}" for n in range(2, 13)}


async def test_a_position_that_has_grown_too_large_can_only_shrink(club, monkeypatch):
    await club.start("hannibal invasion")
    await club.agree("amend strength Hannibal to 30")
    size = len(
        Snapshot.load((await club.referee.ledgers.open_in("hall")).snapshot).match.course.state
    )
    monkeypatch.setattr(large_games, "LARGEST_USUAL", 0)
    monkeypatch.setattr(large_games, "LARGEST_IN_PLAY", size - 1)
    assert "more pieces than" in said(await club.say("ann", "amend strength Hannibal to 40"))
    assert "cannot play on" in said(await club.say("ann", "order recruit"))
    await club.verified()
    await club.agree("amend strength Hannibal to 5")
    await club.must("ann", "order recruit")


async def test_a_large_games_rules_are_not_run_on_the_event_loop(club, monkeypatch):
    await club.must("ann", "new punic-wars third", attachment=Document("a", b"last_year = 148"))
    await club.must("ann", "join carthage")
    await club.must("bob", "join rome")
    threads = set()

    def watched(method):
        return lambda *arguments: threads.add(threading.current_thread()) or method(*arguments)

    monkeypatch.setattr(PunicWars, "apply", watched(PunicWars.apply))
    monkeypatch.setattr(PunicWars, "prompts", watched(PunicWars.prompts))
    await club.must("ann", "order end campaign")
    assert len(threads) == 1
    assert threading.current_thread() not in threads


async def test_a_large_games_thread_rests_between_steps(club, monkeypatch):
    await club.must("ann", "new punic-wars third", attachment=Document("a", b"last_year = 148"))
    await club.must("ann", "join carthage")
    await club.must("bob", "join rome")
    rests = []
    monkeypatch.setattr(large_games, "thread_time", iter(range(1_000)).__next__)
    monkeypatch.setattr(large_games, "sleep", lambda _: rests.append(threading.current_thread()))
    await club.must("ann", "order end campaign")
    assert rests
    assert threading.current_thread() not in rests


async def test_a_board_too_large_to_draw_within_the_limits_is_refused(club):
    file = Document("a.toml", b"map.grid.rows = 40")
    assert "board much larger" in said(await club.say("ann", "new punic-wars", attachment=file))
