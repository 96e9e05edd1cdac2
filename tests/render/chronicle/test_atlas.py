from base64 import b64decode
from io import BytesIO
from types import SimpleNamespace

import pytest
from PIL import Image, ImageChops

from bot.engine.board import Box
from bot.engine.view import View
from bot.render.chronicle import atlas
from bot.render.chronicle.atlas import Atlas, spread

VIEWS = [View(f"turn {turn}", (), turn=turn) for turn in range(9)]


def paint(board, view):
    """A counter that crosses the board, and a region that changes hands."""
    picture = Image.new("L", (300, 200), 200)
    picture.paste(120 + view.turn % 2 * 120, (0, 100, 200, 200))
    picture.paste(0, (30 * view.turn, 85, 30 * view.turn + 20, 110))
    return picture.convert("RGB")


@pytest.fixture(autouse=True)
def plain_board(monkeypatch):
    monkeypatch.setattr(atlas, "paint", paint)
    monkeypatch.setattr(atlas, "focus", lambda board, view: Box(0, 0, 300, 200))


def board(name):
    return {"": SimpleNamespace()}[name]


def test_the_tiles_of_a_map_make_up_its_picture():
    drawn = Atlas(board, spread(VIEWS), room=10**6)
    for view in VIEWS:
        laid = Image.new("RGB", (300, 200))
        for tile in drawn.plate(view).tiles:
            laid.paste(Image.open(BytesIO(b64decode(tile.webp))), tile.box)
        assert ImageChops.difference(laid, paint(None, view)).convert("L").getextrema()[1] < 40


def test_a_position_that_recurs_takes_no_more_tiles():
    again = View("again", (), turn=3)
    assert Atlas(board, [*VIEWS, again], 10**6).tiles == Atlas(board, VIEWS, 10**6).tiles


def test_maps_that_do_not_fit_are_left_out_evenly():
    drawn = Atlas(board, spread(VIEWS), room=6_000)
    kept = {view.turn for view in VIEWS if drawn.plate(view)}
    assert {0, 4, 8} <= kept < set(range(9))
    assert sum(len(tile.webp) for tile in drawn.tiles) < 6_000


def test_a_view_of_a_board_that_is_gone_costs_only_its_own_map():
    lost = View("lost", (), board="gone")
    drawn = Atlas(board, [lost, VIEWS[0]], 10**6)
    assert drawn.plate(VIEWS[0])
    assert not drawn.plate(lost)
