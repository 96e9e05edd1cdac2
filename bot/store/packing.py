"""Compresses a text, leaving out whatever it shares with another that is stored already."""

import sys

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

Damaged = zstd.ZstdError

_SHORTEST_BASE = 8
_SMALLEST_WINDOW = 10


def pack(text: bytes, base: bytes = b"") -> bytes:
    # As in `zstd --patch-from`: the window spans the base, and long matches are sought all over it.
    window = max((len(base) + len(text)).bit_length(), _SMALLEST_WINDOW)
    options: dict[int, int] = {
        zstd.CompressionParameter.window_log: window,
        zstd.CompressionParameter.enable_long_distance_matching: True,
        zstd.CompressionParameter.checksum_flag: True,
    }
    return zstd.compress(text, options=options, zstd_dict=_prefix(base))


def unpack(packed: bytes, base: bytes = b"") -> bytes:
    """Raises `Damaged` if it is, or if `base` is not what it was packed against."""
    return zstd.decompress(packed, _prefix(base))


def _prefix(base: bytes) -> tuple[zstd.ZstdDict, int] | None:
    return zstd.ZstdDict(base, is_raw=True).as_prefix if len(base) >= _SHORTEST_BASE else None
