"""Two turns each of a card-driven game and a chit-pull game, with made-up cards."""

import re

from tests.chat.discord.harness import menus
from tests.chat.discord.test_any_game import exported, read_files, verified_in_full

CROWN = "Amnesty|Bastion|Cannonade|Decree|Embargo|Fortify|Garrison|Heralds|Inquest|Jubilee"
REBELS = "Kindling|Lanterns|Mutiny|Nightfall|Outcry|Pamphlets|Quarrel|Rising|Smugglers|Tumult"
CARD = re.compile(f"{CROWN}|{REBELS}|Windfall")


def sheet(names):
    numbered = enumerate(names.split("|"), start=1)
    rows = [f"{n},{name},{n % 4 + 1},Do as card {n} says." for n, name in numbered]
    return "cards.csv", "\n".join(["No,Name,Ops,Text", *rows]).encode()


async def hand(server, user):
    return CARD.findall((await server.slash(user, "hand")).private)


async def secretly(server, user, command):
    """Gives the cards that he was told of. The channel is told of the move, but of no card."""
    seen = await server.slash(user, command)
    assert "🃏" in seen.public, seen.text
    components = str([m.components for m in seen.messages if m.guild and not m.flags.ephemeral])
    assert not CARD.search(seen.public + components)
    return CARD.findall(seen.private)


async def asked_and_agreed(server, asker, command, holder):
    asked = await server.slash(asker, command)
    assert server.pinged(asked) == [holder.id]
    return await server.press(holder, asked.labels[0])


async def test_a_card_game_with_two_owned_decks_and_every_move(server):
    read_files(server)
    ann, bob, organiser = server.ann, server.bob, server.cat
    await server.slash(organiser, "new other The Uprising: Crown, Rebels")
    await server.press(ann, "join Crown")
    await server.press(bob, "join Rebels")
    await server.slash(ann, "deck new crown for Crown", file=sheet(CROWN))
    await server.mention(bob, "deck new rebels for Rebels", files=[sheet(REBELS)])
    assert "Do as card 3 says" in (await server.slash(bob, "card cannonade")).text
    assert "belongs to Crown" in (await server.slash(bob, "draw 1 crown")).text

    await server.slash(ann, "turn Spring")
    assert "Amnesty" in (await server.slash(ann, "deck take Amnesty")).public
    await secretly(server, ann, "draw up to 7")
    await secretly(server, organiser, "deck deal 7 rebels")
    played = await server.mention(ann, "play amnesty for ops")
    assert "Amnesty** for ops" in played.public
    (peeked, *_) = await secretly(server, ann, "deck peek 2")
    assert peeked == CARD.findall((await server.press(ann, "draw")).private)[0]
    await server.press(ann, "done")

    (held,) = (await server.press(bob, "my hand")).messages
    label = menus(held)[0].options[0].label
    assert label.split()[1] in (await server.pick(bob, label, held)).public
    given, shown, on_top, underneath, *_ = await hand(server, bob)
    await secretly(server, bob, f"deck give {given} to Crown")
    await secretly(server, bob, f"deck show {shown} to {ann.mention}")
    await secretly(server, bob, f"deck top {on_top}")
    await secretly(server, bob, f"deck bottom {underneath}")
    assert given in await hand(server, ann)
    await server.press(bob, "done")

    await server.slash(ann, "turn Summer")
    await secretly(server, ann, f"deck discard {peeked}")
    await secretly(server, ann, "deck add crown Windfall secretly")
    await secretly(server, ann, f"deck remove {(await hand(server, ann))[0]} secretly")
    stolen = await asked_and_agreed(server, ann, "deck steal 1 from Rebels", bob)
    assert not CARD.search(stolen.public)
    await server.press(ann, "done")
    assert (await secretly(server, bob, "draw up to 3"))[0] == on_top
    lost = await asked_and_agreed(server, bob, "deck discard 1 crown card from Crown", ann)
    discards = CARD.findall((await server.slash(bob, "deck discards crown")).text)
    assert discards == ["Amnesty", *CARD.findall(lost.public)]

    unplayed = {*await hand(server, ann), *await hand(server, bob), peeked, underneath, "Windfall"}
    entries = (await exported(server, organiser)).splitlines()[6:]
    looks = [(await server.slash(organiser, x)).text for x in ("hand", "deck", "log")]
    offers = await server.suggestions(organiser, "deck ")
    assert not unplayed & set(CARD.findall(" ".join([*entries, *looks, *offers])))

    await server.slash(bob, "resign")
    moves = {entry.result.get("action") for entry in await verified_in_full(server, organiser)}
    assert moves >= {"add", "take", "draw", "deal", "play", "peek", "give", "show", "top", "bottom"}


async def test_a_chit_pull_game(server):
    read_files(server)
    ann, bob = server.ann, server.bob
    await server.slash(ann, "new other Three Bridges: Blue, Grey")
    await server.press(ann, "join Blue")
    await server.press(bob, "join Grey")
    await server.mention(ann, "cup new chits: I Corps, II Corps, Left Wing, Right Wing")
    for turn, left in ((1, 5), (2, 4)):
        await server.slash(ann, f"turn {turn}")
        if turn == 1:
            await secretly(server, bob, "deck add chits Windfall secretly")
            listed = (await server.slash(ann, "deck left")).text
            assert "Right Wing" in listed
            assert "Windfall" not in listed
        else:
            removed = await server.slash(ann, "deck remove II Corps from the cup secretly")
            assert "II Corps" in removed.private
            assert "II Corps" not in removed.public
        pulled = []
        for mover in (ann, bob) * 2:
            pulled.append((await server.press(mover, "draw")).public)
            await server.press(mover, "done")
        assert f"{left - 4} of 5 left" in pulled[-1]
        assert turn == 1 or "II Corps" not in " ".join(pulled)
        await server.mention(ann, "shuffle")

    search = await server.slash(bob, "secret roll d1000000 search")
    total = search.private.split("**")[1]
    assert total not in search.public + await exported(server, ann)
    assert total in (await server.press(bob, "show it")).public
    await server.slash(ann, "resign")
    await verified_in_full(server, ann)
