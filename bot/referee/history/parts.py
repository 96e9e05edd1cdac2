"""An export too large for one of Discord's files: gzipped parts, each of whole entries."""

import asyncio
import gzip
import re
from collections.abc import AsyncIterator
from io import BytesIO
from typing import NamedTuple

from bot.referee.messages import Document
from bot.store.ledgers import Ledgers

LARGEST_FILE = 10 * 2**20
PART = 6 * 2**20
"""Bytes, after which a part is ended. Its last entry can add 4 MB."""
MOST_PARTS = 4
"""In one answer, which is held in memory until it is sent."""

_NAME = re.compile(r"ledger-([0-9a-f]+)-(\d+)-(\d+)-of-(\d+)")


class Part(NamedTuple):
    ledger: str
    first: int
    last: int
    end: int
    """The last entry of the whole export."""

    @property
    def name(self) -> str:
        return f"ledger-{self.ledger}-{self.first}-{self.last}-of-{self.end}.jsonl.gz"

    @classmethod
    def named(cls, name: str) -> "Part | None":
        """A browser or an archiver may have changed how the name ends."""
        found = _NAME.match(name)
        return cls(found[1], *map(int, found.groups()[1:])) if found else None


async def whole(ledgers: Ledgers, ledger: str, end: int) -> Document | None:
    """None if it is too large for one file."""
    file = BytesIO()
    async for lines in ledgers.lines(ledger, last=end):
        file.write("".join(lines).encode())
        if file.tell() > LARGEST_FILE:
            return None
    return Document(f"ledger-{ledger}.jsonl", file.getvalue())


async def in_parts(
    ledgers: Ledgers, ledger: str, first: int, end: int
) -> AsyncIterator[tuple[Part, Document]]:
    """As many as one answer may have."""
    for _ in range(MOST_PARTS):
        file, last = BytesIO(), first - 1
        with gzip.GzipFile(fileobj=file, mode="wb", compresslevel=6, mtime=0) as packing:
            async for lines in ledgers.lines(ledger, first, end):
                await asyncio.to_thread(packing.write, "".join(lines).encode())
                last += len(lines)
                if file.tell() >= PART:
                    break
        part = Part(ledger, first, last, end)
        yield part, Document(part.name, file.getvalue())
        if (first := last + 1) > end:
            return
