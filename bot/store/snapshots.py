"""Stores the snapshot after each entry as a short chain of changes.

A chain's first link is a whole snapshot, and each later link is packed against the snapshot that
the links before it make. An entry holds at most one link, and lists the entries that hold the rest
of its chain. One that changes nothing holds none.

Each link is kept larger than all those after it together. So a chain's length grows only as the
logarithm of the snapshot's size, and small changes never cause a large link to be stored again.
"""

from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from bot.store.packing import Damaged, pack, unpack

LINKS = "json_each(e.chain) CROSS JOIN entries link ON link.ledger = e.ledger AND link.n = value"
"""SQL for the links of the entry `e`. Their numbers rise along the chain."""
CHANGES = f"""
    SELECT link.n, link.change FROM entries e CROSS JOIN {LINKS} WHERE e.ledger = ? AND e.n = ?
"""

SINCE_VERSION = 3
"""A database of an earlier version holds each snapshot whole."""

UNREADABLE = ""
"""What a damaged snapshot reads as. Nothing can load it, so it stops its own ledger alone."""


class Link(NamedTuple):
    n: int
    """The entry that holds it."""
    change: bytes
    snapshot: bytes


class Columns(NamedTuple):
    """What an entry's row holds of its snapshot."""

    chain: str
    change: bytes | None


def follow(changes: Iterable[tuple[int, bytes]]) -> list[Link]:
    """The chain of these entries' changes, or none if any of them is damaged."""
    chain: list[Link] = []
    try:
        for n, change in sorted(changes):
            chain.append(Link(n, change, unpack(change or b"", _last(chain))))
    except Damaged:
        return []
    return chain


def read(changes: Iterable[tuple[int, bytes]]) -> str:
    chain = follow(changes)
    return chain[-1].snapshot.decode(errors="replace") if chain else UNREADABLE


def extend(chain: list[Link], n: int, snapshot: bytes) -> list[Link]:
    """The chain for entry `n`, given that of the entry before."""
    if chain and snapshot == chain[-1].snapshot:
        return chain
    change = pack(snapshot, _last(chain))
    sizes = [len(link.change) for link in chain] + [len(change)]
    for i in range(len(chain)):
        if sizes[i] <= sum(sizes[i + 1 :]):
            return [*chain[:i], Link(n, pack(snapshot, _last(chain[:i])), snapshot)]
    return [*chain, Link(n, change, snapshot)]


def columns(before: Iterable[tuple[int, bytes]], after: list[tuple[int, str]]) -> list[Columns]:
    """For each new entry's number and snapshot, given the changes of the entry before them."""
    chain, rows = follow(before), []
    for n, snapshot in after:
        chain = extend(chain, n, snapshot.encode())
        holders = msgspec.json.encode([link.n for link in chain]).decode()
        rows.append(Columns(holders, chain[-1].change if chain[-1].n == n else None))
    return rows


def _last(chain: list[Link]) -> bytes:
    return chain[-1].snapshot if chain else b""
