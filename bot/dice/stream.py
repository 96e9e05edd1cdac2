"""The faces that follow from a key and a request. docs/dice.md gives the format."""

import hmac
import struct
from collections.abc import Iterator
from itertools import count

WORDS = 2**32


class Stream:
    """Call it with a number of sides to draw the next face."""

    def __init__(self, key: bytes, request: bytes, signature: bytes = b"") -> None:
        self.message = request + signature
        self._words = _words(key, self.message)

    def __call__(self, sides: int) -> int:
        return self.word(sides) % sides + 1

    def word(self, sides: int) -> int:
        # Words past the last whole multiple of `sides` would favour the low faces.
        fair = WORDS - WORDS % sides
        while (word := next(self._words)) >= fair:
            pass
        return word


def block(key: bytes, message: bytes, j: int) -> bytes:
    return hmac.digest(key, message + j.to_bytes(4), "sha256")


def _words(key: bytes, message: bytes) -> Iterator[int]:
    for j in count():
        yield from struct.unpack(">8I", block(key, message, j))
