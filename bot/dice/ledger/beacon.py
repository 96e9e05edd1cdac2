"""The League of Entropy's quicknet: a signed random number every three seconds."""

from hashlib import sha256

from py_arkworks_bls12381 import GT, G1Point, G2Point

from bot.dice.ledger import Beacon

CHAIN = "52db9ba70e0cc0f6eaf7803dd07447a1f5477735fd3f661792ba94600c84e971"
NOTICE = 10
"""Seconds, at least, between the asking for a roll and its round."""

_GENESIS, _PERIOD = 1692803367, 3
_DOMAIN = b"BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_"
_PUBLIC_KEY = G2Point.from_compressed_bytes(
    bytes.fromhex(
        "83cf0f2896adee7eb8b5f01fcad3912212c437e0073e911fb90022d3e760183c"
        "8c4b450b6a0a6c3ac6a5776a2d1064510d1fec758c921cc22b0e17e63aaf4bcb"
        "5ed66304de9cf809bd274ca73bab4af5a6e9c76a4bc09e76eae8991ef5ece45a"
    )
)


def round_time(round: int) -> int:
    """When the round is due, in Unix time."""
    return _GENESIS + (round - 1) * _PERIOD


def first_round_after(unix: int) -> int:
    """The first round that is due at or after this time."""
    return max(1, 1 - (_GENESIS - unix) // _PERIOD)


def is_genuine(beacon: Beacon) -> bool:
    """Whether this is the one signature that the League gave the round."""
    try:
        signature = G1Point.from_compressed_bytes(bytes.fromhex(beacon.signature))
        message = G1Point.hash_to_curve(sha256(beacon.round.to_bytes(8)).digest(), _DOMAIN)
    except (ValueError, OverflowError):
        return False
    return GT.pairing_check([signature, -message], [G2Point(), _PUBLIC_KEY])
