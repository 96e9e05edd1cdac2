import pytest

from bot.referee.anygame.seat_names import read_opening
from tests.club import public, said, told


@pytest.mark.parametrize(
    ("text", "title", "seats"),
    [
        ("Paths of Glory: Central Powers, Allies", "Paths of Glory", ["Central Powers", "Allies"]),
        ("Twilight Struggle: US vs. USSR.", "Twilight Struggle", ["US", "USSR"]),
        ("Twilight Struggle: US and USSR", "Twilight Struggle", ["US", "USSR"]),
        ("C&C: Ancients: Rome/Carthage", "C&C: Ancients", ["Rome", "Carthage"]),
        ("War: Britain and France vs Germany", "War", ["Britain and France", "Germany"]),
        ("War: Red, Blue, and Green", "War", ["Red", "Blue", "Green"]),
        ("game: Junta - Red, Blue", "Junta", ["Red", "Blue"]),
        ("A Victory Lost (Axis vs Soviet)", "A Victory Lost", ["Axis", "Soviet"]),
        ("“Junta”: 3 players", "Junta", ["Player 1", "Player 2", "Player 3"]),
        ("Here I Stand\n- Papacy\n- Ottoman", "Here I Stand", ["Papacy", "Ottoman"]),
    ],
)
def test_seats_are_read_as_people_list_them(text, title, seats):
    assert read_opening(text) == (title, seats)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("new Paths of Glory", "`new other Paths of Glory: SEAT, SEAT`"),
        ("new Diplomacy: England, France", "`new other Diplomacy: England, France`"),
        ("new Hannibal: Rome vs Carthage", "`new other Hannibal: Rome vs Carthage: SEAT, SEAT`"),
        ("new other", "a colon, and the seats"),
        ("new other Diplomacy", "`new other Diplomacy: SEAT, SEAT`"),
        ("new other Solo: Me alone", "2 to 12 seats"),
        ("new other Crowd: 13", "2 to 12 seats"),
        ("new other War: Red, red", "Two seats"),
        ("new other War: Red, Draw", "cannot be called"),
        ("new other War: Red, 1234567", "cannot be called"),
        ("new other War: <@12>, <@13>", "with `join`"),
    ],
)
async def test_a_game_that_cannot_be_opened_is_told_why(club, text, cause):
    reply = await club.say("ann", text)
    assert not reply.ok
    assert cause in said(reply)


async def test_all_that_needs_rules_says_so(duel):
    for text in (
        *("map", "forces", "rules", "order move", "pad", "hint", "undo"),
        *("preview x", "standing bold", "later done", "amend strength x to 1", "rewind 1"),
        "computer allies",
    ):
        for user in ("ann", "bob"):
            assert "does not know this game’s rules" in said(
                await duel.say(user, text, private=True)
            )
        assert await duel.referee.suggest(duel.command("ann", text)) is not None


async def test_lists_of_games_name_it_for_its_players_and_its_organiser(table):
    await table.must("gil", "turn Spring 1901")
    assert "**Concert** as England · Spring 1901 · **your move**" in told(
        await table.must("ann", "mygames"), "ann"
    )
    assert "as organiser" in told(await table.must("gil", "mygames"), "gil")
    assert "**USSR** (cat)" in public(await table.must("eve", "log games"))


async def test_the_servers_tables_serve_it_and_the_channels_decks_stay_behind(club):
    await club.must("ann", "table add weather\nd6,Result\n1-3,Fair\n4-6,Rain", channel="den")
    await club.must("ann", "deck new old 1-5")
    for text in ("new other War: Red, Blue", "join red", "join blue", "resolve weather"):
        await club.must("ann", text)
    assert "no deck here" in said(await club.say("ann", "draw"))
    await club.must("ann", "resign")
    await club.verified()
    await club.must("ann", "draw")


async def test_a_seat_taken_by_mistake_is_given_back(club):
    await club.must("gil", "new other War: Red, Blue, Green")
    for text in ("join red", "resign", "join blue"):
        await club.must("ann", text)
    await club.must("bob", "join red")
    await club.must("bob", "close")
    assert (await club.must("ann", "close")).entry.kind == "close"
    await club.verified()
