"""Reads the clauses of a parsed line into the fields of an order."""

from collections.abc import Callable, Iterable
from typing import Any

from lark import ParseTree, Token, Tree

from bot.engine.refusals import NotUnderstood


def fields_of(
    tree: ParseTree,
    read: Callable[[ParseTree], Iterable[tuple[str, object]]],
    if_repeated: str = "said_twice",
) -> dict[str, Any]:
    """`read` gives the fields that one clause sets. A field set twice is refused."""
    fields: dict[str, Any] = {}
    for clause in tree.children:
        assert isinstance(clause, Tree)
        for name, value in read(clause):
            if name in fields:
                raise NotUnderstood(if_repeated)
            fields[name] = value
    return fields


def words_of(tree: ParseTree) -> list[str]:
    return [str(word) for word in tree.scan_values(lambda value: isinstance(value, Token))]
