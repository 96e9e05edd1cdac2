"""Turns a line into an order, with every name in it spelt out."""

from collections.abc import Callable
from typing import Any

from lark import ParseTree, Token, Tree

from bot.engine.grammar import Grammar
from bot.engine.names import Names, find, take
from bot.engine.refusals import NotUnderstood
from bot.engine.steps import Order
from bot.games.hannibal import orders
from bot.games.hannibal.data import Kind
from bot.games.hannibal.troops import Pick
from bot.games.hannibal.war import War

GRAMMAR = Grammar("orders.lark", beside=__file__)

KINDS: dict[str, Kind] = {
    **dict.fromkeys(("infantry", "inf", "foot"), "infantry"),
    **dict.fromkeys(("cavalry", "cav", "horse"), "cavalry"),
    **dict.fromkeys(("elephant", "elephants"), "elephants"),
    **dict.fromkeys(("fleet", "fleets", "ship", "ships"), "fleet"),
}
_ORDERS: dict[str, Callable[..., Order]] = {
    "move": orders.Move,
    "sail": orders.Sail,
    "attack": orders.Attack,
    "attack_fleet": orders.AttackFleet,
    "assault": orders.Assault,
    "levy": orders.Levy,
    "promote": orders.Promote,
    "done": orders.Done,
    "recruit": orders.Recruit,
    "keep": orders.Keep,
    "place": orders.Place,
    "intercept": orders.Intercept,
    "let_pass": orders.LetPass,
    "stand": orders.Stand,
    "shelter": orders.Shelter,
    "retreat": orders.Retreat,
    "deploy": orders.Deploy,
}


def parse(war: War, side: str, line: str) -> Order:
    tree, fields = GRAMMAR.parse(line), dict[str, Any]()
    for clause in tree.children:
        assert isinstance(clause, Tree)
        name, value = _field(war, side, clause)
        if name in fields:
            raise NotUnderstood("said_twice")
        fields[name] = value
    if tree.data in ("move", "sail") and "to" not in fields:
        raise NotUnderstood("not_an_order", verb=str(tree.data), misspelt=False)
    ours = [leader.name for leader in war.position.leaders if leader.side == side]
    if tree.data != "attack_fleet" and "leader" not in fields and fields.get("target") in ours:
        fields["leader"] = fields.pop("target")  # `attack Hannibal`, said by Carthage
    return _ORDERS[tree.data](**fields)


def place(war: War, typed: str) -> str:
    """An area, or a leader who stands for his."""
    return find(typed, "area", war.data.area_names, war.data.leader_names)


def _field(war: War, side: str, clause: ParseTree) -> tuple[str, object]:
    words, data = _words(clause), war.data
    match clause.data:
        case "leader":
            return "leader", _leader(war, side, " ".join(words))
        case "leaders":
            return "leaders", tuple(dict.fromkeys(_leader(war, side, word) for word in words))
        case "to" | "at" | "origin" | "target" | "station":
            return "origin" if clause.data == "station" else clause.data, place(
                war, " ".join(words)
            )
        case "via" | "cities":
            return clause.data, _several(words, data.area_names)
        case "kind":
            return "kind", KINDS[words[0]]
        case "number" | "breaks_at" | "times":
            return clause.data, 2 if words == ["twice"] else int(words[0])
        case "none":
            return "number", 0
        case "alone":
            return "troops", ()
        case holding_picks:
            return holding_picks, tuple(_pick(x) for x in clause.children if isinstance(x, Tree))


def _leader(war: War, side: str, typed: str) -> str:
    """Leaders who are serving come before those who may yet be drawn."""
    if typed and (name := war.data.leader_names.exactly(typed)):
        return name
    serving = Names.of(leader.name for leader in war.position.leaders if leader.side == side)
    return find(typed, "leader", serving, war.data.leader_names)


def _several(words: list[str], names: Names) -> tuple[str, ...]:
    found = []
    while words:
        found.append(take(words, "area", names))
    return tuple(found)


def _pick(tree: ParseTree) -> Pick:
    said = {part.data: _words(part)[0] for part in tree.children if isinstance(part, Tree)}
    if len(said) < len(tree.children):
        raise NotUnderstood("said_twice")
    amount = said.get("amount", "all")
    fields: dict[str, Any] = {
        "amount": int(amount) if amount.isdecimal() else amount,
        "kind": KINDS.get(said.get("kind", "")),
        "grade": said.get("grade", "").removesuffix("s") or None,
        "origin": said.get("origin_of", "").replace("allies", "allied") or None,
    }
    return Pick(**fields)


def _words(tree: ParseTree) -> list[str]:
    return [str(word) for word in tree.scan_values(lambda value: isinstance(value, Token))]
