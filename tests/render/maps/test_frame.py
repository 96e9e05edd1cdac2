from functools import partial

import pytest

from bot.engine.refusals import NotUnderstood
from bot.engine.view import Arrow, Clash, Counter, View
from bot.games import GAMES
from bot.referee.library import Library
from bot.render.maps import find_place
from bot.render.maps.footer import notes
from bot.render.maps.frame import close_up, whole

LIBRARY = Library(GAMES)
SPAIN, ITALY, NEARBY = "1109", "3208", "2909"


def framed(board, *counters, **action):
    frame = close_up(board, View("", counters, **action))
    return {place for place in (SPAIN, ITALY, NEARBY) if frame.shows(board.spots[place])}


def test_a_battle_outweighs_a_march(board):
    march = Arrow("rome", "march", ("1208", SPAIN))
    assert framed(board, clashes=(Clash(ITALY),), arrows=(march,)) == {ITALY, NEARBY}


def test_a_battle_at_a_capital_outweighs_two_later_skirmishes(board):
    view = View("", (), clashes=tuple(map(Clash, ("2708", SPAIN, "1009"))))
    assert close_up(board, view).shows(board.spots["2708"])


def test_of_two_like_battles_far_apart_the_later_is_shown(board):
    view = View("", (), clashes=(Clash("3110"), Clash("0309")))
    assert close_up(board, view).shows(board.spots["0309"])


def test_the_great_army_s_march_is_shown_with_its_way_over_the_alps(board):
    crossing = ("1504", "1604", "1704", "1803", "1903", "2002", "2103", "2202", "2303")
    errands = [Arrow("carthage", "march", (start, "1205")) for start in ("1105", "1204", "1305")]
    view = View(
        "",
        (
            Counter("2303", "carthage", "army", 14, "Hannibal", 3),
            Counter("1205", "carthage", "army", 2),
        ),
        arrows=(Arrow("carthage", "march", crossing), *errands),
    )
    assert all(close_up(board, view).shows(board.spots[hex]) for hex in crossing)


def test_what_a_close_up_leaves_out_is_listed_under_it(board):
    mago = Counter("0309", "carthage", "army", 5, "Mago", 1)
    view = View("", (mago,), clashes=(Clash("0708"), Clash("2708")))
    listed = notes(board, view, close_up(board, view, "2708"))
    assert [note.text for note in listed] == ["Numantia", "Mago 5, near Toletum"]


def test_a_close_up_of_a_field_holds_both_wings_if_both_moved():
    field = LIBRARY.edition("rome-at-war", "zama").board("")
    moves = Arrow("rome", "march", ("A7", "A5")), Arrow("rome", "march", ("M7", "N5"))
    frame = close_up(field, View("", (), arrows=moves, clashes=(Clash("G5"),)))
    assert all(frame.shows(field.spots[area]) for area in ("A7", "A5", "M7", "N5", "G5"))


@pytest.mark.parametrize(
    ("game", "scenario", "typed", "places"),
    [
        ("punic-wars", "second", "italy", ("2303", "2708", "3213")),
        ("punic-wars", "second", "Hispania", ("0105", "0910")),
        ("punic-wars", "second", "Roma", ("2708",)),
        ("hannibal", "full", "ITAL", ("Taurasia", "Tarentum", "Syracuse")),
        ("hannibal", "full", "Hannibal", ("New Carthage",)),
        ("rome-at-war", "zama", "left", ("A1", "G12")),
    ],
)
def test_a_theater_or_a_place_is_framed_by_its_name(game, scenario, typed, places):
    edition = LIBRARY.edition(game, scenario)
    board, locate = (
        edition.board(""),
        partial(edition.game.locate, edition.load(edition.set_up(()))),
    )
    frame = close_up(board, View("", ()), find_place(board, typed, locate))
    assert all(frame.shows(board.spots[place]) for place in places)
    assert frame.covers.size[0] < board.width * 0.7
    with pytest.raises(NotUnderstood):
        find_place(board, "Atlantis", locate)


def test_a_quiet_turn_shows_the_strongest_force(board):
    forces = Counter(SPAIN, "carthage", "army", 12), Counter(ITALY, "rome", "army", 5)
    assert framed(board, *forces) == {SPAIN}


def test_a_close_up_never_overhangs_the_board(board):
    for place in ("0106", "2001", "3818"):
        box = close_up(board, View("", ()), place).box
        assert box.within(whole(board).box) == box
        assert box.holds(board.spots[place])
