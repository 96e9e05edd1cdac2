"""The entries of a ledger, and how they are hashed. docs/dice.md gives the format."""

from collections.abc import Iterable
from hashlib import sha256
from typing import Annotated, Any

import msgspec
import rfc8785
from msgspec import Meta, Struct, field

from bot.dice.rolls import Roll
from bot.dice.stream import WORDS, Stream

FORMAT = 1
REFEREE = "referee"
RECEIPT_DIGITS = 32

Key = Annotated[str, Meta(pattern="^[0-9a-f]{64}$")]


class Seal(Struct, frozen=True):
    """The secret command of entry `n`. A later entry opens it by listing this in `result.opens`."""

    n: int
    salt: Key
    text: str

    @property
    def sealed(self) -> str:
        """What the entry shows in its place."""
        return "sealed:" + sha256(bytes.fromhex(self.salt) + self.text.encode()).hexdigest()


class Beacon(Struct, frozen=True):
    round: int
    signature: Annotated[str, Meta(pattern="^[0-9a-f]{96}$")]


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

    def stream(self, key: bytes, beacon: Beacon | None = None) -> Stream:
        fixed = {name: getattr(self, name) for name in Request.__struct_fields__}
        signature = bytes.fromhex(beacon.signature) if beacon else b""
        return Stream(key, sha256(rfc8785.dumps(fixed)).digest(), signature)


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
        return msgspec.json.encode(self, order="sorted") + b"\n"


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


def commitment(key: bytes) -> str:
    return sha256(key).hexdigest()


def digest(value: object) -> str:
    """SHA-256 of a value's canonical JSON."""
    return sha256(rfc8785.dumps(msgspec.to_builtins(value))).hexdigest()


def as_json(value: object) -> Any:
    """A value as it will be read back from a ledger: lists, dicts, strings and numbers."""
    return msgspec.json.decode(msgspec.json.encode(value))
