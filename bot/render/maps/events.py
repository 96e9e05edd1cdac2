"""What mattered most in a turn, judged from its view alone."""

from collections import Counter as Totals

from bot.engine.board import Board, Chart
from bot.engine.view import View

# Each is worth so many points of strength.
BATTLE, STAR, SETTLEMENT_RANK = 12, 2, 4


def ranked(board: Board, view: View) -> list[tuple[str, ...]]:
    """The turn's battles and moves, greatest first; or, if it had none, its strongest force.

    Each is the place where it ended, and then the way that led there, backwards.
    """
    forces = Totals[tuple[str, str]]()
    for counter in view.counters:
        # A garrison was there already, and says little about the size of what arrived.
        strength = counter.strength / (3 if counter.kind == "garrison" else 1)
        forces[counter.place, counter.side] += round(strength) + STAR * counter.rating
    events: list[tuple[int, tuple[str, ...]]] = []
    for n, arrow in enumerate(view.arrows):
        way = arrow.path[::-1]
        later = [other for other in view.arrows[n + 1 :] if other.side == arrow.side]
        if not any(other.path[0] == way[0] for other in later):
            way += _way_to(view, n, arrow.side, way[-1])
            events.append((forces[way[0], arrow.side], way))
        else:
            events.append((0, way))
    for clash in view.clashes:
        # Those who fought there may have marched on, or been driven off.
        gone = {(a.path[-1], a.side) for a in view.arrows if clash.place in a.path}
        fought = gone | {(clash.place, side) for side in board.liveries}
        site = board.sites.get(clash.place) if isinstance(board, Chart) else None
        weight = BATTLE + sum(forces[each] for each in fought)
        weight += SETTLEMENT_RANK * site.rank if site else 0
        ends = sorted(place for place, _ in gone)
        came = next((a.path[::-1] for a in view.arrows if a.path[-1] == clash.place), ())
        events.append((weight, (clash.place, *ends, *came)))
    if not events:
        events = [(weight, (place,)) for (place, _), weight in forces.most_common(1)]
    # Of equals, the latest comes first.
    events.reverse()
    return [places for _, places in sorted(events, key=lambda event: -event[0])]


def _way_to(view: View, before: int, side: str, place: str) -> tuple[str, ...]:
    """Backwards from a place, along the earlier moves that led there."""
    way: tuple[str, ...] = (place,)
    for arrow in reversed(view.arrows[:before]):
        if (arrow.side, arrow.path[-1]) == (side, way[-1]):
            way += arrow.path[-2::-1]
    return way[1:]
