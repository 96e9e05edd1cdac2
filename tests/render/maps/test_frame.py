from bot.engine.view import Arrow, Clash, Counter, View
from bot.render.maps.frame import close_up, whole

SPAIN, ITALY, NEARBY = "1109", "3208", "2909"


def framed(board, *counters, **action):
    box = close_up(board, View("", counters, **action)).box
    return {place for place in (SPAIN, ITALY, NEARBY) if box.holds(board.spots[place])}


def test_a_battle_outweighs_a_march(board):
    march = Arrow("rome", "march", ("1208", SPAIN))
    assert framed(board, clashes=(Clash(ITALY),), arrows=(march,)) == {ITALY, NEARBY}


def test_two_battles_together_outweigh_a_later_one(board):
    assert framed(board, clashes=tuple(map(Clash, (ITALY, NEARBY, SPAIN)))) == {ITALY, NEARBY}


def test_of_two_battles_far_apart_the_later_is_shown(board):
    assert framed(board, clashes=(Clash(ITALY), Clash(SPAIN))) == {SPAIN}


def test_a_quiet_turn_shows_the_strongest_force(board):
    forces = Counter(SPAIN, "carthage", "army", 12), Counter(ITALY, "rome", "army", 5)
    assert framed(board, *forces) == {SPAIN}


def test_a_close_up_never_overhangs_the_board(board):
    for place in ("0106", "2001", "3818"):
        box = close_up(board, View("", ()), place).box
        assert box.within(whole(board).box) == box
        assert box.holds(board.spots[place])
