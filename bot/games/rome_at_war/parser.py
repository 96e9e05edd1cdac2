"""Turns a line into an order, with every name in it spelt out."""

import re
from collections.abc import Callable
from functools import partial

from lark import ParseTree

from bot.engine.clauses import fields_of, words_of
from bot.engine.grammar import Grammar
from bot.engine.names import take
from bot.engine.refusals import NotUnderstood
from bot.engine.steps import Order
from bot.games.rome_at_war import orders
from bot.games.rome_at_war.data import Data
from bot.games.rome_at_war.grid import SQUARE, Facing
from bot.games.rome_at_war.orders import ALL, Who
from bot.games.rome_at_war.position import Response

GRAMMAR = Grammar("orders.lark", beside=__file__)

_AREA = re.compile(r"[a-z]\d+")
_EVERYONE = (ALL, "everyone", "everybody", "everything")
_DIRECTIONS = {
    "ne": "northeast",
    "nw": "northwest",
    "se": "southeast",
    "sw": "southwest",
    "forward": None,
    "ahead": None,
}


def _move(who: Who, to: str | None = None, facing: Facing | None = None) -> Order:
    """`to` may be left out before an area: `move HA1 F8`."""
    if not to and (len(who) < 2 or who[-1] not in SQUARE):
        raise NotUnderstood("not_an_order", verb="move", misspelt=False)
    return orders.Move(who if to else who[:-1], to=to or who[-1], facing=facing)


def _react(response: Response, who: Who = (ALL,), to: str | None = None) -> Order:
    if who == (ALL,) and not to:
        return orders.Defend(response)
    return orders.React(who, response=response, to=to)


def _fight(who: Who = (ALL,), target: str | None = None) -> Order:
    return orders.Fight(who, target=target) if target else _react("stand", who)


_ORDERS: dict[str, Callable[..., Order]] = {
    "advance": orders.Advance,
    "retire": partial(orders.Advance, direction="back"),
    "move": _move,
    "face": orders.Face,
    "swap": lambda who, other=(): orders.Swap(who + other),
    "attach": orders.Attach,
    "exit": orders.Exit,
    "charge": orders.Charge,
    "assault": orders.Assault,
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


def parse(data: Data, side: str, line: str) -> Order:
    tree = GRAMMAR.parse(line)
    fields = fields_of(tree, lambda clause: _fields(data, side, clause).items(), "one_target")
    return _ORDERS[tree.data](**fields)


def _fields(data: Data, side: str, clause: ParseTree) -> dict[str, object]:
    rule, words = clause.data, words_of(clause)
    match rule:
        case "who" | "other":
            return {rule: names(data, words)}
        case "to" | "at":
            return {"to": place(data, words)}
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
