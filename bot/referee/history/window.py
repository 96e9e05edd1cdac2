"""Reads part of a ledger in bounded memory. Anyone can fill one with entries of 1,000 dice."""

from collections import deque

import msgspec

from bot.dice.ledger import Entry
from bot.store.ledgers import Ledger, Ledgers

LARGEST = 5_000_000
"""Characters: five times the longest game. As entries they take five times as many bytes."""

_ENTRY = msgspec.json.Decoder(Entry)


async def window(
    ledgers: Ledgers, ledger: str, wanted: range, anchor: int, *, backwards: bool
) -> list[Entry]:
    """The wanted entries or, if they are too large, a run that begins or ends at the anchor."""
    kept, size, n = deque[str](), 0, wanted.start
    async for lines in ledgers.lines(ledger, wanted.start, wanted[-1]):
        for line in lines:
            size += len(line)
            while kept and size > LARGEST:
                if n > anchor if backwards else n - len(kept) >= anchor:
                    return list(map(_ENTRY.decode, kept))
                size -= len(kept.popleft())
            kept.append(line)
            n += 1
    return list(map(_ENTRY.decode, kept))


async def latest(ledgers: Ledgers, ledger: Ledger, since: int) -> list[Entry]:
    return await window(ledgers, ledger.id, range(since, ledger.n + 1), ledger.n, backwards=True)
