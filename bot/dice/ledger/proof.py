"""The steps from an entry's key to its faces, for a person to follow."""

from hashlib import sha256

from msgspec import Struct

from bot.dice.ledger import Entry
from bot.dice.stream import block

DICE_SHOWN = 6


class Step(Struct, frozen=True):
    word: int
    sides: int
    face: int


class Proof(Struct, frozen=True):
    request_hash: str
    message: str
    """Of the first block: the request's hash, any signature of the beacon, and a counter of 0."""
    block: str
    steps: list[Step]
    dice: int


def prove(entry: Entry, key: bytes, sides: list[int]) -> Proof:
    stream = entry.stream(key, entry.beacon)
    words = [(stream.word(each), each) for each in sides[:DICE_SHOWN]]
    return Proof(
        request_hash=sha256(entry.fixed).hexdigest(),
        message=(stream.message + bytes(4)).hex(),
        block=block(key, stream.message, 0).hex(),
        steps=[Step(word, each, word % each + 1) for word, each in words],
        dice=len(sides),
    )
