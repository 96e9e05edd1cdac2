"""The words of each move, who may make it, and what it gives away."""

import json

import pytest

from bot.dice.ledger.audit import Unsound
from bot.referee import replay
from bot.referee.state.snapshot import Snapshot
from tests.club import public, said, told
from tests.dice.forgery import forged

SHEET = """No,Name,Ops
1,Harvest Levy,3
2,Race to the Coast,2
3,Alliance for Bread,3
7,Reinforcements,4
12,Reinforcements,2
14,Top Secret,1"""
LEVY, RACE, BREAD = "#1 Harvest Levy", "#2 Race to the Coast", "#3 Alliance for Bread"


@pytest.fixture
async def club(club):
    """Org is the organiser. Ann holds all of her own deck but cards 12 and 14."""
    await club.must("org", "new other Long War: Northern League, South")
    await club.must("ann", "join north")
    await club.must("bob", "join south")
    await club.must("org", f"deck new nl for Northern League\n{SHEET}")
    await club.must("org", "deck new cup Ice, Mud, Rain, Snow")
    await club.must("ann", "deck take 1, 2, 3, 7")
    return club


async def deck(club, name="nl"):
    return Snapshot.load((await club.referee.ledgers.open_in("hall")).snapshot).decks[name]


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("play Harvest Levy for ops", {"cards": [LEVY], "use": "for ops"}),
        ("play #1 as event, then 2 to Ham", {"cards": [LEVY], "use": "as event, then 2 to Ham"}),
        ("play levy", {"cards": [LEVY]}),
        ("play 1 ops", {"cards": [LEVY], "use": "ops"}),
        ("play card 2 - coup", {"cards": [RACE], "use": "coup"}),
        ("play race to the coast", {"cards": [RACE]}),
        ("play alliance for bread for 3 ops", {"cards": [BREAD], "use": "for 3 ops"}),
        ("play coast race", {"cards": [RACE]}),
        ("play HL", {"cards": [LEVY]}),
        ("give 1 to south", {"action": "give", "cards": [LEVY]}),
        ("remove 1", {"action": "remove", "cards": [LEVY]}),
        ("return all nl cards", {"action": "return", "deck": "nl"}),
        ("reveal my hand", {"action": "show", "to": None}),
        ("deck add cup to nl", {"action": "merge", "merged": "cup"}),
        ("shuffle cup into the deck", {"action": "merge", "deck": "nl"}),
        ("deck new battle cards: 2x Probe", {"deck": "battle", "cards": ["Probe"] * 2}),
        ("deck new events Operation: Torch", {"cards": ["Operation: Torch"]}),
        ("deck new mid war: Coup, Truce", {"deck": "mid-war"}),
        ("deal 2 cup to south and 1 to me", {"shares": [["South", 2], ["Northern League", 1]]}),
        ("play reinforcements", {"cards": ["#7 Reinforcements"]}),
        ("play 1 and 2", {"cards": [LEVY, RACE]}),
        ("discard 2", {"action": "discard", "cards": [RACE]}),
        ("discard 2 at random face down", {"hidden": 2, "at_random": True}),
        ("discard a random card", {"action": "discard", "at_random": True}),
        ("deck give race to the coast to South", {"cards": [RACE], "to": "South"}),
        ("deck give a random card to opponent", {"hidden": 1, "to": "South"}),
        ("deck show my hand to @bob", {"action": "show", "hidden": 4, "to": "South"}),
        ("deck show 1 to everyone", {"action": "show", "cards": [LEVY]}),
        ("deck put 1 back on top of the deck", {"action": "top", "cards": [LEVY]}),
        ("deck put 1 at the bottom", {"action": "bottom", "cards": [LEVY]}),
        ("deck remove 1 from the game", {"action": "remove", "cards": [LEVY]}),
        ("deck remove 12 from the deck", {"action": "remove", "from_deck": True}),
        ("deck take top secret", {"cards": ["#14 Top Secret"], "from_deck": True}),
        ("draw", {"deck": "nl", "hidden": 1}),
        ("draw two cards", {"deck": "nl", "hidden": 2}),
        ("draw back up to 5", {"deck": "nl", "hidden": 1}),
        ("draw a chit from the cup", {"deck": "cup", "action": "draw"}),
        ("deal 2 cup cards each", {"shares": [["Northern League", 2], ["South", 2]]}),
        ("deal 3 from cup to south", {"shares": [["South", 3]]}),
        ("deal up to 6", {"shares": [["Northern League", 2]]}),
        ("peek at the top 2 cards of the cup", {"deck": "cup", "hidden": 2}),
        ("deck look at the top card", {"action": "peek", "deck": "nl", "hidden": 1}),
        ("shuffle the discards back into the deck", {"action": "shuffle", "deck": "nl"}),
    ],
)
async def test_a_move_is_read_as_a_player_types_it(club, text, fields):
    result = (await club.must("ann", text)).entry.result
    assert {field: result.get(field) for field in fields} == fields
    assert ("use" in result) == ("use" in fields)
    await club.verified()


@pytest.mark.parametrize(
    ("user", "text", "cause"),
    [
        ("ann", "play 12", "not in your hand"),
        ("ann", "play Harvest Levy, Rase", "Rase"),
        ("ann", "play Harvest in Africa", "Harvest in Africa"),
        ("ann", "play 1 face down", "played in the open"),
        ("ann", "discard 1 face down", "Anyone could read"),
        ("ann", "deck add cup Fog secretly", "Anyone could read"),
        ("ann", "Deal!", "how many"),
        ("ann", "shuffle in cup", "Name both decks"),
        ("ann", "draw up to 4", "no hand of fewer"),
        ("ann", "deck give 1", "another player"),
        ("ann", "steal from south", "holds no cards"),
        ("bob", "steal 5", "only 4 cards"),
        ("bob", "steal Harvest Levy from north", "only at random"),
        *(
            ("bob", text, "belongs to Northern League")
            for text in (
                *("draw nl", "peek nl", "deal 1 nl to me", "deck add nl Spy"),
                *("deck take 12 from nl", "deck remove 12 from nl", "shuffle cup into nl"),
            )
        ),
        *(
            ("org", text, "no seat")
            for text in ("draw nl", "draw nl face up", "peek cup", "steal", "deal 1 nl to me")
        ),
        *(("cat", text, "no seat") for text in ("draw cup", "deck add cup Fog", "shuffle cup")),
    ],
)
async def test_what_he_may_not_do_writes_nothing(club, user, text, cause):
    reply = await club.say(user, text)
    assert (reply.ok, reply.entry) == (False, None)
    assert cause in said(reply)


@pytest.mark.parametrize(
    "text",
    [
        *("steal", "discard 1 from north", "deck look at north's hand"),
        *("shuffle nl", "deck reset nl", "deck assign nl to me"),
    ],
)
async def test_what_touches_anothers_cards_waits_for_him(club, text):
    before = await deck(club)
    asked = await club.must("bob", text, moderator=True)
    assert (asked.entry.kind, asked.messages[0].pings) == ("consent", ["ann"])
    assert await deck(club) == before
    agreed = await club.must("ann", asked.messages[0].buttons[0].command, private=True)
    assert agreed.entry.kind == "deck"
    await club.verified()


async def test_a_card_is_stolen_at_once_from_a_seat_that_was_left(club):
    await club.must("ann", "deadline 1 hour, then seat")
    await club.must("bob", "accept")
    await club.wait(hours=3)
    stolen = await club.must("bob", "steal")
    assert (stolen.entry.result["holder"], stolen.entry.result["hidden"]) == ("Northern League", 1)
    assert "You were given" in told(stolen, "bob")
    await club.verified()


async def test_a_search_cannot_be_used_to_learn_a_hand(club):
    await club.must("bob", "draw 2 cup to hand")
    for card in ("Ice", "Mud", "Rain", "Snow"):
        assert (await club.must("ann", f"deck take {card}")).entry.kind == "consent"
        assert not (await club.say("ann", f"deck take {card} secretly", private=True)).ok
    assert "Ice**, **Mud**, **Rain**, **Snow" in said(await club.must("ann", "deck left cup"))


async def test_a_search_that_fails_is_seen_too(club):
    await club.must("bob", "deck remove Mud from cup secretly", private=True)
    reply = await club.must("ann", "deck remove Mud from cup secretly", private=True)
    assert "searches cup for 1 card, in vain" in public(reply)
    await club.verified()


async def test_a_card_added_in_secret_is_named_nowhere_until_it_is_drawn(club):
    replies = [await club.must("bob", "deck add cup Reserve secretly", private=True)]
    assert "Reserve" in told(replies[0], "bob")
    asked = ("deck left", "deck", "log", "status", "card res", "card reserv", "deck take res")
    seen = [said(await club.say(user, x, private=True)) for x in asked for user in ("ann", "org")]
    for typed in ("card ", "deck ", "draw "):
        seen += await club.referee.suggest(club.command("ann", typed))
    assert "Reserve" not in " ".join([public(replies[0]), *seen, await club.export()])
    assert "Reserve" in (await club.must("ann", "draw 5 cup")).entry.result["cards"]
    await club.verified()


@pytest.mark.parametrize(
    "text",
    [
        *(
            "deck add cup secretly Fog",
            "deck add secretly cup Fog",
            "deck add Fog to cup in private",
        ),
        *("deck add cup Fog (secret)", "deck add cup Fog Secretly", "deck new bag Fog secretly"),
    ],
)
async def test_however_he_asks_for_secrecy_the_card_is_not_published(club, text):
    reply = await club.say("bob", text, private=True)
    assert "Fog" not in public(reply) + await club.export()
    assert "You added **Fog**" in said(reply) or "secretly`" in said(reply)
    await club.verified()


async def test_a_private_add_is_public_and_says_so(club):
    reply = await club.must("bob", "deck add cup Reserve", private=True)
    assert "Reserve" in public(reply)
    assert "end with `secretly`" in told(reply, "bob")
    assert "Public however it is sent" in said(await club.must("bob", "help deck"))


async def test_a_refusal_reads_the_same_whether_he_holds_none_of_several_or_both(club):
    await club.must("ann", "deck take 12")
    both = said(await club.say("ann", "play reinforcements"))
    await club.must("ann", "deck return 7, 12", private=True)
    assert said(await club.say("ann", "play reinforcements")) == both


async def test_the_top_is_drawn_first_and_the_bottom_last(club):
    peeked = told(await club.must("ann", "peek 2"), "ann")
    await club.must("ann", "deck top 1", private=True)
    await club.must("ann", "deck bottom 2", private=True)
    first, *middle, last = (await club.must("ann", "draw 4 face up")).entry.result["cards"]
    assert (first, last) == (LEVY, RACE)
    assert 0 < peeked.index(middle[0]) < peeked.index(middle[1])
    await club.verified()


async def test_once_a_deck_has_been_dealt_a_plain_draw_is_not_published(club):
    assert (await club.must("bob", "draw cup")).entry.result["cards"]
    for text in ("deal 1 cup", "draw a card from the cup"):
        assert "cards" not in (await club.must("bob", text)).entry.result
    await club.verified()


async def test_a_hand_passes_with_its_seat(club):
    await club.must("ann", "substitute eve")
    assert "Harvest Levy" in told(await club.must("eve", "hand"), "eve")
    assert "Harvest Levy" not in said(await club.must("ann", "hand"))
    await club.must("eve", "play 1")
    await club.verified()


@pytest.mark.parametrize("other", ["#7 Reinforcements", RACE], ids=["in a hand", "played"])
async def test_before_the_end_a_card_cannot_come_from_where_it_is_known_not_to_be(club, other):
    for text in ("play 2", "draw", "draw face up"):
        await club.must("ann", text)
    entries = await club.entries()
    export = forged(entries, len(entries) - 1, result=entries[-1]["result"] | {"cards": [other]})
    with pytest.raises(Unsound):
        replay.verify(export, club.referee.library)


async def test_at_the_end_each_secret_move_is_shown(club):
    n = (await club.must("ann", "deck give 3 to south", private=True)).entry.n
    assert "Bread" not in json.dumps((await club.entries())[n])
    await club.must("ann", "resign")
    assert f"Unseen at the time: **\\{BREAD}**" in said(await club.must("cat", f"verify {n}"))
