"""The entries of a ledger, and how they are hashed. docs/dice.md gives the format."""

from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct, field

from bot.dice.rolls import Roll
from bot.dice.stream import WORDS, Stream

FORMAT = 1
REFEREE = "referee"
RECEIPT_DIGITS = 32
SEALED = "sealed:"

Key = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]


class Seal(Struct, frozen=True):
    """The secret command of entry `n`. A later entry opens it by listing this in `result.opens`."""

    n: int
    salt: Key
    text: str

    @property
    def sealed(self) -> str:
        """What the entry shows in its place."""
        return SEALED + sha256(bytes.fromhex(self.salt) + self.text.encode()).hexdigest()


class Beacon(Struct, frozen=True):
    round: int
    signature: Annotated[str, Meta(pattern=r"^[0-9a-f]{96}\Z")]


class VaultRoll(Struct, frozen=True):
    """Hidden draws, whose faces can be worked out once the vault is opened."""

    purpose: str = field(name="for")
    sides: Annotated[int, Meta(ge=1, le=WORDS)]
    count: int


class Request(Struct, frozen=True):
    """All that is fixed about an entry before its dice are rolled."""

    n: int
    prev: str
    at: str
    by: str
    source: str
    text: str

    @property
    def fixed(self) -> bytes:
        return canonical({name: getattr(self, name) for name in Request.__struct_fields__})

    def stream(self, key: bytes, beacon: Beacon | None = None) -> Stream:
        signature = bytes.fromhex(beacon.signature) if beacon else b""
        return Stream(key, sha256(self.fixed).digest(), signature)


class Entry(Request, frozen=True, omit_defaults=True):
    kind: str
    rolls: list[Roll]
    result: dict[str, Any]
    key: Key | None = None
    next: Key | None = None
    beacon: Beacon | None = None
    vault_rolls: list[VaultRoll] = []
    hash: str = ""

    @property
    def receipt(self) -> str:
        return f"#{self.n} · {self.hash[:RECEIPT_DIGITS]}"

    def line(self) -> bytes:
        """The entry as it stands in an export."""
        return canonical(self) + b"\n"


def write_entry(
    request: Request,
    kind: str,
    rolls: list[Roll],
    result: object,
    key: bytes | None,
    next_key: bytes | None,
    beacon: Beacon | None = None,
    vault_rolls: Iterable[VaultRoll] = (),
) -> Entry:
    """The entry that reveals `key` and commits to `next_key`."""
    entry = Entry(
        **msgspec.structs.asdict(request),
        kind=kind,
        rolls=rolls,
        result=as_json(result),
        key=key.hex() if key else None,
        next=commitment(next_key) if next_key else None,
        beacon=beacon,
        vault_rolls=list(vault_rolls),
    )
    return msgspec.structs.replace(entry, hash=digest(entry))


def with_commands(entries: Iterable[Entry]) -> Iterator[tuple[Entry, Entry]]:
    """Each entry, and the one that holds its command: itself or, after the beacon, its `ask`."""
    ask = None
    for entry in entries:
        ask = entry if entry.kind == "ask" else ask
        yield entry, ask if ask and entry.beacon else entry


def commitment(key: bytes) -> str:
    return sha256(key).hexdigest()


def canonical(value: object) -> bytes:
    """This is RFC 8785 for all that a ledger may hold: ASCII keys, and whole numbers under 2⁵³."""
    return msgspec.json.encode(value, order="sorted")


def digest(value: object) -> str:
    return sha256(canonical(value)).hexdigest()


def as_json(value: object) -> Any:
    """A value as it will be read back from a ledger: lists, dicts, strings and numbers."""
    return msgspec.json.decode(msgspec.json.encode(value))
