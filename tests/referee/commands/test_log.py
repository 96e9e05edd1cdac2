import re

import pytest

from tests.club import said


async def entries_in(club, text, **fields):
    return numbers(await club.must("cat", text, **fields))


def numbers(reply):
    return [int(n) for n in re.findall(r"^`#(\d+)`", said(reply), re.MULTILINE)]


async def press(club, reply, label):
    """None if there is no such button."""
    for button in reply.messages[-1].buttons:
        if label in button.label:
            return await club.must("cat", button.command, ledger=button.ledger)
    return None


@pytest.fixture
async def fought(clash):
    await clash.must("bob", "standing fight", private=True)
    await clash.must("ann", "move Hasdrubal to Tarraco")
    await clash.must("ann", "move Hannibal to Pisae; attack")
    return clash


async def test_buttons_page_through_every_entry_once_in_either_direction(club):
    for n in range(40):
        await club.must("ann", f"roll d6 # {'a long label ' * 8}{n}")
    for start, label, order in (("log", "earlier", -1), ("log from 0", "later", 1)):
        reply, pages = await club.must("cat", start), []
        while reply:
            assert len(said(reply)) <= 2_000
            pages.append(numbers(reply))
            reply = await press(club, reply, label)
        assert len(pages) > 2
        assert [n for page in pages[::order] for n in page] == list(range(41))


async def test_each_filter_keeps_only_its_own_events(fought):
    for words, kept, left_out in [
        ("hasdr", "from Saguntum", "Hannibal (18)"),
        ("Tarraco", "from Saguntum", "Hannibal (18)"),
        ("battles", "Battle at Pisae", "marches"),
        ("Hannibal, marches", "Hannibal (18) marches", "attacks"),
        ("rome", "Battle at Pisae", "marches"),
        ("carthage revenue", "Revenue", "marches"),
        ("diplomacy in 218 BC", "Diplomacy", "Revenue"),
    ]:
        told = said(await fought.must("cat", f"log {words}"))
        assert kept in told, words
        assert left_out not in told, words


async def test_a_turn_is_read_from_its_beginning(game):
    await game.must("ann", "done")
    reply = await game.must("bob", "done")
    assert (await entries_in(game, "log turn 1"))[0] == 0
    assert (
        await entries_in(game, "log turn 2") == await entries_in(game, "log 217") == [reply.entry.n]
    )
    assert "Turns run from 1 to 2" in said(await game.say("cat", "log turn 9"))


async def test_a_misspelling_gets_a_suggestion_and_an_idle_leader_an_empty_page(game):
    assert "Did you mean **Hannibal**?" in said(await game.say("cat", "log Hanibal"))
    assert "Nothing in the log fits" in said(await game.must("cat", "log Hanno battles"))


async def test_a_secret_is_not_shown_and_cannot_be_searched_for(club):
    await club.must("ann", "seal ambush", private=True)
    assert "ambush" not in said(await club.must("cat", "log"))
    assert not (await club.say("cat", "log ambush")).ok
    await club.must("ann", "reveal")
    assert await entries_in(club, "log ambush") == [1]


async def test_an_order_that_was_taken_back_says_so(game):
    await game.must("ann", "move Hasdrubal to Tarraco")
    await game.must("ann", "undo")
    assert "to Tarraco (taken back)" in said(await game.must("cat", "log"))


async def test_dice_are_found_by_player_kind_or_label(club):
    await club.must("1", "roll d6 siege of Syracuse", name="Ann")
    await club.must("2", "roll d6 weather", name="Bob Smith")
    await club.must("2", "resolve punic-wars/attrition 14", name="Bob Smith")
    assert await entries_in(club, "log bob smith") == [2, 3]
    assert await entries_in(club, "log syracuse") == [1]
    assert await entries_in(club, "log resolve") == [3]
    assert await entries_in(club, "log 2") == await entries_in(club, "log #2") == [2, 3]


async def test_a_finished_game_stays_listed_and_readable(game):
    await game.must("bob", "resign")
    await game.must("cat", "new punic-wars third")
    listed = await game.must("cat", "log games")
    running, finished = said(listed).split("\n")[:2]
    assert "The Third Punic War" in running
    assert "Carthage won" in finished
    assert "Rome resigns" in said(await press(game, listed, finished.split("`")[1]))


async def test_a_long_ledger_is_read_a_part_at_a_time_and_paged_to_its_start(club, monkeypatch):
    monkeypatch.setattr("bot.referee.commands.log.MOST_READ", 4)
    for n in range(10):
        await club.must("ann", f"roll d6 shot{n}")
    command, seen = "log", ""
    while command:
        (page,) = (await club.must("ann", command)).messages
        seen += page.text
        command = next((b.command for b in page.buttons if "earlier" in b.label), None)
    assert [n for n in range(10) if f"shot{n}" not in seen] == []
    assert "only entries 7 to 10 were searched" in seen


@pytest.mark.parametrize(("command", "onward"), [("log", "earlier"), ("log from 0", "later")])
async def test_a_ledger_of_huge_entries_is_paged_from_end_to_end(
    club, monkeypatch, command, onward
):
    monkeypatch.setattr("bot.referee.history.window.LARGEST", 1_500)
    for n in range(10):
        await club.must("ann", f"roll d6 shot{n}")
    pages = []
    while command:
        (page,) = (await club.must("ann", command)).messages
        pages.append(page.text)
        command = next((b.command for b in page.buttons if onward in b.label), None)
    assert ["".join(pages).count(f"shot{n}") > 0 for n in range(10)] == [True] * 10
    assert all("were searched" in page for page in pages)
