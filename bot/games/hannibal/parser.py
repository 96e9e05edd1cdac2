"""Turns a line into an order, with every name in it spelt out."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from lark import ParseTree, Tree
from msgspec.structs import replace

from bot.dice.readings import FIRST_READING
from bot.engine.clauses import fields_of, words_of
from bot.engine.envoys import Envoys
from bot.engine.grammar import Grammar, opponents
from bot.engine.names import Names, find, fold, take
from bot.engine.refusals import NotUnderstood
from bot.engine.steps import Order
from bot.games.hannibal import orders
from bot.games.hannibal.data import Kind
from bot.games.hannibal.defence import Threatened
from bot.games.hannibal.interception import Watch
from bot.games.hannibal.leaders import Placement, Prorogation
from bot.games.hannibal.retreats import Rout
from bot.games.hannibal.troops import Pick, Picks
from bot.games.hannibal.war import War

_ADDED = (
    "bid charge drop drops envelop envelope envoy envoys falls garrison garrisons hold into leaves "
    "pick picks plan taken till until up"
)
GRAMMAR = Grammar("orders.lark", __file__, listing=("recruit", "raise", "build"), added=_ADDED)

KINDS: dict[str, Kind] = {
    **dict.fromkeys(("infantry", "inf", "foot"), "infantry"),
    **dict.fromkeys(("cavalry", "cav", "horse"), "cavalry"),
    **dict.fromkeys(("elephant", "elephants"), "elephants"),
    **dict.fromkeys(("fleet", "fleets", "ship", "ships"), "fleet"),
}
_RETREATING = (Rout, Threatened)
_PLACES = {
    **dict.fromkeys(("to", "bound_for"), "to"),
    **dict.fromkeys(("origin", "station"), "origin"),
    "at": "at",
    "target": "target",
}
_SECTORS = {"centre": "center", "middle": "center", "reserves": "reserve", "wings": "flanks"}
_ORDERS: dict[str, Callable[..., Order]] = {
    "move": orders.Move,
    "bare_move": orders.Move,
    "sail": orders.Sail,
    "attack": orders.Attack,
    "attack_fleet": orders.AttackFleet,
    "assault": orders.Assault,
    "levy": orders.Levy,
    "promote": orders.Promote,
    "drop": orders.Drop,
    "pick_up": orders.PickUp,
    "done": orders.Done,
    "envoys": Envoys,
    "no_envoys": partial(Envoys, 0),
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
    if fold(line) == "again":
        return _again(war)
    tree = _grammar(war).parse(_with_its_verb(war, line))
    if tree.data in ("yes", "no", "name"):
        return _short_answer(war, side, tree, line)
    fields = fields_of(tree, partial(_fields, war, side, tree.data))
    if tree.data in ("move", "sail") and "to" not in fields:
        raise NotUnderstood("not_an_order", verb=str(tree.data), misspelt=False)
    _settle_names(war, side, tree.data, fields)
    waiting = war.question.waiting if isinstance(war.question, Placement) else ()
    if tree.data == "bare_move" and fields["leader"] in waiting and len(fields) == 2:
        return orders.Place(fields["to"], fields["leader"])  # `Varro to Capua`
    by_sea = any(pick.kind == "fleet" for pick in fields.get("troops", ()))
    if by_sea and tree.data in ("move", "bare_move") and war.reading > FIRST_READING:
        return orders.Sail(**fields)  # `send the fleet from Pisae to Rome`
    return _ORDERS[tree.data](**fields)


def clauses(war: War, side: str, line: str) -> list[str]:
    """`Hannibal vs Capua` is the march there, and the attack on whoever defends it."""
    if not (named := opponents(line)):
        return _grammar(war).clauses(line)
    leader = war.leader(_leader(war, side, named[0]))
    area = war.area_of(place(war, named[1]))
    march = [orders.Move(leader.name, to=area)] if area != leader.area else []
    in_the_field = war.faces_enemy(leader.side, area)
    fight = orders.Attack(leader.name) if in_the_field else orders.Assault(leader.name, area)
    return [str(order) for order in (*march, fight)]


def _grammar(war: War) -> Grammar:
    return GRAMMAR.for_names(war.reading, war.data.area_names, war.data.leader_names)


def _with_its_verb(war: War, line: str) -> str:
    """`leave` and `to` are common inside an order, so the grammar lets neither begin one.

    If it did, a line would be cut into two orders at a comma before them.
    """
    first, _, rest = fold(line).partition(" ")
    if first == "leave":
        return f"drop {rest}"
    if first == "to" or (first in ("on", "back") and rest.startswith("to ")):
        return f"{'retreat' if isinstance(war.question, _RETREATING) else 'move'} {first} {rest}"
    return line


def _settle_names(war: War, side: str, verb: str, fields: dict[str, Any]) -> None:
    """What a name stands for can depend on whose it is, and on the rest of the order."""
    ours = [leader.name for leader in war.position.leaders if leader.side == side]
    if verb != "attack_fleet" and "leader" not in fields and fields.get("target") in ours:
        fields["leader"] = fields.pop("target")  # `attack Hannibal`, said by Carthage
    if verb == "intercept" and fields.get("leader") in _enemies(war, side):
        del fields["leader"]  # `intercept Hannibal`, said by Rome
    if (left_at := fields.pop("left_at", None)) and "leader" in fields:
        fields.setdefault("origin", left_at)  # `Varro to Rome leaving 2 in Capua`


def _again(war: War) -> Order:
    """At the head of a message, it continues the fight of the leader last ordered."""
    turn = war.position.turn
    for leader in war.leaders(war.side):
        if leader.name == turn.acting and war.faces_enemy(war.side, leader.area):
            return orders.Attack(leader.name)
        if leader.name == turn.acting and leader.area in turn.assaults:
            return orders.Assault(leader.name, leader.area)
    raise NotUnderstood("nothing_to_repeat")


def _short_answer(war: War, side: str, tree: ParseTree, line: str) -> Order:
    typed = " ".join(words_of(tree))
    match war.question, tree.data:
        case Watch(), "yes":
            return orders.Intercept()
        case Watch(), "no":
            return orders.LetPass()
        case Prorogation(), "name":
            return orders.Keep(tuple(_leader(war, side, word) for word in typed.split()))
        case Placement(), "name":
            return orders.Place(place(war, typed))
        case Rout() | Threatened(), "name":
            return orders.Retreat(place(war, typed))
    raise GRAMMAR.puzzle(line)


def place(war: War, typed: str) -> str:
    """An area, or a leader who stands for his."""
    return find(typed, "area", war.data.area_names, war.data.leader_names)


def _fields(war: War, side: str, verb: str, clause: ParseTree) -> Iterable[tuple[str, object]]:
    if clause.data in ("post", "posted"):
        return _sectors(clause)
    if clause.data == "plan":
        return [("plan", words_of(clause)[0].replace("envelope", "envelop"))]
    if clause.data == "until_it_falls":
        return [("until_it_falls", True)]
    if left_at := next(clause.find_data("left_at"), None):
        return [("leaving", _picks(clause)), ("left_at", place(war, " ".join(words_of(left_at))))]
    return [_field(war, side, verb, clause)]


def _field(war: War, side: str, verb: str, clause: ParseTree) -> tuple[str, object]:
    words, data = words_of(clause), war.data
    match clause.data:
        case "leader" if verb == "move" and (area := data.area_names.exactly(" ".join(words))):
            return "origin", area  # `move Utica to Carthage`
        case "leader":
            return "leader", _leader(war, side, " ".join(words))
        case "leaders":
            return "leaders", tuple(dict.fromkeys(_leader(war, side, word) for word in words))
        case rule if rule in _PLACES:
            return _PLACES[rule], place(war, " ".join(words))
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
            return holding_picks, _picks(clause)


def _sectors(clause: ParseTree) -> Iterator[tuple[str, Picks]]:
    """Units on `the flanks` are shared between them, with the odd one on the left."""
    (word,) = words_of(next(clause.find_data("sector")))
    sector, picks = _SECTORS.get(word, word), _picks(clause)
    if sector != "flanks":
        yield sector, picks
        return
    shares = [_halves(pick) for pick in picks]
    yield "left", tuple(left for left, _ in shares)
    yield "right", tuple(right for _, right in shares if right.amount)


def _halves(pick: Pick) -> tuple[Pick, Pick]:
    if isinstance(n := pick.amount, int):
        return replace(pick, amount=n - n // 2), replace(pick, amount=n // 2)
    return replace(pick, amount="half"), replace(pick, amount="all")


def _enemies(war: War, side: str) -> list[str]:
    return [leader.name for leader in war.position.leaders if leader.side != side]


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


def _picks(clause: ParseTree) -> Picks:
    return tuple(_pick(x) for x in clause.children if isinstance(x, Tree) and x.data == "pick")


def _pick(tree: ParseTree) -> Pick:
    said = {part.data: words_of(part)[0] for part in tree.children if isinstance(part, Tree)}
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
