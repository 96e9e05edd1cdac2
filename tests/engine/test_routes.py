from bot.engine.routes import explore, route

ROADS = {"a": [("b", 1), ("c", 5)], "b": [("c", 1), ("a", 1)], "c": [("a", 5)], "isle": []}


def test_places_are_reached_nearest_first_by_the_cheapest_path():
    assert list(explore("a", ROADS.get)) == [(0, ("a",)), (1, ("a", "b")), (2, ("a", "b", "c"))]


def test_a_route_passes_each_stop_or_does_not_exist():
    assert route("b", ["a", "c"], ROADS.get) == ("b", "a", "b", "c")
    assert route("a", ["isle"], ROADS.get) is None
