"""Compresses a text, leaving out whatever it shares with another that is stored already."""

from zstandard import (
    DICT_TYPE_RAWCONTENT,
    ZstdCompressionDict,
    ZstdCompressionParameters,
    ZstdCompressor,
    ZstdDecompressor,
)

_LEVEL = 1


def pack(text: bytes, base: bytes = b"") -> bytes:
    # The window and the index of matches must both span the base, however large it is. zstd
    # indexes eight bytes of it for each slot in the table of hashes.
    span = max((len(base) + len(text)).bit_length(), 10)
    parameters = ZstdCompressionParameters.from_level(
        _LEVEL, window_log=span, hash_log=max(span - 3, 14), min_match=5, write_checksum=True
    )
    return ZstdCompressor(dict_data=_shared(base), compression_params=parameters).compress(text)


def unpack(packed: bytes, base: bytes = b"") -> bytes:
    """Raises `ZstdError` if it is damaged, or if `base` is not what it was packed against."""
    return ZstdDecompressor(dict_data=_shared(base)).decompress(packed)


def _shared(base: bytes) -> ZstdCompressionDict:
    return ZstdCompressionDict(base, dict_type=DICT_TYPE_RAWCONTENT)
