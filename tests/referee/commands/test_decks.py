import json
import logging

import msgspec
import pytest

from bot.dice.ledger import Entry
from bot.dice.ledger.audit import Unsound
from bot.referee import replay
from bot.referee.messages import Document
from tests.club import public, said, told
from tests.dice.forgery import forged

CARDS = ["Ambush", "Bribe", "Desertion", "Elephants", "Famine", "Gale"]


@pytest.fixture
async def club(club):
    await club.must("ann", f"deck new events {', '.join(CARDS)}")
    return club


def named_in(text):
    return [card for card in CARDS if card in text]


async def hand(club, user):
    return named_in(told(await club.must(user, "hand"), user))


@pytest.mark.parametrize(
    ("listed", "cards"),
    [
        (": a, 2x b; c x2", "a b b c c"),
        ("\n- Veni, vidi\n\n- 2×b\r\n", "Veni,_vidi b b"),
        (" 8-10, A♠, A♥", "8 9 10 A♠ A♥"),
    ],
)
async def test_lists(club, listed, cards):
    reply = await club.must("ann", f"cup new chits{listed}")
    assert reply.entry.result["cards"] == [card.replace("_", " ") for card in cards.split()]


async def test_a_list_in_a_file(club):
    file = Document("Late War.txt", "\ufeffa\r\nb\r\n".encode())
    result = (await club.must("ann", "deck new", attachment=file)).entry.result
    assert (result["deck"], result["cards"]) == ("late-war", ["a", "b"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("deck new events a", "already a deck"),
        ("deck new b", "List the cards"),
        ("deck new b a, 0x c", "Item 2"),
        ("deck new b a, " + "c" * 81, "Item 2"),
        ("deck new b 999999999x c", "1,000 cards"),
        ("deck add events 1-995", "1,000 cards"),
        ("draw 7", "6 cards left"),
        ("draw 0", "from 1 to"),
        ("draw -1", "from 1 to"),
        ("draw 2 evnets", "Did you mean"),
        ("deck play Ambush", "hold no cards"),
    ],
)
async def test_refusals_write_nothing(club, text, cause):
    reply = await club.say("ann", text)
    assert (reply.ok, reply.entry) == (False, None)
    assert cause in said(reply)


async def test_an_open_draw_takes_the_card_that_its_face_counts_to(club):
    entry, left = (await club.must("bob", "draw 6 cards from events")).entry, CARDS.copy()
    assert entry.result["cards"] == [left.pop(roll.faces[0] - 1) for roll in entry.rolls]
    await club.must("bob", "deck return bri")
    assert (await club.must("bob", "draw")).entry.result["cards"] == ["Bribe"]
    assert "6 of 6 left" in said(await club.must("bob", "deck shuffle"))
    await club.verified()


async def test_no_public_word_log_or_export_holds_a_hand(club, caplog):
    caplog.set_level(logging.INFO)
    replies = [await club.must("bob", "draw 4 to hand")]
    held = await hand(club, "bob")
    assert named_in(told(replies[0], "bob")) == held
    replies += [
        await club.must("bob", f"deck discard {held[0]}", private=True),
        await club.must("bob", f"deck return {held[1]}", private=True),
        await club.must("bob", "hand"),
        await club.say("bob", "deck play nonsense"),
        await club.say("bob", "deck play"),
    ]
    seen = [said(await club.say("ann", x)) for x in ("deck", "hand", "verify 2", "verify 3")]
    offered = await club.referee.suggest(club.command("ann", "deck "))
    later_entries = json.dumps((await club.entries())[2:])
    log = said(await club.must("ann", "log")).splitlines()
    seen += [line for line in log if named_in(line) != CARDS]
    assert not named_in(" ".join([*map(public, replies), *seen, *offered, later_entries]))
    assert not named_in(caplog.text)
    assert await hand(club, "bob") == held[2:]
    ledger = await club.referee.ledgers.open_in("hall")
    assert ledger.vault_key.hex() not in later_entries
    assert ledger.next_key.hex() not in later_entries


async def test_while_cards_are_hidden_an_open_draw_hides_its_die(club):
    await club.must("bob", "draw to hand")
    entry = (await club.must("ann", "draw")).entry
    assert (entry.rolls, entry.vault_rolls[0].sides, len(entry.result["cards"])) == ([], 5, 1)


async def test_only_a_card_that_is_held_can_be_played(club):
    await club.must("bob", "draw 3 secretly")
    await club.must("ann", "draw 3 to my hand")
    first, second, third = await hand(club, "bob")
    assert not (await club.say("ann", f"deck play {first}")).ok
    assert not (await club.say("bob", f"deck play {first}, {first}")).ok
    assert named_in(public(await club.must("bob", f"deck play {first}", private=True))) == [first]
    await club.must("bob", f"deck remove {first}; {second}")
    assert await hand(club, "bob") == [third]
    await club.must("ann", "deck reset")
    assert "4 of 6 left" in said(await club.must("bob", "deck reset"))


async def test_cards_that_differ_only_by_a_sign_or_a_deck(club):
    for text in ("deck new a +1, 1", "deck new b +1", "draw 2 a to hand", "draw b to hand"):
        await club.must("ann", text)
    assert "`from a` or `from b`" in said(await club.say("ann", "deck play +1"))
    assert (await club.must("ann", "deck play +1 from a")).entry.result["cards"] == ["+1"]
    assert (await club.must("ann", "deck play all from a")).entry.result["cards"] == ["1"]


async def test_secret_draws_are_checked_after_close(club):
    await club.must("bob", "draw 2 to hand")
    held = await hand(club, "bob")
    await club.must("bob", f"deck discard {held[0]}", private=True)
    await club.must("bob", f"deck play {held[1]}")
    assert "hidden cards: 2 to 4" in said(await club.must("ann", "verify"))
    await club.must("bob", "close")
    assert "Every entry was replayed" in said(await club.must("ann", "verify"))
    assert named_in(said(await club.must("ann", "verify 2"))) == held

    entries, left = await club.entries(), CARDS.copy()
    stream = msgspec.convert(entries[2], Entry).stream(
        bytes.fromhex(entries[5]["result"]["vault_key"])
    )
    assert sorted(left.pop(stream(len(left)) - 1) for _ in range(2)) == held


async def test_a_card_that_was_never_drawn_is_caught_after_close(club):
    await club.must("bob", "draw to hand")
    (card,) = await hand(club, "bob")
    await club.must("bob", f"deck play {card}")
    await club.must("bob", "close")
    entries, other = await club.entries(), next(x for x in CARDS if x != card)
    result = entries[3]["result"] | {"cards": [other]}
    entries[3] = json.loads(
        forged(entries, 3, text=f"deck play {other}", result=result).split("\n")[3]
    )
    with pytest.raises(Unsound, match="3, 'not_allowed'"):
        replay.verify(forged(entries, 4, prev=entries[3]["hash"]), club.referee.library)


async def test_close_cannot_be_used_to_see_a_hand(club):
    await club.must("bob", "draw to hand")
    assert (await club.must("ann", "close")).entry.kind == "consent"
    await club.must("ann", "draw to hand")
    # Ann's consent lapsed when play went on.
    assert (await club.must("bob", "close")).entry.kind == "consent"
    assert (await club.must("ann", "close")).entry.kind == "close"
    await club.verified()


async def test_a_moderator_can_close_for_the_absent(club):
    await club.must("bob", "draw to hand")
    assert (await club.must("ann", "close", moderator=True)).entry.kind == "close"


async def test_a_card_is_played_without_the_word_deck(club):
    assert "3x German" in said(await club.must("ann", "deck new cup 3 German"))
    for text in ("draw cup to hand", "play 3 German", "shuffle cup", "close"):
        await club.must("ann", text)
    assert (await club.verified())[-3].result["action"] == "play"
