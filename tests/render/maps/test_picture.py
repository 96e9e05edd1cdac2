from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops

from bot.engine.view import Arrow, Clash, Counter, Flag, Tally, Tint, View
from bot.render.maps import draw

EMPTY = View("218 BC · Carthage", ())


def picture(board, view, **framing):
    return Image.open(BytesIO(draw(board, view, **framing)))


def change(before, after):
    """The box around every pixel that differs by more than a change of palette explains."""
    difference = ImageChops.difference(before.convert("RGB"), after.convert("RGB"))
    return difference.convert("L").point(lambda level: 255 * (level > 40)).getbbox()


def test_the_whole_board_is_a_palette_png(board):
    whole = picture(board, EMPTY)
    assert (whole.format, whole.mode, whole.size) == ("PNG", "P", (board.width, board.height))


@pytest.mark.parametrize(
    "shown",
    [
        {"counters": (Counter("0709", "rome", "army", 4, "Scipio", 2),)},
        {"counters": (Counter("0709", "carthage", "army", 0, "Hanno", 1),)},
        {"counters": (Counter("0709", "carthage", "fleet", 3),)},
        {"flags": (Flag("0708", "rome", besieged=True),)},
        {"clashes": (Clash("0709"),)},
        {"arrows": (Arrow("rome", "march", ("0708", "0709")),)},
        {"arrows": (Arrow("rome", "voyage", ("0708", "0709")),)},
        {"arrows": (Arrow("rome", "retreat", ("0708", "0709")),)},
    ],
)
def test_what_a_view_lists_is_drawn_at_its_place(board, shown):
    before = picture(board, EMPTY, around="0709")
    left, top, right, bottom = change(
        before, picture(board, replace(EMPTY, **shown), around="0709")
    )
    assert left < before.width / 2 < right
    assert top < before.height / 2 + 30
    assert bottom > before.height / 2 - 120


def test_control_tints_a_region_and_neither_its_neighbour_nor_the_sea(board):
    before = picture(board, EMPTY).convert("RGB")
    after = picture(board, replace(EMPTY, tints=(Tint("Hispania", "rome"),))).convert("RGB")

    def green_lost(hex):
        return before.getpixel(board.spots[hex])[1] - after.getpixel(board.spots[hex])[1]

    assert green_lost("0308") > 15
    assert abs(green_lost("1103")) < 8
    assert abs(green_lost("1713")) < 8


def test_the_title_and_tallies_go_in_the_cartouche(board):
    view = View(
        "A title that is far too long for the panel", (), tallies=(Tally("Army", "rome", 9),)
    )
    box = change(picture(board, EMPTY), picture(board, view))
    assert board.cartouche.holds(box[:2])
    assert board.cartouche.holds(box[2:])


def test_a_close_up_of_the_action_is_the_one_around_a_lone_battle(board):
    view = replace(EMPTY, clashes=(Clash("0709"),))
    assert draw(board, view, close_up=True) == draw(board, view, around="0709")


def test_no_picture_leaves_a_mark_on_the_next_even_across_threads(board):
    busy = View("", (Counter("2708", "rome", "army", 4),), tints=(Tint("Latium", "rome"),))
    with ThreadPoolExecutor(3) as pool:
        first, other, again = pool.map(lambda view: draw(board, view), (EMPTY, busy, EMPTY))
    assert first == again != other
