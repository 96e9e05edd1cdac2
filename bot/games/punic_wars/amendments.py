"""Rule 1.7: corrections on which both players agree."""

from bot.engine.events import Amended
from bot.engine.game import Amendment
from bot.engine.names import Names, find, fold
from bot.engine.refusals import Ambiguous, Illegal, Refusal
from bot.engine.sides import CARTHAGE, ROME, SIDES, Side
from bot.games.punic_wars import aftermath, columns
from bot.games.punic_wars.hexmap import Hex
from bot.games.punic_wars.parser import Reader
from bot.games.punic_wars.position import FORCES, POSTS, Post
from bot.games.punic_wars.retreats import Retreat
from bot.games.punic_wars.war import War

_MOST_POINTS = 99
_MOST_MONEY = 999

_OWNERS: dict[str, Side] = {"roman": ROME, "carthaginian": CARTHAGE}
_POWERS = Names({"Rome": ROME, "Roma": ROME, "Carthage": CARTHAGE, "Carthago": CARTHAGE} | _OWNERS)
_FILLER = ("the", "at", "in", "of", "s")


def amend(war: War, amendment: Amendment) -> None:
    if isinstance(war.question, Retreat):
        raise Refusal("amend_between_orders")
    subject, value = fold(amendment.subject), fold(amendment.value)
    match amendment.what:
        case "treasury":
            _set_treasury(war, subject, _amount(value, _MOST_MONEY))
        case "strength":
            _set_strength(war, subject.split(), _amount(value, _MOST_POINTS))
        case "position":
            _set_position(war, subject, value)
        case _:
            raise Refusal("cannot_amend")
    aftermath.follow(war)


def _amount(typed: str, most: int) -> int:
    if not typed.isdecimal() or len(typed) > len(str(most)) or int(typed) > most:
        raise Refusal("not_an_amount", least=0, most=most)
    return int(typed)


def _set_treasury(war: War, typed: str, money: int) -> None:
    side = ROME if find(typed, "side", _POWERS) == ROME else CARTHAGE
    war.record(Amended("treasury", side.title(), war.position.treasury[side], money))
    war.position.treasury[side] = money


def _set_strength(war: War, words: list[str], points: int) -> None:
    side, hex, post = _force_named(war, words)
    _require_room(war, side, hex, post)
    was = war.strength(side, hex, post)
    war.take(side, hex, post, max(0, was - points))
    war.put(side, hex, post, max(0, points - was))
    for leader in war.leaders_at(side, hex, post):
        leader.column = None
    war.record(Amended("strength", _name(war, side, hex, post), was, points))


def _force_named(war: War, words: list[str]) -> tuple[Side, Hex, Post]:
    """`Hannibal`, `Hanno’s fleet`, `Capua`, or in full `Roman garrison at Capua`."""
    sides = [_OWNERS[word] for word in words if word in _OWNERS]
    posts = [POSTS[word] for word in words if word in POSTS]
    name = [word for word in words if word not in (*_OWNERS, *POSTS, *_FILLER)]
    place = Reader(war, war.side).place(name or words)
    hex = war.hex_of(place)
    if place != war.map.name(hex):
        leader = war.leader(place)
        sides, posts = [leader.side], posts or [leader.post]
    meant = [(side, hex, post) for side in sides or SIDES for post in posts or FORCES]
    present = [force for force in meant if war.force(*force)] or meant
    if len(present) > 1:
        raise Ambiguous("which_force", candidates=[_name(war, *force) for force in present])
    return present[0]


def _set_position(war: War, typed: str, place: str) -> None:
    """A leader takes his column, but no ships."""
    reader = Reader(war, war.side)
    leader = war.leader(reader.leader(typed.split()))
    hex = war.hex_of(reader.place(place.split()))
    _require_room(war, leader.side, hex, "field")
    points = columns.column(war, leader)
    columns.gather(war, leader, points)
    troops = war.take(leader.side, leader.hex, leader.post, points, leader.name)
    war.put(leader.side, hex, "field", troops)
    war.record(Amended("position", leader.name, war.map.name(leader.hex), war.map.name(hex)))
    leader.hex, leader.post, leader.way_back = hex, "field", None


def _require_room(war: War, side: Side, hex: Hex, post: Post) -> None:
    fits = {
        "field": hex in war.map.region_of,
        "walls": bool(war.own_settlement(side, hex)),
        "sea": hex in war.map.coast,
    }
    if not fits[post]:
        raise Illegal("3.1", "no_place_for_it", post=post, place=war.map.name(hex))


def _name(war: War, side: Side, hex: Hex, post: Post) -> str:
    """As a player would type it."""
    owner = next(word for word in _OWNERS if _OWNERS[word] == side)
    return f"{owner.title()} {FORCES[post]} at {war.map.name(hex)}"
