"""Overviews, lit places, and what the drawing adds to a view."""

from io import BytesIO
from unittest.mock import patch

import msgspec
import pytest
from PIL import Image

from bot.engine.view import Arrow, Counter, Flag, Lights, View
from bot.games import GAMES
from bot.referee.library import Library
from bot.render.maps import draw, land, lines, paint, prepare, rasterize
from bot.render.maps.frame import holding, overview, whole
from bot.render.maps.layout import Layout, Stack

LIBRARY = Library(GAMES)


def opening(game, scenario):
    edition = LIBRARY.edition(game, scenario)
    return edition.board(""), edition.game.view(edition.load(edition.set_up(())))


def test_an_overview_shows_each_side_s_main_armies_and_every_settlement():
    board, view = opening("punic-wars", "second")
    subjects = [
        piece.subject for piece in Layout.of_view(board, view, overview(board, view)).placed
    ]
    led = {stack.force.leader for stack in subjects if isinstance(stack, Stack)}
    assert {"Hannibal", "Hasdrubal", "Cornelius", "Sempronius"} <= led
    assert all(flag.place in subjects for flag in view.flags)


def test_a_local_war_has_a_closer_overview():
    first, second = (overview(*opening("punic-wars", name)) for name in ("first", "second"))
    assert first.scale > 2 * second.scale


def test_lit_places_are_framed_and_the_rest_is_darker(board):
    lit = Lights("0709", ("0710", "off the board"), ("0708",))
    frame = holding(board, ("0709", "0710", "0708"))
    picture = Image.open(BytesIO(draw(board, View("", ()), lit=lit))).convert("L")
    banner = picture.height - frame.size[1]

    def lightness(hex):
        x, y = frame.pixel(frame.scaled(board.spots[hex]))
        return picture.getpixel((x - 44, y + banner))

    assert lightness("0710") > lightness("0610") + 50


def test_a_chosen_march_is_drawn_from_its_piece_as_far_as_the_preview_goes(board):
    def drawn(*path):
        view = View("", (), arrows=(Arrow("carthage", "march", path),) if path else ())
        return draw(board, view, lit=Lights("0709", chosen="0711"))

    assert drawn("0708", "0709", "0710") == drawn("0709", "0710") != drawn()
    assert drawn("0609", "0610") == drawn()


def test_a_target_and_a_choice_are_marked_by_more_than_colour(board):
    lit = Lights("0309", ("0310",), ("0409",), "0310")
    layout = Layout.of_view(board, View("", ()), holding(board, lit.places), lit)
    assert len({piece.image.tobytes() for piece in layout.placed if piece.subject == lit}) == 2


@pytest.mark.parametrize(
    "path",
    [
        ("1805", "1905", "2004", "2104", "2203", "2304", "2404"),  # Under the Alps
        ("2307", "2308", "2309", "2310", "2311", "2312"),  # Down Sardinia
    ],
)
def test_a_voyage_along_a_coast_keeps_to_the_water(board, path):
    def ashore(kind):
        points = lines.evenly(lines.trail(board, Arrow("rome", kind, path)), 3)[10:-10]
        return sum(land.mask(board).getpixel(point) > 0 for point in points)

    assert ashore("voyage") == 0 < ashore("march")


def test_the_score_begins_with_growth_even_for_a_stored_view():
    board, view = opening("punic-wars", "second")
    stored = msgspec.json.decode(msgspec.json.encode(view), type=View)
    stored.sheet["sides"][0]["revenue"] -= 4
    assert [(tally.name, tally.figure) for tally in board.tallies(stored)[:2]] == [
        ("Growth", "−4"),
        ("Growth", "0"),
    ]


def test_only_chief_settlements_are_marked(board, hexmap):
    marked = {site.name for site in board.sites.values() if site.chief and site.name}
    assert marked == {region.chief for region in hexmap.regions}


def test_in_hannibal_a_holder_tints_his_city_s_land_and_arrows_pass_under_costs():
    board, _ = opening("hannibal", "full")
    march = Arrow("carthage", "march", ("Rhone", "Taurasia"))
    view = View("", (), flags=(Flag("Toletum", "rome"),), arrows=(march,))
    before, after = paint(board, View("", ())), paint(board, view)

    def changed(x, y):
        return before.getpixel((x, y)) != after.getpixel((x, y))

    (x, y), (far_x, far_y) = board.spots["Toletum"], board.spots["Numantia"]
    assert changed(x - 40, y - 40)
    assert not changed(far_x - 40, far_y + 20)
    placed = Layout.of_view(board, view, whole(board)).placed
    costs = [piece.box for piece in placed if piece.subject in board.costs]
    assert len(costs) == len(board.costs)
    assert not any(changed(*box.centre) for box in costs)


def test_a_prepared_board_needs_no_more_of_resvg():
    board, view = opening("rome-at-war", "watchtower")
    prepare([board])
    with patch.object(rasterize, "png", side_effect=AssertionError):
        assert draw(board, view, overview=True).startswith(b"\x89PNG")


def test_a_counter_on_the_tower_leaves_a_small_tower_in_sight():
    board, _ = opening("rome-at-war", "watchtower")

    def corner(area):
        unit = Counter(area, "rome", "light cavalry", 3, name="NU1")
        picture, tray = paint(board, View("", (unit,))), board.trays[area].box
        box = tray.moved(0, picture.height - board.height)
        return picture.crop((box.left + 8, box.top + 8, box.left + 20, box.top + 20)).tobytes()

    assert corner("E8") != corner("H3") == corner("H1")
