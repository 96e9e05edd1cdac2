"""The ledger that is being replayed, and what it makes public only in later entries."""

from array import array
from collections import deque
from collections.abc import Iterator, Sequence
from typing import BinaryIO, overload

import msgspec

from bot.dice.ledger import SEALED, Entry, Seal
from bot.dice.ledger.audit import KEYLESS, Unsound, opened_by

LONGEST_LINE = 8_000_000
"""Bytes. The largest table that can be added makes an entry of about half this."""

_ENTRY = msgspec.json.Decoder(Entry)


class FiledEntries(Sequence[Entry]):
    """An export in a file. An entry is read when it is wanted, which saves memory."""

    def __init__(self, file: BinaryIO) -> None:
        self._file, self._starts = file, array("Q")

    @classmethod
    def unchecked(cls, file: BinaryIO) -> "FiledEntries":
        entries = cls(file)
        deque(entries.lines(), maxlen=0)
        return entries

    def lines(self) -> Iterator[str]:
        """Read these to their end first: that is how the entries are found."""
        start = number = 0
        while raw := self._file.readline(LONGEST_LINE):
            number += 1
            try:
                line = raw.decode("utf-8-sig")
            except UnicodeDecodeError as error:
                raise Unsound(len(self), "not_utf8", line=number) from error
            if line.strip():
                self._starts.append(start)
            start += len(raw)
            yield line

    def __len__(self) -> int:
        return len(self._starts)

    @overload
    def __getitem__(self, index: int) -> Entry: ...
    @overload
    def __getitem__(self, index: slice) -> list[Entry]: ...
    def __getitem__(self, index: int | slice) -> Entry | list[Entry]:
        if isinstance(index, slice):
            return [self[n] for n in range(len(self))[index]]
        self._file.seek(self._starts[index])
        return _ENTRY.decode(self._file.readline(LONGEST_LINE).decode("utf-8-sig"))


class Record:
    """Its entries have passed the audit."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self.entries = entries
        self.opened: dict[int, Seal] = {}
        self.returned_to: set[int] = set()
        """The entries to whose position an undo or a rewind goes back."""
        self.first_channel = ""
        self._vault_since = 0
        self._vault_key: bytes | None = None
        for entry in entries:
            self._note(entry)

    def after(self, n: int) -> Entry | None:
        return self.entries[n + 1] if n + 1 < len(self.entries) else None

    def is_shut(self, entry: Entry) -> bool:
        """Whether its command is a secret that no entry has opened."""
        return entry.text.startswith(SEALED) and entry.n not in self.opened

    def text_of(self, entry: Entry) -> str:
        return self.opened[entry.n].text if entry.n in self.opened else entry.text

    def vault_key(self, n: int) -> bytes | None:
        """A close makes it public, but only as far back as the last restart."""
        return self._vault_key if n > self._vault_since else None

    def _note(self, entry: Entry) -> None:
        result = entry.result
        self.opened |= {seal.n: seal for seal in opened_by(entry)} if "opens" in result else {}
        if isinstance(back_to := result.get("back_to"), int):
            self.returned_to.add(back_to)
        if entry.kind in KEYLESS:
            self._vault_since = entry.n
        elif entry.kind == "close":
            self._vault_key = bytes.fromhex(result["vault_key"])
        elif entry.kind == "relocate":
            self.first_channel = self.first_channel or str(result.get("from"))
