"""Turns a line into an order, with every name in it spelt out."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from lark import ParseTree

from bot.dice.readings import FIRST_READING, READING
from bot.engine.clauses import fields_of, words_of
from bot.engine.grammar import Grammar
from bot.engine.names import fold, take
from bot.engine.refusals import NotUnderstood, Refusal
from bot.engine.steps import Order
from bot.games.rome_at_war import orders
from bot.games.rome_at_war.data import Data
from bot.games.rome_at_war.grid import FACINGS, SQUARE, Way
from bot.games.rome_at_war.orders import ALL, Who
from bot.games.rome_at_war.position import Response

_AREA = re.compile(r"[a-z]\d+")
_NEXT_UNIT = re.compile(r"(?<=\d)(?:,|\s)\s*(?:and\s+)?(?=[a-z]{2}\d+\W+[a-z]\d+\b)", re.IGNORECASE)
"""The gap between two short moves, as in `CT1 E4, CT2 E5`."""
_EVERYONE = (ALL, "everyone", "everybody", "everything")
_LINE_VERBS = ("advance", "retire", "fall", "pull")
_TURNS = (*FACINGS, "left", "right")
_DIRECTIONS = {
    "ne": "northeast",
    "nw": "northwest",
    "se": "southeast",
    "sw": "southwest",
    "forward": None,
    "ahead": None,
    "about": "back",
    "around": "back",
}


class _Grammar(Grammar):
    def clauses(self, line: str) -> list[str]:
        """A list of short moves is cut as well."""
        return [move for clause in super().clauses(line) for move in _NEXT_UNIT.split(clause)]


_ADDED = "about against around evades go goes send toward towards versus vs wheel wheels"
GRAMMAR = _Grammar("orders.lark", beside=__file__, added=_ADDED)


def grammar_of(data: Data, reading: int) -> Grammar:
    return GRAMMAR.for_names(reading, data.names)


def _move(
    who: Who, to: str | None = None, facing: Way | None = None, *, toward: bool = False
) -> Order:
    """`to` may be left out before an area: `move HA1 F8`."""
    if not to and (len(who) < 2 or who[-1] not in SQUARE):
        raise NotUnderstood("not_an_order", verb="move", misspelt=False)
    return orders.Move(who if to else who[:-1], to=to or who[-1], facing=facing, toward=toward)


def _short_move(who: Who, to: str | None = None, **rest: Any) -> Order:
    """In `NU2 F6-G5` the first area is where the unit starts, and not more units to move."""
    if not to and who[0] not in SQUARE:
        *pieces, last = who
        while pieces and pieces[-1] in SQUARE:
            pieces.pop()
        if any(name in SQUARE for name in pieces):
            raise NotUnderstood("one_place")  # It is a list of moves, which `clauses` will cut.
        who = (*pieces, last)
    return _move(who, to, **rest)


def _attack(who: Who = (ALL,), target: str | None = None, *, follow: bool = False) -> Order:
    kind = orders.LooseAssault if target and not follow else orders.Assault
    return kind(who, target, follow)


def _react(response: Response, who: Who = (ALL,), to: str | None = None) -> Order:
    if who == (ALL,) and not to:
        return orders.Defend(response)
    return orders.React(who, response=response, to=to)


def _fight(who: Who = (ALL,), target: str | None = None) -> Order:
    return orders.Fight(who, target=target) if target else _react("stand", who)


_ORDERS: dict[str, Callable[..., Order]] = {
    "advance": orders.Advance,
    "retire": partial(orders.Advance, direction="back"),
    "move": _short_move,
    "face": lambda facing, who=(): orders.Face(who, facing=facing),
    "swap": lambda who, other=(): orders.Swap(who + other),
    "attach": orders.Attach,
    "exit": orders.Exit,
    "charge": orders.Charge,
    "assault": orders.Assault,
    "attack": _attack,
    "shoot": orders.Shoot,
    "end_charges": orders.EndCharges,
    "done": orders.Done,
    "command": orders.Command,
    "defend": orders.Defend,
    "stand": partial(_react, "stand"),
    "withdraw": partial(_react, "withdraw"),
    "counter_charge": partial(_react, "counter-charge"),
    "fight": _fight,
}
_FIRST_ORDERS: dict[str, Callable[..., Order]] = {
    **_ORDERS,
    "move": _move,
    "attack": orders.Assault,
}
"""As the first reading took them."""


def parse(data: Data, side: str, line: str, reading: int = READING, implied: str = "move") -> Order:
    """A line with no verb is read as if it began with the `implied` words."""
    grammar = grammar_of(data, reading)
    try:
        tree = grammar.parse(line)
    except NotUnderstood as puzzle:
        try:
            order = _order(data, side, grammar.parse(f"{implied} {line}"), reading)
        except Refusal as refusal:
            raise (refusal if refusal.reason == "no_such_area" else puzzle) from None
        # `HA1 east` might be meant as a move or as a turn.
        if isinstance(order, orders.Advance) and order.direction in _TURNS and not order.areas:
            raise
        return order
    # `advance Laelius, HA1 to F8` is two orders, though without its comma it would be one.
    if tree.data == "move" and fold(line).startswith(_LINE_VERBS) and grammar.clauses(line)[1:]:
        raise grammar.puzzle(line)
    return _order(data, side, tree, reading)


def _order(data: Data, side: str, tree: ParseTree, reading: int) -> Order:
    fields = fields_of(tree, lambda clause: _fields(data, side, clause).items(), "one_target")
    return (_FIRST_ORDERS if reading == FIRST_READING else _ORDERS)[tree.data](**fields)


def _fields(data: Data, side: str, clause: ParseTree) -> dict[str, object]:
    rule, words = clause.data, words_of(clause)
    match rule:
        case "who" | "other":
            return {rule: names(data, words)}
        case "to" | "at":
            return {"to": place(data, words)}
        case "toward":
            return {"to": place(data, words), "toward": True}
        case "origin":
            place(data, words)  # The referee knows where they stand, but a slip is still refused.
            return {}
        case "stop":
            return {rule: place(data, words)}
        case "target":
            return _aim(data, side, names(data, words))
        case "areas":
            return {rule: int(words[0])}
        case "direction" | "facing":
            return {rule: _DIRECTIONS.get(words[0], "".join(words))}
        case flag:
            return {flag: True}


def _aim(data: Data, side: str, named: Who) -> dict[str, object]:
    """What follows the verb may be the target, the attackers, or both: `charge EQ1 F7`."""
    if not named or named[-1] == ALL or data.sides.get(named[-1]) == side:
        return {"who": named} if named else {}
    *who, target = named
    return {"target": target} | ({"who": tuple(who)} if who else {})


def names(data: Data, words: list[str]) -> Who:
    found = []
    while words:
        if words[0] in _EVERYONE:
            del words[0]
            # In `all Hastati` the word adds nothing.
            found += [] if words else [ALL]
        elif _AREA.fullmatch(words[0]):
            found.append(words.pop(0).upper())
            if found[-1] not in SQUARE:
                raise NotUnderstood("no_such_area", area=found[-1])
        else:
            found.append(take(words, "unit or leader", data.names))
    return tuple(dict.fromkeys(found))


def place(data: Data, words: list[str]) -> str:
    named = names(data, words)
    if len(named) != 1 or named == (ALL,):
        raise NotUnderstood("one_place")
    return named[0]
