from itertools import combinations
from math import dist
from random import Random

import pytest

from bot.engine.board import Box
from bot.engine.view import Arrow, Clash, Counter, Flag, View
from bot.render.maps import lines
from bot.render.maps.frame import close_up, whole
from bot.render.maps.layout import Layout, Stack, stacks

SIDES = ("rome", "carthage")
LEADERS = ("", "", "Hannibal", "Sempronius", "Hippocrates")


def crowded(hexmap, seed):
    """Two sieges with blockades and 23 more counters, all in southern Italy and Sicily."""
    random = Random(seed)
    land = [hex for hex in sorted(hexmap.region_of) if "27" < hex < "35" and hex[2:] > "07"]
    towns = [hex for hex in land if hex in hexmap.settlement_at]
    sieges = random.sample(towns, 2)
    kinds = ("army", "garrison", "fleet")
    pieces = [(hex, side, kind) for hex in sieges for side in SIDES for kind in kinds]
    pieces += [(hex, random.choice(SIDES), random.choice(kinds)) for hex in random.sample(land, 23)]
    marches = [(hex, random.choice(hexmap.by_land[hex])) for hex in random.sample(land, 4)]
    return View(
        "216 BC · Rome",
        tuple(
            Counter(*piece, random.randint(1, 24), leader, random.randint(1, 3) if leader else 0)
            for piece, leader in zip(pieces, random.choices(LEADERS, k=35), strict=True)
        ),
        flags=tuple(Flag(hex, random.choice(SIDES), hex in sieges) for hex in towns),
        arrows=tuple(Arrow("rome", "march", path) for path in marches),
        clashes=tuple(map(Clash, sieges)),
    )


@pytest.mark.parametrize("close", [False, True])
@pytest.mark.parametrize("seed", range(6))
def test_on_a_crowded_board_everything_shows_and_nothing_overlaps(board, hexmap, seed, close):
    view = crowded(hexmap, seed)
    frame = close_up(board, view, view.clashes[0].place) if close else whole(board)
    placed = Layout.of_view(board, view, frame).placed

    assert not [(a, b) for a, b in combinations(placed, 2) if a.box.overlaps(b.box)]
    assert all(frame.box.holds(p.box[:2]) and frame.box.holds(p.box[2:]) for p in placed)
    expected = [c for c in view.clashes if frame.box.holds(board.spots[c.place])]
    expected += stacks(c for c in view.counters if frame.box.holds(board.spots[c.place]))
    expected += [site for site in board.sites.values() if site.name and frame.box.holds(site.at)]
    expected += [] if close else board.areas.values()
    subjects = [piece.subject for piece in placed]
    assert not [thing for thing in expected if thing not in subjects]


@pytest.mark.parametrize("seed", range(3))
def test_a_counter_stands_in_its_hex_or_is_tied_to_it(board, hexmap, seed):
    layout = Layout.of_view(board, crowded(hexmap, seed), whole(board))
    homes = {connector.to: connector.home for connector in layout.connectors}
    counters = [piece for piece in layout.placed if isinstance(piece.subject, Stack)]

    assert any(piece.box in homes for piece in counters)
    for stack, _, box in counters:
        assert dist(homes.get(box, box.centre), board.spots[stack.force.place]) < 34


def test_a_force_in_open_country_leaves_its_hex_number_in_sight(board):
    view = View("", (Counter("1109", "carthage", "army", 12, "Hasdrubal", 2),))
    placed = Layout.of_view(board, view, whole(board)).placed
    assert board.numbers["1109"] in [piece.subject for piece in placed]


def test_an_arrow_stops_short_of_the_counter_that_moved(board):
    hannibal = Counter("0709", "carthage", "army", 12, "Hannibal", 3)
    view = View("", (hannibal,), arrows=(Arrow("carthage", "march", ("0509", "0609", "0709")),))
    layout = Layout.of_view(board, view, whole(board))
    (counter,) = [piece.box for piece in layout.placed if isinstance(piece.subject, Stack)]
    (arrow,) = layout.arrows
    assert not Box.of(arrow.head).grown(-2).overlaps(counter)
    assert Box.of(arrow.head).grown(8).overlaps(counter)


def test_an_arrow_that_turns_back_never_tries_a_head_at_the_turn(board):
    tried = []
    lines.plot(board, Arrow("rome", "march", ("0509", "0510", "0511", "0510")), tried.append)
    assert min(min(box.size) for box in tried) > 0


def test_a_move_that_goes_nowhere_has_no_arrow(board):
    view = View("", (), arrows=(Arrow("rome", "retreat", ("2708",)),))
    assert Layout.of_view(board, view, whole(board)).arrows == []


def test_the_key_has_room_for_every_specimen(board):
    layout = Layout.of_key(board, 1)
    specimens = board.specimens
    assert {*stacks(specimens.counters), *specimens.clashes} <= {
        piece.subject for piece in layout.placed
    }
    assert all(board.key.holds(piece.box.centre) for piece in layout.placed)
    assert len(layout.arrows) == len(specimens.arrows)
