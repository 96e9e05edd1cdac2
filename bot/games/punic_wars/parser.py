"""Turns a line into an order, with every name in it spelt out."""

import re
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

from lark import ParseTree

from bot.dice.readings import FIRST_READING
from bot.dice.tables import Odds
from bot.engine.clauses import fields_of, words_of
from bot.engine.envoys import Envoys
from bot.engine.grammar import Grammar, opponents
from bot.engine.names import Names, find, fold, take
from bot.engine.refusals import NotUnderstood
from bot.engine.sides import enemy_of
from bot.engine.steps import Order
from bot.games.punic_wars import orders
from bot.games.punic_wars.battles import Defence
from bot.games.punic_wars.fleets import Interception
from bot.games.punic_wars.leaders import Placement, Proconsul
from bot.games.punic_wars.position import POSTS
from bot.games.punic_wars.retreats import Retreat
from bot.games.punic_wars.war import CONSUL, War

_TOGETHER = re.compile(
    r"(?:(?:move|march|send) )?(?P<leaders>\w+(?:, \w+){0,3},? and \w+) "
    r"(?:(?:move|march|go) )?(?P<way>(?:back )?to .*)",
    re.IGNORECASE,
)
_ONWARD = re.compile("(?:on |back )?to ")


class _Grammar(Grammar):
    def clauses(self, line: str) -> list[str]:
        """`Hannibal and Mago to Tarraco` is a march for each."""
        together = _TOGETHER.fullmatch(line)
        leaders = re.split(",? and |, ", fold(together["leaders"])) if together else []
        # In `attack and march to Tarraco` the words beside `and` are verbs.
        if not together or any(word.startswith(tuple(self.openers)) for word in leaders):
            return super().clauses(line)
        way, *rest = super().clauses(together["way"])
        return [*(f"{leader} {way}" for leader in leaders), *rest]


_ADDED = (
    "behind bid envoy envoys garrisons here leaves leaving on return returns storms taken till"
    " until"
)
GRAMMAR = _Grammar("orders.lark", __file__, ("raise", "recruit", "buy", "build"), _ADDED)

# The same few leaders serve for years.
_names = lru_cache(256)(Names.of)

_ORDERS: dict[str, Callable[..., Order]] = {
    "move": orders.Move,
    "bare_move": orders.Move,
    "besiege": orders.Besiege,
    "sail": orders.Sail,
    "send_fleet": partial(orders.Sail, troops=0),
    "pick_up": orders.PickUp,
    "drop": orders.Drop,
    "enter": orders.Enter,
    "attack": orders.Attack,
    "assault": orders.Assault,
    "sally": orders.Sally,
    "stand": lambda leader=None: orders.Stand(),
    "withdraw": lambda leader=None, to=None: orders.Withdraw(to),
    "intercept": lambda station=None, fleet=True: orders.Intercept(station),
    "let_pass": orders.LetPass,
    "keep": orders.Keep,
    "place": orders.Place,
    "disband": orders.Disband,
    "end_campaign": orders.EndCampaign,
    "leave_unpaid": orders.LeaveUnpaid,
    "pay": orders.Pay,
    "recruit": orders.Raise,
    "build": partial(orders.Raise, points=1, fleet=True),
    "done": orders.Done,
    "envoys": Envoys,
}


def parse(war: War, side: str, line: str) -> Order:
    if fold(line) == "again":
        return _again(war)
    tree = _grammar(war).parse(_with_its_verb(war, line))
    reader = Reader(war, side)
    if tree.data in ("yes", "no", "name"):
        return _short_answer(war, reader, tree, line)
    fields = fields_of(tree, lambda clause: [reader.field(clause)])
    if tree.data in ("move", "sail", "send_fleet") and "to" not in fields:
        verb = "move" if tree.data == "move" else "sail"
        raise NotUnderstood("not_an_order", verb=verb, misspelt=False)
    if "leader" not in fields and fields.get("target") in reader.own.meant:
        fields["leader"] = fields.pop("target")  # `attack Hannibal`, said by Carthage
    return _in_context(war, tree.data, fields) or _ORDERS[tree.data](**fields)


def clauses(war: War, side: str, line: str) -> list[str]:
    """`Hannibal vs Capua` is the march there, and the attack on whoever defends it."""
    if not (named := opponents(line)):
        return _grammar(war).clauses(line)
    reader = Reader(war, side)
    leader = war.leader(reader.leader(named[0].split()))
    hex = war.hex_of(reader.place(named[1].split()))
    place = war.map.name(hex)
    march = [orders.Move(leader.name, to=place)] if hex != leader.hex else []
    in_the_field = war.strength(enemy_of(leader.side), hex, "field")
    fight = orders.Attack(leader.name) if in_the_field else orders.Assault(leader.name, place)
    return [str(order) for order in (*march, fight)]


def _grammar(war: War) -> Grammar:
    data = war.data
    return GRAMMAR.for_names(war.reading, data.places, data.recruiting_grounds, data.leaders)


def _with_its_verb(war: War, line: str) -> str:
    """`to` is common inside an order, so the grammar does not let it begin one.

    If it did, a line would be cut into two orders at a comma before it.
    """
    if not _ONWARD.match(fold(line)):
        return line
    return f"{'withdraw' if isinstance(war.question, Defence | Retreat) else 'move'} {line}"


def _in_context(war: War, verb: str, fields: dict[str, Any]) -> Order | None:
    """Words that mean something else while a certain question is asked, or in an old ledger."""
    is_plain_march = verb == "bare_move" and len(fields) == 2
    unplaced = war.question.unplaced if isinstance(war.question, Placement) else ()
    if is_plain_march and fields["leader"] in unplaced:
        return orders.Place(leader=fields["leader"], at=fields["to"])  # `Laelius to Roma`
    if war.reading == FIRST_READING:
        return orders.Move(**fields) if verb == "besiege" else None
    is_retreat = is_plain_march or (verb == "withdraw" and "to" in fields)
    if is_retreat and isinstance(war.question, Defence | Retreat):
        return _falling_back(war, war.question, fields["to"])
    return None


def _falling_back(war: War, question: Defence | Retreat, place: str) -> Order:
    """To retreat to the settlement outside which one stands is to go inside it."""
    hex = question.onset.hex if isinstance(question, Defence) else question.hex
    return orders.Enter(target=place) if place == war.map.name(hex) else orders.Withdraw(place)


def _again(war: War) -> Order:
    """At the head of a message, it continues the fight of the leader last ordered."""
    half = war.position.half
    for leader in war.leaders(war.side):
        if leader.name == half.acting and leader.attacks:
            place = war.map.name(leader.hex)
            if place in half.assaults:
                return orders.Assault(leader.name, place)
            return orders.Attack(leader.name)
    raise NotUnderstood("nothing_to_repeat")


def _short_answer(war: War, reader: "Reader", tree: ParseTree, line: str) -> Order:
    words = list(map(str, tree.children))
    match war.question, tree.data:
        case Interception(), "yes":
            return orders.Intercept()
        case Interception(), "no":
            return orders.LetPass()
        case Interception(), "name":
            return orders.Intercept(reader.place(words))
        case Proconsul(), "no":
            return orders.Keep(None)
        case Proconsul(), "name":
            return orders.Keep(reader.leader(words))
        case Placement(), "name":
            return orders.Place(at=reader.place(words))
        case Defence() | Retreat() as question, "name":
            return _falling_back(war, question, reader.place(words))
    raise GRAMMAR.puzzle(line)


class Reader:
    """Leaders who are serving come before those who may yet be drawn."""

    def __init__(self, war: War, side: str) -> None:
        self._data = war.data
        self.own = _names(tuple(x.name for x in war.position.leaders if x.side == side))
        self._serving = _names(tuple(leader.name for leader in war.position.leaders))

    def field(self, clause: ParseTree) -> tuple[str, object]:
        words = words_of(clause)
        match clause.data:
            case "leader":
                return "leader", self.leader(words)
            case "to" | "at" | "origin" | "station" | "target":
                return clause.data, self.place(words)
            case "via":
                return "via", self._waypoints(words)
            case "ground":
                return "at", find(" ".join(words), "region", self._data.recruiting_grounds)
            case "troops" | "points" | "ships" | "leaving" | "amount":
                name = "points" if clause.data == "amount" else clause.data
                return name, int(words[0]) if words[0].isdecimal() else "all"
            case "number":
                return "number", int(words[0]) if words[0].isdecimal() else 0
            case "alone":
                return "troops", 0
            case "only_at":
                return "only_at", Odds(*map(int, words))
            case "post":
                return "post", POSTS[words[0]]
            case flag:
                return flag, True

    def place(self, words: list[str]) -> str:
        if words[0] == CONSUL.strip():
            return self.leader(words)
        if not words[0].isdecimal():
            data = self._data
            return find(" ".join(words), "place", data.places, self._serving, data.leaders)
        hexmap, hex = self._data.map, f"{int(words[0]):04}"
        if hex not in hexmap.region_of and hex not in hexmap.sea:
            raise NotUnderstood("no_such_hex", hex=hex)
        return hexmap.name(hex)

    def leader(self, words: list[str]) -> str:
        if words[0] == CONSUL.strip():
            return " ".join(words)
        return find(" ".join(words), "leader", self.own, self._data.leaders)

    def _waypoints(self, words: list[str]) -> tuple[str, ...]:
        waypoints = []
        while words:
            if words[0].isdecimal():
                waypoints.append(self.place([words.pop(0)]))
            else:
                waypoints.append(take(words, "place", self._data.places))
        return tuple(waypoints)
